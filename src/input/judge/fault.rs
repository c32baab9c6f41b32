//! Errors that name their line.

use crate::base::error::{InputError, ReadError};

pub(super) fn fault(line: u64, message: impl Into<String>) -> ReadError {
    InputError(message.into()).on_line(line).into()
}

pub(super) fn not_text(line: u64) -> ReadError {
    fault(line, crate::input::glyph::NOT_TEXT)
}
