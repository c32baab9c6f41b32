//! A maze's rules, from Python keywords and back.

use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyMapping, PyString, PyTuple};

use super::arguments::{Given, at_most, clamped, pair, position, wrong_type};
use super::arrays::{as_cells, is_unordered};
use super::grid::Grid;
use super::maze::PyMaze;
use super::memory::{utf8, with_room};
use crate::base::tables::Growing;
use crate::maze::{Choice, Keywords, Maze, Spot};

const NAMES: [&str; 9] =
    ["start", "door", "via", "at", "visit", "barriers", "touching", "one_way", "clearance"];

/// The rules other than the ends, as a constructor was given them.
pub struct Named<'py>([Option<Bound<'py, PyAny>>; NAMES.len()]);

impl<'py> Named<'py> {
    pub fn new(constructor: &str, rules: Option<&Bound<'py, PyDict>>) -> PyResult<Self> {
        let mut named = Self(Default::default());
        for (name, value) in rules.into_iter().flatten() {
            let place = NAMES.iter().position(|known| name.eq(known).unwrap_or(false)).ok_or_else(|| {
                PyTypeError::new_err(format!(
                    "Maze.{constructor}() got an unexpected keyword argument '{name}'"
                ))
            })?;
            named.0[place] = Some(value).filter(|value| !value.is_none());
        }
        Ok(named)
    }

    pub fn after<'a>(&'a self, start: Given<'a, 'py>, door: Given<'a, 'py>) -> [Given<'a, 'py>; NAMES.len()] {
        std::array::from_fn(|place| [start, door].get(place).copied().unwrap_or(self.0[place].as_ref()))
    }
}

/// A maze with the arguments of `NAMES`.
///
/// `read` makes the maze without them, and is given stand-ins for the ends among them. The grid comes first
/// because its size limits how many items a rule may have.
pub fn with_rules<'a>(
    rules: [Given; 9],
    read: impl FnOnce(Keywords) -> PyResult<Grid<'a>>,
) -> PyResult<PyMaze> {
    let grid = read(Keywords::open_ends([rules[0].is_some(), rules[1].is_some()]))?;
    let keywords = keywords(rules, grid.most_items())?;
    Ok(if keywords == Keywords::default() {
        PyMaze { maze: grid.shared() }
    } else {
        grid.with(keywords)?.into()
    })
}

/// Each rule may have `most` items.
pub fn keywords(
    [start, door, via, at, visit, barriers, touching, one_way, clearance]: [Given; 9],
    most: usize,
) -> PyResult<Keywords> {
    Ok(Keywords {
        start: start.map(|start| choice(start, "start", most)).transpose()?,
        door: door.map(|door| choice(door, "door", most)).transpose()?,
        via: via.map(|via| checkpoints(via, most)).transpose()?,
        at: at.map(|at| timed_cells(at, most)).transpose()?,
        visit: visit.map(|visit| choice(visit, "visit", most)).transpose()?,
        barriers: barriers.map(|barriers| pairs_of_cells(barriers, "barriers", false, most)).transpose()?,
        touching: touching.map(flag).transpose()?,
        one_way: one_way.map(|one_way| pairs_of_cells(one_way, "one_way", true, most)).transpose()?,
        clearance: clearance.map(cells_between).transpose()?,
    })
}

/// `with_rules` for a maze whose text bars some steps. `barriers` and `one_way` add to those.
pub fn adding_rules(read: Maze, rules: [Given; 9]) -> PyResult<PyMaze> {
    let (read, [.., barriers, _, one_way, _]) = (Arc::new(read), rules);
    let ruled = with_rules(rules, |_| Ok(Grid::Given(&read)))?;
    Ok(if barriers.or(one_way).is_some() { ruled.maze.with_steps_barred_by(&read)?.into() } else { ruled })
}

const CELL: &str = "a (row, col) pair of integers";

/// Reads each item of the collection `name`, which must be `kind`.
fn items<'py, T>(
    collection: &Bound<'py, PyAny>,
    (name, kind): (&str, &str),
    most: usize,
    read: impl Fn(&Bound<'py, PyAny>) -> Option<T>,
) -> PyResult<Vec<T>> {
    let rule = || format!("{name} must hold items that are each {kind}");
    let items = collection.try_iter().map_err(|_| wrong_type(collection, &rule()))?;
    read_each(at_most(items, most, name), rule, read)
}

fn read_each<'py, T>(
    items: impl Iterator<Item = PyResult<Bound<'py, PyAny>>>,
    rule: impl Fn() -> String,
    read: impl Fn(&Bound<'py, PyAny>) -> Option<T>,
) -> PyResult<Vec<T>> {
    let mut all = Vec::new();
    for (index, item) in items.enumerate() {
        let item = read(&item?)
            .ok_or_else(|| PyTypeError::new_err(format!("{}, but item {index} is not", rule())))?;
        all.try_push(item)?;
    }
    Ok(all)
}

