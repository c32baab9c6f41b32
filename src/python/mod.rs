//! The extension module `tempter._core`: it converts arguments, calls the core and maps errors.

mod all_paths;
mod arguments;
mod arrays;
mod call;
mod cases;
mod cell_counts;
mod counterexample;
mod errors;
mod grid;
mod maze;
mod maze_files;
mod measure;
mod memory;
mod optima;
mod path;
mod pictures;
mod questions;
mod readers;
mod rules;
mod scores;
mod trace;
mod verdict;

#[pyo3::pymodule(name = "_core")]
mod module {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        all_paths::{count_by_time, count_paths, feasible_times, iter_paths, sample_paths},
        cases::{_judge_file, CaseReader, answer_cases, make_cases},
        cell_counts::{_restore_cell_counts, CellCounts, count_by_cell},
        counterexample::{_check, PyCounterexample, counterexample},
        errors::{BestPathTimeout, LongestPathTimeout, MazeError},
        maze::{_restore_maze, PyMaze},
        maze_files::{_answer_maze, _likely_alphabet, _with_flags},
        measure::_measure,
        optima::{best_path, longest_path, shortest_path},
        path::{_restore_bound, _restore_path, _restore_scores, PyPath},
        pictures::Drawable,
        questions::{find_path, solve, solve_many},
        trace::{Frame, PyTrace, trace},
        verdict::{_restore_verdict, PyVerdict, explain},
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        // pyo3 would make these classes at their first use, and abort if memory were short by then.
        module.py().get_type::<super::path::Cells>();
        module.py().get_type::<super::all_paths::PathIterator>();
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
