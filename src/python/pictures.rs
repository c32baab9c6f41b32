//! What the `to_svg` and `save` methods share.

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

pub fn save(
    owner: &Bound<'_, PyAny>,
    path: &Bound<'_, PyAny>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<()> {
    owner.py().import("tempter._save")?.call_method("save", (owner, path), options).map(drop)
}
