//! `tempter.Maze`.

use std::sync::Arc;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyList, PyString, PyTuple};

use super::arguments::{Given, position, steps, wrong_type};
use super::arrays::{as_cells, read_array};
use super::call;
use super::errors::bad_path;
use super::grid::Grid;
use super::memory::{Text, utf8, with_room};
use super::path::PyPath;
use super::pictures::Drawable;
use super::readers::{arrow_tokens, read_drawing, read_image, read_map, read_text, token_or_rule, tokens};
use super::rules::{Named, adding_rules, as_dict, chosen, keywords, with_rules};
use crate::base::budget::Limits;
use crate::base::error::Stop;
use crate::base::tables::Growing;
use crate::base::tables::ensure_room;
use crate::input::Alphabet;
use crate::maze::{Choice, Keywords, Maze, Path, Steps};
use crate::output::picture;

/// A grid of S (start), D (door), X or # (wall) and . (floor) with its rules, checked once and immutable.
///
/// `grid` is a multi-line string, a sequence of row strings, rows of single characters, or a Maze.
/// A keyword replaces what the grid says, and cells are (row, col):
///
/// - `start`, `door`: a cell, a collection of cells (any one of them), or "anywhere".
///   `door="start"` asks for a loop.
/// - `via`: cells to visit in this order.
/// - `at`: {step: cell}, where the path is after so many steps.
/// - `visit`: cells to visit in any order, or "all".
/// - `barriers`: pairs of neighbouring cells with a thin wall between them.
/// - `touching=False`: only consecutive cells of the path may lie side by side.
/// - `one_way`: pairs (a, b) of neighbouring cells, between which the path never steps from b to a.
/// - `clearance`: cells of the path within so many rows and columns of each other are joined as on
///   open floor. 1 forbids touching even at a corner, and 2 leaves two cells between strands.
///
/// Raises MazeError if it is not a maze, or a rule is malformed. `str(maze)` gives the grid back.
#[pyclass(name = "Maze", module = "tempter", extends = Drawable, frozen, eq, hash)]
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
#[expect(clippy::too_many_arguments, reason = "they are the keywords that Python sees")]
impl PyMaze {
    #[new]
    #[pyo3(signature = (grid, *, start=None, door=None, via=None, at=None, visit=None, barriers=None, touching=None, one_way=None, clearance=None))]
    fn new(
        grid: &Bound<'_, PyAny>,
        start: Given,
        door: Given,
        via: Given,
        at: Given,
        visit: Given,
        barriers: Given,
        touching: Given,
        one_way: Given,
        clearance: Given,
    ) -> PyResult<Self> {
        with_rules([start, door, via, at, visit, barriers, touching, one_way, clearance], |ends| {
            Grid::with_ends(grid, ends)
        })
    }

    /// A maze from a 2-D array-like of numbers or booleans, or a Pillow image.
    ///
    /// Give exactly one of `walls` (non-zero is a wall) and `floor` (non-zero is floor).
    /// The other keywords are those of `Maze`.
    #[staticmethod]
    #[pyo3(signature = (*, walls=None, floor=None, start, door, **rules))]
    fn from_array(
        walls: Option<&Bound<'_, PyAny>>,
        floor: Option<&Bound<'_, PyAny>>,
        start: &Bound<'_, PyAny>,
        door: &Bound<'_, PyAny>,
        rules: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let rule = "give exactly one of walls= (non-zero is a wall) and floor= (non-zero is floor)";
        let array = walls.xor(floor).ok_or_else(|| PyTypeError::new_err(rule))?;
        with_rules(Named::new("from_array", rules)?.after(Some(start), Some(door)), |ends| {
            call::attached(Limits::default(), |budget| read_array(array, floor.is_some(), ends, budget))
                .map(Grid::Read)
        })
    }

    /// A maze from a Moving AI `.map` file. The keywords are those of `Maze`.
    #[staticmethod]
    #[pyo3(signature = (path, *, start, door, **rules))]
    fn from_map(
        path: &Bound<'_, PyAny>,
        start: &Bound<'_, PyAny>,
        door: &Bound<'_, PyAny>,
        rules: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let rules = Named::new("from_map", rules)?;
        with_rules(rules.after(Some(start), Some(door)), |ends| read_map(path, ends).map(Grid::Read))
    }

