//! A drawing in pixels. Along each axis, the lattice is the coarsest on which every line lies, and between whose
//! points each line is either whole or absent.

use std::ops::Range;

use super::Sketch;
use super::doubts::{OUTLINES, SOLUTION};
use super::ink::{Ink, Pixel};
use super::redraw::{Lines, account_for_ink, between, fault};
use crate::base::error::{InputError, ReadError};
use crate::base::tables::{Growing, collected};
use crate::base::{Budget, Stop};

/// In per cent of the outer wall's darkness: a line that is plain to see, though it is not ink.
const FAINT: u8 = 20;

/// `colours` is in reading order.
pub fn read_drawn_picture(
    colours: &[[u8; 3]],
    cols: usize,
    budget: &mut Budget,
) -> Result<Sketch, ReadError> {
    let ink = &Ink::new(colours, cols.max(1), budget)?;
    // Small patches may be walls that touch no other. If they fit no lattice, they are letters or marks.
    let mut fault = Stop::Fault.into();
    for least in [Pixel::Patch, Pixel::Wall] {
        for outer in [Outer::Outward, Outer::Centred] {
            match sketch(ink, least, outer, budget) {
                Err(error @ ReadError::Input(_)) => fault = error,
                result => {
                    let (sketch, lattices) = result?;
                    return check_meaning(ink, &sketch, &lattices, budget).map(|()| sketch);
                }
            }
        }
    }
    let ReadError::Input(InputError(message)) = fault else { return Err(fault) };
    let invert = if ink.is_most_of_the_picture() {
        "; if its lines are light on a dark ground, invert it"
    } else {
        ""
    };
    Err(InputError(format!("{message}{invert}")).into())
}

/// Refuses lines that fit their lattice, but may not be its walls.
fn check_meaning(
    ink: &Ink,
    sketch: &Sketch,
    lattices: &[Lines; 2],
    budget: &mut Budget,
) -> Result<(), ReadError> {
    let is_thick = lattices.iter().all(|lines| {
        let middle = &lines[(lines.len() - 1) / 2..];
        10 * middle[0].len().min(middle[1].len())
            >= 7 * (middle[1].start - middle[0].end.min(middle[1].start))
    });
    let has_margin = lattices
        .iter()
        .zip(ink.size)
        .all(|(lines, size)| lines[0].start > 0 && lines[lines.len() - 1].end < size);
    let message = if sketch.is_boxed_in() {
        "a box surrounds the maze; crop it off, or if the walls are light on a dark ground, invert the picture"
    } else if sketch.is_outlined() && !is_thick {
        OUTLINES
    } else if sketch.may_be_inverted(is_thick, has_margin, budget)? {
        "the dark lines could be the passages between light walls. If they are, invert the picture. If they are the \
         walls, crop off the margin or use Maze.from_image"
    } else if sketch.lacks_a_side() {
        "most of one side of the outer wall is missing, so the picture does not show where the maze ends; draw it"
    } else if sketch.sides().all(|side| side.2 || !sketch.has(side.0) || !sketch.has(side.1)) {
        "there is a line between every two cells; if some are only a grid, make those lighter or erase them"
    } else {
        return Ok(());
    };
    Err(InputError(message.into()).into())
}

/// A stretch of one axis that lines cross.
struct Band {
    pixels: Range<usize>,
    /// A place across the axis at which it has a line.
    across: usize,
}

impl Band {
    fn centre(&self) -> f64 {
        (self.pixels.start + self.pixels.end) as f64 / 2.0
    }
}

/// How an outer wall lies, if it is thicker than the others or partly cut off.
#[derive(Clone, Copy)]
enum Outer {
    Centred,
    /// Its inner edge is where a common line's would be.
    Outward,
}

/// The lines that cross one axis.
struct Bands {
    all: Vec<Band>,
    /// Of most of them.
    thickness: f64,
    /// Where the two sides of the outer wall lie on the lattice.
    ends: [f64; 2],
}

