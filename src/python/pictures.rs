//! What the `to_svg` and `save` methods share.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::arguments::{Given, crop};
use crate::maze::Maze;
use crate::output::picture::View;

/// The options `rows` and `cols`, and then `caption`, `legend`, `step_numbers` and `clues`.
pub fn view(
    maze: &Maze,
    extents: [Given; 2],
    [caption, legend, step_numbers, clues]: [bool; 4],
) -> PyResult<View> {
    Ok(View { crop: crop(maze, extents)?, caption, legend, step_numbers, clues })
}

/// Writes what `to_svg` returns. A name that promises another format is refused.
pub fn save(
    owner: &Bound<'_, PyAny>,
    path: &Bound<'_, PyAny>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<()> {
    let path = owner.py().import("pathlib")?.call_method1("Path", (path,))?;
    let suffix: String = path.getattr("suffix")?.extract()?;
    if !(suffix.is_empty() || suffix.eq_ignore_ascii_case(".svg")) {
        return Err(PyValueError::new_err(format!(
            "save writes SVG, so the name must end in .svg, not {suffix:?}"
        )));
    }
    path.call_method1("write_text", (owner.call_method("to_svg", (), options)?, "utf-8")).map(drop)
}
