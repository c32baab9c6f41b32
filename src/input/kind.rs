//! What a file holds, for when the command could not read it as what it was said to be.

use encoding_rs::UTF_8;

use super::drawing::is_drawn;
use super::glyph::{Glyph, classify, lines};
use super::image::is_image_file;

/// The command's flags that may read a file which begins so, and advice that names them. A judge file needs none.
pub fn likely_flags(opening: &[u8]) -> Option<(&'static str, &'static str)> {
    let (text, ..) = UTF_8.decode(opening);
    let top = lines(&text).map(str::trim).find(|line| !line.is_empty() && !line.starts_with("```"))?;
    let has = |wanted: fn(Glyph) -> bool| top.chars().map(classify).any(wanted);
    let numbers = top.split_whitespace().map(|word| word.parse::<u64>().ok());
    Some(if is_image_file(opening) {
        (
            "drawing image",
            "give --drawing if its walls are lines between cells, or --image if its cells are pixels",
        )
    } else if top.to_ascii_lowercase().starts_with("type ") {
        ("map", "for a Moving AI map, give --map")
    } else if is_drawn(&text) {
        ("drawing", "for a maze that is drawn with lines between its cells, give --drawing")
    } else if has(|glyph| matches!(glyph, Glyph::Tiles(..)))
        && !has(|glyph| matches!(glyph, Glyph::Digit(_) | Glyph::Other))
    {
        ("grid", "for one maze with no header, give --grid")
    } else if numbers.clone().count() == 3 && numbers.clone().all(|number| number > Some(1)) {
        ("", "for a judge file, leave out --grid, --drawing, --image and --map")
    } else {
        return None;
    })
}