impl Bands {
    /// A pixel is on a line that crosses the axis if the ink goes further across the axis than along it.
    fn new(
        ink: &Ink,
        axis: usize,
        least: Pixel,
        outer: Outer,
        budget: &mut Budget,
    ) -> Result<Self, ReadError> {
        let [length, breadth] = [ink.size[axis], ink.size[1 - axis]];
        let is_ink = |along, across| ink.pixel(axis, along, across) >= least;
        // By place across: where its stretch of ink along the axis ends, and how long that is.
        let (mut stretches, mut longest) = (budget.filled(breadth, (0, 0))?, Vec::new());
        let mut thicknesses = [0usize; 256];
        for along in 0..length {
            budget.spend(breadth)?;
            let (mut best, mut run, mut end, mut width) = ((0, 0), 0, 0, 0);
            for (across, stretch) in stretches.iter_mut().enumerate() {
                if !is_ink(along, across) {
                    run = 0;
                    continue;
                }
                if stretch.0 <= along {
                    let len = (along..length).take_while(|&along| is_ink(along, across)).count();
                    *stretch = (along + len, len);
                    thicknesses[len.min(255)] += usize::from(len < 255);
                }
                if end <= across {
                    width = (across..breadth).take_while(|&across| is_ink(along, across)).count();
                    end = across + width;
                }
                run = if width > stretch.1 { run + 1 } else { 0 };
                best = best.max((run, across - run / 2));
            }
            longest.try_push(best)?;
        }
        let thickness = (1..255).max_by_key(|&len| thicknesses[len]).unwrap_or(1);
        let mut all = Vec::<Band>::new();
        for (along, &(_, across)) in
            longest.iter().enumerate().filter(|entry| entry.1.0 >= (thickness / 2).max(3))
        {
            match all.last_mut() {
                Some(band) if band.pixels.end == along => band.pixels.end += 1,
                _ => all.try_push(Band { pixels: along..along + 1, across })?,
            }
        }
        if all.len() < 2 {
            return Err(InputError("the picture has no dark, upright lines round its cells".into()).into());
        }
        let inner = if all.len() > 2 { &all[1..all.len() - 1] } else { &all[..] };
        let mut widths = collected(inner.iter().map(|band| band.pixels.len()))?;
        widths.sort_unstable();
        let (thickness, [first, last]) =
            (widths[(widths.len() - 1) / 2] as f64, [&all[0], &all[all.len() - 1]]);
        let ends = match outer {
            Outer::Centred => [first.centre(), last.centre()],
            Outer::Outward => {
                [first.pixels.end as f64 - thickness / 2.0, last.pixels.start as f64 + thickness / 2.0]
            }
        };
        Ok(Self { all, thickness, ends })
    }

    fn span(&self) -> f64 {
        self.ends[1] - self.ends[0]
    }

    /// How far a line may be from its place.
    fn tolerance(&self) -> f64 {
        1.0 + self.thickness / 2.0
    }

    /// By the median distance between two lines.
    fn likely_cells(&self) -> Result<usize, Stop> {
        let mut pitches = collected(self.all.windows(2).map(|pair| pair[1].centre() - pair[0].centre()))?;
        pitches.sort_unstable_by(f64::total_cmp);
        Ok((self.span() / pitches[pitches.len() / 2]).round().max(1.0) as usize)
    }

    /// The band to blame if there is no lattice.
    fn stray(&self) -> Result<&Band, Stop> {
        Ok(self.lattice(self.likely_cells()?)?.err().unwrap_or(&self.all[1]))
    }

    /// A lattice of so many cells, or else a band that is on none.
    fn lattice(&self, cells: usize) -> Result<Result<Lines, &Band>, Stop> {
        let [first, last] = self.ends;
        let pitch = (last - first) / cells as f64;
        let (tolerance, mut lines) = (self.tolerance().min(pitch / 5.0), Vec::new());
        for (index, band) in self.all.iter().enumerate() {
            let centre = if index == 0 {
                first
            } else if index + 1 == self.all.len() {
                last
            } else {
                band.centre()
            };
            let line = ((centre - first) / pitch).round();
            if (centre - first - line * pitch).abs() > tolerance || (line as usize) < lines.len() {
                return Ok(Err(band));
            }
            let begins =
                |unseen: usize| (first + unseen as f64 * pitch - self.thickness / 2.0).round() as usize;
            lines.try_extend(
                (lines.len()..line as usize)
                    .map(|unseen| begins(unseen)..begins(unseen) + self.thickness as usize),
            )?;
            lines.try_push(band.pixels.clone())?;
        }
        Ok(Ok(lines))
    }
}

