//! `trace`, `tempter.Trace` and its frames.

use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PySlice, PyString, PyTuple};

use super::arguments::{Given, at_most, count, integer, limits, searched, steps, wrong_type};
use super::call;
use super::grid::Grid;
use super::memory::{Text, ensure_room_at, utf8, with_room};
use super::path::PyPath;
use crate::teaching::{Event, Prune, Trace};

/// Runs the classroom depth-first search on a plain maze, and returns its record as a Trace.
///
/// It tries up, right, down and left, in that order. `prune` names the rules by which it turns back
/// early: any of "parity", "distance", "reach", "dead_ends" and "colours". It stops after `limit` nodes.
///
/// >>> tempter.trace(["S.X.", "..X.", "...D"], 5).path.steps
/// 5
#[pyfunction]
#[pyo3(signature = (grid, t, *, prune=None, limit=None, timeout=None), text_signature = "(grid, t, *, prune=('parity', 'distance'), limit=100000, timeout=None)")]
pub fn trace(
    grid: &Bound<'_, PyAny>,
    t: &Bound<'_, PyAny>,
    #[pyo3(from_py_with = rules)] prune: Option<Vec<Prune>>,
    limit: Given,
    timeout: Given,
) -> PyResult<PyTrace> {
    let limits = limits(timeout, None, None)?;
    let maze = Grid::new(grid, limits)?.shared();
    integer(t, "t must be an integer")?;
    let (t, rules) = (steps(t)?.most(), prune.unwrap_or(vec![Prune::Parity, Prune::Distance]));
    let limit = limit.map_or(Ok(100_000), |limit| count(limit, "limit"))?.min(u32::MAX as usize - 1) as u32;
    if limit == 0 {
        return Err(PyValueError::new_err("limit must be at least 1"));
    }
    call::detached(grid.py(), limits, |budget| Trace::new(maze, t, &rules, limit, budget))
        .map(|trace| PyTrace(Arc::new(trace)))
}

/// `prune=None` turns every rule off, unlike leaving the option out.
fn rules(prune: &Bound<'_, PyAny>) -> PyResult<Option<Vec<Prune>>> {
    let rule = "prune must hold names of rules: parity, distance, reach, dead_ends, colours";
    let named = |name: &Bound<'_, PyAny>| {
        let name = utf8(name.cast::<PyString>().map_err(|_| wrong_type(name, rule))?)?;
        let found = Prune::ALL.into_iter().find(|known| known.name() == name);
        found.ok_or_else(|| PyValueError::new_err(format!("{rule}, not {name:?}")))
    };
    match prune {
        _ if prune.is_none() => Ok(Some(Vec::new())),
        _ if prune.is_instance_of::<PyString>() => Ok(Some(vec![named(prune)?])),
        _ => at_most(prune.try_iter().map_err(|_| wrong_type(prune, rule))?, 1000, "prune")
            .map(|name| named(&name?))
            .collect::<PyResult<_>>()
            .map(Some),
    }
}

/// The record of a classroom search: a sequence of frames, one for each node. A notebook shows it as a player.
#[pyclass(name = "Trace", module = "tempter", frozen, sequence)]
pub struct PyTrace(Arc<Trace>);

impl PyTrace {
    /// The index of `value`, if it is a frame of this trace.
    fn node_of(&self, value: &Bound<'_, PyAny>) -> Option<usize> {
        let frame = value.cast::<Frame>().ok()?.get();
        Arc::ptr_eq(&frame.trace, &self.0).then_some(frame.node)
    }

    fn frames<'py>(this: &Bound<'py, Self>, range: (isize, isize, isize)) -> PyResult<Bound<'py, PyAny>> {
        let builtins = this.py().import("builtins")?;
        builtins.call_method1("map", (this.getattr("__getitem__")?, builtins.call_method1("range", range)?))
    }
}

#[pymethods]
impl PyTrace {
    /// The Path that it found, or None. None is a NO only if `complete` is true.
    #[getter]
    fn path(&self) -> PyResult<Option<PyPath>> {
        Ok(self.0.path()?.map(|path| PyPath::new(Arc::clone(&self.0.maze), path)))
    }

    /// How often it entered a cell, the start included.
    #[getter]
    fn nodes(&self) -> usize {
        self.0.nodes()
    }

