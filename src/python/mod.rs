//! The extension module `tempter._core`: it converts arguments, calls the core and maps errors.

mod arguments;
mod call;
mod cases;
mod errors;
mod grid;
mod maze;
mod path;
mod questions;
mod surveys;
mod verdict;

#[pyo3::pymodule(name = "_core")]
mod module {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        cases::{CaseReader, answer_cases},
        errors::{LongestPathTimeout, MazeError},
        maze::PyMaze,
        path::PyPath,
        questions::{find_path, solve, solve_many},
        surveys::{count_by_time, count_paths, feasible_times, iter_paths, longest_path},
        verdict::{_restore_verdict, PyVerdict, explain},
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
