//! The one place that chooses and orders methods.

mod batch;

pub use batch::{Batch, with_batch};

use crate::bounds::screen;
use crate::engines::{Outcome, backtrack, bitboard};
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
    match search.advance(BITBOARD_STEPS) {
        Outcome::Found(()) => Some(Some(result(&search))),
        Outcome::Exhausted => Some(None),
        Outcome::NotYet => None,
    }
}

fn search(maze: &Maze, t: u64, budget: &mut Budget) -> Result<Option<Path>, Stop> {
    let graph = Graph::new(maze, t, budget)?;
    if screen::survey(&graph, t, budget)?.is_none_or(|chain| screen::refute(&chain, t).is_some()) {
        return Ok(None);
    }
    let mut search = backtrack::Search::new(&graph, t as u32, budget)?;
    let found = search.advance(&graph, u64::MAX, budget)? == Outcome::Found(());
    Ok(found.then(|| graph.path(search.route().clone())))
}
