//! Collects cells in reading order, and makes the checks that every format shares.

use super::glyph::{ALPHABET, NOT_TEXT, OTHER_CHARACTERS_HINT, Tile, is_not_text, shown};
use crate::base::bits::Bits;
use crate::base::error::{InputError, ReadError, plural};
use crate::maze::{Choice, Floor, Keywords, Maze, check_size, stride_for};

type Place = (u32, u32);

#[derive(Default)]
pub(super) struct Builder {
    /// Finished rows.
    pub rows: u32,
    /// The width of the first row.
    pub cols: u32,
    /// Cells so far in the row being read.
    pub col: u32,
    open: Bits,
    start: Option<Place>,
    door: Option<Place>,
    /// An end that is given here is plain floor in the grid.
    keywords: Keywords,
    after_bar: bool,
    /// The first cell with a bar between it and the one before, and the first with none.
    barred: Option<Place>,
    unbarred: Option<Place>,
}

impl Builder {
    pub fn with(keywords: Keywords) -> Self {
        Self { keywords, ..Self::default() }
    }

    /// Notes a `|` before the next cell.
    pub fn push_bar(&mut self) {
        self.after_bar = true;
    }

    #[inline]
    pub fn push(&mut self, tile: Tile) -> Result<(), ReadError> {
        let here = (self.rows, self.col);
        check_size(u64::from(self.rows) + 1, u64::from(self.col) + 1)?;
        self.check_bars(here)?;
        let end = match tile {
            Tile::Start if self.keywords.start.is_none() => Some((&mut self.start, "start S")),
            Tile::Door if self.keywords.door.is_none() => Some((&mut self.door, "door D")),
            _ => None,
        };
        if let Some((end, name)) = end
            && let Some(first) = end.replace(here)
        {
            return Err(InputError(format!(
                "a second {name} at (row, col) = {here:?}; the first is at {first:?}"
            ))
            .into());
        }
        if tile != Tile::Wall {
            self.open.insert((self.rows * stride_for(self.cols) + self.col) as usize)?;
        }
        self.col += 1;
        Ok(())
    }

    /// Bars between all the cells are a table's rules. Between only some, they are meant as walls.
    #[inline]
    fn check_bars(&mut self, here: Place) -> Result<(), InputError> {
        let first = if std::mem::take(&mut self.after_bar) { &mut self.barred } else { &mut self.unbarred };
        *first = first.or((self.col > 0).then_some(here));
        let Some(((row, col), _)) = self.barred.zip(self.unbarred) else { return Ok(()) };
        Err(InputError(format!(
            "a bar | lies between (row, col) = {:?} and {:?}, but not between all the cells; a grid has no thin \
             walls, so give those to Maze as barriers=, or draw them for Maze.from_drawing",
            (row, col - 1),
            (row, col)
        )))
    }

    pub fn end_row(&mut self) -> Result<(), InputError> {
        // Rows without cells never reach the check in `push`.
        check_size(u64::from(self.rows) + 1, 1)?;
        if self.rows > 0 && self.col != self.cols {
            let (row, found, cols) = (self.rows, plural(self.col, "cell"), self.cols);
            return Err(InputError(format!("ragged rows: row {row} has {found}, but row 0 has {cols}")));
        }
        (self.rows, self.cols, self.col) = (self.rows + 1, self.col, 0);
        Ok(())
    }

    pub fn unknown(&self, character: char) -> InputError {
        if is_not_text(character) {
            return InputError(NOT_TEXT.into());
        }
        let (character, here) = (shown(character), (self.rows, self.col));
        InputError(format!(
            "unknown character {character} at (row, col) = {here:?}; {ALPHABET}{OTHER_CHARACTERS_HINT}"
        ))
    }

    pub fn finish(self) -> Result<Maze, ReadError> {
        let [start, door] = [self.start, self.door]
            .map(|end| end.map(|(row, col)| Choice::Spots(vec![(row.into(), col.into())])));
        let floor = Floor { rows: self.rows, cols: self.cols, open: self.open };
        Maze::new(floor, self.keywords.or(Keywords { start, door, ..Keywords::default() }))
    }
}

/// A grid of floor and walls whose ends are given apart from it.
pub struct FloorPlan(Builder);

impl FloorPlan {
    pub fn new(keywords: Keywords) -> Self {
        Self(Builder::with(keywords))
    }

    #[inline]
    pub fn push(&mut self, is_floor: bool) -> Result<(), ReadError> {
        self.0.push(if is_floor { Tile::Floor } else { Tile::Wall })
    }

    pub fn end_row(&mut self) -> Result<(), InputError> {
        self.0.end_row()
    }

    pub fn finish(self) -> Result<Maze, ReadError> {
        self.0.finish()
    }

    /// For a reader that learns the ends as it goes.
    pub(super) fn finish_with(self, keywords: Keywords) -> Result<Maze, ReadError> {
        Builder { keywords, ..self.0 }.finish()
    }
}
