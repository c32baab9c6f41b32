//! Lays the maze that was read over its picture. All the ink must be on its lines, or be a mark or a title.

use std::ops::Range;

use super::Sketch;
use super::doubts::SOLUTION;
use super::ink::{Ink, Piece, Pixel};
use crate::base::error::{InputError, ReadError};
use crate::base::{Budget, Stop};

/// In pixels. A narrower cell has no room for a mark that could be told from a wall.
const LEAST_MARKED: usize = 5;
const TOO_FINE: &str =
    "lines lie too close together to tell apart; enlarge the picture, or use Maze.from_image";

/// Where a pixel lies along one axis.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Zone {
    Outside,
    /// On this line of the lattice, or as near as its blur reaches.
    Line(usize),
    Cell(usize),
}

fn zones(lines: &Lines, size: usize, budget: &mut Budget) -> Result<Vec<Zone>, Stop> {
    let mut zones = budget.filled(size, Zone::Outside)?;
    let mut mark =
        |pixels: Range<usize>, zone| zones[pixels.start.min(size)..pixels.end.min(size)].fill(zone);
    for (cell, pair) in lines.windows(2).enumerate() {
        let inside = between(pair);
        let blur = inside.start - pair[0].end;
        mark(pair[0].start.saturating_sub(blur)..pair[0].end + blur, Zone::Line(cell));
        mark(pair[1].start.saturating_sub(blur)..pair[1].end + blur, Zone::Line(cell + 1));
        mark(inside, Zone::Cell(cell));
    }
    Ok(zones)
}

/// Ink from `least` up counts as wall.
pub(super) fn account_for_ink(
    ink: &Ink,
    least: Pixel,
    lattices: &[Lines; 2],
    sketch: &Sketch,
    budget: &mut Budget,
) -> Result<(), ReadError> {
    let zones = [zones(&lattices[0], ink.size[0], budget)?, zones(&lattices[1], ink.size[1], budget)?];
    let zone = |place: [usize; 2]| [0, 1].map(|axis| zones[axis][place[axis]]);
    let is_on_a_line = |place: [usize; 2]| {
        (0..2).any(|axis| match (zone(place)[axis], zone(place)[1 - axis]) {
            (Zone::Line(line), Zone::Cell(cell)) => {
                lattices[axis][line].contains(&place[axis])
                    && sketch.lines[axis][line * sketch.shape[1 - axis] + cell]
            }
            _ => false,
        })
    };
    let is_in_a_cell = |&place: &[usize; 2]| matches!(zone(place), [Zone::Cell(_), Zone::Cell(_)]);
    let rooms = lattices.each_ref().map(|lines| lines[1].start.saturating_sub(lines[0].end));
    // What is allowed for blur would hide a whole cell of a finer lattice.
    if rooms[0].min(rooms[1]) < LEAST_MARKED && rooms[0].abs_diff(rooms[1]) > 1 {
        return fault(0, lattices[0][0].end, lattices[1][0].end, TOO_FINE);
    }
    let is_mark = |piece: &Piece| {
        rooms
            .into_iter()
            .zip(&piece.extent)
            .all(|(room, extent)| room >= LEAST_MARKED && (extent.len() <= room || piece.kind == Pixel::Blob))
    };
    for (piece, mut pixels) in ink.pieces() {
        budget.spend(3 * pixels.len())?;
        let is_wall = piece.kind == Pixel::Wall || pixels.clone().any(is_on_a_line);
        if let Some([row, col]) =
            pixels.clone().find(is_in_a_cell).filter(|_| is_wall || piece.kind >= least || !is_mark(piece))
        {
            return fault(0, row, col, &format!("ink lies inside a cell; {SOLUTION}"));
        } else if let Some([row, col]) = pixels.find(|&place| is_wall && zone(place).contains(&Zone::Outside))
        {
            return fault(
                0,
                row,
                col,
                "a wall reaches beyond the outer wall; draw any side of that which is missing, or if the walls are the light parts, invert the picture",
            );
        }
    }
    (0..2).try_for_each(|axis| check_thickness(ink, axis, lattices, sketch, budget))
}

/// The lines that cross an axis must be solid, and the inner ones about equally thick.
fn check_thickness(
    ink: &Ink,
    axis: usize,
    lattices: &[Lines; 2],
    sketch: &Sketch,
    budget: &mut Budget,
) -> Result<(), ReadError> {
    let (lines, cells) = (&lattices[axis], sketch.shape[1 - axis]);
    let pitch = (lines[lines.len() - 1].start - lines[0].start).div_ceil(sketch.shape[axis]);
    let (mut thinnest, mut thickest) = (usize::MAX, 0);
    for index in (0..sketch.lines[axis].len()).filter(|&index| sketch.lines[axis][index]) {
        let (band, cell) = (&lines[index / cells], between(&lattices[1 - axis][index % cells..]));
        budget.spend(2 * band.len())?;
        let middle = cell.start.midpoint(cell.end);
        let mut inked = band.clone().filter(|&along| ink.pixel(axis, along, middle) != Pixel::Ground);
        let (thickness, first) = (inked.clone().count(), inked.clone().next().unwrap_or(0));
        if (1..sketch.shape[axis]).contains(&(index / cells)) {
            // Resizing moves a line's edges by a pixel, but keeps the sum of its darkness.
            let blurred = band.start.saturating_sub(1)..=band.end;
            let weight = blurred.map(|along| usize::from(ink.darkness(axis, along, middle))).sum::<usize>();
            (thinnest, thickest) = (thinnest.min(weight), thickest.max(weight));
        }
        let what = if band.len() > pitch {
            "a wall is thicker than a cell"
        } else if inked.next_back().is_some_and(|last| last - first >= thickness) {
            TOO_FINE
        } else if 2 * thickest > thinnest.saturating_mul(5) {
            "some lines are much thinner than others; if they are only a grid, make them lighter or erase them"
        } else {
            continue;
        };
        return fault(axis, band.start, middle, what);
    }
    Ok(())
}

pub(super) fn fault<T>(axis: usize, along: usize, across: usize, what: &str) -> Result<T, ReadError> {
    let (x, y) = if axis == 0 { (across, along) } else { (along, across) };
    Err(InputError(format!("the picture fits no lattice: at the pixel (x, y) = ({x}, {y}), {what}")).into())
}

/// The pixels of each line of a lattice, along one axis.
pub(super) type Lines = Vec<Range<usize>>;

/// The pixels between two lines, without those that a line's blur or its round end may reach.
pub(super) fn between(lines: &[Range<usize>]) -> Range<usize> {
    let (first, end) = (lines[0].end, lines[1].start.max(lines[0].end));
    let margin = (1 + lines[0].len().max(lines[1].len()) / 2).min((end - first).saturating_sub(1) * 2 / 5);
    first + margin..end - margin
}
