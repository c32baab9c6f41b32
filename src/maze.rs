//! A maze, checked once when it is made.

use std::fmt;

use crate::InputError;
use crate::bits::Bits;

pub const MAX_CELLS: usize = 1 << 24;

/// `row * stride + col`. The stride is odd, so a cell's lowest bit is its checkerboard colour, and it
/// exceeds the width, so a step sideways never wraps into another row.
pub(crate) type Cell = u32;

/// `(row, col)`, from 0.
pub type Position = (usize, usize);

pub(crate) fn stride_for(cols: u32) -> u32 {
    (cols + 1) | 1
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Maze {
    pub(crate) rows: u32,
    pub(crate) cols: u32,
    pub(crate) start: Cell,
    pub(crate) door: Cell,
    /// Every cell but the walls.
    pub(crate) open: Bits,
}

impl Maze {
    pub fn shape(&self) -> (usize, usize) {
        (self.rows as usize, self.cols as usize)
    }

    pub fn start(&self) -> Position {
        self.position(self.start)
    }

    pub fn door(&self) -> Position {
        self.position(self.door)
    }

    pub(crate) fn stride(&self) -> u32 {
        stride_for(self.cols)
    }

    pub(crate) fn position(&self, cell: Cell) -> Position {
        ((cell / self.stride()) as usize, (cell % self.stride()) as usize)
    }

    /// `None` outside the grid.
    pub(crate) fn cell(&self, (row, col): (i64, i64)) -> Option<Cell> {
        let inside = (0..self.rows.into()).contains(&row) && (0..self.cols.into()).contains(&col);
        inside.then(|| row as u32 * self.stride() + col as u32)
    }

    /// Every step changes colour, so this is a test that every path's length passes.
    pub(crate) fn parity_allows(&self, t: u64) -> bool {
        (u64::from(self.start ^ self.door) ^ t) & 1 == 0
    }

    /// The grid as ASCII, a line a row, without a last line end.
    pub(crate) fn letters(&self) -> Vec<u8> {
        let mut text = Vec::with_capacity((self.rows * (self.cols + 1)) as usize);
        for first in (0..self.rows).map(|row| row * self.stride()) {
            let row = first..first + self.cols;
            text.extend(row.map(|cell| if self.open.contains(cell) { b'.' } else { b'X' }));
            text.push(b'\n');
        }
        text.pop();
        text[self.letter_index(self.start)] = b'S';
        text[self.letter_index(self.door)] = b'D';
        text
    }

    pub(crate) fn letter_index(&self, cell: Cell) -> usize {
        let (row, col) = self.position(cell);
        row * (self.cols as usize + 1) + col
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.letters()))
    }
}

pub(crate) fn check_size(rows: u64, cols: u64) -> Result<(), InputError> {
    if rows.saturating_mul(cols) <= MAX_CELLS as u64 {
        return Ok(());
    }
    Err(InputError(format!("the maze is too large: the limit is {MAX_CELLS} cells (4096 x 4096)")))
}
