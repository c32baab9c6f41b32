//! The shortest path, the longest and the best.

use std::sync::Arc;

use pyo3::prelude::*;

use super::arguments::{Given, limits, steps, style, wishes};
use super::call;
use super::errors::{BestPathTimeout, LongestPathTimeout};
use super::grid::Grid;
use super::path::PyPath;
use super::scores::read_scores;
use crate::base::budget::Limits;
use crate::base::{Budget, Stop};
use crate::maze::{Maze, Score, Scores};
use crate::solver::{self, Incumbent, Unfinished};

/// A Path that is proved shortest under the maze's rules, or None if there is no path.
///
/// `seed` and `turns` choose among the shortest, as in `find_path`. See `solve` for the limits.
///
/// >>> tempter.shortest_path(["S.X.", "..X.", "...D"]).steps
/// 5
#[pyfunction]
#[pyo3(signature = (grid, *, seed=None, turns=None, timeout=None, memory_limit=None, threads=None))]
pub fn shortest_path(
    grid: &Bound<'_, PyAny>,
    seed: Given,
    turns: Given,
    timeout: Given,
    memory_limit: Given,
    threads: Given,
) -> PyResult<Option<PyPath>> {
    let (limits, style) = (limits(timeout, memory_limit, threads)?, style(seed, turns)?);
    let maze = Grid::new(grid, limits)?.shared();
    let path = call::detached(grid.py(), limits, |budget| solver::shortest_path(&maze, style, budget))?;
    Ok(path
        .map(|path| PyPath { at_most: Some(Score::Integer(path.steps() as i64)), ..PyPath::new(maze, path) }))
}

/// The longest Path, or None if there is no path.
///
/// It is proved longest, unless an `effort` runs out first. That is counted work, where 1 is about a second. Then the
/// longest path so far is returned, the same one every time, and its `.at_most` and `.is_proved` say how good it is.
/// `seed` and `turns` are as in `find_path`. After `timeout` seconds it raises LongestPathTimeout, a TimeoutError
/// with `.best` and `.at_most`. `progress=True` shows the path against the bound as a tqdm bar.
///
/// >>> tempter.longest_path(["S.X.", "..X.", "...D"], effort=1)
/// <Path of 7 steps from (0, 0) to (2, 3), proved: RDLDRRR>
#[pyfunction]
#[pyo3(signature = (grid, *, effort=None, seed=None, turns=None, timeout=None, progress=false, memory_limit=None, threads=None))]
#[expect(clippy::too_many_arguments, reason = "they are the keywords that Python sees")]
pub fn longest_path(
    grid: &Bound<'_, PyAny>,
    effort: Given,
    seed: Given,
    turns: Given,
    timeout: Given,
    progress: bool,
    memory_limit: Given,
    threads: Given,
) -> PyResult<Option<PyPath>> {
    let (limits, wishes) = (limits(timeout, memory_limit, threads)?, wishes(effort, seed, turns)?);
    // The maze is read to the end whatever the time, so that even the earliest timeout has a bound.
    let maze = Grid::new(grid, Limits { deadline: None, ..limits })?.shared();
    let search = |budget: &mut Budget| solver::longest_path(&maze, wishes, budget);
    best_or_timeout(grid.py(), (&maze, None), limits, progress.then_some("step"), search)
}

/// The Path of `t` steps with the highest `.score`, or None if there is no path.
///
/// `scores` is a 2-D array-like with a number for each cell. Negative ones are costs, and those of walls are
/// ignored. A path scores the sum over its cells. The other options are as in `longest_path`: it is proved best unless
/// an `effort` runs out first, and a `timeout` raises BestPathTimeout.
///
/// >>> tempter.best_path(["S..", "..D"], 3, scores=[[0, 1, 5], [2, 2, 0]])
/// <Path of 3 steps from (0, 0) to (1, 2), score 6, proved: RRD>
#[pyfunction]
#[pyo3(signature = (grid, t, *, scores, effort=None, seed=None, turns=None, timeout=None, progress=false, memory_limit=None, threads=None))]
#[expect(clippy::too_many_arguments, reason = "they are the keywords that Python sees")]
pub fn best_path(
    grid: &Bound<'_, PyAny>,
    t: &Bound<'_, PyAny>,
    scores: &Bound<'_, PyAny>,
    effort: Given,
    seed: Given,
    turns: Given,
    timeout: Given,
    progress: bool,
    memory_limit: Given,
    threads: Given,
) -> PyResult<Option<PyPath>> {
    let (limits, wishes) = (limits(timeout, memory_limit, threads)?, wishes(effort, seed, turns)?);
    // Both are read to the end whatever the time, so that even the earliest timeout has a bound.
    let (maze, steps) = (Grid::new(grid, Limits { deadline: None, ..limits })?.shared(), steps(t)?);
    let scores = Arc::new(read_scores(scores, &maze)?);
    let search = |budget: &mut Budget| solver::best_path(&maze, steps, &scores, wishes, budget);
    best_or_timeout(grid.py(), (&maze, Some(&scores)), limits, progress.then_some("%"), search)
}

/// Runs a search. At a timeout, the error has what it knew by then.
fn best_or_timeout(
    py: Python<'_>,
    (maze, scores): (&Arc<Maze>, Option<&Arc<Scores>>),
    limits: Limits,
    unit: Option<&str>,
    search: impl FnOnce(&mut Budget) -> Result<Incumbent, Unfinished> + Send,
) -> PyResult<Option<PyPath>> {
    let mut unfinished = None;
    let result =
        call::with_bar(py, limits, unit, |budget| search(budget).map_err(|end| unfinished.insert(end).stop));
    let rated = |Incumbent { path, at_most }| {
        path.map(|path| PyPath {
            maze: Arc::clone(maze),
            path,
            scores: scores.cloned(),
            at_most: Some(at_most),
        })
    };
    let Some(Unfinished { stop: Stop::Timeout, so_far }) = unfinished else { return result.map(rated) };
    let (at_most, best) = (so_far.at_most, rated(so_far));
    let (verb, unit) = if scores.is_some() { ("scores", "") } else { ("has", " steps") };
    let message = match &best {
        Some(best) if best.is_proved() => {
            format!(
                "the best path {verb} {at_most}{unit} (.best), but time ran out while its looks were being changed"
            )
        }
        _ => {
            let so_far = best.as_ref().map_or("there is no path yet".into(), |best| {
                format!("the best so far {verb} {}", best.value())
            });
            format!(
                "the search timed out; no path {verb} more than {at_most}{unit} (.at_most), and {so_far} (.best). With effort=, \
                 a good path is returned without a proof"
            )
        }
    };
    let error = if scores.is_some() {
        BestPathTimeout::new_err(message)
    } else {
        LongestPathTimeout::new_err(message)
    };
    error.value(py).setattr("best", best)?;
    error.value(py).setattr("at_most", at_most)?;
    Err(error)
}
