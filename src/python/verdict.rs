//! `tempter.Verdict` and `explain`.

use std::sync::Arc;

use pyo3::prelude::*;

use super::arguments::{limits, steps};
use super::call;
use super::grid::Grid;
use super::maze::PyMaze;
use super::path::PyPath;
use crate::{Limits, Maze, Path, Verdict, picture};

/// An answer with its reason: true or false as `solve` is. `str(verdict)` gives it in words.
#[pyclass(name = "Verdict", module = "tempter", frozen)]
pub struct PyVerdict {
    maze: Arc<Maze>,
    verdict: Verdict,
}

/// A Verdict: the answer of `solve`, with a path or with the reason why there is none.
#[pyfunction]
#[pyo3(signature = (grid, t, *, timeout=None, memory_limit=None))]
pub fn explain(
    grid: &Bound<'_, PyAny>,
    t: &Bound<'_, PyAny>,
    timeout: Option<f64>,
    memory_limit: Option<i64>,
) -> PyResult<PyVerdict> {
    let limits = limits(timeout, memory_limit)?;
    let (maze, steps) = (Grid::new(grid, limits)?.shared(), steps(t)?);
    let verdict = call::detached(t.py(), limits, |budget| crate::explain(&maze, steps, budget))?;
    Ok(PyVerdict { maze, verdict })
}

type Stored = (PyMaze, u64, Option<String>);

/// Stored pickles name this function, so its name and arguments must stay.
#[pyfunction]
pub fn _restore_verdict(py: Python<'_>, maze: &PyMaze, t: u64, moves: Option<&str>) -> PyResult<PyVerdict> {
    let maze = Arc::clone(&maze.maze);
    let path = moves.map(|moves| Path::from_moves(&maze, moves, Some(t))).transpose()?;
    let verdict = call::detached(py, Limits::default(), |budget| Verdict::of(&maze, t, path, budget))?;
    Ok(PyVerdict { maze, verdict })
}

#[pymethods]
impl PyVerdict {
    /// A Path of t steps, or None.
    #[getter]
    fn path(&self) -> Option<PyPath> {
        self.verdict.path().map(|path| PyPath { maze: Arc::clone(&self.maze), path: path.clone() })
    }

    /// The first Reason that applies, or None if there is a path.
    #[getter]
    fn reason<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let member =
            |reason: crate::Reason| py.import("tempter._reason")?.call_method1("Reason", (reason.name(),));
        self.verdict.reason().map(member).transpose()
    }

    /// A picture of the path or of the reason, as the text of an SVG file.
    fn to_svg(&self, py: Python<'_>) -> String {
        py.detach(|| picture::verdict_svg(&self.maze, &self.verdict))
    }

    fn _repr_svg_(&self, py: Python<'_>) -> String {
        self.to_svg(py)
    }

    fn __bool__(&self) -> bool {
        self.verdict.path().is_some()
    }

    fn __str__(&self) -> String {
        self.verdict.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Verdict {}>", self.verdict)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Stored)> {
        let stored =
            (PyMaze { maze: Arc::clone(&self.maze) }, self.verdict.t, self.verdict.path().map(Path::moves));
        Ok((py.import("tempter._core")?.getattr("_restore_verdict")?, stored))
    }
}
