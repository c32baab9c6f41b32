//! Mazes, paths and verdicts, drawn for a notebook or a terminal.

mod film;
mod heat;
mod legend;
mod markers;
mod one_way;
mod palette;
mod player;
mod route;
mod svg;

use std::collections::HashSet;

use super::verdict::Verdict;
use crate::base::Stop;
use crate::base::error::plural;
use crate::base::id::Id;
use crate::base::tables::ensure_room;
use crate::maze::{Cell, Maze, Path, Score};
use crate::reasons::{Census, Grounds, Unmet};
pub use film::{Still, film_svg};
pub use heat::{counts_text, heat_svg, scored_path_svg};
use legend::{Note, rating, unmarked_rules};
pub use markers::{Crop, View};
use palette::{GREY, PAPER, TINT};
pub use player::{image_html, player_html};
use svg::Drawing;

pub fn maze_svg(maze: &Maze, view: View) -> Result<String, Stop> {
    Drawing::new(maze, view).finish(&unmarked_rules(maze))
}

/// `at_most` is a bound on the steps.
pub fn path_svg(maze: &Maze, path: &Path, at_most: Option<Score>, view: View) -> Result<String, Stop> {
    let steps = plural(path.steps(), "step");
    let rating = at_most.map(|at_most| {
        (None, format!("The path has {steps}.{}", rating(Score::Integer(path.steps() as i64), at_most)))
    });
    Drawing::new(maze, view)
        .path(path.cells())?
        .finish(&[unmarked_rules(maze), Vec::from_iter(rating)].concat())
}

/// The path, or what the reason speaks of, above the verdict in words.
pub fn verdict_svg(maze: &Maze, verdict: &Verdict, view: View) -> Result<String, Stop> {
    let (words, bare) = (verdict.text(maze)?, Drawing::new(maze, view));
    let note = |colour, text: &str| (Some(colour), text.to_owned());
    let has_one_start = maze.rules().start.sole().is_some();
    let (drawing, legend) = match &verdict.finding {
        Ok(path) => (bare.path(path.cells())?, vec![]),
        Err(Grounds::Unreachable(reach)) => {
            let text = if has_one_start { "what S reaches" } else { "what the starts reach" };
            (bare.shade(TINT, |cell| reach.contains(cell.index()))?, vec![note(TINT, text)])
        }
        Err(Grounds::Parity(shortest)) => {
            let notes = vec![
                note(TINT, "after an even number of steps"),
                note(PAPER, "after an odd number of steps"),
            ];
            (checkered(bare, shortest[0])?, notes)
        }
        Err(Grounds::TooSoon(shortest)) => (bare.path(shortest)?, vec![]),
        Err(Grounds::UnmetRule(census, Unmet::Imbalance(_))) => {
            (checkered(bare, census.shortest[0])?, vec![])
        }
        Err(Grounds::TooFewCells(census, _)) => without_dead_ends(bare, census, vec![])?,
        Err(Grounds::UnmetRule(census, unmet)) => {
            let blamed: HashSet<_> = unmet.blamed().iter().collect();
            let text =
                if let Unmet::Bottleneck { .. } = unmet { "the doorways" } else { "the cells to blame" };
            let notes = Vec::from_iter((!blamed.is_empty()).then(|| note(TINT, text)));
            let (drawing, notes) = without_dead_ends(bare, census, notes)?;
            (drawing.shade(TINT, |cell| blamed.contains(&cell))?, notes)
        }
        Err(Grounds::ColourShortage { census, .. }) => {
            let own = if has_one_start { "S's colour" } else { "one colour" };
            let counts = vec![
                note(TINT, &format!("{own}: {}", census.colours[0])),
                note(PAPER, &format!("the other colour: {}", census.colours[1])),
            ];
            without_dead_ends(checkered(bare, census.shortest[0])?, census, counts)?
        }
        Err(Grounds::OtherTimes(..) | Grounds::Remainder(_) | Grounds::Search(..)) => (bare, vec![]),
    };
    drawing.finish(&[legend, unmarked_rules(maze), vec![(None, words)]].concat())
}

fn checkered(drawing: Drawing<'_>, tinted: Cell) -> Result<Drawing<'_>, Stop> {
    drawing.shade(TINT, |cell: Cell| cell.colour() == tinted.colour())
}

fn without_dead_ends<'a>(
    drawing: Drawing<'a>,
    census: &Census,
    mut notes: Vec<Note>,
) -> Result<(Drawing<'a>, Vec<Note>), Stop> {
    let dead_ends = census.open as u64 - census.cells();
    notes.extend((dead_ends > 0).then(|| (Some(GREY), format!("dead ends, on no path: {dead_ends}"))));
    Ok((drawing.shade(GREY, |cell| !census.is_usable(cell))?, notes))
}

/// The grid, a line a row.
pub fn maze_text(maze: &Maze) -> Result<String, Stop> {
    ensure_room(maze.floor.size(), 2)?;
    Ok(maze.to_string())
}

/// The grid with the path's own ends, and an arrow on each cell between them that shows the step out of it.
/// A maze with barriers has its lines drawn too.
pub fn path_text(maze: &Maze, path: &Path) -> Result<String, Stop> {
    ensure_room(maze.floor.size(), 2)?;
    let (mut letters, cells) = (maze.floor.letters(), path.cells());
    let arrows =
        cells.iter().zip(path.directions()).map(|(&cell, direction)| (cell, b"^>v<"[direction.index()]));
    for (cell, letter) in arrows.chain([(cells[path.steps()], b'D'), (cells[0], b'S')]) {
        letters[maze.floor.letter_index(cell)] = letter;
    }
    let letters = String::from_utf8_lossy(&letters);
    if maze.rules().barriers.is_empty() { Ok(letters.into()) } else { with_lines(maze, &letters) }
}

/// Each letter of a grid in a cell of its own, with `+` for the posts.
fn with_lines(maze: &Maze, letters: &str) -> Result<String, Stop> {
    let ((rows, cols), rules, mut text) = (maze.shape(), maze.rules(), String::new());
    text.try_reserve((2 * rows + 1) * (4 * cols + 2))?;
    let has_line = |one, other| match maze.floor.cell(one).zip(maze.floor.cell(other)) {
        Some((one, other)) => rules.has_barrier(one, other),
        None => true,
    };
    for (row, line) in (0..).zip(letters.lines()) {
        text.extend(
            (0..cols as i64).map(|col| if has_line((row - 1, col), (row, col)) { "+---" } else { "+   " }),
        );
        text += "+\n";
        for (col, letter) in (0..).zip(line.chars()) {
            let side = if has_line((row, col - 1), (row, col)) { '|' } else { ' ' };
            text.extend([side, ' ', if letter == '.' { ' ' } else { letter }, ' ']);
        }
        text += "|\n";
    }
    text.extend(std::iter::repeat_n("+---", cols).chain(["+"]));
    Ok(text)
}
