//! What a file holds, for when the command could not read it as what it was said to be.

use encoding_rs::UTF_8;

use super::drawing::is_drawn;
use super::glyph::{Glyph, classify, lines};
use super::image::is_image_file;
use super::title::title;

/// How much of a file shows its kind.
pub const OPENING_BYTES: usize = 1024;

/// An error's message, with the flag to give if the file does not look like the `kind` that it was read as.
pub fn with_flags(message: String, content: &[u8], kind: &str) -> String {
    match likely_flags(&content[..content.len().min(OPENING_BYTES)]) {
        // What follows the cause would be advice for another kind of file.
        Some((kinds, advice)) if !kinds.split(' ').any(|own| own == kind) => {
            format!("{}; {advice}", message.split("; ").next().unwrap_or_default())
        }
        _ => message,
    }
}

/// The command's flags that may read a file which begins so, and advice that names them. A judge file needs none.
fn likely_flags(opening: &[u8]) -> Option<(&'static str, &'static str)> {
    let (text, ..) = UTF_8.decode(opening);
    let mut rows = lines(&text).map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("```"));
    let first = rows.next()?;
    let top = if title(&text, |_| false).is_some() { rows.next()? } else { first };
    let has = |wanted: fn(Glyph) -> bool| top.chars().map(classify).any(wanted);
    let numbers = top.split_whitespace().map(|word| word.parse::<u64>().ok());
    Some(if is_image_file(opening) {
        (
            "drawing image",
            "give --drawing if its walls are lines between cells, or --image if its cells are pixels",
        )
    } else if first.to_ascii_lowercase().starts_with("type ") {
        ("map", "for a Moving AI map, give --map")
    } else if is_drawn(&text) {
        ("drawing", "for a maze that is drawn with lines between its cells, give --drawing")
    } else if numbers.clone().count() == 3 && numbers.clone().all(|number| number > Some(1)) {
        ("", "for a judge file, leave out --grid, --drawing, --image and --map")
    } else if is_block(&text)
        || has(|glyph| matches!(glyph, Glyph::Tiles(..)))
            && !has(|glyph| matches!(glyph, Glyph::Digit(_) | Glyph::Other))
    {
        ("grid", "for one maze with no header, give --grid")
    } else {
        return None;
    })
}

/// Whether it is rows of one length, in any characters, with no `N M T` header above them and no bars among them.
fn is_block(text: &str) -> bool {
    let rows = || lines(text).filter(|line| !line.trim().is_empty());
    let is_header =
        |line: &str| line.split(|own: char| !own.is_numeric()).filter(|run| !run.is_empty()).count() == 3;
    let widths = Vec::from_iter(rows().take(3).map(|row| row.chars().count()));
    matches!(widths[..], [one, two, three] if one == two && two == three)
        && !rows().any(is_header)
        && !text.contains('|')
}
