//! The question as a user puts it: a maze with its rules, a number of steps, a path, and the checker that
//! holds a path to the rules. Nothing here knows of any search.

mod checker;
mod clearance;
mod direction;
mod floor;
mod keywords;
mod layout;
mod path;
mod rules;
mod scores;
mod steps;

pub(crate) use clearance::ClearanceCheck;
pub(crate) use direction::Direction;
pub(crate) use floor::{Cell, Floor, check_size, stride_for};
pub use floor::{MAX_CELLS, Position, Spot};
pub(crate) use keywords::most_items;
pub use keywords::{Choice, Keywords};
pub use layout::Maze;
pub(crate) use layout::Plain;
pub use path::Path;
pub(crate) use rules::{Cells, Rule, Rules};
pub use scores::{Numbers, Score, Scores};
pub use steps::{HUGE_T, Steps, huge_t};
