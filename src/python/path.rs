//! `tempter.Path`.

use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PySlice, PyTuple};

use super::arguments::{Given, integer, position, searched};
use super::errors::bad_path;
use super::grid::Grid;
use super::maze::PyMaze;
use super::memory::{Text, ensure_room_at, with_room};
use super::pictures::Drawable;
use super::scores::{read_scores, score_rows};
use crate::base::budget::Limits;
use crate::base::error::plural;
use crate::base::random::scramble;
use crate::maze::{Maze, Path, Position, Score, Scores, Spot, Steps};
use crate::output::picture;

/// An immutable sequence of the (row, col) cells from S to D, both included.
///
/// Paths are equal when their cells are. `Path(grid, cells_or_moves)` is
/// `Maze(grid).check_path(cells_or_moves)`. `str(path)` draws it on its maze.
#[pyclass(name = "Path", module = "tempter", extends = Drawable, frozen, sequence, eq, hash)]
pub struct PyPath {
    pub maze: Arc<Maze>,
    pub path: Path,
    /// Only a path from `best_path` has them.
    pub scores: Option<Arc<Scores>>,
    /// The bound on its score, or else on its steps, if it was to be the best of its kind.
    pub at_most: Option<Score>,
}

impl PyPath {
    pub fn new(maze: Arc<Maze>, path: Path) -> Self {
        Self { maze, path, scores: None, at_most: None }
    }

    /// What `at_most` is a bound on.
    pub fn value(&self) -> Score {
        self.score().unwrap_or(Score::Integer(self.path.steps() as i64))
    }

    fn try_clone(&self) -> PyResult<Self> {
        let (maze, path) = (Arc::clone(&self.maze), self.path.try_clone()?);
        Ok(Self { maze, path, scores: self.scores.clone(), at_most: self.at_most })
    }

    fn positions(&self) -> impl DoubleEndedIterator<Item = Position> + ExactSizeIterator {
        self.path.positions(&self.maze)
    }

    fn steps_at(&self, cell: &Bound<'_, PyAny>) -> impl Iterator<Item = usize> {
        let spot = position(cell);
        self.positions()
            .enumerate()
            .filter(move |&(_, (r, c))| Some((r as i64, c as i64)) == spot)
            .map(|(step, _)| step)
    }
}

impl PartialEq for PyPath {
    fn eq(&self, other: &Self) -> bool {
        self.positions().eq(other.positions())
    }
}

impl Hash for PyPath {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let moves =
            self.path.directions().fold(1, |bits, direction| scramble(bits) ^ direction.index() as u64);
        (self.path.ends(&self.maze), moves).hash(state);
    }
}

#[pymethods]
impl PyPath {
    #[new]
    fn checked(grid: &Bound<'_, PyAny>, cells_or_moves: &Bound<'_, PyAny>) -> PyResult<Self> {
        PyMaze { maze: Grid::new(grid, Limits::default())?.shared() }.check_path(cells_or_moves, None)
    }

    /// The number of steps, one less than the number of cells.
    #[getter]
    fn steps(&self) -> usize {
        self.path.steps()
    }

    /// A letter a step: U, D, L or R.
    #[getter]
    fn moves(&self) -> PyResult<Text> {
        Ok(Text(self.path.moves()?))
    }

    /// The sum of its cells' scores if it comes from `best_path`, and otherwise None.
    #[getter]
    fn score(&self) -> Option<Score> {
        self.scores.as_ref().map(|scores| scores.of_path(&self.maze, &self.path))
    }

    /// No path has a higher score, or more steps, if it comes from `best_path` or `longest_path`.
    ///
    /// From `shortest_path` it is the path's own steps, and from anywhere else None.
    #[getter]
    fn at_most(&self) -> Option<Score> {
        self.at_most
    }

    /// Whether it meets `at_most`, and so is proved to be the best, the longest or the shortest.
    #[getter]
    pub fn is_proved(&self) -> bool {
        self.at_most == Some(self.value())
    }

    /// The maze that the path runs through.
    #[getter]
    fn maze(&self) -> PyMaze {
        PyMaze { maze: Arc::clone(&self.maze) }
    }

    /// The step at which the path stands on `cell`. Raises ValueError if it never does.
    #[pyo3(signature = (cell, start=None, stop=None, /))]
    fn index(&self, cell: &Bound<'_, PyAny>, start: Given, stop: Given) -> PyResult<usize> {
        let range = searched(cell.py(), [start, stop], self.__len__())?;
        let step = self.steps_at(cell).find(|step| range.contains(step));
        step.ok_or_else(|| PyValueError::new_err("the cell is not on the path"))
    }

    /// How often `cell` is on the path: 1 or 0, or 2 for a loop's start.
    #[pyo3(signature = (cell, /))]
    fn count(&self, cell: &Bound<'_, PyAny>) -> usize {
        self.steps_at(cell).count()
    }

