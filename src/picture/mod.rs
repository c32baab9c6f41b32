//! Mazes, paths and verdicts, drawn for a notebook or a terminal.

mod svg;

use crate::{Maze, Path};
use svg::Drawing;

pub fn maze_svg(maze: &Maze) -> String {
    Drawing::new(maze).finish(&[])
}

pub fn path_svg(maze: &Maze, path: &Path) -> String {
    Drawing::new(maze).path(path).finish(&[])
}

/// The grid, with an arrow on each cell between the ends that shows the step out of it.
pub fn path_text(maze: &Maze, path: &Path) -> String {
    let mut letters = maze.letters();
    for (&cell, direction) in path.cells.iter().zip(path.directions()).skip(1) {
        letters[maze.letter_index(cell)] = b"^>v<"[direction.index()];
    }
    String::from_utf8_lossy(&letters).into()
}
