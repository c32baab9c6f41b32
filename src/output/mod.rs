//! Answers as people read them: sentences, pictures, and the command's lines.

pub mod picture;
mod report;
mod verdict;

pub use report::{Extreme, Report};
pub use verdict::{Reason, Verdict, explain};