/// Whether a line that crosses the axis within `band` runs past a cell.
fn has_line(ink: &Ink, axis: usize, band: &Range<usize>, cell: Range<usize>) -> Result<bool, ReadError> {
    let is_ink = |&across: &usize| band.clone().any(|along| ink.pixel(axis, along, across) != Pixel::Ground);
    let (inked, slack) = (cell.clone().filter(is_ink).count(), (cell.len() / 8).min(2));
    match inked {
        _ if inked <= slack && !cell.is_empty() => Ok(false),
        _ if inked + slack >= cell.len() && !cell.is_empty() => Ok(true),
        _ => fault(axis, band.start, cell.start.midpoint(cell.end), "a line is only partly drawn"),
    }
}

/// The lines of a lattice of so many cells along an axis, if the picture fits it.
fn lattice(
    ink: &Ink,
    axis: usize,
    bands: &[Bands; 2],
    cells: usize,
    budget: &mut Budget,
) -> Result<Lines, ReadError> {
    budget.spend(bands[axis].all.len())?;
    let lines = bands[axis].lattice(cells)?.or_else(|band| out_of_step(axis, band))?;
    for band in &bands[1 - axis].all {
        budget.spend(ink.size[axis])?;
        lines
            .windows(2)
            .try_for_each(|pair| has_line(ink, 1 - axis, &band.pixels, between(pair)).map(drop))?;
    }
    Ok(lines)
}

fn out_of_step<T>(axis: usize, band: &Band) -> Result<T, ReadError> {
    fault(
        axis,
        band.pixels.start,
        band.across,
        "a line is out of step with the others; crop off a plot's axes or a frame, and erase a solution",
    )
}

/// The coarsest that fits. If there is none, the fault is that of the likeliest.
fn coarsest_lattice(
    ink: &Ink,
    axis: usize,
    bands: &[Bands; 2],
    budget: &mut Budget,
) -> Result<Lines, ReadError> {
    let own = &bands[axis];
    for cells in own.all.len() - 1..=(own.span() / (own.thickness + 2.0)) as usize {
        match lattice(ink, axis, bands, cells, budget) {
            Err(ReadError::Input(_)) => {}
            result => return result,
        }
    }
    lattice(ink, axis, bands, own.likely_cells()?, budget)
}

