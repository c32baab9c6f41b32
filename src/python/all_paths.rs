//! The questions about all of a maze's paths: their lengths, the longest, the best, their counts, a list and samples.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use num_bigint::BigUint;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyList};

use super::arguments::{Allowance, Given, count, limits, seed_or_random, share, steps};
use super::call;
use super::errors::{BestPathTimeout, LongestPathTimeout};
use super::grid::Grid;
use super::memory::{ensure_room_at, integer_bytes, with_room};
use super::path::PyPath;
use super::scores::read_scores;
use crate::base::Stop;
use crate::base::budget::Limits;
use crate::base::tables::ensure_room;
use crate::maze::{Maze, Path, Steps};
use crate::solver::{self, Paths, Unfinished};

/// Every t for which `solve` is true, ascending. There can be gaps.
///
/// `progress=True` shows a tqdm bar. See `solve` for the limits.
///
/// >>> tempter.feasible_times(["S.X.", "..X.", "...D"])
/// [5, 7]
#[pyfunction]
#[pyo3(signature = (grid, *, timeout=None, progress=false, memory_limit=None, threads=None))]
pub fn feasible_times<'py>(
    grid: &Bound<'py, PyAny>,
    timeout: Option<&Bound<'_, PyAny>>,
    progress: bool,
    memory_limit: Option<&Bound<'_, PyAny>>,
    threads: Option<&Bound<'_, PyAny>>,
) -> PyResult<Bound<'py, PyList>> {
    let limits = limits(timeout, memory_limit, threads)?;
    let maze = &*Grid::new(grid, limits)?;
    let times = call::with_bar(grid.py(), limits, progress.then_some("time"), |budget| {
        solver::feasible_times(maze, budget)
    })?;
    PyList::new(grid.py(), with_room(times)?)
}

/// A Path that is proved longest, or None if there is no path.
///
/// After `timeout` seconds it raises LongestPathTimeout, a TimeoutError whose `.best` is the longest
/// path so far and whose `.at_most` is a proved bound. `progress=True` shows the two as a tqdm bar.
/// `turns`, from 0 to 1, is a wish for the share of steps that turn, which `.best` heeds too.
///
/// >>> tempter.longest_path(["S.X.", "..X.", "...D"]).steps
/// 7
#[pyfunction]
#[pyo3(signature = (grid, *, turns=None, timeout=None, progress=false, memory_limit=None, threads=None))]
pub fn longest_path(
    grid: &Bound<'_, PyAny>,
    turns: Given,
    timeout: Option<&Bound<'_, PyAny>>,
    progress: bool,
    memory_limit: Option<&Bound<'_, PyAny>>,
    threads: Option<&Bound<'_, PyAny>>,
) -> PyResult<Option<PyPath>> {
    let (py, limits) = (grid.py(), limits(timeout, memory_limit, threads)?);
    // The maze is read to the end whatever the time, so that even the earliest timeout has a bound.
    let maze = Grid::new(grid, Limits { deadline: None, ..limits })?.shared();
    let (turns, mut known) = (turns.map(share).transpose()?, None);
    let result = call::with_bar(py, limits, progress.then_some("step"), |budget| {
        let longest = match turns {
            Some(turns) => solver::longest_varied_path(&maze, turns, budget),
            None => solver::longest_path(&maze, budget),
        };
        longest.map_err(|unfinished| known.insert(unfinished).stop)
    });
    let on_maze = |path| PyPath::new(Arc::clone(&maze), path);
    let Some(Unfinished { stop: Stop::Timeout, best, at_most }) = known else {
        return Ok(result?.map(on_maze));
    };
    let so_far = best.as_ref().map_or("none".into(), |best| best.steps().to_string());
    let error = LongestPathTimeout::new_err(match best.as_ref().map(Path::steps) {
        Some(steps) if steps == at_most && turns.is_some() => {
            format!(
                "the longest path has {steps} steps (.best), but time ran out while its turns were being changed"
            )
        }
        _ => format!(
            "the search timed out; the longest path has at most {at_most} steps (.at_most), and the best so far has {so_far} (.best)"
        ),
    });
    error.value(py).setattr("best", best.map(on_maze))?;
    error.value(py).setattr("at_most", at_most)?;
    Err(error)
}

