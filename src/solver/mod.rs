//! The one place that chooses and orders methods.

mod batch;
mod count;
mod decide;
mod longest;
mod part;
mod paths;
mod round;
mod times;

pub use batch::{Batch, with_batch};
pub use count::{CountsByTime, count_by_time, count_paths};
pub use longest::{Unfinished, longest_path};
pub use paths::Paths;
pub use times::feasible_times;

use crate::bounds::screen;
use crate::engines::{bitboard, walk};
use crate::graph::Graph;
use crate::{Budget, Maze, Path, Stop};

/// Enough for all but the rarest judge-size case, and well under a millisecond.
const BITBOARD_STEPS: u32 = 4000;

/// Whether there is a path of exactly `t` steps.
pub fn solve(maze: &Maze, t: u64, budget: &mut Budget) -> Result<bool, Stop> {
    solve_at_once(maze, t).map_or_else(|| Ok(search(maze, t, budget)?.is_some()), Ok)
}

/// A path of exactly `t` steps.
pub fn find_path(maze: &Maze, t: u64, budget: &mut Budget) -> Result<Option<Path>, Stop> {
    find_path_at_once(maze, t).map_or_else(|| search(maze, t, budget), Ok)
}

/// `solve`, or `None` if that would take long enough to need a budget.
#[inline]
pub fn solve_at_once(maze: &Maze, t: u64) -> Option<bool> {
    at_once(maze, t, |_| ()).map(|found| found.is_some())
}

/// `find_path`, or `None` if that would take long enough to need a budget.
pub fn find_path_at_once(maze: &Maze, t: u64) -> Option<Option<Path>> {
    at_once(maze, t, bitboard::Search::path)
}

#[inline]
fn at_once<T>(maze: &Maze, t: u64, result: impl FnOnce(&bitboard::Search) -> T) -> Option<Option<T>> {
    if !maze.parity_allows(t) {
        return Some(None);
    }
    let board = bitboard::Board::new(maze)?;
    if !board.has_room_for(t) {
        return Some(None);
    }
    let mut search = bitboard::Search::new(board, t);
    search.advance(BITBOARD_STEPS).map(|()| result(&search)).settled()
}

fn search(maze: &Maze, t: u64, budget: &mut Budget) -> Result<Option<Path>, Stop> {
    // Most questions leave floor to spare, and then detours answer them before any graph is built.
    let cells = u64::from(maze.rows * maze.cols);
    if (cells / 4096..cells * 3 / 4).contains(&t)
        && let Some(path) = walk::grow_shortest(maze, t as u32, budget)?
    {
        return Ok(Some(path));
    }
    decide::decide(&Graph::new(maze, t, budget)?, t, budget)
}

/// A path of exactly `t` steps that wanders in a way of the seed's own.
pub fn find_varied_path(maze: &Maze, t: u64, seed: u64, budget: &mut Budget) -> Result<Option<Path>, Stop> {
    let Some(path) = find_path(maze, t, budget)? else { return Ok(None) };
    let graph = Graph::new(maze, t, budget)?;
    screen::survey(&graph, t, budget)?.map(|chain| walk::vary(&graph, &chain, path, seed, budget)).transpose()
}