    /// A maze from text in other characters, or from a tile editor's CSV.
    ///
    /// `walls` and `floor` are each a string of all the characters that mean it, where a space may be one, or a
    /// list of whole tokens such as ["42", "-1"]. They default to "X#" and ".". `start` and `door` are a character
    /// or token, or what `Maze` takes. `arrows`, such as "^>v<", names the cells that may be left only up, right,
    /// down or left, and `one_way` adds to those. The other keywords are those of `Maze`.
    #[staticmethod]
    #[pyo3(signature = (text, *, walls=None, floor=None, arrows=None, start=None, door=None, **rules))]
    fn from_text(
        text: &Bound<'_, PyAny>,
        walls: Given,
        floor: Given,
        arrows: Given,
        start: Given,
        door: Given,
        rules: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let rules = Named::new("from_text", rules)?;
        let takes_words =
            [walls, floor, arrows].into_iter().flatten().any(|tokens| !tokens.is_instance_of::<PyString>());
        let (start, door) = (token_or_rule(start, "S", takes_words), token_or_rule(door, "D", takes_words));
        let (walls, floor) = (tokens(walls, "walls", "X#")?, tokens(floor, "floor", ".")?);
        let alphabet = Alphabet::new(walls, floor, arrow_tokens(arrows)?, [start.0, door.0])?;
        let ends = Keywords::open_ends([start.1.is_some(), door.1.is_some()]);
        adding_rules(read_text(text, &alphabet, ends)?, rules.after(start.1, door.1))
    }

    /// A maze that is drawn with lines between its cells: text such as `+--+`, a Pillow image, or the
    /// `pathlib.Path` of either. Each inner line becomes a barrier, and `barriers` adds to those.
    ///
    /// Unless they are given, the ends are the letters in the cells (S, and D, G or E), or else the two gaps in
    /// the outer wall, in reading order. The keywords are those of `Maze`.
    #[staticmethod]
    #[pyo3(signature = (source, *, start=None, door=None, **rules))]
    fn from_drawing(
        source: &Bound<'_, PyAny>,
        start: Given,
        door: Given,
        rules: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        let (rules, sketch) = (Named::new("from_drawing", rules)?, read_drawing(source)?);
        Ok(sketch.maze(keywords(rules.after(start, door), sketch.most_items())?)?.into())
    }

    /// A maze from an image file or a Pillow image. A square block of `cell` pixels a side is a cell, and
    /// light is floor.
    ///
    /// An image with more than two grey levels needs `threshold`: only lighter pixels are floor. The other
    /// keywords are those of `Maze`.
    #[staticmethod]
    #[pyo3(signature = (path_or_image, *, start, door, threshold=None, cell=None, **rules))]
    fn from_image(
        path_or_image: &Bound<'_, PyAny>,
        start: &Bound<'_, PyAny>,
        door: &Bound<'_, PyAny>,
        threshold: Given,
        cell: Given,
        rules: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Self> {
        with_rules(Named::new("from_image", rules)?.after(Some(start), Some(door)), |ends| {
            read_image(path_or_image, threshold, cell, ends).map(Grid::Read)
        })
    }

    /// New rows of booleans, true for a wall, as `from_array(walls=)` takes them.
    #[getter]
    fn walls<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyList>>> {
        let (floor, (rows, cols)) = (&self.maze.floor, self.maze.shape());
        let is_wall =
            |row, col| !floor.cell((row as i64, col as i64)).is_some_and(|cell| floor.is_open(cell));
        ensure_room(rows, 160 + 8 * cols)?;
        (0..rows).map(|row| PyList::new(py, (0..cols).map(|col| is_wall(row, col)))).collect()
    }

    /// (rows, cols).
    #[getter]
    fn shape(&self) -> (usize, usize) {
        self.maze.shape()
    }

    /// The (row, col) of S, a tuple of several, or "anywhere".
    #[getter]
    fn start<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.maze.try_keywords()?.start.map(|start| chosen(py, start, true)).transpose()
    }