/// The Path of `t` steps with the highest `.score`, proved, or None if there is no path.
///
/// `scores` is a 2-D array-like with a number for each cell. Negative ones are costs, and those of walls are
/// ignored. A path scores the sum over its cells. After `timeout` seconds it raises BestPathTimeout, a
/// TimeoutError whose `.best` is the best path so far and whose `.at_most` is a proved bound on the score.
///
/// >>> tempter.best_path(["S..", "..D"], 3, scores=[[0, 1, 5], [2, 2, 0]])
/// <Path of 3 steps from (0, 0) to (1, 2), score 6: RRD>
#[pyfunction]
#[pyo3(signature = (grid, t, *, scores, timeout=None, progress=false, memory_limit=None, threads=None))]
pub fn best_path(
    grid: &Bound<'_, PyAny>,
    t: &Bound<'_, PyAny>,
    scores: &Bound<'_, PyAny>,
    timeout: Given,
    progress: bool,
    memory_limit: Given,
    threads: Given,
) -> PyResult<Option<PyPath>> {
    let (py, limits) = (grid.py(), limits(timeout, memory_limit, threads)?);
    // Both are read to the end whatever the time, so that even the earliest timeout has a bound.
    let (maze, steps) = (Grid::new(grid, Limits { deadline: None, ..limits })?.shared(), steps(t)?);
    let (scores, mut known) = (Arc::new(read_scores(scores, &maze)?), None);
    let result = call::with_bar(py, limits, progress.then_some("%"), |budget| {
        solver::best_path(&maze, steps, &scores, budget).map_err(|unfinished| known.insert(unfinished).stop)
    });
    let scored = |path| PyPath { maze: Arc::clone(&maze), path, scores: Some(Arc::clone(&scores)) };
    let Some(Unfinished { stop: Stop::Timeout, best, at_most }) = known else {
        return Ok(result?.map(scored));
    };
    let so_far = best.as_ref().map_or("there is no path yet".into(), |best| {
        format!("the best so far scores {}", scores.of_path(&maze, best))
    });
    let error = BestPathTimeout::new_err(format!(
        "the search timed out; no path scores more than {at_most} (.at_most), and {so_far} (.best)"
    ));
    error.value(py).setattr("best", best.map(scored))?;
    error.value(py).setattr("at_most", at_most)?;
    Err(error)
}

/// The exact number of paths of `t` steps.
///
/// Raises MemoryError if the maze is too wide to count within `memory_limit` bytes (1 GiB by default).
///
/// >>> tempter.count_paths(["S.X.", "..X.", "...D"], 5)
/// 3
#[pyfunction]
#[pyo3(signature = (grid, t, *, timeout=None, progress=false, memory_limit=None, threads=None))]
pub fn count_paths(
    grid: &Bound<'_, PyAny>,
    t: &Bound<'_, PyAny>,
    timeout: Option<&Bound<'_, PyAny>>,
    progress: bool,
    memory_limit: Option<&Bound<'_, PyAny>>,
    threads: Option<&Bound<'_, PyAny>>,
) -> PyResult<BigUint> {
    let limits = limits(timeout, memory_limit, threads)?;
    let (maze, steps) = (&*Grid::new(grid, limits)?, steps(t)?);
    call::with_bar(t.py(), limits, progress.then_some("cell"), |budget| {
        solver::count_paths(maze, steps, budget)
    })
}

/// The exact number of paths for each t that has any, ascending. A range `t` keeps the table to those times.
///
/// Raises MemoryError if the maze is too wide to count within `memory_limit` bytes (1 GiB by default).
///
/// >>> tempter.count_by_time(["S.X.", "..X.", "...D"])
/// {5: 3, 7: 1}
#[pyfunction]
#[pyo3(signature = (grid, t=None, *, timeout=None, progress=false, memory_limit=None, threads=None))]
pub fn count_by_time<'py>(
    grid: &Bound<'py, PyAny>,
    t: Option<&Bound<'_, PyAny>>,
    timeout: Option<&Bound<'_, PyAny>>,
    progress: bool,
    memory_limit: Option<&Bound<'_, PyAny>>,
    threads: Option<&Bound<'_, PyAny>>,
) -> PyResult<Bound<'py, PyDict>> {
    let (py, limits) = (grid.py(), limits(timeout, memory_limit, threads)?);
    let (maze, t) = (&*Grid::new(grid, limits)?, t.map_or(Ok(Steps::ANY), steps)?);
    let counts = call::with_bar(py, limits, progress.then_some("cell"), |budget| {
        solver::count_by_time(maze, t, budget)
    })?;
    ensure_room(counts.iter().map(|(_, count)| 128 + integer_bytes(count)).sum(), 1)?;
    counts.into_py_dict(py)
}

