//! A `grid` argument, in any of its forms, as a maze.

use std::borrow::Cow;
use std::ops::Deref;
use std::sync::Arc;

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyFrozenSet, PyIterator, PyList, PySet, PyString, PyTuple};

use super::arguments::wrong_type;
use super::call;
use super::errors::MazeError;
use super::maze::PyMaze;
use crate::input::{FloorPlan, GridReader, PlainRows, read_grid};
use crate::{Budget, Limits, Maze};

/// About what it costs to take one object from Python.
pub const OBJECT_WORK: usize = 16;

/// A maze that is not moved to the heap unless a result must keep it.
pub enum Grid<'a> {
    Given(&'a Arc<Maze>),
    Read(Maze),
}

impl<'a> Grid<'a> {
    #[inline]
    pub fn new(grid: &'a Bound<'_, PyAny>, limits: Limits) -> PyResult<Self> {
        call::attached(limits, |budget| Self::read(grid, budget))
    }

    #[inline]
    pub fn read(grid: &'a Bound<'_, PyAny>, budget: &mut Budget) -> PyResult<Self> {
        if let Ok(text) = grid.cast_exact::<PyString>() {
            return Ok(Self::Read(read_grid(&text.to_string_lossy(), budget)?));
        }
        if let Ok(maze) = grid.cast_exact::<PyMaze>() {
            return Ok(Self::Given(&maze.get().maze));
        }
        plain_rows(grid).map_or_else(|| any_grid(grid, budget), Ok).map(Self::Read)
    }

    pub fn shared(&self) -> Arc<Maze> {
        match self {
            Self::Given(maze) => Arc::clone(maze),
            Self::Read(maze) => Arc::new(maze.clone()),
        }
    }
}

impl Deref for Grid<'_> {
    type Target = Maze;

    #[inline]
    fn deref(&self) -> &Maze {
        match self {
            Self::Given(maze) => maze,
            Self::Read(maze) => maze,
        }
    }
}

fn plain_rows(grid: &Bound<'_, PyAny>) -> Option<Maze> {
    /// Nothing watches the clock here, so a taller grid goes the long way.
    const MOST_ROWS: usize = 1 << 16;
    let mut rows = PlainRows::default();
    let push =
        |row: Bound<'_, PyAny>| rows.push(row.cast_exact::<PyString>().ok()?.to_str().ok()?.as_bytes());
    match grid.cast_exact::<PyList>() {
        Ok(list) => (list.len() <= MOST_ROWS).then(|| list.iter().try_for_each(push))??,
        Err(_) => {
            grid.cast_exact::<PyTuple>().ok().filter(|t| t.len() <= MOST_ROWS)?.iter().try_for_each(push)?
        }
    }
    rows.finish()
}

fn any_grid(grid: &Bound<'_, PyAny>, budget: &mut Budget) -> PyResult<Maze> {
    if let Some(text) = text(grid) {
        return Ok(read_grid(&text, budget)?);
    }
    let mut reader = GridReader::default();
    let rule = "grid must be a Maze, a string, or a sequence of rows";
    for row in rows(grid).ok_or_else(|| wrong_type(grid, rule))? {
        let row = row?;
        budget.spend(OBJECT_WORK)?;
        if let Some(text) = text(&row) {
            reader.push_text(&text, budget)?;
            continue;
        }
        for cell in cells(&row).ok_or_else(|| not_a_cell(&reader, &row))? {
            let cell = cell?;
            budget.spend(OBJECT_WORK)?;
            reader.push_cell(&text(&cell).ok_or_else(|| not_a_cell(&reader, &cell))?)?;
        }
        reader.end_row()?;
    }
    Ok(reader.finish()?)
}

fn not_a_cell(reader: &GridReader, value: &Bound<'_, PyAny>) -> PyErr {
    let hint = "for an array of numbers, use Maze.from_array(walls=..., start=..., door=...)";
    let fault = if value.extract::<f64>().is_ok() { "is a number" } else { "is not a character" };
    MazeError::new_err(format!("{}; {hint}", reader.bad_cell(fault)))
}

/// Reads a 2-D array-like whose non-zero cells are floor, or else walls.
pub fn floor_plan(
    array: &Bound<'_, PyAny>,
    non_zero_is_floor: bool,
    budget: &mut Budget,
) -> PyResult<FloorPlan> {
    let rule = "the array must have two dimensions and hold numbers or booleans";
    let mut plan = FloorPlan::default();
    let mut floor = Vec::new();
    for (r, row) in rows(array).ok_or_else(|| wrong_type(array, rule))?.enumerate() {
        let row =
            cells(&row?).ok_or_else(|| MazeError::new_err(format!("row {r} is not a sequence; {rule}")))?;
        for (c, cell) in row.take(crate::MAX_CELLS + 1).enumerate() {
            budget.spend(OBJECT_WORK)?;
            let Some(value) = cell?.extract::<f64>().ok().filter(|value| !value.is_nan()) else {
                return Err(MazeError::new_err(format!(
                    "the cell at (row, col) = ({r}, {c}) is not a number; {rule}"
                )));
            };
            floor.push((value != 0.0) == non_zero_is_floor);
        }
        plan.push_row(floor.drain(..))?;
    }
    Ok(plan)
}

fn text<'a>(value: &'a Bound<'_, PyAny>) -> Option<Cow<'a, str>> {
    match value.cast::<PyString>() {
        Ok(text) => Some(text.to_string_lossy()),
        Err(_) => value.cast::<PyBytes>().ok().map(|bytes| String::from_utf8_lossy(bytes.as_bytes())),
    }
}

/// Goes through `__array__` where there is one: a data frame iterates over its labels, not its rows.
fn rows<'py>(grid: &Bound<'py, PyAny>) -> Option<Bound<'py, PyIterator>> {
    in_order(grid, intern!(grid.py(), "__array__"))
}

/// Goes through `tolist` where there is one, which is far faster than array scalars.
fn cells<'py>(row: &Bound<'py, PyAny>) -> Option<Bound<'py, PyIterator>> {
    in_order(row, intern!(row.py(), "tolist"))
}

fn in_order<'py>(
    value: &Bound<'py, PyAny>,
    convert: &Bound<'py, PyString>,
) -> Option<Bound<'py, PyIterator>> {
    if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        return value.try_iter().ok();
    }
    if value.is_instance_of::<PySet>()
        || value.is_instance_of::<PyFrozenSet>()
        || value.is_instance_of::<PyDict>()
    {
        return None;
    }
    value.call_method0(convert).as_ref().unwrap_or(value).try_iter().ok()
}
