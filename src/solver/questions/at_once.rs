//! What a plain maze is answered by before any problem is posed: parity, the bitboard search, and detours.

use crate::base::{Budget, Stop};
use crate::engines::bitboard::{Board, Search};
use crate::engines::local_search::Growth;
use crate::maze::{Cell, Maze, Path, Steps};
use crate::problem::{shortest_route, steps};

/// Enough for all but the rarest judge-size case, and well under a millisecond.
pub(super) const BITBOARD_STEPS: u32 = 4000;
/// A sweep counts more paths than these steps meet in less time.
const COUNTING_STEPS: u32 = 300;

/// `solve`, or `None` if that would take long enough to need a budget.
#[inline]
pub fn solve_at_once(maze: &Maze, t: u64) -> Option<bool> {
    on_bitboard(maze, t, |_| ()).map(|found| found.is_some())
}

/// `find_path`, or `None` if that would take long enough to need a budget.
pub fn find_path_at_once(maze: &Maze, t: u64) -> Option<Option<Path>> {
    on_bitboard(maze, t, |search| Path::found_at_once(maze, search.cells(), t))
}

/// `feasible_times` as bits, or `None` likewise.
pub(super) fn times_at_once(maze: &Maze) -> Option<u64> {
    candidate_times(maze)?.try_fold(0, |times, t| Some(times | u64::from(solve_at_once(maze, t)?) << t))
}

/// `longest_path`, or `None` likewise.
pub(super) fn longest_at_once(maze: &Maze) -> Option<Option<Path>> {
    let mut attempts = candidate_times(maze)?.rev().map(|t| find_path_at_once(maze, t));
    attempts.find(|attempt| !matches!(attempt, Some(None))).unwrap_or(Some(None))
}

/// `count_paths`, or `None` likewise.
pub(super) fn count_at_once(maze: &Maze, t: u64) -> Option<u32> {
    bitboard_for(maze, t)?.map_or(Some(0), |board| Search::new(board, t).count(COUNTING_STEPS))
}

/// Those that parity and the number of cells allow, if the maze fits the bitboard.
fn candidate_times(maze: &Maze) -> Option<impl DoubleEndedIterator<Item = u64>> {
    let maze = maze.plain().filter(|&maze| Board::new(maze).is_some())?;
    Some((1..maze.floor.open.len() as u64).filter(move |&t| maze.parity_allows(t)))
}

#[inline]
fn on_bitboard<T>(maze: &Maze, t: u64, result: impl FnOnce(&Search) -> T) -> Option<Option<T>> {
    let Some(board) = bitboard_for(maze, t)? else { return Some(None) };
    let mut search = Search::new(board, t);
    search.advance(BITBOARD_STEPS).map(|()| result(&search)).settled()
}

/// `None` if the maze is not for the bitboard, and `Some(None)` if parity or too few cells rule `t` out.
#[inline]
pub(in crate::solver) fn bitboard_for(maze: &Maze, t: u64) -> Option<Option<Board>> {
    let maze = maze.plain()?;
    if maze.parity_allows(t) {
        Board::new(maze).map(|board| Some(board).filter(|board| board.has_room_for(t)))
    } else {
        Some(None)
    }
}

/// Most questions leave floor to spare, and then detours answer them before any graph is built.
pub(super) fn grown(maze: &Maze, t: Steps, budget: &mut Budget) -> Result<Option<Vec<Cell>>, Stop> {
    let (area, mut cells) = (u64::from(maze.floor.rows * maze.floor.cols), None);
    if let Some(t) = t.sole().filter(|t| (area / 4096..area * 3 / 4).contains(t)) {
        grow_on_floor(maze, t as u32, &mut cells, budget)?;
    }
    Ok(cells.filter(|cells| t.contains(steps(cells).into())))
}

/// Grows a shortest path of a plain maze toward so many steps. It leaves what it has in `cells`, even at a timeout.
pub(super) fn grow_on_floor(
    maze: &Maze,
    most: u32,
    cells: &mut Option<Vec<Cell>>,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let Some(maze) = maze.plain() else { return Ok(()) };
    let Some(shortest) = shortest_route(maze.floor, [maze.start, maze.door], most, budget)? else {
        return Ok(());
    };
    let mut growth = Growth::new(maze.floor, &shortest, None, budget)?;
    let grown = growth.up_to(most, |_| false, |_| Ok(()), budget);
    let result = grown.as_ref().map(drop).map_err(|stop| *stop);
    *cells = grown.or_else(|_| growth.route(&mut Budget::default())).ok();
    result
}
