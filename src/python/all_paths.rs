//! The questions about all of a maze's paths: their lengths, their counts, a list and samples.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use num_bigint::BigUint;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyList};

use super::arguments::{Allowance, Given, count, limits, seed_or_random, steps};
use super::arrays::OBJECT_WORK;
use super::call;
use super::grid::Grid;
use super::memory::{ensure_room_at, integer_bytes, with_room};
use super::path::PyPath;
use crate::base::tables::ensure_room;
use crate::maze::{Maze, Steps};
use crate::solver::{self, Paths};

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
    // Millions of objects take seconds to make, so the timeout covers that too.
    let list = PyList::empty(grid.py());
    call::attached(limits, |budget| {
        with_room(paths)?.try_for_each(|path| {
            budget.spend(OBJECT_WORK)?;
            list.append(PyPath::new(Arc::clone(&maze), path))
        })
    })?;
    Ok(list)
}