    /// {rule: how often it fired}, for the chosen rules.
    #[getter]
    fn cuts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.rules.iter().map(|&rule| (rule.name(), self.0.cuts(rule))).into_py_dict(py)
    }

    /// False if it stopped at its limit, with no answer.
    #[getter]
    fn complete(&self) -> bool {
        self.0.is_complete
    }

    /// The index of `frame`. Raises ValueError if it is not in this trace.
    #[pyo3(signature = (frame, start=None, stop=None, /))]
    fn index(&self, frame: &Bound<'_, PyAny>, start: Given, stop: Given) -> PyResult<usize> {
        let range = searched(frame.py(), [start, stop], self.0.nodes())?;
        let node = self.node_of(frame).filter(|node| range.contains(node));
        node.ok_or_else(|| PyValueError::new_err("the frame is not in the trace"))
    }

    /// How often `frame` is in this trace: 1 or 0.
    #[pyo3(signature = (frame, /))]
    fn count(&self, frame: &Bound<'_, PyAny>) -> usize {
        self.__contains__(frame).into()
    }

    /// An SVG that plays the search, or shows its last frame if it has more than 200.
    fn to_svg(&self, py: Python<'_>) -> PyResult<Text> {
        Ok(Text(py.detach(|| self.0.svg())?))
    }

    /// Writes the picture to an SVG or PNG file, or the player to an HTML file.
    fn save(this: &Bound<'_, Self>, path: &Bound<'_, PyAny>) -> PyResult<()> {
        super::pictures::save(this.as_any(), path, None)
    }

    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<Text> {
        self.to_svg(py)
    }

    fn _repr_html_(&self, py: Python<'_>) -> PyResult<Text> {
        Ok(Text(py.detach(|| self.0.html())?))
    }

    fn __len__(&self) -> usize {
        self.0.nodes()
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, len) = (index.py(), self.0.nodes() as isize);
        let frame = |node: isize| Frame { trace: Arc::clone(&self.0), node: node as usize };
        if let Ok(slice) = index.cast::<PySlice>() {
            let slice = slice.indices(len)?;
            let nodes = (0..slice.slicelength as isize).map(|n| slice.start + n * slice.step);
            return PyTuple::new(py, with_room(nodes.map(frame))?).map(Bound::into_any);
        }
        let index = isize::try_from(integer(index, "a trace index must be an integer")?)
            .ok()
            .filter(|index| (-len..len).contains(index));
        let node = index.ok_or_else(|| PyIndexError::new_err("trace index out of range"))?.rem_euclid(len);
        ensure_room_at(node as usize)?;
        frame(node).into_bound_py_any(py)
    }

    fn __iter__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        Self::frames(this, (0, this.get().nodes() as isize, 1))
    }

    fn __reversed__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        Self::frames(this, (this.get().nodes() as isize - 1, -1, -1))
    }

    fn __contains__(&self, frame: &Bound<'_, PyAny>) -> bool {
        self.node_of(frame).is_some()
    }

    fn __repr__(&self) -> String {
        format!("<Trace: {}>", self.0.summary())
    }
}

/// One node of a Trace. It draws itself, and `str(frame)` says what happened there.
#[pyclass(name = "_Frame", module = "tempter", frozen)]
pub struct Frame {
    trace: Arc<Trace>,
    node: usize,
}

#[pymethods]
impl Frame {
    /// The (row, col) cells from the start to where the search stands.
    #[getter]
    fn path<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, with_room(self.trace.positions(self.node)?)?)
    }

    /// Why it turned back: a rule's name, "early" at the door, "late" or "stuck". None if it did not.
    #[getter]
    fn reason(&self) -> Option<&'static str> {
        match self.trace.event(self.node) {
            Event::WentOn | Event::Found => None,
            Event::Early => Some("early"),
            Event::Late => Some("late"),
            Event::Stuck => Some("stuck"),
            Event::Cut(rule, _) => Some(rule.name()),
        }
    }

    /// A picture of the frame, as the text of an SVG file.
    fn to_svg(&self, py: Python<'_>) -> PyResult<Text> {
        Ok(Text(py.detach(|| self.trace.frame_svg(self.node))?))
    }

    /// Writes the picture to an SVG or PNG file.
    fn save(this: &Bound<'_, Self>, path: &Bound<'_, PyAny>) -> PyResult<()> {
        super::pictures::save(this.as_any(), path, None)
    }

    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<Text> {
        self.to_svg(py)
    }

    fn __eq__(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.trace, &other.trace) && self.node == other.node
    }

    fn __hash__(&self) -> usize {
        self.node
    }

    fn __str__(&self) -> PyResult<String> {
        Ok(self.trace.words(self.node)?)
    }

    fn __repr__(&self) -> PyResult<String> {
        Ok(format!("<Frame {}: {}>", self.node, self.__str__()?))
    }
}
