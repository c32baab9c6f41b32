//! Questions, the methods that answer them, and the schedule that shares the work among those.
//!
//! A maze is posed once, as an instance: a chain of blocks, each with what is known of it. A question says what
//! it still wants of each block, the schedule runs the methods on that, and what they find or prove becomes
//! knowledge, where the question looks for its answer.

mod batch;
mod instance;
mod knowledge;
mod listing;
mod methods;
mod question;
mod questions;
mod schedule;
mod scoring;
mod shares;
mod table;

pub use batch::{Batch, with_batch};
pub use questions::*;
#[cfg(test)]
pub(crate) use schedule::tests::is_taken_by;
