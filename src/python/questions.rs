//! The questions about one t.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::arguments::{limits, pair, steps, style};
use super::arrays::OBJECT_WORK;
use super::call;
use super::errors::MazeError;
use super::grid::Grid;
use super::memory::with_room;
use super::path::PyPath;
use crate::base::Budget;
use crate::solver::{self, Batch};

/// Whether one can walk from S to D in exactly `t` steps, never entering a cell twice.
///
/// `grid` is a Maze or anything that Maze accepts. Here and wherever it is taken, `t` may also be a
/// range or "any". False is always a proof: after `timeout`
/// seconds without an answer, TimeoutError is raised. `memory_limit` caps the search tables,
/// in bytes (1 GiB by default). A search that proves long uses up to `threads` threads (all cores by
/// default), with the same result.
///
/// >>> tempter.solve(["S.X.", "..X.", "...D"], 5)
/// True
#[pyfunction]
#[pyo3(signature = (grid, t, *, timeout=None, memory_limit=None, threads=None))]
pub fn solve(
    grid: &Bound<'_, PyAny>,
    t: &Bound<'_, PyAny>,
    timeout: Option<&Bound<'_, PyAny>>,
    memory_limit: Option<&Bound<'_, PyAny>>,
    threads: Option<&Bound<'_, PyAny>>,
) -> PyResult<bool> {
    let limits = limits(timeout, memory_limit, threads)?;
    let (maze, steps) = (&*Grid::new(grid, limits)?, steps(t)?);
    match steps.sole().and_then(|t| solver::solve_at_once(maze, t)) {
        Some(answer) => Ok(answer),
        None => call::detached(t.py(), limits, |budget| solver::solve(maze, steps, budget)),
    }
}

/// A Path of exactly `t` steps from S to D, or None if there is none.
///
/// The same arguments always give the same path. Different integer `seed`s give paths that
/// wander over the maze in different ways, and whose lengths spread over a range `t`; the draw is
/// not uniform. `turns`, from 0 to 1, is a wish for the share of steps that turn. See `solve` for
/// the limits.
///
/// >>> tempter.find_path(["S.X.", "..X.", "...D"], 7)
/// <Path of 7 steps from (0, 0) to (2, 3): RDLDRRR>
#[pyfunction]
#[pyo3(signature = (grid, t, *, timeout=None, seed=None, turns=None, memory_limit=None, threads=None))]
pub fn find_path(
    grid: &Bound<'_, PyAny>,
    t: &Bound<'_, PyAny>,
    timeout: Option<&Bound<'_, PyAny>>,
    seed: Option<&Bound<'_, PyAny>>,
    turns: Option<&Bound<'_, PyAny>>,
    memory_limit: Option<&Bound<'_, PyAny>>,
    threads: Option<&Bound<'_, PyAny>>,
) -> PyResult<Option<PyPath>> {
    let limits = limits(timeout, memory_limit, threads)?;
    let (grid, steps) = (Grid::new(grid, limits)?, steps(t)?);
    let path = if let Some(style) = style(seed, turns)? {
        call::detached(t.py(), limits, |budget| solver::find_varied_path(&grid, steps, style, budget))?
    } else if let Some(path) = steps.sole().and_then(|t| solver::find_path_at_once(&grid, t)) {
        path
    } else {
        call::detached(t.py(), limits, |budget| solver::find_path(&grid, steps, budget))?
    };
    Ok(path.map(|path| PyPath::new(grid.shared(), path)))
}

/// `solve` for each (grid, t) pair of `cases`, in order, on `threads` threads (all cores by default).
///
/// `timeout` and `memory_limit` are for the whole call. `progress=True` shows a tqdm bar.
///
/// >>> tempter.solve_many([(["S.", ".D"], 2), (["S.", ".D"], 3)])
/// [True, False]
#[pyfunction]
#[pyo3(signature = (cases, *, timeout=None, progress=false, memory_limit=None, threads=None))]
pub fn solve_many<'py>(
    cases: &Bound<'py, PyAny>,
    timeout: Option<&Bound<'_, PyAny>>,
    progress: bool,
    memory_limit: Option<&Bound<'_, PyAny>>,
    threads: Option<&Bound<'_, PyAny>>,
) -> PyResult<Bound<'py, PyList>> {
    let limits = limits(timeout, memory_limit, threads)?;
    let answers = solver::with_batch(limits, |mut batch| {
        call::attached(limits, |budget| {
            cases.try_iter()?.enumerate().try_for_each(|(index, case)| {
                push_case(&mut batch, &case?, budget).map_err(|error| name_case(cases.py(), error, index))
            })
        })?;
        call::with_bar(cases.py(), limits, progress.then_some("case"), |budget| batch.finish(budget))
    })?;
    PyList::new(cases.py(), with_room(answers)?)
}

#[inline]
fn push_case(batch: &mut Batch, case: &Bound<'_, PyAny>, budget: &mut Budget) -> PyResult<()> {
    let (grid, t) = pair(case).ok_or_else(|| PyTypeError::new_err("a case must be a (grid, t) pair"))?;
    let grid = Grid::read(&grid, budget)?;
    budget.spend(OBJECT_WORK + grid.floor.size())?;
    Ok(batch.push(grid, Grid::shared, steps(&t)?)?)
}

/// Puts the case's index in front of the message of an error about bad input.
pub fn name_case(py: Python<'_>, error: PyErr, index: usize) -> PyErr {
    let kind = error.get_type(py);
    let ours = [py.get_type::<MazeError>(), py.get_type::<PyValueError>(), py.get_type::<PyTypeError>()];
    if !ours.iter().any(|ours| ours.is(&kind)) {
        return error;
    }
    PyErr::from_type(kind, format!("cases[{index}]: {}", error.value(py)))
}