/// Each Path of exactly `t` steps, once, found as it is asked for.
///
/// `timeout` applies to each `next`. After a TimeoutError the iterator goes on from where it was.
///
/// >>> sorted(path.moves for path in tempter.iter_paths(["S.", ".D"], 2))
/// ['DR', 'RD']
#[pyfunction]
#[pyo3(signature = (grid, t, *, timeout=None, memory_limit=None, threads=None))]
pub fn iter_paths(
    grid: &Bound<'_, PyAny>,
    t: &Bound<'_, PyAny>,
    timeout: Option<&Bound<'_, PyAny>>,
    memory_limit: Option<&Bound<'_, PyAny>>,
    threads: Option<&Bound<'_, PyAny>>,
) -> PyResult<PathIterator> {
    let allowance = Allowance::new(timeout, memory_limit, threads)?;
    let maze = Grid::new(grid, allowance.limits())?.shared();
    Ok(PathIterator {
        paths: Mutex::new(Paths::new(Arc::clone(&maze), steps(t)?)),
        maze,
        allowance,
        asked: AtomicUsize::new(0),
    })
}

#[pyclass(name = "_PathIterator", module = "tempter", frozen)]
pub struct PathIterator {
    maze: Arc<Maze>,
    paths: Mutex<Paths>,
    allowance: Allowance,
    asked: AtomicUsize,
}

#[pymethods]
impl PathIterator {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<PyPath>> {
        // A consumer such as `list` runs no Python code, so nothing else would notice Ctrl-C.
        py.check_signals()?;
        ensure_room_at(self.asked.fetch_add(1, Ordering::Relaxed))?;
        let paths = &mut *self
            .paths
            .try_lock()
            .map_err(|_| PyValueError::new_err("the iterator is already running"))?;
        let path = match paths.next_at_once() {
            Some(path) => path,
            None => call::detached(py, self.allowance.limits(), |budget| paths.next(budget))?,
        };
        Ok(path.map(|path| PyPath::new(Arc::clone(&self.maze), path)))
    }
}

/// `k` Paths of `t` steps, each drawn on its own and exactly uniformly, or [] if there is no path.
///
/// An integer `seed` makes the draw repeatable. Raises MemoryError if the maze is too wide.
///
/// >>> [path.steps for path in tempter.sample_paths(["S.X.", "..X.", "...D"], 5, 2, seed=1)]
/// [5, 5]
#[pyfunction]
#[pyo3(signature = (grid, t, k, *, seed=None, timeout=None, progress=false, memory_limit=None, threads=None))]
#[expect(clippy::too_many_arguments, reason = "they are the keywords that Python sees")]
pub fn sample_paths<'py>(
    grid: &Bound<'py, PyAny>,
    t: &Bound<'_, PyAny>,
    k: &Bound<'_, PyAny>,
    seed: Given,
    timeout: Given,
    progress: bool,
    memory_limit: Given,
    threads: Given,
) -> PyResult<Bound<'py, PyList>> {
    let limits = limits(timeout, memory_limit, threads)?;
    let (maze, steps) = (Grid::new(grid, limits)?.shared(), steps(t)?);
    let (k, seed) = (count(k, "k")?, seed_or_random(seed, t.py())?);
    let paths = call::with_bar(t.py(), limits, progress.then_some("cell"), |budget| {
        solver::sample_paths(&maze, steps, k, seed, budget)
    })?;
    PyList::new(grid.py(), with_room(paths.into_iter().map(|path| PyPath::new(Arc::clone(&maze), path)))?)
}
