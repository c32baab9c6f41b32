//! A title above a grid, which would be reported as a row of unknown characters.

use super::glyph::lines;
use crate::base::error::{InputError, ReadError};

const MOST_SHOWN: usize = 40;

/// The first line and its number, if a word comes before any dot in it. A word has two letters side by side that are
/// not cells. Letters that the last row has too are taken for cells that were not named.
pub(super) fn title(text: &str, is_cell: impl Fn(char) -> bool) -> Option<(u64, String)> {
    let mut rows = (1..).zip(lines(text)).filter(|row| !row.1.trim().is_empty() && !row.1.contains("```"));
    let ((line, top), (_, last)) = (rows.next()?, rows.last()?);
    let top = String::from_iter(top.trim().chars().take(MOST_SHOWN));
    let is_foreign = |own: char| own.is_alphabetic() && !is_cell(own) && !last.contains(own);
    let mut pairs = top.chars().zip(top.chars().skip(1)).take_while(|pair| pair.0 != '.');
    pairs.any(|(one, next)| one != next && is_foreign(one) && is_foreign(next)).then_some((line, top))
}

/// Gives the title as the cause, if the error is on its line.
pub(super) fn blame_title(error: ReadError, text: &str, is_cell: impl Fn(char) -> bool) -> ReadError {
    let ReadError::Input(InputError(message)) = &error else { return error };
    match title(text, is_cell) {
        Some((line, top)) if message.starts_with(&format!("line {line}:")) => {
            let kind = if top.contains("sep=") { "Excel's note of the separator" } else { "a title" };
            InputError(format!("{top:?} looks like {kind}, not a row of cells; delete that line"))
                .on_line(line)
                .into()
        }
        _ => error,
    }
}
