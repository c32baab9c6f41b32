//! Bytes to text: UTF-8, or what a byte order mark says. What is neither becomes U+FFFD.

use std::borrow::Cow;

use encoding_rs::UTF_8;

use super::glyph::{NOT_TEXT, is_not_text, lines};
use super::image::refuse_image;
use crate::base::error::{InputError, ReadError};
use crate::base::tables::ensure_room;

/// For a file that holds one maze and no heading, so that all of it must be text.
pub fn whole_text(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    refuse_image(bytes)?;
    ensure_room(bytes.len(), 8)?;
    let (text, ..) = UTF_8.decode(bytes);
    match text.find(is_not_text) {
        Some(place) => Err(InputError(NOT_TEXT.into()).on_line(lines(&text[..place]).count() as u64).into()),
        None => Ok(text),
    }
}
