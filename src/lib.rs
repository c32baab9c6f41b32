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
//! assert_eq!(tempter::solve(&maze, 5.into(), &mut budget), Ok(true));
//! assert_eq!(tempter::solve(&maze, 6.into(), &mut budget), Ok(false));
//! ```

// The layers, from the bottom up. Each imports only from those before it.
mod base;

mod maze;

pub mod input;

mod problem;

mod presolve;

mod bounds;

mod engines;

mod looks;

mod solver;

mod reasons;

pub mod output;

pub mod teaching;

#[cfg(feature = "python")]
mod python;
#[cfg(test)]
mod tests;

pub use base::budget::{Budget, DEFAULT_MEMORY_LIMIT, Limits, Profile, Progress};
pub use base::error::{InputError, ReadError, Stop};
pub use base::threads::Threads;
pub use engines::frontier::CountsByTime;
pub use looks::Style;
pub use maze::{
    Choice, HUGE_T, Keywords, MAX_CELLS, Maze, Numbers, Path, Position, Score, Scores, Spot, Steps, huge_t,
};
pub use solver::*;
