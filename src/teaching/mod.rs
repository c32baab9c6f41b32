//! For a class: a search that can be watched, cases that catch wrong programs, and a check of such a program.

mod cases;
pub mod check;
mod classroom;
mod trace;

pub use cases::{JUDGE_SIDES, judge_text, make_cases};
pub use classroom::{Event, Prune};
pub use trace::Trace;