    fn __len__(&self) -> usize {
        self.path.steps() + 1
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyTuple>> {
        let (py, len) = (index.py(), self.__len__() as isize);
        let at = |step: isize| self.path.position(&self.maze, step.try_into().ok()?);
        if let Ok(slice) = index.cast::<PySlice>() {
            let slice = slice.indices(len)?;
            let steps = (0..slice.slicelength as isize).map(|n| slice.start + n * slice.step);
            return PyTuple::new(py, with_room(steps.map(at))?);
        }
        let index = index
            .extract()
            .or_else(|_| integer(index, "a path index must be an integer").map(|_| isize::MAX))?;
        let cell = at(if index < 0 { index + len } else { index });
        cell.ok_or_else(|| PyIndexError::new_err("path index out of range"))?.into_pyobject(py)
    }

    fn __iter__(this: Py<Self>) -> Cells {
        Cells { path: this, step: AtomicUsize::new(0) }
    }

    fn __reversed__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(PyTuple::new(py, with_room(self.positions().rev())?)?.try_iter()?.into_any())
    }

    fn __contains__(&self, cell: &Bound<'_, PyAny>) -> bool {
        self.steps_at(cell).next().is_some()
    }

    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<&Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if copy == Some(false) {
            return Err(PyValueError::new_err("a Path cannot be an array without a copy"));
        }
        py.import("numpy")?.call_method1("array", (PyTuple::new(py, with_room(self.positions())?)?, dtype))
    }

    fn __str__(&self) -> PyResult<Text> {
        Ok(Text(picture::path_text(&self.maze, &self.path)?))
    }

    pub fn __repr__(&self) -> String {
        let mut moves: String = self.path.directions().take(61).map(|direction| direction.letter()).collect();
        if moves.len() > 60 {
            moves.replace_range(57.., "...");
        }
        let steps = plural(self.steps(), "step");
        let [start, door] = self.path.ends(&self.maze);
        let score = self.score().map(|score| format!(", score {score}")).unwrap_or_default();
        let bound = match self.at_most {
            _ if self.is_proved() => ", proved".into(),
            Some(at_most) => format!(", at most {at_most} possible"),
            None => String::new(),
        };
        let colon = if moves.is_empty() { "" } else { ": " };
        format!("<Path of {steps} from {start:?} to {door:?}{score}{bound}{colon}{moves}>")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        if let Some(at_most) = self.at_most {
            let stored = (Self { at_most: None, ..self.try_clone()? }, at_most).into_pyobject(py)?;
            return Ok((py.import("tempter._core")?.getattr("_restore_bound")?, stored));
        } else if let Some(scores) = &self.scores {
            let bare = Self::new(Arc::clone(&self.maze), self.path.try_clone()?);
            let stored = (bare, score_rows(py, &self.maze, scores)?).into_pyobject(py)?;
            return Ok((py.import("tempter._core")?.getattr("_restore_scores")?, stored));
        } else if self.maze.rules().start.sole().is_some() {
            return Ok((py.get_type::<Self>().into_any(), (self.maze(), self.moves()?).into_pyobject(py)?));
        }
        let stored = (self.maze(), self.path.ends(&self.maze)[0], self.moves()?);
        Ok((py.import("tempter._core")?.getattr("_restore_path")?, stored.into_pyobject(py)?))
    }
}

/// Stored pickles name this function, so its name and arguments must stay.
#[pyfunction]
pub fn _restore_path(maze: &PyMaze, first: Spot, moves: &str) -> PyResult<PyPath> {
    let path = Path::from_moves_at(&maze.maze, first, moves, Steps::ANY).map_err(bad_path)?;
    Ok(PyPath::new(Arc::clone(&maze.maze), path))
}

/// Stored pickles name this function too.
#[pyfunction]
pub fn _restore_scores(path: &PyPath, scores: &Bound<'_, PyAny>) -> PyResult<PyPath> {
    let scores = Some(Arc::new(read_scores(scores, &path.maze)?));
    Ok(PyPath { scores, ..path.try_clone()? })
}

/// And this one.
#[pyfunction]
pub fn _restore_bound(path: &PyPath, at_most: &Bound<'_, PyAny>) -> PyResult<PyPath> {
    let at_most =
        at_most.extract().map(Score::Integer).or_else(|_: PyErr| at_most.extract().map(Score::Float))?;
    Ok(PyPath { at_most: Some(at_most), ..path.try_clone()? })
}

#[pyclass(name = "_PathCells", module = "tempter", frozen)]
pub struct Cells {
    path: Py<PyPath>,
    /// Threads may share the iterator, as they may a tuple's.
    step: AtomicUsize,
}

#[pymethods]
impl Cells {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self) -> PyResult<Option<Position>> {
        let (PyPath { maze, path, .. }, step) = (self.path.get(), self.step.fetch_add(1, Ordering::Relaxed));
        // Counting from 1 spares a short path the check.
        ensure_room_at(step + 1)?;
        Ok(path.position(maze, step))
    }
}
