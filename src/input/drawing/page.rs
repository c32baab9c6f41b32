//! The characters of a drawing, by row and column.

use super::{LEVEL, UPRIGHT};
use crate::base::Budget;
use crate::base::error::{InputError, ReadError};
use crate::base::tables::{Growing, collected};
use crate::input::glyph::{Glyph, OTHER_CHARACTERS_HINT, classify, lines, shown};

/// The arms of each box-drawing character from U+2500 on, as a hexadecimal digit.
const BOX_ARMS: &[u8; 128] = b"AA55AA55AA556666CCCC3333999977777777DDDDDDDDEEEEEEEEBBBBBBBBFFFF\
                               FFFFFFFFFFFFAA55A5666CCC333999777DDDEEEBBBFFF6C9300081248124A5A5";

pub(super) fn box_arms(character: char) -> Option<u8> {
    let digit = BOX_ARMS.get((character as usize).checked_sub(0x2500)?)?;
    char::from(*digit).to_digit(16).map(|arms| arms as u8)
}

pub(super) fn arms(character: char) -> u8 {
    match character {
        '-' | '=' | '_' | '–' | '—' | '−' => LEVEL,
        '|' | '¦' | '‖' => UPRIGHT,
        _ => box_arms(character).unwrap_or(0),
    }
}

pub(in crate::input) fn is_drawn(text: &str) -> bool {
    let top = lines(text).find(|line| !line.trim().is_empty()).unwrap_or_default();
    text.chars().any(|character| box_arms(character).is_some())
        || ["+-", "-+", "o--", "--o", "o-o", ".--", "*--", "+="].iter().any(|piece| text.contains(piece))
        || top.contains('_') && top.chars().all(|character| "_ .".contains(character))
}

/// Adds to the error of another reader, if its text is a drawing.
pub(in crate::input) fn point_to_drawings(error: ReadError, text: &str) -> ReadError {
    match error {
        ReadError::Input(InputError(message)) if is_drawn(text) => {
            let cause = message.trim_end_matches(OTHER_CHARACTERS_HINT);
            InputError(format!(
                "{cause}; for a maze that is drawn with lines between its cells, use Maze.from_drawing"
            ))
            .into()
        }
        other => other,
    }
}

pub(super) struct Page {
    /// Each with the number of its line. Past the end of a row there are spaces.
    rows: Vec<(u64, Vec<char>)>,
    /// Whether it was written in underscores and bars.
    pub has_underscores: bool,
}

impl Page {
    pub fn new(text: &str, budget: &mut Budget) -> Result<Self, ReadError> {
        let mut rows = Vec::new();
        for (number, line) in (1..).zip(lines(text)) {
            budget.spend(1 + line.len())?;
            let visible =
                line.trim_end().chars().filter(|&character| classify(character) != Glyph::Invisible);
            let row =
                visible.map(|character| if classify(character) == Glyph::Space { ' ' } else { character });
            if !line.trim_start().starts_with("```") {
                rows.try_push((number, collected(row)?))?;
            }
        }
        while rows.pop_if(|row| row.1.is_empty()).is_some() {}
        rows.drain(..rows.iter().take_while(|row| row.1.is_empty()).count());
        let indent = rows
            .iter()
            .filter(|row| !row.1.is_empty())
            .map(|row| row.1.iter().take_while(|&&c| c == '\t').count());
        let tabs = indent.min().unwrap_or(0);
        rows.iter_mut().for_each(|row| row.1.iter_mut().take(tabs).for_each(|tab| *tab = ' '));
        if rows.len() < 2 {
            let message = "a drawing has several lines; a string is the drawing itself, so for a file give a pathlib.Path";
            return Err(InputError(message.into()).into());
        }
        let has_underscores = rows.iter().any(|row| row.1.contains(&'_') && row.1.contains(&'|'));
        let page = Self { rows, has_underscores };
        if has_underscores { page.with_lines_apart() } else { Ok(page) }
    }

    /// In `|_ _|`, a row holds both its cells and the lines under them. This gives each a row of its own, and puts a
    /// post wherever a bar ends or meets a line.
    fn with_lines_apart(self) -> Result<Self, ReadError> {
        let (mut rows, has_dots_for_posts) = (Vec::new(), self.rows[0].1.contains(&'.'));
        if let Some(col) = self.rows[0].1.iter().position(|&own| own == '|') {
            return self.fault([0, col], "has no line above it; draw the top wall in underscores");
        }
        for (row, (number, characters)) in self.rows.iter().enumerate() {
            if row > 0 {
                let in_cells = characters.iter().map(|&own| if "_.".contains(own) { ' ' } else { own });
                rows.try_push((*number, collected(in_cells)?))?;
            }
            let on_line = |col: usize| {
                let is_alone = [col.wrapping_sub(1), col + 1].iter().all(|&col| self.at([row, col]) != '_');
                match [self.at([row, col]), self.at([row + 1, col])] {
                    ['|', '|'] if is_alone => '|',
                    ['|', _] | [' ' | '_' | '.', '|'] => '+',
                    ['.', _] if has_dots_for_posts => '+',
                    [own, _] => own,
                }
            };
            let width = characters.len().max(self.rows.get(row + 1).map_or(0, |next| next.1.len()));
            rows.try_push((*number, collected((0..width).map(on_line))?))?;
        }
        Ok(Self { rows, ..self })
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn at(&self, [row, col]: [usize; 2]) -> char {
        self.rows.get(row).and_then(|row| row.1.get(col)).copied().unwrap_or(' ')
    }

    pub fn fault<T>(&self, place @ [row, col]: [usize; 2], what: &str) -> Result<T, ReadError> {
        let message = format!("{} in column {} {what}", shown(self.at(place)), col + 1);
        Err(InputError(message).on_line(self.rows[row].0).into())
    }

    /// All but the spaces.
    pub fn characters(&self) -> impl Iterator<Item = ([usize; 2], char)> + Clone {
        let rows = self.rows.iter().enumerate();
        let all = rows.flat_map(|(row, line)| {
            line.1.iter().enumerate().map(move |(col, &character)| ([row, col], character))
        });
        all.filter(|entry| entry.1 != ' ')
    }
}
