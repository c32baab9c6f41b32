//! What a file holds, when the command was given it as a judge file and it is none.

use encoding_rs::UTF_8;

use super::drawing::is_drawn;
use super::glyph::{Glyph, classify, lines};
use super::image::is_image_file;
use crate::base::error::{InputError, ReadError};

/// Adds the flag that would read the file to an error about its first case. `opening` is its first bytes.
pub fn point_to_flag(error: ReadError, opening: &[u8]) -> ReadError {
    let ReadError::Input(InputError(message)) = &error else { return error };
    let (text, ..) = UTF_8.decode(opening);
    let top = lines(&text)
        .map(str::trim)
        .find(|line| !line.is_empty() && !line.starts_with("```"))
        .unwrap_or_default();
    let has = |wanted: fn(Glyph) -> bool| top.chars().map(classify).any(wanted);
    let advice = if is_image_file(opening) {
        let message = "this is an image, not a judge file; give --drawing if its walls are lines between cells, or --image if its cells are pixels";
        return InputError(message.into()).into();
    } else if top.to_ascii_lowercase().starts_with("type ") {
        "for a Moving AI map, give --map"
    } else if is_drawn(&text) {
        "for a maze that is drawn with lines between its cells, give --drawing"
    } else if has(|glyph| matches!(glyph, Glyph::Tiles(..)))
        && !has(|glyph| matches!(glyph, Glyph::Digit(_) | Glyph::Other))
    {
        "for one maze with no header, give --grid"
    } else {
        return error;
    };
    InputError(format!("{message}; {advice}")).into()
}
