//! `tempter.Verdict` and `explain`.

use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::arguments::{Given, limits, steps};
use super::call;
use super::grid::Grid;
use super::maze::PyMaze;
use super::memory::Text;
use super::path::PyPath;
use super::pictures::Drawable;
use crate::base::budget::Limits;
use crate::maze::{Maze, Path, Spot, Steps};
use crate::output::{self, Reason, Verdict};

/// An answer with its reason: true or false as `solve` is. `str(verdict)` gives it in words.
#[pyclass(name = "Verdict", module = "tempter", extends = Drawable, frozen)]
pub struct PyVerdict {
    pub maze: Arc<Maze>,
    pub verdict: Verdict,
}

/// A Verdict: the answer of `solve`, with a path or with the reason why there is none.
///
/// >>> verdict = tempter.explain(["S.X.", "..X.", "...D"], 6)
/// >>> print(bool(verdict), verdict.reason)
/// False parity
#[pyfunction]
#[pyo3(signature = (grid, t, *, timeout=None, memory_limit=None, threads=None))]
pub fn explain(
    grid: &Bound<'_, PyAny>,
    t: &Bound<'_, PyAny>,
    timeout: Given,
    memory_limit: Given,
    threads: Given,
) -> PyResult<PyVerdict> {
    let limits = limits(timeout, memory_limit, threads)?;
    let (maze, steps) = (Grid::new(grid, limits)?.shared(), steps(t)?);
    let verdict = call::detached(t.py(), limits, |budget| output::explain(&maze, steps, budget))?;
    Ok(PyVerdict { maze, verdict })
}

/// One t, or the least, the most and the stride of several.
#[derive(FromPyObject)]
pub enum StoredSteps {
    Sole(u64),
    Several(u64, u64, u64),
}

/// Stored pickles name this function, so its name and arguments must stay.
#[pyfunction]
#[pyo3(signature = (maze, t, moves, first=None))]
pub fn _restore_verdict(
    py: Python<'_>,
    maze: &PyMaze,
    t: StoredSteps,
    moves: Option<&str>,
    first: Option<Spot>,
) -> PyResult<PyVerdict> {
    let maze = Arc::clone(&maze.maze);
    let t = match t {
        StoredSteps::Sole(t) => t.into(),
        StoredSteps::Several(least, most, stride) => Steps::range(least, most, stride),
    };
    let path = moves.map(|moves| match first {
        Some(first) => Path::from_moves_at(&maze, first, moves, t),
        None => Path::from_moves(&maze, moves, t),
    });
    let path = path.transpose()?;
    let verdict = call::detached(py, Limits::default(), |budget| Verdict::of(&maze, t, path, budget))?;
    Ok(PyVerdict { maze, verdict })
}

#[pymethods]
impl PyVerdict {
    /// A Path of t steps, or None.
    #[getter]
    fn path(&self) -> PyResult<Option<PyPath>> {
        Ok(self
            .verdict
            .path()
            .map(Path::try_clone)
            .transpose()?
            .map(|path| PyPath::new(Arc::clone(&self.maze), path)))
    }

    /// The first Reason that applies, or None if there is a path.
    #[getter]
    fn reason<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let member = |reason: Reason| py.import("tempter._reason")?.call_method1("Reason", (reason.name(),));
        self.verdict.reason().map(member).transpose()
    }

    fn __bool__(&self) -> bool {
        self.verdict.path().is_some()
    }

    fn __str__(&self) -> PyResult<String> {
        Ok(self.verdict.text(&self.maze)?)
    }

    fn __repr__(&self) -> PyResult<String> {
        Ok(format!("<Verdict {}>", self.__str__()?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        let (maze, path, t) = (PyMaze { maze: Arc::clone(&self.maze) }, self.verdict.path(), self.verdict.t);
        let t = t.sole().map_or_else(|| t.parts().into_bound_py_any(py), |t| t.into_bound_py_any(py))?;
        let moves = path.map(Path::moves).transpose()?.map(Text);
        let stored = match path.filter(|_| self.maze.rules().start.sole().is_none()) {
            Some(path) => (maze, t, moves, path.ends(&self.maze)[0]).into_pyobject(py)?,
            None => (maze, t, moves).into_pyobject(py)?,
        };
        Ok((py.import("tempter._core")?.getattr("_restore_verdict")?, stored))
    }
}