    /// The (row, col) of D, a tuple of several, "anywhere", or "start" for a loop.
    #[getter]
    fn door<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.maze.try_keywords()?.door.map(|door| chosen(py, door, true)).transpose()
    }

    /// The cells to visit in this order.
    #[getter]
    fn via<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, with_room(self.maze.try_keywords()?.via.unwrap_or_default())?)
    }

    /// A new dict of {step: cell}, by ascending step.
    #[getter]
    fn at<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        with_room(self.maze.try_keywords()?.at.unwrap_or_default())?.into_py_dict(py)
    }

    /// The cells to visit in any order, sorted, or "all".
    #[getter]
    fn visit<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        chosen(py, self.maze.try_keywords()?.visit.unwrap_or(Choice::Spots(Vec::new())), false)
    }

    /// The pairs of cells with a thin wall between them, sorted.
    #[getter]
    fn barriers<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, with_room(self.maze.try_keywords()?.barriers.unwrap_or_default())?)
    }

    /// Whether cells of a path that are not consecutive may lie side by side.
    #[getter]
    fn touching(&self) -> bool {
        self.maze.rules().touching
    }

    /// The pairs (a, b) of cells between which a path never steps from b to a, sorted.
    #[getter]
    fn one_way<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, with_room(self.maze.try_keywords()?.one_way.unwrap_or_default())?)
    }

    /// How many cells a path keeps between its strands.
    #[getter]
    fn clearance(&self) -> u64 {
        self.maze.rules().clearance
    }

    /// Checks a path, given as (row, col) cells from S to D or as moves such as "DDRRR", against the rules.
    ///
    /// Returns it as a Path, or raises a ValueError that names the first bad step.
    /// If `t` is given, the path must take `t` steps.
    #[pyo3(signature = (cells_or_moves, t=None))]
    pub fn check_path(
        &self,
        cells_or_moves: &Bound<'_, PyAny>,
        t: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<PyPath> {
        let t = t.map_or(Ok(Steps::ANY), steps)?;
        let path = read_path(&self.maze, cells_or_moves, t)?;
        Ok(PyPath::new(Arc::clone(&self.maze), path))
    }

    fn __str__(&self) -> PyResult<Text> {
        Ok(Text(picture::maze_text(&self.maze)?))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        const LONGEST_RULE: usize = 60;
        let ((rows, cols), rules) = (self.maze.shape(), self.maze.rules());
        let (is_small, mut keywords) = (rows * cols <= 144, self.maze.try_keywords()?);
        if is_small {
            // The grid already shows a single S and a single D.
            keywords.start.take_if(|_| rules.start.sole().is_some());
            keywords
                .door
                .take_if(|_| rules.door.sole().is_some_and(|door| !rules.start.listed().contains(&door)));
        }
        let mut shown = String::new();
        for (name, value) in as_dict(py, keywords)? {
            let value = value.repr()?;
            let value = value.to_str()?;
            shown += &match value.get(..LONGEST_RULE).filter(|_| value.len() > LONGEST_RULE) {
                _ if is_small => format!(", {name}={value}"),
                Some(beginning) => format!(", {name} {beginning}..."),
                None => format!(", {name} {value}"),
            };
        }
        Ok(match is_small {
            true => format!("Maze('{}'{shown})", self.maze.to_string().replace('\n', "\\n")),
            false => format!("<Maze {rows}x{cols}{shown}>"),
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        let grid = self.__str__()?;
        if self.maze.is_plain() {
            return Ok((py.get_type::<Self>().into_any(), (grid,).into_pyobject(py)?));
        }
        let restore = py.import("tempter._core")?.getattr("_restore_maze")?;
        Ok((restore, (grid, as_dict(py, self.maze.try_keywords()?)?).into_pyobject(py)?))
    }
}

/// Stored pickles name this function, so its name and arguments must stay.
#[pyfunction]
pub fn _restore_maze<'py>(
    grid: &Bound<'py, PyAny>,
    rules: &Bound<'py, PyDict>,
) -> PyResult<Bound<'py, PyAny>> {
    grid.py().get_type::<PyMaze>().call((grid,), Some(rules))
}

fn read_path(maze: &Maze, given: &Bound<'_, PyAny>, t: Steps) -> PyResult<Path> {
    if let Ok(moves) = given.cast::<PyString>() {
        return Path::from_moves(maze, &utf8(moves)?, t).map_err(bad_path);
    }
    let given = if given.is_instance_of::<PyTuple>() { given } else { &as_cells(given, "the path")? };
    let items = given.try_iter().map_err(|_| wrong_type(given, "a path must be cells or moves"))?;
    let (mut moves, mut cells, most) = (String::new(), Vec::new(), maze.most_items());
    let mut is_whole = true;
    for (index, item) in items.enumerate() {
        given.py().check_signals()?;
        let item = item?;
        if index.max(moves.len()) >= most {
            is_whole = false;
            break;
        }
        match (item.cast::<PyString>(), position(&item)) {
            (Ok(letters), _) if cells.is_empty() => {
                let letters = utf8(letters)?;
                moves.try_reserve(letters.len()).map_err(Stop::from)?;
                moves += &letters;
            }
            (_, Some(cell)) if moves.is_empty() => cells.try_push(cell)?,
            _ => {
                let rule = "a path is all (row, col) pairs of integers or all letters U, D, L, R";
                return Err(PyValueError::new_err(format!("step {index} cannot be read; {rule}")));
            }
        }
    }
    // A path that was cut short above is too long for its maze, and the checker can name its first bad step.
    let checked = if moves.is_empty() {
        Path::from_positions(maze, &cells, t)
    } else {
        Path::from_moves(maze, &moves, t)
    };
    let path = checked.map_err(bad_path)?;
    is_whole
        .then_some(path)
        .ok_or_else(|| PyValueError::new_err("the path has more items than its maze has room for"))
}
