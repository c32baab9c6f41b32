//! The one place that chooses and orders methods.
//!
//! A question says what it wants of each block, the scheduler gives the methods their turns at that, and what
//! they prove goes into the block's record of knowledge, where the question looks for its answer.

mod batch;
mod knowledge;
mod question;
mod questions;
mod scheduler;
mod shares;
mod turns;

pub use batch::{Batch, with_batch};
pub use questions::{
    Paths, Style, Unfinished, count_by_cell, count_by_time, count_paths, feasible_times, find_path,
    find_path_at_once, find_varied_path, longest_path, sample_paths, solve, solve_at_once, work_by_method,
};
pub(crate) use questions::{feasible_times_within, has_path_within};
pub use scheduler::Record;
