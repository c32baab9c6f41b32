//! Signs that a picture shows another maze than the lattice that fits it.

use super::Sketch;
use super::ink::{Ink, Pixel};
use super::picture::{Bands, Lines, between, fault};
use crate::base::Budget;
use crate::base::error::ReadError;

/// Ink from `least` up counts as wall.
pub(super) fn check(
    ink: &Ink,
    least: Pixel,
    bands: &[Bands; 2],
    lattices: &[Lines; 2],
    sketch: &Sketch,
    budget: &mut Budget,
) -> Result<(), ReadError> {
    for (rows, cols) in
        lattices[0].windows(2).flat_map(|rows| lattices[1].windows(2).map(move |cols| (rows, cols)))
    {
        budget.spend(between(rows).len() * between(cols).len())?;
        let mut inside = between(rows).flat_map(|row| between(cols).map(move |col| (row, col)));
        if let Some((row, col)) = inside.find(|&(row, col)| ink.pixel(0, row, col) >= least) {
            return fault(0, row, col, "a wall reaches into a cell");
        }
    }
    for (axis, own) in bands.iter().enumerate() {
        let pitch = own.span() / sketch.shape[axis] as f64;
        if let Some(band) = own.all.iter().find(|band| band.pixels.len() as f64 > pitch + 0.5) {
            return fault(axis, band.pixels.start, band.across, "a wall is thicker than a cell");
        }
    }
    check_outside(ink, lattices, budget)?;
    if is_boxed_in(sketch) {
        return fault(0, lattices[0][0].start, lattices[1][0].start, "a box surrounds the maze; crop it off");
    }
    Ok(())
}

/// Walls that reach well beyond the lattice belong to cells that it has missed.
fn check_outside(ink: &Ink, lattices: &[Lines; 2], budget: &mut Budget) -> Result<(), ReadError> {
    for (axis, lines) in lattices.iter().enumerate() {
        let (first, end) = (lines[0].start, lines[lines.len() - 1].end);
        let reach = 2 + (end - first) / lines.len() / 2;
        for along in (0..first.saturating_sub(reach)).chain(end + reach..ink.size[axis]) {
            budget.spend(ink.size[1 - axis])?;
            if let Some(across) =
                (0..ink.size[1 - axis]).find(|&across| ink.pixel(axis, along, across) == Pixel::Wall)
            {
                return fault(axis, along, across, "a wall lies beyond the outer wall, which may be cut off");
            }
        }
    }
    Ok(())
}

/// Whether the outer wall is only a box, such as a plot's axes: it is closed, no line touches it, and the next
/// lines inward are nearly closed too.
fn is_boxed_in(sketch: &Sketch) -> bool {
    (0..2).all(|axis| {
        let cells = sketch.shape[1 - axis];
        let drawn = |line: &[bool]| line.iter().filter(|&&has_line| has_line).count();
        let mut lines = sketch.lines[axis].chunks(cells).filter(|line| drawn(line) > 0);
        let is_closed = [lines.next(), lines.next_back()].iter().all(|line| line.map(drawn) == Some(cells));
        let is_nearly_closed = |line: Option<&[bool]>| line.is_some_and(|line| 3 * drawn(line) >= 2 * cells);
        let mut inner = lines.clone();
        is_closed
            && is_nearly_closed(inner.next())
            && is_nearly_closed(inner.next_back())
            && lines.all(|line| !line[0] && !line[cells - 1])
    })
}
