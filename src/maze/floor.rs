//! The grid of floor and walls, without any ends or rules.

use super::direction::Direction;
use crate::base::bits::Bits;
use crate::base::error::{InputError, Stop};
use crate::base::id::{Id, id};

pub const MAX_CELLS: usize = 1 << 24;

id! {
    /// `row * stride + col`. The stride is odd, so a cell's lowest bit is its checkerboard colour, and it
    /// exceeds the width, so a step sideways never wraps into another row.
    pub(crate) Cell
}

impl Cell {
    #[inline]
    pub fn colour(self) -> usize {
        self.index() & 1
    }

    /// The two must be neighbours.
    #[inline]
    pub fn direction_to(self, to: Self) -> Direction {
        match (to > self, self.0.abs_diff(to.0) == 1) {
            (true, true) => Direction::RIGHT,
            (false, true) => Direction::LEFT,
            (true, false) => Direction::DOWN,
            (false, false) => Direction::UP,
        }
    }
}

/// `(row, col)`, from 0.
pub type Position = (usize, usize);

/// A `(row, col)` as a user gave it, which may lie outside the grid.
pub type Spot = (i64, i64);

pub(crate) fn stride_for(cols: u32) -> u32 {
    (cols + 1) | 1
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Floor {
    pub rows: u32,
    pub cols: u32,
    /// Every cell but the walls.
    pub open: Bits,
}

impl Floor {
    #[inline]
    pub fn try_clone(&self) -> Result<Self, Stop> {
        Ok(Self { open: self.open.try_clone()?, ..*self })
    }

    #[inline]
    pub fn stride(&self) -> u32 {
        stride_for(self.cols)
    }

    /// More than any cell's index.
    #[inline]
    pub fn size(&self) -> usize {
        (self.rows * self.stride()) as usize
    }

    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.open.contains(cell.index())
    }

    pub fn open_cells(&self) -> impl Iterator<Item = Cell> {
        self.open.iter().map(Cell::at)
    }

    #[inline]
    pub fn position(&self, cell: Cell) -> Position {
        ((cell.0 / self.stride()) as usize, (cell.0 % self.stride()) as usize)
    }

    /// The steps between two cells if there were no walls.
    pub fn direct_steps(&self, one: Cell, other: Cell) -> u64 {
        let (one, other) = (self.position(one), self.position(other));
        (one.0.abs_diff(other.0) + one.1.abs_diff(other.1)) as u64
    }

    pub fn spot(&self, cell: Cell) -> Spot {
        let (row, col) = self.position(cell);
        (row as i64, col as i64)
    }

    /// `None` outside the grid.
    pub fn cell(&self, (row, col): Spot) -> Option<Cell> {
        let inside = (0..self.rows.into()).contains(&row) && (0..self.cols.into()).contains(&col);
        inside.then(|| Cell(row as u32 * self.stride() + col as u32))
    }

    /// Outside the grid, this gives a cell that is not open.
    #[inline]
    pub fn beside(&self, cell: Cell, direction: Direction) -> Cell {
        Cell(
            cell.0
                .wrapping_add([self.stride().wrapping_neg(), 1, self.stride(), u32::MAX][direction.index()]),
        )
    }

    /// The grid as ASCII, a line a row, without a last line end.
    pub fn letters(&self) -> Vec<u8> {
        let mut text = Vec::with_capacity((self.rows * (self.cols + 1)) as usize);
        for first in (0..self.rows).map(|row| row * self.stride()) {
            let row = first..first + self.cols;
            text.extend(row.map(|cell| if self.is_open(Cell(cell)) { b'.' } else { b'X' }));
            text.push(b'\n');
        }
        text.pop();
        text
    }

    pub fn letter_index(&self, cell: Cell) -> usize {
        let (row, col) = self.position(cell);
        row * (self.cols as usize + 1) + col
    }
}

pub(crate) fn check_size(rows: u64, cols: u64) -> Result<(), InputError> {
    if rows.saturating_mul(cols) <= MAX_CELLS as u64 {
        return Ok(());
    }
    Err(InputError(format!("the maze is too large: the limit is {MAX_CELLS} cells (4096 x 4096)")))
}
