//! A maze drawn as lines between cells, in text or in a picture. Each line between two cells is a barrier.
//!
//! A reader finds a lattice and the lines on it. That is believed only if it accounts for all the source's ink
//! (`marks`, `redraw`), and if the same lines are not more likely another maze (`doubts`).

mod doubts;
mod ends;
mod ink;
mod marks;
mod page;
mod picture;
mod redraw;
mod text;

use super::builder::FloorPlan;
use crate::base::Stop;
use crate::base::error::ReadError;
use crate::base::tables::Growing;
use crate::maze::{Keywords, Maze, Spot, check_size, most_items};
use ends::Signs;
pub(super) use page::{is_drawn, point_to_drawings};
pub use picture::read_drawn_picture;
pub use text::read_drawn_text;

/// The arms of a point or of a character, as bits: by axis, toward the smaller index and toward the larger.
const ARMS: [[u8; 2]; 2] = [[1, 4], [8, 2]];
const UPRIGHT: u8 = 5;
const LEVEL: u8 = 10;

/// Whether these arms show where a line of the lattice crosses the axis: they do unless they only run along it.
fn crosses(arms: u8, axis: usize) -> bool {
    ![0, [UPRIGHT, LEVEL][axis]].contains(&arms)
}

/// What a reader has found.
pub struct Sketch {
    /// Rows and columns of cells.
    shape: [usize; 2],
    /// Whether there is a line, first along the rows and then along the columns. Each is indexed by the line of
    /// the lattice, and then by the cell that it runs past.
    lines: [Vec<bool>; 2],
    signs: Signs,
}

impl Sketch {
    fn new([rows, cols]: [usize; 2]) -> Result<Self, ReadError> {
        check_size(rows as u64, cols as u64)?;
        Ok(Self { shape: [rows, cols], lines: Default::default(), signs: Signs::default() })
    }

    /// Each side of a cell: the cells before and after it, which may be outside, and whether it has a line.
    fn sides(&self) -> impl Iterator<Item = (Spot, Spot, bool)> {
        (0..2).flat_map(move |axis| {
            self.lines[axis].iter().enumerate().map(move |(index, &has_line)| {
                let [line, cell] =
                    [index / self.shape[1 - axis], index % self.shape[1 - axis]].map(|n| n as i64);
                let spot = |line| if axis == 0 { (line, cell) } else { (cell, line) };
                (spot(line - 1), spot(line), has_line)
            })
        })
    }

    fn has(&self, (row, col): Spot) -> bool {
        (0..self.shape[0] as i64).contains(&row) && (0..self.shape[1] as i64).contains(&col)
    }

    /// The cell inside each gap of the outer wall, in reading order.
    fn gaps(&self) -> Result<Vec<Spot>, Stop> {
        let mut gaps = Vec::new();
        for (before, after, _) in self.sides().filter(|side| !side.2 && self.has(side.0) != self.has(side.1))
        {
            gaps.try_push(if self.has(before) { before } else { after })?;
        }
        gaps.sort_unstable();
        Ok(gaps)
    }

    pub fn most_items(&self) -> usize {
        most_items(self.shape.into())
    }

    /// An end that `keywords` gives is not looked for, and its barriers add to those that are drawn.
    pub fn maze(&self, mut keywords: Keywords) -> Result<Maze, ReadError> {
        let inner =
            self.sides().filter(|&(before, after, has_line)| has_line && self.has(before) && self.has(after));
        keywords.barriers.get_or_insert_default().try_extend(inner.map(|side| (side.0, side.1)))?;
        [keywords.start, keywords.door] = self.signs.ends([keywords.start, keywords.door], &self.gaps()?)?;
        let mut plan = FloorPlan::new(keywords);
        for _ in 0..self.shape[0] {
            (0..self.shape[1]).try_for_each(|_| plan.push(true))?;
            plan.end_row()?;
        }
        plan.finish()
    }
}
