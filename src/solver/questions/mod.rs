//! The questions. Each says what it wants of the blocks, and puts its answer together from theirs.

mod at_once;
mod best;
mod count;
mod decide;
mod incumbent;
mod longest;
mod paths;
mod sample;
mod shortest;
mod times;
mod varied;

pub(super) use at_once::bitboard_for;
pub use at_once::{find_path_at_once, solve_at_once};
pub use best::best_path;
pub use count::{count_by_time, count_paths};
pub(super) use decide::route_within;
pub(crate) use decide::solve_within;
pub use decide::{find_path, solve};
pub use incumbent::{Incumbent, Unfinished, Wishes};
pub use longest::longest_path;
pub(super) use longest::longest_route;
pub use paths::Paths;
pub use sample::{count_by_cell, sample_paths};
pub use shortest::shortest_path;
pub use times::feasible_times;
pub(crate) use times::feasible_times_within;
pub use varied::find_varied_path;
