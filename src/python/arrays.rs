//! Arrays, data frames and images of other libraries, read as rows of cells.

use pyo3::exceptions::{PyImportError, PyTypeError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{
    PyByteArray, PyBytes, PyCFunction, PyDict, PyFrozenSet, PyInt, PyIterator, PyList, PyMemoryView, PySet,
    PyString, PyTuple,
};

use super::arguments::{Given, at_most, position, wrong_type};
use super::errors::MazeError;
use crate::base::Budget;
use crate::input::{FloorPlan, check_pixels};
use crate::maze::{Keywords, MAX_CELLS, Maze, check_size};

/// About what it costs to read one Python object, in the units of `Budget::spend`.
pub const OBJECT_WORK: usize = 16;

const RULE: &str = "the array must have two dimensions and hold numbers or booleans";

/// Reads a 2-D array-like or an image whose non-zero cells are floor, or else walls.
pub fn read_array(
    array: &Bound<'_, PyAny>,
    non_zero_is_floor: bool,
    keywords: Keywords,
    budget: &mut Budget,
) -> PyResult<Maze> {
    let mut plan = FloorPlan::new(keywords);
    if array.hasattr("toarray")? && array.hasattr("nnz")? {
        return Err(MazeError::new_err("the array is a sparse matrix; give its .toarray()"));
    }
    let mut is_text = true;
    let push = |plan: &mut FloorPlan, value: f64, place: (usize, usize)| {
        if value.is_nan() {
            return Err(not_a_number(place, None));
        } else if value < 0.0 {
            return Err(negative(value, place, non_zero_is_floor));
        }
        Ok(plan.push((value != 0.0) == non_zero_is_floor)?)
    };
    if is_image(array)? {
        let (levels, cols) = pixels(array, "brightest_levels", Some(1))?;
        for (r, row) in levels.as_bytes().as_chunks().0.chunks(cols.max(1)).enumerate() {
            budget.spend(cols)?;
            row.iter()
                .enumerate()
                .try_for_each(|(c, &level)| push(&mut plan, f32::from_ne_bytes(level).into(), (r, c)))?;
            plan.end_row()?;
        }
        is_text = false;
    } else {
        let mut count = 0;
        for (r, row) in rows(array)?.ok_or_else(|| wrong_type(array, RULE))?.enumerate() {
            let row = row?;
            (is_text, count) = (is_text && is_line_of_text(&row), r + 1);
            let row = cells(&row)?
                .ok_or_else(|| MazeError::new_err(format!("row {r} is not a sequence; {RULE}")))?;
            for (c, cell) in row.enumerate() {
                budget.spend(OBJECT_WORK)?;
                let cell = cell?;
                push(&mut plan, cell.extract().map_err(|_| not_a_number((r, c), Some(&cell)))?, (r, c))?;
            }
            plan.end_row()?;
        }
        is_text &= count > 0;
    }
    if is_text {
        return Err(MazeError::new_err(
            "the rows are bytes of text, and no character's code is zero; use Maze.from_text(rows, walls=..., floor=...)",
        ));
    }
    Ok(plan.finish()?)
}

fn negative(value: f64, place: (usize, usize), non_zero_is_floor: bool) -> PyErr {
    let (keyword, comparison) = if non_zero_is_floor { ("floor", "==") } else { ("walls", "!=") };
    MazeError::new_err(format!(
        "the cell at (row, col) = {place:?} is {value}, and a negative number could be floor or a wall; compare first: \
         {keyword}=tiles >= 0 for a tile layer, where -1 is no tile, or {keyword}=grid {comparison} 0 for a robot's map, where -1 is unknown"
    ))
}

pub fn is_line_of_text(row: &Bound<'_, PyAny>) -> bool {
    let is_text =
        |bytes: &[u8]| bytes.iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace());
    row.cast::<PyBytes>().is_ok_and(|row| is_text(row.as_bytes()))
        || row.cast::<PyByteArray>().is_ok_and(|row| is_text(&row.to_vec()))
}

fn not_a_number(place: (usize, usize), cell: Given) -> PyErr {
    let fault = match cell.is_some_and(|cell| cell.is_none()) {
        true => format!("{MISSING}, so it is not a number; fill it in as wall or floor"),
        false => format!("is not a number; {RULE}"),
    };
    MazeError::new_err(format!("the cell at (row, col) = {place:?} {fault}"))
}

/// How errors describe a cell that is `None`, which is what `tolist` makes of a masked cell.
pub const MISSING: &str = "is masked or missing";

