//! Can one walk from S to D in a grid maze in exactly t steps, never entering a cell twice?
//!
//! This crate is the core of the `tempter` Python package, whose interface is the stable one.
//!
//! ```
//! let mut budget = tempter::Budget::default();
//! let maze = tempter::input::read_grid(
//!     "S.X.
//!      ..X.
//!      ...D",
//!     &mut budget,
//! )
//! .unwrap();
//! assert_eq!(tempter::solve(&maze, 5, &mut budget), Ok(true));
//! assert_eq!(tempter::solve(&maze, 6, &mut budget), Ok(false));
//! ```

mod bits;
mod bounds;
mod budget;
mod direction;
mod engines;
mod error;
mod graph;
pub mod input;
mod lengths;
mod links;
mod maze;
mod path;
pub mod picture;
#[cfg(feature = "python")]
mod python;
mod random;
pub mod report;
mod solver;
mod terrain;
#[cfg(test)]
mod tests;
mod verdict;

pub use bounds::screen::Reason;
pub use budget::{Budget, DEFAULT_MEMORY_LIMIT, Limits, Progress};
pub use error::{InputError, ReadError, Stop};
pub use maze::{MAX_CELLS, Maze, Position};
pub use path::Path;
pub use solver::*;
pub use verdict::{Verdict, explain};
