//! Empty fields in rows of separated cells. Passing over one would move the cells after it, or shrink the maze.

use super::glyph::{Glyph, classify};
use crate::base::error::InputError;

/// Watches the rows of a grid in which an empty field has no meaning. Those round a sheet that marks its floor are
/// only a margin, as blank lines are.
#[derive(Default)]
pub(super) struct Sheet {
    /// Rows with cells so far.
    rows: usize,
    has_fields: bool,
    /// The empty fields before the cells of the first row.
    indent: usize,
    /// The first row with another indent, and the first with any empty field outside its cells.
    shifted_row: Option<usize>,
    row_with_margin: Option<usize>,
}

impl Sheet {
    /// `is_cell` tells the characters that are a part of some cell. Returns whether the row has several fields.
    pub fn note(&mut self, text: &str, is_cell: impl Fn(char) -> bool) -> Result<bool, InputError> {
        let (mut fields, mut commas, mut indent, mut is_closed) = (0, 0, 0, false);
        for character in text.chars() {
            if is_cell(character) {
                if fields == 0 {
                    indent = commas;
                } else if commas > 1 {
                    return Err(blank(format!("row {} has a blank field", self.rows)));
                }
                fields += usize::from(fields == 0 || commas > 0);
                (commas, is_closed) = (0, false);
            } else if matches!(classify(character), Glyph::Comma | Glyph::Bar) {
                commas += 1;
            } else {
                // The comma after a Python list opens no field.
                is_closed |= character == ']';
            }
        }
        if indent > 0 || (commas > 0 && !is_closed) {
            self.row_with_margin.get_or_insert(self.rows);
        }
        if fields > 0 {
            self.indent = if self.rows == 0 { indent } else { self.indent };
            self.shifted_row =
                self.shifted_row.or((fields > 1 && indent != self.indent).then_some(self.rows));
            self.has_fields |= fields > 1;
            self.rows += 1;
        }
        Ok(fields > 1)
    }

    /// `has_floor` tells whether any cell is marked as floor.
    pub fn finish(&self, has_floor: bool) -> Result<(), InputError> {
        match (self.shifted_row, self.row_with_margin) {
            (Some(row), _) => Err(blank(format!("row {row} or one above it begins with a blank field"))),
            (_, Some(row)) if self.has_fields && !has_floor => {
                Err(blank(format!("no cell is marked as floor, and row {row} has a blank field")))
            }
            _ => Ok(()),
        }
    }
}

pub(super) fn blank(place: String) -> InputError {
    InputError(format!(
        "{place}, which could be floor or a wall; fill it in, or name it, as in Maze.from_text(text, floor=[\"\"])"
    ))
}
