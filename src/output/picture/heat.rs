//! A count or a score for each cell as a shade, with a scale.

use std::cmp::Ordering;

use num_bigint::BigUint;

use super::legend::{Key, rating, unmarked_rules};
use super::markers::View;
use super::palette::{COSTS, DARK_ORDER, GAINS, HEAT, PAPER};
use super::svg::Drawing;
use crate::base::Stop;
use crate::base::tables::{collected, ensure_room};
use crate::maze::{Cell, Maze, Path, Score, Scores};

/// `counts` is in reading order.
pub fn heat_svg(maze: &Maze, counts: &[BigUint], view: View) -> Result<String, Stop> {
    let count_of = |cell: Cell| {
        let (row, col) = maze.floor.position(cell);
        Some(&counts[row * maze.shape().1 + col]).filter(|count| **count > BigUint::ZERO)
    };
    let (drawing, scale) = shaded(maze, Drawing::new(maze, view), &HEAT, count_of, |count| rounded(count))?;
    let caption = if scale.is_empty() { "There is no path." } else { "The paths that use each cell, up to:" };
    drawing.key(caption, scale).finish(&unmarked_rules(maze))
}

/// A path above the scores.
pub fn scored_path_svg(
    maze: &Maze,
    path: &Path,
    scores: &Scores,
    at_most: Option<Score>,
    view: View,
) -> Result<String, Stop> {
    let score_of = |cell| scores.at(maze, maze.floor.position(cell));
    let with_sign =
        |sign: f64| move |cell| Some(score_of(cell)).filter(|score| score.as_float() * sign > 0.0);
    let (drawing, mut scale) =
        shaded(maze, Drawing::new(maze, view), &COSTS, with_sign(-1.0), |&score| brief(score))?;
    scale.extend(
        maze.floor.open_cells().any(|cell| score_of(cell).as_float() == 0.0).then(|| (PAPER, "0".into())),
    );
    let (drawing, gains) = shaded(maze, drawing, &GAINS, with_sign(1.0), |&score| brief(score))?;
    scale.extend(gains);
    let score = scores.of_path(maze, path);
    let total = (
        None,
        format!(
            "The path scores {score}.{}",
            at_most.map(|at_most| rating(score, at_most)).unwrap_or_default()
        ),
    );
    drawing
        .key("The score of each cell, up to:", scale)
        .path_in(path.cells(), &DARK_ORDER)?
        .finish(&[unmarked_rules(maze), vec![total]].concat())
}

/// Each shade has about as many of the different values, so that a few large ones do not leave all the others alike.
fn shaded<'a, T: PartialOrd>(
    maze: &'a Maze,
    mut drawing: Drawing<'a>,
    shades: &[&'static str],
    value_of: impl Fn(Cell) -> Option<T>,
    label: impl Fn(&T) -> String,
) -> Result<(Drawing<'a>, Key), Stop> {
    let mut sorted = collected(maze.floor.open_cells().filter_map(&value_of))?;
    // Of the values that the scale would print alike, the largest stands for all.
    sorted.sort_unstable_by(|one, other| other.partial_cmp(one).unwrap_or(Ordering::Equal));
    sorted.dedup();
    sorted.dedup_by_key(|value| label(value));
    sorted.reverse();
    let bands = sorted.len().min(shades.len());
    let limits: Vec<_> = (1..=bands).map(|band| &sorted[band * sorted.len() / bands - 1]).collect();
    let band_of = |cell| value_of(cell).map(|value| limits.partition_point(|limit| **limit < value));
    let mut scale = Key::new();
    for (band, limit) in limits.iter().enumerate() {
        let colour = shades[(band * (shades.len() - 1)).checked_div(bands - 1).unwrap_or(shades.len() / 2)];
        drawing = drawing.shade(colour, |cell| band_of(cell) == Some(band))?;
        scale.push((colour, label(limit)));
    }
    Ok((drawing, scale))
}

/// In full if that is short, and otherwise to three digits.
fn brief(score: Score) -> String {
    let (full, rough) = (score.to_string(), format!("{:.2e}", score.as_float()));
    let plain = rough.parse::<f64>().map(|rough| rough.to_string()).unwrap_or_default();
    [full, plain]
        .into_iter()
        .find(|text| text.len() <= 6)
        .unwrap_or_else(|| format!("{:.1e}", score.as_float()))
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
