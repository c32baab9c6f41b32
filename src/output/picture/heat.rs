//! A count for each cell as a shade, with a scale.

use num_bigint::BigUint;

use super::legend::unmarked_rules;
use super::markers::View;
use super::palette::HEAT;
use super::svg::Drawing;
use crate::base::Stop;
use crate::base::tables::{collected, ensure_room};
use crate::maze::{Cell, Maze};

/// `counts` is in reading order. Each shade has about as many of the different counts, so that a few
/// large ones do not leave all the others alike.
pub fn heat_svg(maze: &Maze, counts: &[BigUint], view: View) -> Result<String, Stop> {
    let (mut sorted, cols) =
        (collected(counts.iter().filter(|count| **count > BigUint::ZERO))?, maze.shape().1);
    // Of the counts that the scale would print alike, the largest stands for all.
    sorted.sort_unstable_by(|one, other| other.cmp(one));
    sorted.dedup();
    sorted.dedup_by_key(|count| rounded(count));
    sorted.reverse();
    let zero = BigUint::ZERO;
    let bands = sorted.len().min(HEAT.len());
    let limits: Vec<_> =
        [&zero].into_iter().chain((1..=bands).map(|band| sorted[band * sorted.len() / bands - 1])).collect();
    let band_of = |cell: Cell| {
        let (row, col) = maze.floor.position(cell);
        limits.partition_point(|limit| **limit < counts[row * cols + col])
    };
    let (mut drawing, mut scale) = (Drawing::new(maze, view), Vec::new());
    for (band, pair) in limits.windows(2).enumerate() {
        let colour = HEAT[(band + 1) * HEAT.len() / bands - 1];
        drawing = drawing.shade(colour, |cell| band_of(cell) == band + 1)?;
        scale.push((colour, rounded(pair[1])));
    }
    let caption = if bands == 0 { "There is no path." } else { "The paths that use each cell, up to:" };
    drawing.key(caption, scale).finish(&unmarked_rules(maze))
}

/// In full if that is short, and otherwise as 1.2e34.
fn rounded(count: &BigUint) -> String {
    let digits = count.to_string();
    if digits.len() <= 6 {
        digits
    } else {
        format!("{}.{}e{}", &digits[..1], &digits[1..2], digits.len() - 1)
    }
}

/// In columns, with an X for each wall.
pub fn counts_text(maze: &Maze, counts: &[BigUint]) -> Result<String, Stop> {
    let (cols, width) = (maze.shape().1, counts.iter().max().map_or(1, |most| most.to_string().len()));
    // Each count is a string of its own, then part of a line, then part of the whole.
    ensure_room(counts.len(), 64 + 3 * width)?;
    let entry = |row: usize, (col, count): (usize, &BigUint)| {
        let is_open = maze.floor.cell((row as i64, col as i64)).is_some_and(|cell| maze.floor.is_open(cell));
        format!("{:>width$}", if is_open { count.to_string() } else { "X".into() })
    };
    let line = |(row, counts): (usize, &[BigUint])| {
        counts.iter().enumerate().map(|cell| entry(row, cell)).collect::<Vec<_>>().join(" ")
    };
    Ok(counts.chunks(cols).enumerate().map(line).collect::<Vec<_>>().join("\n"))
}
