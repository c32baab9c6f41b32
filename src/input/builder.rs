//! Collects cells in reading order, and makes the checks that every format shares.

use super::glyph::{ALPHABET, Tile, shown};
use crate::bits::Bits;
use crate::error::plural;
use crate::maze::{Cell, check_size, stride_for};
use crate::{InputError, Maze};

#[derive(Default)]
pub(super) struct Builder {
    /// Finished rows.
    pub rows: u32,
    /// The width of the first row.
    pub cols: u32,
    /// Cells so far in the row being read.
    pub col: u32,
    open: Bits,
    start: Option<(u32, u32)>,
    door: Option<(u32, u32)>,
}

impl Builder {
    #[inline]
    pub fn push(&mut self, tile: Tile) -> Result<(), InputError> {
        let here = (self.rows, self.col);
        check_size(u64::from(self.rows) + 1, u64::from(self.col) + 1)?;
        let end = match tile {
            Tile::Start => Some((&mut self.start, "start S")),
            Tile::Door => Some((&mut self.door, "door D")),
            Tile::Floor | Tile::Wall => None,
        };
        if let Some((end, name)) = end
            && let Some(first) = end.replace(here)
        {
            return Err(InputError(format!(
                "a second {name} at (row, col) = {here:?}; the first is at {first:?}"
            )));
        }
        if tile != Tile::Wall {
            self.open.insert(self.cell(here));
        }
        self.col += 1;
        Ok(())
    }

    pub fn end_row(&mut self) -> Result<(), InputError> {
        if self.rows > 0 && self.col != self.cols {
            let (row, found, cols) = (self.rows, plural(self.col, "cell"), self.cols);
            return Err(InputError(format!("ragged rows: row {row} has {found}, but row 0 has {cols}")));
        }
        (self.rows, self.cols, self.col) = (self.rows + 1, self.col, 0);
        Ok(())
    }

    pub fn unknown(&self, character: char) -> InputError {
        let (character, here) = (shown(character), (self.rows, self.col));
        InputError(format!("unknown character {character} at (row, col) = {here:?}; {ALPHABET}"))
    }

    fn cell(&self, (row, col): (u32, u32)) -> Cell {
        row * stride_for(self.cols) + col
    }

    pub fn finish(self) -> Result<Maze, InputError> {
        let missing = match (self.start, self.door) {
            (Some(start), Some(door)) => {
                let (start, door) = (self.cell(start), self.cell(door));
                return Ok(Maze { rows: self.rows, cols: self.cols, start, door, open: self.open });
            }
            _ if self.cols == 0 => "is empty: it has no cells",
            (None, None) => "has no start S and no door D",
            (None, _) => "has no start S",
            (_, None) => "has no door D",
        };
        Err(InputError(format!("the maze {missing}")))
    }
}

/// A grid of floor and walls whose ends are given apart from it.
#[derive(Default)]
pub struct FloorPlan(Builder);

impl FloorPlan {
    pub fn push_row(&mut self, is_floor: impl IntoIterator<Item = bool>) -> Result<(), InputError> {
        for is_floor in is_floor {
            self.0.push(if is_floor { Tile::Floor } else { Tile::Wall })?;
        }
        self.0.end_row()
    }

    pub fn finish(self, start: (i64, i64), door: (i64, i64)) -> Result<Maze, InputError> {
        let Builder { rows, cols, open, .. } = self.0;
        let plan = Maze { rows, cols, start: 0, door: 0, open };
        let place = |name: &str, position| {
            let fault = match plan.cell(position) {
                Some(cell) if plan.open.contains(cell) => return Ok(cell),
                Some(_) => "is on a wall".to_owned(),
                None => format!("is outside the {rows} x {cols} grid"),
            };
            Err(InputError(format!(
                "{name} {position:?} {fault}; a position is (row, col) from 0, not (x, y)"
            )))
        };
        let ends = (place("start", start)?, place("door", door)?);
        if start == door {
            return Err(InputError(format!("start and door are both at (row, col) = {start:?}")));
        }
        Ok(Maze { start: ends.0, door: ends.1, ..plan })
    }
}