/// A cell, a collection of cells, or a word.
fn choice(value: &Bound<'_, PyAny>, name: &str, most: usize) -> PyResult<Choice> {
    if let Ok(word) = value.cast::<PyString>() {
        return Ok(Choice::Word(utf8(word)?.chars().take(40).collect()));
    }
    let value = &as_cells(value, name)?;
    let mut rest =
        value.try_iter().map_err(|error| match error.is_instance_of::<PyTypeError>(value.py()) {
            true => wrong_type(value, &format!("{name} must be {CELL}, or a collection of them")),
            false => error,
        })?;
    // Only its first items tell a cell from a collection, and an iterator can be read only once.
    let first = rest.by_ref().take(3).collect::<PyResult<Vec<_>>>()?;
    if let [row, col] = &first[..]
        && let Some(cell) = clamped(row).and_then(|row| Some((row, clamped(col)?)))
        && !is_unordered(value)
    {
        return Ok(Choice::Spots(vec![cell]));
    }
    let rule = || format!("{name} must be {CELL}, or it must hold items that are each {CELL}");
    read_each(at_most(first.into_iter().map(Ok).chain(rest), most, name), rule, position).map(Choice::Spots)
}

fn checkpoints(via: &Bound<'_, PyAny>, most: usize) -> PyResult<Vec<Spot>> {
    if is_unordered(via) {
        return Err(PyTypeError::new_err(
            "via has an order, so it cannot be a set; for any order, use visit=",
        ));
    }
    items(&as_cells(via, "via")?, ("via", CELL), most, position)
}

fn timed_cells(at: &Bound<'_, PyAny>, most: usize) -> PyResult<Vec<(i64, Spot)>> {
    let at = at.cast::<PyMapping>().map_err(|_| wrong_type(at, "at must be a dict of {step: cell}"))?;
    // pyo3's own `items` would copy them all into a list.
    let entries = at.call_method0(pyo3::intern!(at.py(), "items"))?;
    let timed_cell =
        |entry: &Bound<'_, PyAny>| pair(entry).and_then(|(step, cell)| clamped(&step).zip(position(&cell)));
    items(&entries, ("at", &format!("an integer step with {CELL}")), most, timed_cell)
}

fn pairs_of_cells(
    pairs: &Bound<'_, PyAny>,
    name: &str,
    in_order: bool,
    most: usize,
) -> PyResult<Vec<(Spot, Spot)>> {
    let cells = |item: &Bound<'_, PyAny>| {
        let (one, other) = pair(item).filter(|_| !(in_order && is_unordered(item)))?;
        position(&one).zip(position(&other))
    };
    let kind = if in_order { "an ordered pair of (row, col) cells" } else { "a pair of (row, col) cells" };
    let pairs = if pairs.is_instance_of::<PyTuple>() { pairs } else { &as_cells(pairs, name)? };
    items(pairs, (name, kind), most, cells)
}

fn cells_between(clearance: &Bound<'_, PyAny>) -> PyResult<i64> {
    clamped(clearance).ok_or_else(|| wrong_type(clearance, "clearance must be an integer"))
}

fn flag(touching: &Bound<'_, PyAny>) -> PyResult<bool> {
    touching.extract().map_err(|_| wrong_type(touching, "touching must be True or False"))
}

/// A word or a tuple of cells. A start or a door of one cell is that cell itself.
pub fn chosen<'py>(py: Python<'py>, choice: Choice, is_end: bool) -> PyResult<Bound<'py, PyAny>> {
    match choice {
        Choice::Word(word) => word.into_bound_py_any(py),
        Choice::Spots(spots) if is_end && spots.len() == 1 => spots[0].into_bound_py_any(py),
        Choice::Spots(spots) => PyTuple::new(py, with_room(spots)?).map(Bound::into_any),
    }
}

/// The keywords that are set, as plain tuples, numbers and strings.
pub fn as_dict(py: Python<'_>, keywords: Keywords) -> PyResult<Bound<'_, PyDict>> {
    let Keywords { start, door, via, at, visit, barriers, touching, one_way, clearance } = keywords;
    let pairs = |pairs| PyTuple::new(py, with_room(pairs)?).map(Bound::into_any);
    let values = [
        start.map(|start| chosen(py, start, true)),
        door.map(|door| chosen(py, door, true)),
        via.map(|via| PyTuple::new(py, with_room(via)?).map(Bound::into_any)),
        at.map(|at| with_room(at)?.into_py_dict(py).map(Bound::into_any)),
        visit.map(|visit| chosen(py, visit, false)),
        barriers.map(pairs),
        touching.map(|touching| touching.into_bound_py_any(py)),
        one_way.map(pairs),
        clearance.map(|clearance| clearance.into_bound_py_any(py)),
    ];
    let dict = PyDict::new(py);
    for (name, value) in NAMES.into_iter().zip(values) {
        value.map_or(Ok(()), |value| dict.set_item(name, value?))?;
    }
    Ok(dict)
}
