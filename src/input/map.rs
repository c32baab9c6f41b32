//! The Moving AI `.map` format: the lines `type`, `height H`, `width W` and `map`, then H rows.

use super::builder::FloorPlan;
use super::decode::Decoder;
use super::glyph::{lines, shown};
use crate::error::plural;
use crate::maze::check_size;
use crate::{Budget, InputError, Maze, ReadError};

pub fn read_map(
    bytes: &[u8],
    start: (i64, i64),
    door: (i64, i64),
    budget: &mut Budget,
) -> Result<Maze, ReadError> {
    let (mut decoder, mut text) = (Decoder::default(), String::new());
    decoder.decode(bytes, &mut text);
    decoder.decode(&[], &mut text);
    let trimmed = lines(text.trim_start_matches('\u{FEFF}')).map(str::trim);
    let mut lines = (1..).zip(trimmed).filter(|(_, line)| !line.is_empty());

    let (height, width, mut last_line) = read_header(&mut lines)?;
    let mut plan = FloorPlan::default();
    let mut rows = 0;
    for (number, line) in lines {
        budget.spend(line.len())?;
        let fault = |message| Err(InputError(message).on_line(number).into());
        (rows, last_line) = (rows + 1, number);
        if let Some((col, tile)) = line.char_indices().find(|&(_, tile)| !is_tile(tile)) {
            let (tile, here) = (shown(tile), (rows - 1, col));
            return fault(format!(
                "unknown tile {tile} at (row, col) = {here:?}; floor is . G S, walls are @ O T W"
            ));
        }
        if rows > height {
            return fault(format!("more rows than the height, {height}"));
        }
        if line.len() as u64 != width {
            return fault(format!("this row has {}, but the width is {width}", plural(line.len(), "tile")));
        }
        plan.push_row(line.bytes().map(|tile| matches!(tile.to_ascii_uppercase(), b'.' | b'G' | b'S')))?;
    }
    if rows < height {
        let message = format!("the map ends after {}, but the height is {height}", plural(rows, "row"));
        return Err(InputError(message).on_line(last_line).into());
    }
    Ok(plan.finish(start, door)?)
}

fn is_tile(tile: char) -> bool {
    matches!(tile.to_ascii_uppercase(), '.' | 'G' | 'S' | '@' | 'O' | 'T' | 'W')
}

/// The height, the width, and the number of the line `map`.
fn read_header<'a>(lines: impl Iterator<Item = (u64, &'a str)>) -> Result<(u64, u64, u64), InputError> {
    let (mut height, mut width, mut last_line) = (None, None, 1);
    for (number, line) in lines {
        last_line = number;
        let line = line.to_ascii_lowercase();
        let words: Vec<_> = line.split_whitespace().take(3).collect();
        match (words.as_slice(), height.zip(width)) {
            (["type", _], _) => {}
            (["height", size], _) if size.parse::<u64>().is_ok() => height = size.parse().ok(),
            (["width", size], _) if size.parse::<u64>().is_ok() => width = size.parse().ok(),
            (["map"], Some((height, width))) => {
                check_size(height, width).map_err(|error| error.on_line(number))?;
                return Ok((height, width, number));
            }
            _ => break,
        }
    }
    let message = "a .map file begins with the lines `type octile`, `height H`, `width W` and `map`";
    Err(InputError(message.into()).on_line(last_line))
}
