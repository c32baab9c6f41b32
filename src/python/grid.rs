//! A `grid` argument, in any of its forms, as a maze.

use std::borrow::Cow;
use std::ops::Deref;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString, PyTuple};

use super::arguments::wrong_type;
use super::arrays::{MISSING, OBJECT_WORK, cells, rows};
use super::call;
use super::errors::MazeError;
use super::maze::PyMaze;
use super::memory::{decoded, utf8};
use crate::base::Budget;
use crate::base::budget::Limits;
use crate::input::{CleanRows, GridReader, read_grid, whole_text};
use crate::maze::{Keywords, Maze};

/// The caller's Maze, or one just read. The second gets its `Arc` only if a result must keep it, which saves time.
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
            return Ok(Self::Read(read_grid(&utf8(text)?, budget)?));
        }
        if let Ok(maze) = grid.cast_exact::<PyMaze>() {
            return Ok(Self::Given(&maze.get().maze));
        }
        plain_rows(grid).map_or_else(|| any_grid(grid, GridReader::default(), budget), Ok).map(Self::Read)
    }

    /// As `new`, but the grid need not have the ends that `ends` gives.
    pub fn with_ends(grid: &'a Bound<'_, PyAny>, ends: Keywords) -> PyResult<Self> {
        if ends == Keywords::default() || grid.is_exact_instance_of::<PyMaze>() {
            return Self::new(grid, Limits::default());
        }
        call::attached(Limits::default(), |budget| any_grid(grid, GridReader::with(ends), budget))
            .map(Self::Read)
    }

    pub fn shared(self) -> Arc<Maze> {
        match self {
            Self::Given(maze) => Arc::clone(maze),
            Self::Read(maze) => Arc::new(maze),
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
    /// This short cut notices neither a timeout nor Ctrl-C, so it leaves taller grids to the full reader.
    const MOST_ROWS: usize = 1 << 16;
    let mut rows = CleanRows::default();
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

fn any_grid(grid: &Bound<'_, PyAny>, mut reader: GridReader, budget: &mut Budget) -> PyResult<Maze> {
    if let Ok(bytes) = grid.cast::<PyBytes>() {
        return Ok(reader.read(&whole_text(bytes.as_bytes())?, budget)?);
    } else if let Some(text) = text(grid)? {
        return Ok(reader.read(&text, budget)?);
    }
    let rule = "grid must be a Maze, a string, or a sequence of rows";
    for row in rows(grid)?.ok_or_else(|| wrong_type(grid, rule))? {
        let row = row?;
        budget.spend(OBJECT_WORK)?;
        if let Some(text) = text(&row)? {
            reader.push_text(&text, budget)?;
            continue;
        }
        for cell in cells(&row)?.ok_or_else(|| not_a_cell(&reader, &row))? {
            let cell = cell?;
            budget.spend(OBJECT_WORK)?;
            reader.push_cell(&text(&cell)?.ok_or_else(|| not_a_cell(&reader, &cell))?)?;
        }
        reader.end_row()?;
    }
    Ok(reader.finish()?)
}

fn not_a_cell(reader: &GridReader, value: &Bound<'_, PyAny>) -> PyErr {
    if value.is_none() {
        return reader.bad_cell(MISSING).into();
    }
    let hint = "for an array of numbers, use Maze.from_array(walls=..., start=..., door=...)";
    let fault = if value.extract::<f64>().is_ok() { "is a number" } else { "is not a character" };
    MazeError::new_err(format!("{}; {hint}", reader.bad_cell(fault)))
}

pub fn text<'a>(value: &'a Bound<'_, PyAny>) -> PyResult<Option<Cow<'a, str>>> {
    match value.cast::<PyString>() {
        Ok(text) => utf8(text).map(Some),
        Err(_) => value.cast::<PyBytes>().ok().map(|bytes| decoded(bytes.as_bytes())).transpose(),
    }
}
