//! The counted work of a question, for the tests and the benchmarks.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::arguments::{Given, steps, wishes};
use super::call;
use super::grid::Grid;
use super::scores::read_scores;
use crate::base::budget::{Limits, Profile};
use crate::base::threads::Threads;
use crate::base::{Budget, Stop};
use crate::maze::Steps;
use crate::solver::{self, Paths};

type Accounts = BTreeMap<&'static str, (u64, f64)>;

/// Asks what the public `function` would, on one thread, `without` some methods and for at most `most_work`. Returns
/// whether it finished, and each method's work and seconds. `k` is the number of paths to draw or to list.
#[pyfunction]
#[pyo3(signature = (function, grid, t=None, k=1, *, scores=None, seed=None, turns=None, effort=None, without=vec![], most_work=None))]
#[expect(clippy::too_many_arguments, reason = "they are the keywords that Python sees")]
pub fn _measure(
    function: &str,
    grid: &Bound<'_, PyAny>,
    t: Given,
    k: usize,
    scores: Given,
    seed: Given,
    turns: Given,
    effort: Given,
    without: Vec<String>,
    most_work: Option<u64>,
) -> PyResult<(bool, Accounts)> {
    let limits = Limits { threads: Threads(NonZero::new(1)), ..Limits::default() };
    let (maze, t) = (&Grid::new(grid, limits)?.shared(), t.map_or(Ok(Steps::ANY), steps)?);
    let (scores, wishes) =
        (scores.map(|scores| read_scores(scores, maze)).transpose()?, wishes(effort, seed, turns)?);
    let ask = |budget: &mut Budget| {
        Some(match (function, &scores, wishes.style) {
            ("solve", ..) | ("find_path", _, None) => solver::solve(maze, t, budget).map(drop),
            ("find_path", _, Some(style)) => solver::find_varied_path(maze, t, style, budget).map(drop),
            ("shortest_path", _, style) => solver::shortest_path(maze, style, budget).map(drop),
            ("longest_path", ..) => {
                solver::longest_path(maze, wishes, budget).map(drop).map_err(|end| end.stop)
            }
            ("best_path", Some(scores), _) => {
                solver::best_path(maze, t, scores, wishes, budget).map(drop).map_err(|end| end.stop)
            }
            ("feasible_times", ..) => solver::feasible_times(maze, budget).map(drop),
            ("count_paths", ..) => solver::count_paths(maze, t, budget).map(drop),
            ("count_by_time", ..) => solver::count_by_time(maze, t, budget).map(drop),
            ("count_by_cell", ..) => solver::count_by_cell(maze, t, budget).map(drop),
            ("sample_paths", ..) => solver::sample_paths(maze, t, k, 1, budget).map(drop),
            ("iter_paths", ..) => {
                let mut paths = Paths::new(Arc::clone(maze), t);
                (0..k).try_for_each(|_| paths.next(budget).map(drop))
            }
            _ => return None,
        })
    };
    call::detached(grid.py(), limits, |budget| {
        budget.profile = Some(Box::new(Profile { switched_off: without, most_work, ..Profile::default() }));
        let result = budget.booked("set-up", ask).ok_or_else(|| PyValueError::new_err("no such question"))?;
        match result {
            Err(stop @ (Stop::Interrupted | Stop::Fault)) => Err(PyErr::from(stop)),
            _ => Ok((result != Err(Stop::Timeout), budget.profile.take().unwrap_or_default().accounts)),
        }
    })
}
