//! Scores, from Python and back.

use std::convert::Infallible;

use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFloat, PyTuple};

use super::arguments::wrong_type;
use super::arrays::{MISSING, cells, is_line_of_text, rows};
use crate::base::error::{ReadError, plural};
use crate::base::tables::{collected, ensure_room, reserved};
use crate::maze::{Maze, Numbers, Score, Scores};

const RULE: &str = "scores must be a 2-D array of numbers, one for each cell";

impl<'py> IntoPyObject<'py> for Score {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = Infallible;

    fn into_pyobject(self, py: Python<'py>) -> Result<Self::Output, Infallible> {
        Ok(match self {
            Self::Integer(score) => score.into_pyobject(py)?.into_any(),
            Self::Float(score) => score.into_pyobject(py)?.into_any(),
        })
    }
}

pub fn read_scores(scores: &Bound<'_, PyAny>, maze: &Maze) -> PyResult<Scores> {
    let numbers = all_at_once(scores, maze)?.map_or_else(|| one_by_one(scores, maze), Ok)?;
    Scores::new(maze, numbers).map_err(|error| match error {
        ReadError::Input(error) => PyValueError::new_err(error.0),
        other => other.into(),
    })
}

/// A numpy array of the right shape gives its bytes, which is ten times as fast. `None` for anything else.
fn all_at_once(scores: &Bound<'_, PyAny>, maze: &Maze) -> PyResult<Option<Numbers>> {
    if scores.get_type().fully_qualified_name()? != "numpy.ndarray"
        || !scores.getattr("shape")?.eq(maze.shape())?
    {
        return Ok(None);
    }
    let dtype = scores.getattr("dtype")?;
    let is_float = match (dtype.getattr("kind")?.extract()?, dtype.getattr("itemsize")?.extract()?) {
        ('b' | 'i', _) | ('u', ..8u8) => false,
        ('f', _) => true,
        _ => return Ok(None),
    };
    let array = scores
        .py()
        .import("numpy")?
        .call_method1("asarray", (scores, if is_float { "<f8" } else { "<i8" }))?;
    let bytes = array.call_method0("tobytes")?.cast_into::<PyBytes>()?;
    let words = bytes.as_bytes().as_chunks().0.iter().copied();
    Ok(Some(match is_float {
        true => Numbers::Floats(collected(words.map(f64::from_le_bytes))?),
        false => Numbers::Integers(collected(words.map(i64::from_le_bytes))?),
    }))
}

/// Whatever stands for a wall is not looked at.
fn one_by_one(scores: &Bound<'_, PyAny>, maze: &Maze) -> PyResult<Numbers> {
    let (height, width) = maze.shape();
    let wrong_shape = |what: &str, count: usize, most: usize, noun| {
        let count =
            if count > most { format!("more than {}", plural(most, noun)) } else { plural(count, noun) };
        let [rows, cells] = [plural(height, "row"), plural(width, "cell")];
        Err(PyValueError::new_err(format!("{what} has {count}, but the maze has {rows} of {cells}")))
    };
    let (mut numbers, mut r) = (Numbers::Integers(reserved(height * width)?), 0);
    for row in rows(scores)?.ok_or_else(|| wrong_type(scores, RULE))?.take(height + 1) {
        scores.py().check_signals()?;
        let row = row?;
        let row =
            (!is_line_of_text(&row)).then(|| cells(&row)).transpose()?.flatten().ok_or_else(|| {
                PyValueError::new_err(format!("row {r} is not a sequence of numbers; {RULE}"))
            })?;
        let mut c = 0;
        for value in row.take(width + 1) {
            let is_floor = maze.floor.cell((r as i64, c as i64)).is_some_and(|cell| maze.floor.is_open(cell));
            numbers.push(if is_floor { score(&value?, (r, c))? } else { Score::Integer(0) })?;
            c += 1;
        }
        if c != width {
            return wrong_shape(&format!("row {r} of scores"), c, width, "number");
        }
        r += 1;
    }
    if r == height { Ok(numbers) } else { wrong_shape("scores", r, height, "row") }
}

#[inline]
fn score(value: &Bound<'_, PyAny>, place: (usize, usize)) -> PyResult<Score> {
    if let Ok(float) = value.cast::<PyFloat>() {
        return Ok(Score::Float(float.value()));
    }
    value.extract().map(Score::Integer).or_else(|error: PyErr| {
        if error.is_instance_of::<PyOverflowError>(value.py()) {
            return Err(PyValueError::new_err(Scores::overflow().0));
        }
        let fault = if value.is_none() { MISSING } else { "is not a number" };
        let message = format!("the score at (row, col) = {place:?} {fault}, and that cell is floor; {RULE}");
        value.extract().map(Score::Float).map_err(|_| PyValueError::new_err(message))
    })
}

/// With 0 for each wall.
pub fn score_rows<'py>(py: Python<'py>, maze: &Maze, scores: &Scores) -> PyResult<Bound<'py, PyTuple>> {
    let (height, width) = maze.shape();
    ensure_room(height, 96 + 48 * width)?;
    let rows = (0..height).map(|row| PyTuple::new(py, (0..width).map(|col| scores.at(maze, (row, col)))));
    PyTuple::new(py, rows.collect::<PyResult<Vec<_>>>()?)
}