/// A collection of cells, ready to iterate over. A data frame would give its labels, and `numpy.nonzero` gives all
/// the rows and then all the columns.
pub fn as_cells<'py>(value: &Bound<'py, PyAny>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    let is_vector = |item: &Bound<'_, PyAny>| {
        !(item.is_instance_of::<PyInt>() || item.is_instance_of::<PyTuple>())
            && item.getattr(intern!(value.py(), "ndim")).is_ok_and(|ndim| ndim.eq(1).unwrap_or(false))
    };
    if let Ok(pair) = value.cast::<PyTuple>() {
        if pair.len() == 2 && pair.iter().all(|item| is_vector(&item)) {
            let hint = "numpy.nonzero gives the rows and then the columns, so use numpy.argwhere";
            match [position(&pair.get_item(0)?), position(&pair.get_item(1)?)] {
                [Some(one), Some(other)] if one.1 == other.0 => {}
                [Some(one), Some(other)] => {
                    let transposed = [(one.0, other.0), (one.1, other.1)];
                    return Err(PyTypeError::new_err(format!(
                        "{name} is two arrays, which could be the cells {:?} or {transposed:?}; {hint}, or else give a list of cells",
                        [one, other]
                    )));
                }
                _ => {
                    return Err(PyTypeError::new_err(format!(
                        "{name} is two arrays that are not cells; {hint}"
                    )));
                }
            }
        }
    } else if !value.is_instance_of::<PyList>() && value.hasattr("columns")? && value.hasattr("__array__")? {
        let first = value
            .getattr("columns")?
            .try_iter()?
            .next()
            .transpose()?
            .map(|label| label.to_string().to_lowercase());
        if let Some(label @ ("x" | "col" | "column")) = first.as_deref() {
            return Err(MazeError::new_err(format!(
                "{name}'s first column is {label:?}, but a cell is (row, col); put the rows first"
            )));
        }
        return converted(value, intern!(value.py(), "__array__"));
    }
    Ok(value.clone())
}

/// The rows of a grid. It uses `__array__` where there is one, because a data frame iterates over its labels.
/// Two kinds use `tolist`: a masked array would lose its mask, and a 2-D memoryview cannot be iterated.
pub fn rows<'py>(
    grid: &Bound<'py, PyAny>,
) -> PyResult<Option<impl Iterator<Item = PyResult<Bound<'py, PyAny>>>>> {
    let py = grid.py();
    let is_masked = || grid.get_type().hasattr(intern!(py, "filled")).unwrap_or(false);
    let rows = in_order(grid, || {
        if grid.is_instance_of::<PyMemoryView>() || is_masked() {
            intern!(py, "tolist")
        } else {
            intern!(py, "__array__")
        }
    })?;
    // Blank rows are passed over, so the limit on cells would not end an endless supply of them.
    Ok(rows.map(|rows| at_most(rows, 2 * MAX_CELLS, "the grid")))
}

/// The cells of a row. It uses `tolist` where there is one, which is far faster than iterating over an array.
pub fn cells<'py>(row: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyIterator>>> {
    in_order(row, || intern!(row.py(), "tolist"))
}

pub fn is_unordered(value: &Bound<'_, PyAny>) -> bool {
    value.is_instance_of::<PySet>() || value.is_instance_of::<PyFrozenSet>()
}

/// Iterates over a value, after calling its method `converter` if it has one. Sets and dicts are refused.
fn in_order<'py>(
    value: &Bound<'py, PyAny>,
    converter: impl FnOnce() -> &'py Bound<'py, PyString>,
) -> PyResult<Option<Bound<'py, PyIterator>>> {
    if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        return Ok(value.try_iter().ok());
    }
    if is_unordered(value) || value.is_instance_of::<PyDict>() {
        return Ok(None);
    }
    // An array can be a view or a mapped file, far larger than the memory that converting it would need.
    if let Some(shape) = value.getattr_opt(intern!(value.py(), "shape"))? {
        let sides: Vec<u64> = shape.extract().unwrap_or_default();
        check_size(sides.into_iter().fold(1, u64::saturating_mul), 1)?;
    }
    let converter = converter();
    let ordered = if value.hasattr(converter)? { &converted(value, converter)? } else { value };
    Ok(ordered.try_iter().ok())
}

/// `__array__` fails without numpy, or for a tensor on a GPU, and then another method may give the rows. Iterating
/// over the value itself will not do, because a table gives its columns.
fn converted<'py>(
    value: &Bound<'py, PyAny>,
    converter: &Bound<'py, PyString>,
) -> PyResult<Bound<'py, PyAny>> {
    // Without numpy, polars would panic.
    let needs = if converter == "__array__" { value.py().import("numpy").map(drop) } else { Ok(()) };
    needs.and_then(|()| value.call_method0(converter)).or_else(|error| {
        match ["tolist", "to_list", "iter_rows"]
            .into_iter()
            .find(|&name| value.hasattr(name).unwrap_or(false))
        {
            Some(name) => value.call_method0(name),
            None if error.is_instance_of::<PyImportError>(value.py()) => {
                Err(PyImportError::new_err(format!(
                    "a {} needs numpy to give its rows ({error}); pip install numpy, or give a list of rows",
                    value.get_type().name()?
                )))
            }
            None => Err(error),
        }
    })
}

pub fn is_image(value: &Bound<'_, PyAny>) -> PyResult<bool> {
    Ok(value.hasattr("getbands")? && value.hasattr("load")?)
}

/// What a function of `tempter._images` makes of an image, and its width.
pub fn pixels<'py>(
    source: &Bound<'py, PyAny>,
    function: &str,
    cell: Option<u64>,
) -> PyResult<(Bound<'py, PyBytes>, usize)> {
    let check = PyCFunction::new_closure(source.py(), None, None, move |sizes, _| {
        sizes.extract().and_then(|(rows, cols)| Ok(check_pixels(rows, cols, cell)?))
    })?;
    source.py().import("tempter._images")?.call_method1(function, (source, check))?.extract()
}
