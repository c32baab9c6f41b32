//! Mazes, paths and verdicts, drawn for a notebook or a terminal.

mod svg;

use crate::verdict::Finding;
use crate::{Maze, Path, Reason, Verdict};
use svg::{Drawing, GREY, PAPER, TINT};

pub fn maze_svg(maze: &Maze) -> String {
    Drawing::new(maze).finish(&[])
}

pub fn path_svg(maze: &Maze, path: &Path) -> String {
    Drawing::new(maze).path(path).finish(&[])
}

/// The path, or what the reason speaks of, above the verdict in words.
pub fn verdict_svg(maze: &Maze, verdict: &Verdict) -> String {
    let plain = Drawing::new(maze);
    let like_start = |cell: u32| (cell ^ maze.start) & 1 == 0;
    let note = |colour, text: &str| (Some(colour), text.to_owned());
    let (drawing, legend) = match &verdict.finding {
        Finding::Path(path) => (plain.path(path), vec![]),
        Finding::Unreachable(reach) => {
            (plain.shade(TINT, |cell| reach.contains(cell)), vec![note(TINT, "what S reaches")])
        }
        Finding::Refuted { reason, shortest, usable, colours, open } => {
            let is_useless = |cell| !usable.contains(cell);
            let useless = (usable.len() < *open)
                .then(|| note(GREY, &format!("dead ends, on no path: {}", open - usable.len())));
            match reason {
                Reason::Parity => (
                    plain.shade(TINT, like_start),
                    vec![
                        note(TINT, "after an even number of steps"),
                        note(PAPER, "after an odd number of steps"),
                    ],
                ),
                Reason::TooSoon => (plain.path(shortest), vec![]),
                Reason::TooFewCells => (plain.shade(GREY, is_useless), Vec::from_iter(useless)),
                Reason::ColourShortage => {
                    let counts = [
                        note(TINT, &format!("S's colour: {}", colours[0])),
                        note(PAPER, &format!("the other colour: {}", colours[1])),
                    ];
                    (
                        plain.shade(TINT, like_start).shade(GREY, is_useless),
                        counts.into_iter().chain(useless).collect(),
                    )
                }
                Reason::NoSuchLength | Reason::Unreachable => (plain, vec![]),
            }
        }
    };
    drawing.finish(&[legend, vec![(None, verdict.to_string())]].concat())
}

/// The grid, with an arrow on each cell between the ends that shows the step out of it.
pub fn path_text(maze: &Maze, path: &Path) -> String {
    let mut letters = maze.letters();
    for (&cell, direction) in path.cells.iter().zip(path.directions()).skip(1) {
        letters[maze.letter_index(cell)] = b"^>v<"[direction.index()];
    }
    String::from_utf8_lossy(&letters).into()
}
