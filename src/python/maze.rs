//! `tempter.Maze`.

use std::sync::Arc;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString, PyType};

use super::arguments::{position, steps, wrong_type};
use super::call;
use super::grid::{Grid, floor_plan};
use super::path::PyPath;
use crate::input::read_map;
use crate::{Limits, Maze, Path, Position, picture};

/// A grid of S (start), D (door), X or # (wall) and . (floor), checked once and immutable.
///
/// `grid` is a multi-line string, a sequence of row strings, or rows of single characters.
/// Raises MazeError if it is not a maze. `str(maze)` gives the grid back.
#[pyclass(name = "Maze", module = "tempter", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyMaze {
    pub maze: Arc<Maze>,
}

impl From<Maze> for PyMaze {
    fn from(maze: Maze) -> Self {
        Self { maze: Arc::new(maze) }
    }
}

#[pymethods]
impl PyMaze {
    #[new]
    fn new(grid: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self { maze: Grid::new(grid, Limits::default())?.shared() })
    }

    /// A maze from a 2-D array-like of numbers or booleans.
    ///
    /// Give exactly one of `walls` (non-zero is a wall) and `floor` (non-zero is floor).
    /// `start` and `door` are (row, col).
    #[staticmethod]
    #[pyo3(signature = (*, walls=None, floor=None, start, door))]
    fn from_array(
        walls: Option<&Bound<'_, PyAny>>,
        floor: Option<&Bound<'_, PyAny>>,
        start: &Bound<'_, PyAny>,
        door: &Bound<'_, PyAny>,
    ) -> PyResult<Self> {
        let rule = "give exactly one of walls= (non-zero is a wall) and floor= (non-zero is floor)";
        let array = walls.xor(floor).ok_or_else(|| PyTypeError::new_err(rule))?;
        let (start, door) = (end(start, "start")?, end(door, "door")?);
        let plan = call::attached(Limits::default(), |budget| floor_plan(array, floor.is_some(), budget))?;
        Ok(plan.finish(start, door)?.into())
    }

    /// A maze from a Moving AI `.map` file. `start` and `door` are (row, col).
    #[staticmethod]
    #[pyo3(signature = (path, *, start, door))]
    fn from_map(
        path: &Bound<'_, PyAny>,
        start: &Bound<'_, PyAny>,
        door: &Bound<'_, PyAny>,
    ) -> PyResult<Self> {
        let (start, door) = (end(start, "start")?, end(door, "door")?);
        let content = path.py().import("tempter._files")?.call_method1("read_whole", (path,))?;
        let content = content.cast::<PyBytes>()?.as_bytes();
        Ok(call::detached(path.py(), Limits::default(), |budget| read_map(content, start, door, budget))?
            .into())
    }

    /// (rows, cols).
    #[getter]
    fn shape(&self) -> (usize, usize) {
        self.maze.shape()
    }

    /// The (row, col) of S.
    #[getter]
    fn start(&self) -> Position {
        self.maze.start()
    }

    /// The (row, col) of D.
    #[getter]
    fn door(&self) -> Position {
        self.maze.door()
    }

    /// Checks a path, given as (row, col) cells from S to D or as moves such as "DDRRR".
    ///
    /// Returns it as a Path, or raises a ValueError that names the first bad step.
    /// If `t` is given, the path must take exactly `t` steps.
    #[pyo3(signature = (cells_or_moves, t=None))]
    pub fn check_path(
        &self,
        cells_or_moves: &Bound<'_, PyAny>,
        t: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<PyPath> {
        let t = t.map(steps).transpose()?;
        let checked = match moves_or_cells(cells_or_moves)? {
            (moves, cells) if moves.is_empty() => Path::from_positions(&self.maze, &cells, t),
            (moves, _) => Path::from_moves(&self.maze, &moves, t),
        };
        let path = checked.map_err(|error| PyValueError::new_err(error.0))?;
        Ok(PyPath { maze: Arc::clone(&self.maze), path })
    }

    /// A picture of the maze, as the text of an SVG file.
    fn to_svg(&self, py: Python<'_>) -> String {
        py.detach(|| picture::maze_svg(&self.maze))
    }

    fn _repr_svg_(&self, py: Python<'_>) -> String {
        self.to_svg(py)
    }

    fn __str__(&self) -> String {
        self.maze.to_string()
    }

    fn __repr__(&self) -> String {
        match self.maze.shape() {
            (rows, cols) if rows * cols <= 144 => {
                format!("Maze('{}')", self.maze.to_string().replace('\n', "\\n"))
            }
            (rows, cols) => format!("<Maze {rows}x{cols}, start {:?}, door {:?}>", self.start(), self.door()),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.maze.to_string(),))
    }
}

fn end(value: &Bound<'_, PyAny>, name: &str) -> PyResult<(i64, i64)> {
    position(value)
        .ok_or_else(|| PyTypeError::new_err(format!("{name} must be a (row, col) pair of integers")))
}

/// One of the two is empty.
fn moves_or_cells(given: &Bound<'_, PyAny>) -> PyResult<(String, Vec<(i64, i64)>)> {
    let (mut moves, mut cells) = (String::new(), Vec::new());
    if let Ok(text) = given.cast::<PyString>() {
        return Ok((text.to_string_lossy().into(), cells));
    }
    let items = given.try_iter().map_err(|_| wrong_type(given, "a path must be cells or moves"))?;
    for (index, item) in items.take(crate::MAX_CELLS + 1).enumerate() {
        let item = item?;
        match (item.cast::<PyString>(), position(&item)) {
            (Ok(letter), _) if cells.is_empty() => moves += &letter.to_string_lossy(),
            (_, Some(cell)) if moves.is_empty() => cells.push(cell),
            _ => {
                let rule = "a path is all (row, col) pairs of integers or all letters U, D, L, R";
                return Err(PyValueError::new_err(format!("step {index} cannot be read; {rule}")));
            }
        }
    }
    Ok((moves, cells))
}
