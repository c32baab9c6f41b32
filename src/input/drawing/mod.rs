//! A maze drawn as lines between cells, in text or in a picture. Each line between two cells is a barrier.

mod doubts;
mod ink;
mod picture;
mod text;

use crate::base::error::{InputError, ReadError, plural};
use crate::base::tables::{Growing, collected};
use crate::maze::{Choice, Keywords, Maze, Spot, check_size};
pub use picture::read_drawn_picture;
pub(super) use text::point_to_drawings;
pub use text::read_drawn_text;

use super::builder::FloorPlan;

const MOST_LISTED: usize = 12;

/// What a reader has found.
struct Sketch {
    /// Rows and columns of cells.
    shape: [usize; 2],
    /// Whether there is a line, first along the rows and then along the columns. Each is indexed by the line of
    /// the lattice, and then by the cell that it runs past.
    lines: [Vec<bool>; 2],
    /// The cells with a letter for the start, and for the door.
    lettered: [Vec<Spot>; 2],
}

impl Sketch {
    fn new([rows, cols]: [usize; 2]) -> Result<Self, ReadError> {
        check_size(rows as u64, cols as u64)?;
        Ok(Self { shape: [rows, cols], lines: Default::default(), lettered: Default::default() })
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

    /// An end that `keywords` gives is not looked for.
    fn into_maze(self, keywords: Keywords) -> Result<Maze, ReadError> {
        let (mut barriers, mut gaps) = (Vec::new(), Vec::new());
        for (before, after, has_line) in self.sides() {
            match (self.has(before), self.has(after)) {
                (true, true) if has_line => barriers.try_push((before, after))?,
                (true, false) if !has_line => gaps.try_push(before)?,
                (false, true) if !has_line => gaps.try_push(after)?,
                _ => {}
            }
        }
        gaps.sort_unstable();
        let [start, door] = self.ends([keywords.start, keywords.door], &gaps)?;
        let mut plan =
            FloorPlan::new(Keywords { start, door, barriers: Some(barriers), ..Keywords::default() });
        for _ in 0..self.shape[0] {
            (0..self.shape[1]).try_for_each(|_| plan.push(true))?;
            plan.end_row()?;
        }
        plan.finish()
    }

    /// Keywords come before letters, and letters before gaps.
    fn ends(&self, given: [Option<Choice>; 2], gaps: &[Spot]) -> Result<[Option<Choice>; 2], ReadError> {
        let mut unlettered = collected(gaps.iter().copied())?;
        unlettered.retain(|gap| self.lettered.iter().all(|spots| spots.binary_search(gap).is_err()));
        let named = [0, 1].map(|end| given[end].is_some() || !self.lettered[end].is_empty());
        let mut ends = given;
        for end in [0, 1] {
            let spots = match unlettered[..] {
                _ if ends[end].is_some() => continue,
                _ if named[end] => collected(self.lettered[end].iter().copied())?,
                [gap] if named[1 - end] => vec![gap],
                [first, second] if self.lettered[1 - end].is_empty() => vec![[first, second][end]],
                _ => return Err(no_ends(named, gaps).into()),
            };
            ends[end] = Some(Choice::Spots(spots));
        }
        Ok(ends)
    }
}

fn no_ends(named: [bool; 2], gaps: &[Spot]) -> InputError {
    let listed: Vec<_> = gaps.iter().take(MOST_LISTED).map(|gap| format!("{gap:?}")).collect();
    let found = match gaps.len() {
        0 => "no gap".into(),
        count => {
            let more = if count > MOST_LISTED { ", ..." } else { "" };
            format!("{}, at (row, col) = {}{more}", plural(count, "gap"), listed.join(", "))
        }
    };
    let (lacking, keywords) = match named {
        [true, _] => ("door", "door="),
        [_, true] => ("start", "start="),
        _ => ("start and door", "start= and door="),
    };
    InputError(format!(
        "the drawing does not show its {lacking}: its outer wall has {found}; give {keywords}"
    ))
}
