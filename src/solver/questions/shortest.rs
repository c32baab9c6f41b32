//! The shortest path. Where rules make that a search, each path that is found sets the limit for the next.

use super::decide::find_path;
use super::varied::vary;
use crate::base::{Budget, Stop};
use crate::looks::Style;
use crate::maze::{Maze, Path, Steps};
use crate::problem::{FAR, shortest_route};

/// A path that is proved shortest, or `None` if there is no path. A style chooses among equals.
pub fn shortest_path(maze: &Maze, style: Option<Style>, budget: &mut Budget) -> Result<Option<Path>, Stop> {
    let (began, mut shortest) = (budget.work.spent(), None::<Path>);
    if let Some(plain) = maze.plain() {
        let cells = shortest_route(plain.floor, [plain.start, plain.door], FAR, budget)?;
        shortest = cells.map(|cells| Path::found(maze, cells, Steps::ANY, budget)).transpose()?;
    } else {
        let mut t = Steps::ANY;
        while let Some(path) = find_path(maze, t, budget)? {
            t = Steps::range(1, path.steps() as u64 - 1, 1);
            shortest = Some(path);
        }
    }
    if let Some((path, style)) = shortest.as_mut().zip(style) {
        vary(maze, path, style, [budget.work.spent() - began, u64::MAX], budget)?;
    }
    Ok(shortest)
}
