//! What the objects that draw themselves on a maze have in common.

use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::arguments::{Given, crop};
use super::cell_counts::CellCounts;
use super::maze::PyMaze;
use super::memory::Text;
use super::path::PyPath;
use super::verdict::PyVerdict;
use crate::base::Stop;
use crate::maze::Maze;
use crate::output::picture::{self, View};

#[pyclass(name = "_Drawable", module = "tempter", frozen, subclass)]
pub struct Drawable;

/// pyo3 converts only a class that has no base by itself.
macro_rules! convert {
    ($($class:ty),*) => {$(
        impl<'py> IntoPyObject<'py> for $class {
            type Target = Self;
            type Output = Bound<'py, Self>;
            type Error = PyErr;

            fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
                Bound::new(py, PyClassInitializer::from(Drawable).add_subclass(self))
            }
        }
    )*};
}
convert!(PyMaze, PyPath, PyVerdict, CellCounts);

#[pymethods]
impl Drawable {
    /// The picture, as the text of an SVG file.
    ///
    /// `rows` and `cols` crop it to ranges. `caption`, `legend` and `step_numbers` can be turned off, and `clues`
    /// numbers the ends and waypoints from 1, as puzzles print them.
    #[pyo3(signature = (*, rows=None, cols=None, caption=true, legend=true, step_numbers=true, clues=false))]
    fn to_svg(
        this: &Bound<'_, Self>,
        rows: Given,
        cols: Given,
        caption: bool,
        legend: bool,
        step_numbers: bool,
        clues: bool,
    ) -> PyResult<Text> {
        let draw = |maze: &Maze, svg: &(dyn Fn(View) -> Result<String, Stop> + Sync)| {
            let view = View { crop: crop(maze, [rows, cols])?, caption, legend, step_numbers, clues };
            Ok(Text(this.py().detach(|| svg(view))?))
        };
        if let Ok(PyPath { maze, path, scores, at_most }) = this.cast().map(Bound::get) {
            draw(maze, &|view| match scores {
                Some(scores) => picture::scored_path_svg(maze, path, scores, *at_most, view),
                None => picture::path_svg(maze, path, *at_most, view),
            })
        } else if let Ok(PyVerdict { maze, verdict }) = this.cast().map(Bound::get) {
            draw(maze, &|view| picture::verdict_svg(maze, verdict, view))
        } else if let Ok(CellCounts { maze, counts, .. }) = this.cast().map(Bound::get) {
            draw(maze, &|view| picture::heat_svg(maze, counts, view))
        } else {
            let PyMaze { maze } = this.cast()?.get();
            draw(maze, &|view| picture::maze_svg(maze, view))
        }
    }

    /// Writes the picture to an SVG or PNG file. It takes the options of `to_svg`.
    #[pyo3(signature = (path, **options))]
    fn save(
        this: &Bound<'_, Self>,
        path: &Bound<'_, PyAny>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<()> {
        save(this.as_any(), path, options)
    }

    fn _repr_svg_(this: &Bound<'_, Self>) -> PyResult<Text> {
        Self::to_svg(this, None, None, true, true, true, false)
    }
}

pub fn save(
    owner: &Bound<'_, PyAny>,
    path: &Bound<'_, PyAny>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<()> {
    owner.py().import("tempter._save")?.call_method("save", (owner, path), options).map(drop)
}
