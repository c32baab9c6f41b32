//! One grid with no header. Nothing says how wide it is, so a space that might be floor is an error.

use super::builder::Builder;
use super::clean;
use super::drawing::point_to_drawings;
use super::glyph::{ALPHABET, ELLIPSIS_HINT, Glyph, SPACES_HINT, Tile, classify, lines};
use super::sheet::Sheet;
use super::title::blame_title;
use crate::base::Budget;
use crate::base::error::{InputError, ReadError};
use crate::maze::{Keywords, Maze};

/// Reads a grid from text, a line a row.
///
/// ```
/// let maze = tempter::input::read_grid("S.X.\n..X.\n...D", &mut Default::default()).unwrap();
/// assert_eq!(maze.shape(), (3, 4));
/// ```
#[inline]
pub fn read_grid(text: &str, budget: &mut Budget) -> Result<Maze, ReadError> {
    clean::grid(text.as_bytes()).map_or_else(|| GridReader::default().read(text, budget), Ok)
}

/// How a row is laid out in its line.
#[derive(Clone, Copy, Default)]
struct Layout {
    length: usize,
    indent: usize,
    /// Places between two cells that hold a separator.
    gaps: u32,
    /// Whether a gap lacks a comma.
    has_bare_gap: bool,
    has_ellipsis: bool,
}

/// Reads a grid a row at a time.
#[derive(Default)]
pub struct GridReader {
    builder: Builder,
    sheet: Sheet,
    first: Layout,
    has_floor: bool,
    lengths_differ: bool,
    /// The first row with spaces between its cells, and the first whose indent differs.
    spaced_row: Option<u32>,
    shifted_row: Option<u32>,
    /// Whether the last line was as long as a row, but all spaces.
    after_row_of_spaces: bool,
}

impl GridReader {
    /// For a grid with rules. An end that they give replaces the grid's own.
    pub fn with(keywords: Keywords) -> Self {
        Self { builder: Builder::with(keywords), ..Self::default() }
    }

    /// Takes the whole grid as text.
    pub fn read(mut self, text: &str, budget: &mut Budget) -> Result<Maze, ReadError> {
        for (number, line) in (1..).zip(lines(text)) {
            budget.spend(1)?;
            let is_code_fence =
                line.trim_start().strip_prefix("```").is_some_and(|name| !name.contains(['.', '`']));
            if !is_code_fence {
                self.push_text(line, budget)
                    .map_err(|error| blame_title(error.on_line(number), text, is_cell))?;
            }
        }
        self.finish()
    }

    /// Takes a row as text. A blank one is passed over.
    pub fn push_text(&mut self, line: &str, budget: &mut Budget) -> Result<(), ReadError> {
        let layout = self
            .scan(line.trim_end_matches(['\r', '\n']), budget)
            .map_err(|error| point_to_drawings(error, line))?;
        self.sheet.note(line, is_cell)?;
        Ok(self.end_text_row(layout)?)
    }

    fn end_text_row(&mut self, layout: Layout) -> Result<(), InputError> {
        let row = self.builder.rows;
        if self.builder.col == 0 {
            self.after_row_of_spaces |= row > 0 && layout.length == self.first.length;
            return Ok(());
        }
        if self.after_row_of_spaces || ![0, self.builder.col - 1].contains(&layout.gaps) {
            return Err(spaces_in(row));
        }
        if row == 0 {
            self.first = layout;
        }
        self.lengths_differ |= layout.length != self.first.length;
        self.spaced_row = self.spaced_row.or(layout.has_bare_gap.then_some(row));
        self.shifted_row = self.shifted_row.or((layout.indent != self.first.indent).then_some(row));
        self.builder.end_row().map_err(|error| {
            if layout.has_ellipsis || self.first.has_ellipsis {
                InputError(format!("{error}; {ELLIPSIS_HINT}"))
            } else if !self.lengths_differ {
                InputError(format!("{error}; {SPACES_HINT}"))
            } else {
                error
            }
        })
    }

    fn scan(&mut self, line: &str, budget: &mut Budget) -> Result<Layout, ReadError> {
        let mut layout = Layout::default();
        let (mut in_gap, mut has_comma) = (false, false);
        for character in line.chars() {
            budget.spend(1)?;
            let (glyph, began) = (classify(character), self.builder.col > 0);
            layout.length += usize::from(glyph != Glyph::Invisible);
            match glyph {
                Glyph::Tiles(tile, count) => {
                    layout.gaps += u32::from(began && in_gap);
                    layout.has_bare_gap |= began && in_gap && !has_comma;
                    layout.has_ellipsis |= count > 1;
                    (0..count).try_for_each(|_| self.push_tile(tile))?;
                    (in_gap, has_comma) = (false, false);
                }
                Glyph::Space | Glyph::Comma if !began => layout.indent += 1,
                Glyph::Comma => (in_gap, has_comma) = (true, true),
                Glyph::Space | Glyph::Wrapping => in_gap = true,
                Glyph::Bar => {
                    self.builder.push_bar();
                    in_gap = true;
                }
                Glyph::Quote if !began => {}
                Glyph::Invisible => {}
                Glyph::Digit(_) if !began && self.builder.rows == 0 => {
                    let hint =
                        "for a case with its `N M T` header use read_cases, for numbers Maze.from_array";
                    return Err(InputError(format!("{}; {hint}", self.builder.unknown(character))).into());
                }
                _ => return Err(self.builder.unknown(character).into()),
            }
        }
        Ok(layout)
    }

    /// Takes one cell of a row that is given cell by cell.
    pub fn push_cell(&mut self, text: &str) -> Result<(), ReadError> {
        let mut characters = text.trim().chars();
        let Some(character) = characters.next() else {
            return Err(self.bad_cell("is blank, and spaces are not floor").into());
        };
        match (classify(character), characters.next()) {
            (Glyph::Tiles(tile, 1), None) => self.push_tile(tile),
            (_, None) => Err(self.builder.unknown(character).into()),
            _ => Err(self.bad_cell("is more than one character").into()),
        }
    }

    pub fn end_row(&mut self) -> Result<(), InputError> {
        self.builder.end_row()
    }

    /// An error about the cell that comes next.
    pub fn bad_cell(&self, fault: &str) -> InputError {
        let here = (self.builder.rows, self.builder.col);
        InputError(format!("the cell at (row, col) = {here:?} {fault}; {ALPHABET}"))
    }

    fn push_tile(&mut self, tile: Tile) -> Result<(), ReadError> {
        self.has_floor |= tile == Tile::Floor;
        self.builder.push(tile)
    }

    pub fn finish(self) -> Result<Maze, ReadError> {
        self.sheet.finish(self.has_floor)?;
        // Spaces stand for floor in a grid with no dots, and in one that they pad to a rectangle.
        let padded = self.shifted_row.filter(|_| !self.lengths_differ);
        match padded.or(self.spaced_row.filter(|_| !self.has_floor)) {
            Some(row) => Err(spaces_in(row).into()),
            None => self.builder.finish(),
        }
    }
}

fn is_cell(character: char) -> bool {
    matches!(classify(character), Glyph::Tiles(..))
}

fn spaces_in(row: u32) -> InputError {
    InputError(format!("row {row} has spaces where cells should be; {SPACES_HINT}"))
}
