//! `count_by_cell` and `tempter.CellCounts`.

use std::sync::Arc;

use num_bigint::BigUint;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PyTuple};

use super::arguments::{Given, limits, steps};
use super::call;
use super::grid::Grid;
use super::maze::PyMaze;
use super::memory::{Text, ensure_room_at, integer_bytes};
use super::pictures::Drawable;
use crate::base::tables::{Growing, ensure_room};
use crate::maze::Maze;
use crate::output::picture;
use crate::solver;

/// How many of the paths of `t` steps use each cell, exactly, as a CellCounts.
///
/// Raises MemoryError if the maze is too wide.
///
/// >>> tempter.count_by_cell(["S..", "..D"], 3).tolist()
/// [[3, 2, 1], [1, 2, 3]]
#[pyfunction]
#[pyo3(signature = (grid, t, *, timeout=None, progress=false, memory_limit=None, threads=None))]
pub fn count_by_cell(
    grid: &Bound<'_, PyAny>,
    t: &Bound<'_, PyAny>,
    timeout: Given,
    progress: bool,
    memory_limit: Given,
    threads: Given,
) -> PyResult<CellCounts> {
    let limits = limits(timeout, memory_limit, threads)?;
    let (maze, steps) = (Grid::new(grid, limits)?.shared(), steps(t)?);
    let counts = call::with_bar(t.py(), limits, progress.then_some("cell"), |budget| {
        solver::count_by_cell(&maze, steps, budget)
    })?;
    CellCounts::new(t.py(), maze, counts)
}

/// An immutable sequence of rows of integers, `counts[row][col]`, that draws itself as a heat map.
#[pyclass(module = "tempter", extends = Drawable, frozen, sequence)]
pub struct CellCounts {
    pub maze: Arc<Maze>,
    pub counts: Vec<BigUint>,
    rows: Py<PyTuple>,
}

impl CellCounts {
    fn new(py: Python<'_>, maze: Arc<Maze>, counts: Vec<BigUint>) -> PyResult<Self> {
        ensure_room(counts.iter().map(integer_bytes).sum::<usize>() + 96 * maze.shape().0, 1)?;
        let rows =
            counts.chunks(maze.shape().1).map(|row| PyTuple::new(py, row)).collect::<PyResult<Vec<_>>>()?;
        Ok(Self { rows: PyTuple::new(py, rows)?.unbind(), maze, counts })
    }
}

#[pymethods]
impl CellCounts {
    /// The rows, as new lists.
    fn tolist<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyList>>> {
        let (rows, cols) = self.maze.shape();
        ensure_room(rows, 160 + 8 * cols)?;
        self.rows.bind(py).iter().map(|row| Ok(row.cast::<PyTuple>()?.to_list())).collect()
    }

    fn __len__(&self) -> usize {
        self.maze.shape().0
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        self.rows.bind(index.py()).as_any().get_item(index)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.rows.bind(py).try_iter()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.maze.shape() == other.maze.shape() && self.counts == other.counts
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        self.rows.bind(py).hash()
    }

    /// Left to itself, numpy would round a mix of large and small integers to floats.
    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Given<'_, 'py>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if copy == Some(false) {
            return Err(PyValueError::new_err("a CellCounts cannot be an array without a copy"));
        }
        let exact = if self.counts.iter().all(|count| count.bits() < 64) { "int64" } else { "object" };
        let dtype = dtype.cloned().unwrap_or(exact.into_pyobject(py)?.into_any());
        py.import("numpy")?.call_method1("array", (&self.rows, dtype))
    }

    fn __repr__(&self) -> String {
        let (rows, cols) = self.maze.shape();
        format!("<CellCounts {rows}x{cols}>")
    }

    /// The counts in columns.
    fn __str__(&self) -> PyResult<Text> {
        Ok(Text(picture::counts_text(&self.maze, &self.counts)?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        let stored = (PyMaze { maze: Arc::clone(&self.maze) }, &self.rows).into_pyobject(py)?;
        Ok((py.import("tempter._core")?.getattr("_restore_cell_counts")?, stored))
    }
}

/// Stored pickles name this function, so its name and arguments must stay.
#[pyfunction]
pub fn _restore_cell_counts(maze: &PyMaze, rows: &Bound<'_, PyAny>) -> PyResult<CellCounts> {
    let ((height, width), mut counts) = (maze.maze.shape(), Vec::new());
    let wrong_shape = || PyValueError::new_err("the counts do not have the shape of their maze");
    if rows.len()? != height {
        return Err(wrong_shape());
    }
    for row in 0..height {
        let row = rows.get_item(row)?;
        if row.len()? != width {
            return Err(wrong_shape());
        }
        for col in 0..width {
            ensure_room_at(counts.len())?;
            counts.try_push(row.get_item(col)?.extract()?)?;
        }
    }
    CellCounts::new(rows.py(), Arc::clone(&maze.maze), counts)
}
