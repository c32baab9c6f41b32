//! The Moving AI `.map` format: the lines `type`, `height H`, `width W` and `map`, then H rows.

use super::builder::FloorPlan;
use super::decode::whole_text;
use super::glyph::{lines, shown};
use crate::base::Budget;
use crate::base::error::{InputError, ReadError, plural};
use crate::maze::{Keywords, Maze, check_size};

pub fn read_map(bytes: &[u8], keywords: Keywords, budget: &mut Budget) -> Result<Maze, ReadError> {
    let text = whole_text(bytes)?;
    let trimmed = lines(text.trim_start_matches('\u{FEFF}')).map(str::trim);
    let mut lines = (1..).zip(trimmed).filter(|(_, line)| !line.is_empty());

    let header = Header::read(&mut lines)?;
    let (mut plan, mut rows, mut last_line) = (FloorPlan::new(keywords), 0, header.last_line);
    for (number, line) in lines {
        budget.spend(line.len())?;
        if let Some(fault) = header.fault_of(rows, line) {
            return Err(header.foreign_type().unwrap_or(InputError(fault).on_line(number)).into());
        }
        line.chars().try_for_each(|tile| plan.push(is_floor(tile) == Some(true)))?;
        plan.end_row()?;
        (rows, last_line) = (rows + 1, number);
    }
    if rows < header.height {
        let message =
            format!("the map ends after {}, but the height is {}", plural(rows, "row"), header.height);
        return Err(InputError(message).on_line(last_line).into());
    }
    plan.finish()
}

/// `None` if it is no tile. The League of Robot Runners adds `E`, a station.
fn is_floor(tile: char) -> Option<bool> {
    match tile.to_ascii_uppercase() {
        '.' | 'G' | 'S' | 'E' => Some(true),
        '@' | 'O' | 'T' | 'W' => Some(false),
        _ => None,
    }
}

struct Header {
    height: u64,
    width: u64,
    /// With its line, unless it is `octile`.
    other_type: Option<(u64, String)>,
    last_line: u64,
}

impl Header {
    fn read<'a>(lines: impl Iterator<Item = (u64, &'a str)>) -> Result<Self, InputError> {
        let (mut height, mut width, mut other_type, mut last_line) = (None, None, None, 1);
        for (number, line) in lines {
            last_line = number;
            let line = line.to_ascii_lowercase();
            let words: Vec<_> = line.split_whitespace().take(3).collect();
            match (words.as_slice(), height.zip(width)) {
                (&["type", name], _) => {
                    other_type = (name != "octile").then(|| (number, name.chars().take(40).collect()))
                }
                (["height", size], _) if size.parse::<u64>().is_ok() => height = size.parse().ok(),
                (["width", size], _) if size.parse::<u64>().is_ok() => width = size.parse().ok(),
                (["map"], Some((height, width))) => {
                    check_size(height, width).map_err(|error| error.on_line(number))?;
                    return Ok(Self { height, width, other_type, last_line });
                }
                _ => break,
            }
        }
        let message = "a .map file begins with the lines `type octile`, `height H`, `width W` and `map`";
        Err(Self { height: 0, width: 0, other_type, last_line }
            .foreign_type()
            .unwrap_or(InputError(message.into()).on_line(last_line)))
    }

    /// Another type is read if it looks the same. Where it does not, the type is the cause.
    fn foreign_type(&self) -> Option<InputError> {
        let (line, name) = self.other_type.as_ref()?;
        Some(
            InputError(format!("the map's type is {name:?}, which is not laid out as `type octile` is"))
                .on_line(*line),
        )
    }

    fn fault_of(&self, row: u64, line: &str) -> Option<String> {
        if row >= self.height {
            return Some(format!("more rows than the height, {}", self.height));
        }
        if let Some((col, tile)) = line.char_indices().find(|&(_, tile)| is_floor(tile).is_none()) {
            let (tile, here) = (shown(tile), (row, col));
            return Some(format!(
                "unknown tile {tile} at (row, col) = {here:?}; floor is . G S E, walls are @ O T W"
            ));
        }
        let tiles = plural(line.len(), "tile");
        (line.len() as u64 != self.width)
            .then(|| format!("this row has {tiles}, but the width is {}", self.width))
    }
}