/// A lattice that is fine enough fits anything, and where few lines are drawn, one that is too coarse may fit. So
/// nearly all its lines must be seen, or else its cells must be square.
fn lattices(ink: &Ink, bands: &[Bands; 2], budget: &mut Budget) -> Result<[Lines; 2], ReadError> {
    let mut lattices = [coarsest_lattice(ink, 0, bands, budget)?, coarsest_lattice(ink, 1, bands, budget)?];
    let seen =
        |lattices: &[Lines; 2], axis: usize| bands[axis].all.len() as f64 / lattices[axis].len() as f64;
    let pitch = |lattices: &[Lines; 2], axis: usize| bands[axis].span() / (lattices[axis].len() - 1) as f64;
    let weaker = usize::from(seen(&lattices, 1) < seen(&lattices, 0));
    if seen(&lattices, weaker) > 0.75 {
        return Ok(lattices);
    }
    let coarser = usize::from(pitch(&lattices, 1) > pitch(&lattices, 0));
    let side = pitch(&lattices, 1 - coarser);
    // If all but a few lines lie on a coarser lattice, those few are strays, and no reason for a finer one.
    let all = (0..2).flat_map(|axis| bands[axis].all.iter().map(move |band| (axis, band)));
    for times in 2..=5 {
        let line = |axis: usize, band: &Band| ((band.centre() - bands[axis].ends[0]) / side).round() as usize;
        let mut strays = all.clone().filter(|&(axis, band)| line(axis, band) % times != 0);
        if let Some((axis, band)) = strays.next().filter(|_| 8 * (1 + strays.count()) <= all.clone().count())
        {
            return out_of_step(axis, band);
        }
    }
    let is_enough = |lattices: &[Lines; 2]| {
        (0..2).all(|axis| {
            seen(lattices, axis) > 0.3 || side >= 5.0 * bands[axis].tolerance() && seen(lattices, axis) > 0.1
        })
    };
    if seen(&lattices, coarser) > 0.75 && pitch(&lattices, coarser) > 1.25 * side {
        return out_of_step(weaker, bands[weaker].stray()?);
    }
    lattices[coarser] =
        lattice(ink, coarser, bands, (bands[coarser].span() / side).round() as usize, budget)?;
    if is_enough(&lattices) && (pitch(&lattices, coarser) - side).abs() < 0.03 * side + 0.3 {
        return Ok(lattices);
    }
    out_of_step(weaker, bands[weaker].stray()?)
}

/// Takes only ink from `least` up as a sign of where the lattice is.
fn sketch(
    ink: &Ink,
    least: Pixel,
    outer: Outer,
    budget: &mut Budget,
) -> Result<(Sketch, [Lines; 2]), ReadError> {
    let bands = [Bands::new(ink, 0, least, outer, budget)?, Bands::new(ink, 1, least, outer, budget)?];
    let lattices = lattices(ink, &bands, budget)?;
    let mut sketch = Sketch::new(lattices.each_ref().map(|lines| lines.len() - 1))?;
    let (mut faint, mut has_clear_gap) = (None, false);
    for axis in 0..2 {
        for (band, pair) in
            lattices[axis].iter().flat_map(|band| lattices[1 - axis].windows(2).map(move |pair| (band, pair)))
        {
            let cell = between(pair);
            budget.spend(cell.len() * band.len())?;
            let is_line = has_line(ink, axis, band, cell.clone())?;
            sketch.lines[axis].try_push(is_line)?;
            let ridge = if is_line { continue } else { ridge(ink, axis, band, cell.clone()) };
            let is_inner = ![lattices[axis].first(), lattices[axis].last()].contains(&Some(band));
            faint = faint.or((ridge >= FAINT).then_some((axis, band.start, cell.start)));
            has_clear_gap |= is_inner && ridge < FAINT / 2;
        }
    }
    // Faint lines between all the cells are a grid. Between only some, they may be walls.
    if let Some((axis, along, across)) = faint.filter(|_| has_clear_gap) {
        return fault(axis, along, across, "a line is fainter than the outer wall, or of another colour");
    }
    account_for_ink(ink, least, &lattices, &sketch, budget)?;
    let needed = sketch.pitch_of_walls(|_| false, budget)?;
    let is_stray =
        |&point: &[usize; 2]| sketch.arms(point) != 0 && (0..2).all(|axis| point[axis] % needed[axis] != 0);
    if !needed.contains(&1) {
        let [row, col] = sketch.points().find(is_stray).unwrap_or([1; 2]);
        let what = format!("a line lies between those of the walls; {SOLUTION}");
        return fault(0, lattices[0][row].start, lattices[1][col].start, &what);
    }
    Ok((sketch, lattices))
}

/// By how much a band is darker than both its sides, all the way past a cell.
fn ridge(ink: &Ink, axis: usize, band: &Range<usize>, cell: Range<usize>) -> u8 {
    let height = |across| {
        let darkness = |along| ink.darkness(axis, along, across);
        let sides = darkness(band.start.wrapping_sub(3)).max(darkness(band.end + 2));
        (band.start.saturating_sub(1)..=band.end).map(darkness).max().unwrap_or(0).saturating_sub(sides)
    };
    cell.map(height).min().unwrap_or(0)
}
