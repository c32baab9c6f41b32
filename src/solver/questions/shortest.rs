//! The shortest path. Where rules make that a search, each path that is found sets the limit for the next.

use super::decide::find_path;
use super::varied::vary;
use crate::base::{Budget, Stop};
use crate::looks::Style;
use crate::maze::{Maze, Path, Steps};
use crate::problem::{FAR, shortest_route};

/// A path that is proved shortest, or `None` if there is no path. A style chooses among equals.
pub fn shortest_path(maze: &Maze, style: Option<Style>, budget: &mut Budget) -> Result<Option<Path>, Stop> {
    let began = budget.work.spent();
    let mut shortest = match maze.plain() {
        Some(plain) => shortest_route(plain.floor, [plain.start, plain.door], FAR, budget)?
            .map(|cells| Path::found(maze, cells, Steps::ANY, budget))
            .transpose()?,
        None => search(maze, budget)?,
    };
    if let Some((path, style)) = shortest.as_mut().zip(style) {
        vary(maze, path, style, [budget.work.spent() - began, u64::MAX], budget)?;
    }
    Ok(shortest)
}

fn search(maze: &Maze, budget: &mut Budget) -> Result<Option<Path>, Stop> {
    let Some(mut shortest) = find_path(maze, Steps::ANY, budget)? else { return Ok(None) };
    // A search may return the longest path that it is allowed, so after each success the next asks for more.
    let (mut least, mut successes) = (1, 0);
    while let spare @ 1.. = shortest.steps() as u64 - least {
        let most = least + spare - (1 << successes >> 1).clamp(1, spare.div_ceil(2));
        match find_path(maze, Steps::range(least, most, 1), budget)? {
            Some(path) => (shortest, successes) = (path, (successes + 1).min(32)),
            None => (least, successes) = (most + 1, 0),
        }
    }
    Ok(Some(shortest))
}
