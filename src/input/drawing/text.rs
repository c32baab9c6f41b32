//! A drawing in characters: posts and dashes, box-drawing characters, or underscores and bars.

use num_integer::gcd;

use super::Sketch;
use crate::base::Budget;
use crate::base::error::{InputError, ReadError};
use crate::base::tables::{Growing, collected};
use crate::input::decode::whole_text;
use crate::input::glyph::{Glyph, OTHER_CHARACTERS_HINT, classify, lines, shown};
use crate::input::image::refuse_image;
use crate::maze::{Keywords, Maze};

/// The arms of a character, as bits: by axis, toward the smaller index and toward the larger.
const ARMS: [[u8; 2]; 2] = [[1, 4], [8, 2]];
const UPRIGHT: u8 = 5;
const LEVEL: u8 = 10;
/// The arms of each box-drawing character from U+2500 on, as a hexadecimal digit.
const BOX_ARMS: &[u8; 128] = b"AA55AA55AA556666CCCC3333999977777777DDDDDDDDEEEEEEEEBBBBBBBBFFFF\
                               FFFFFFFFFFFFAA55A5666CCC333999777DDDEEEBBBFFF6C9300081248124A5A5";
const POSTS: &str = "+oO*.:#·•";

fn box_arms(character: char) -> Option<u8> {
    let digit = BOX_ARMS.get((character as usize).checked_sub(0x2500)?)?;
    char::from(*digit).to_digit(16).map(|arms| arms as u8)
}

fn arms(character: char) -> u8 {
    match character {
        '-' | '=' | '_' | '–' | '—' | '−' => LEVEL,
        '|' | '¦' | '‖' => UPRIGHT,
        _ => box_arms(character).unwrap_or(0),
    }
}

/// Adds to the error of another reader, if its text is a drawing.
pub(in crate::input) fn point_to_drawings(error: ReadError, text: &str) -> ReadError {
    let top = lines(text).find(|line| !line.trim().is_empty()).unwrap_or_default();
    let is_drawn = text.chars().any(|character| box_arms(character).is_some())
        || ["+-", "-+", "o--", "--o", "o-o", ".--", "*--", "+="].iter().any(|piece| text.contains(piece))
        || top.contains('_') && top.chars().all(|character| "_ .".contains(character));
    match error {
        ReadError::Input(InputError(message)) if is_drawn => {
            let cause = message.trim_end_matches(OTHER_CHARACTERS_HINT);
            InputError(format!(
                "{cause}; for a maze that is drawn with lines between its cells, use Maze.from_drawing"
            ))
            .into()
        }
        other => other,
    }
}

pub fn read_drawn_text(bytes: &[u8], keywords: Keywords, budget: &mut Budget) -> Result<Maze, ReadError> {
    refuse_image(bytes)?;
    Page::new(&whole_text(bytes)?, budget)?.sketch(budget)?.into_maze(keywords)
}

/// The characters, a row for each line with its number. Past the end of a row there are spaces.
struct Page(Vec<(u64, Vec<char>)>);

/// Along one axis, where the lattice's first line is, how far apart its lines are, and how many cells it has.
#[derive(Clone, Copy)]
struct Spacing {
    first: usize,
    pitch: usize,
    cells: usize,
}

impl Page {
    fn new(text: &str, budget: &mut Budget) -> Result<Self, ReadError> {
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
            let message =
                "a drawing has several lines; to read a picture's file, give a pathlib.Path, not a string";
            return Err(InputError(message.into()).into());
        }
        let has_floors = rows.iter().any(|row| row.1.contains(&'_') && row.1.contains(&'|'));
        if has_floors { Self::with_floors_apart(&rows) } else { Ok(Self(rows)) }
    }

    /// In `|_ _|`, a row holds both its cells and the lines under them. This gives each a row of its own.
    fn with_floors_apart(rows: &[(u64, Vec<char>)]) -> Result<Self, ReadError> {
        let mut apart = Vec::new();
        for (index, (number, row)) in rows.iter().enumerate() {
            let replaced =
                |old: &str, new| collected(row.iter().map(|&own| if old.contains(own) { new } else { own }));
            if index > 0 {
                apart.try_push((*number, replaced("_.", ' ')?))?;
            }
            apart.try_push((*number, replaced("|.", '+')?))?;
        }
        Ok(Self(apart))
    }

    fn at(&self, [row, col]: [usize; 2]) -> char {
        self.0[row].1.get(col).copied().unwrap_or(' ')
    }

    fn fault<T>(&self, place @ [row, col]: [usize; 2], what: &str) -> Result<T, ReadError> {
        let message = format!("{} in column {} {what}", shown(self.at(place)), col + 1);
        Err(InputError(message).on_line(self.0[row].0).into())
    }

    fn characters(&self) -> impl Iterator<Item = ([usize; 2], char)> + Clone {
        let rows = self.0.iter().enumerate();
        let all = rows.flat_map(|(row, line)| {
            line.1.iter().enumerate().map(move |(col, &character)| ([row, col], character))
        });
        all.filter(|entry| entry.1 != ' ')
    }

    /// The lines of the lattice along one axis are those with a post, a line's end, or a line that crosses the axis.
    fn spacing(&self, axis: usize, post: char) -> Result<Spacing, ReadError> {
        let crosses =
            |character| character == post || ![0, [UPRIGHT, LEVEL][axis]].contains(&arms(character));
        let places = self.characters().filter(|entry| crosses(entry.1)).map(|entry| entry.0);
        let along = places.clone().map(|place| place[axis]);
        let (first, last) = (along.clone().min().unwrap_or(0), along.clone().max().unwrap_or(0));
        let pitch = along.fold(0, |pitch, place| gcd(pitch, place - first));
        if pitch == 0 {
            let message = "the text has no lines round its cells, such as +--+ and |; for a grid of characters, use Maze or Maze.from_text";
            return Err(InputError(message.into()).into());
        }
        // Only box-drawing characters can show lines with no room between them.
        let is_boxed = |place: &[usize; 2]| box_arms(self.at(*place)).is_some();
        if pitch == 1 && !places.clone().all(|place| is_boxed(&place)) {
            let mut counts = collected((first..=last).map(|_| 0usize))?;
            places.clone().for_each(|place| counts[place[axis] - first] += 1);
            let is_crowded = |index: usize| {
                counts.get(index.wrapping_sub(1)) > Some(&0) || counts.get(index + 1) > Some(&0)
            };
            let odd =
                places.min_by_key(|place| (!is_crowded(place[axis] - first), counts[place[axis] - first]));
            return self.fault(odd.unwrap_or_default(), "is out of line with the rest of the drawing");
        }
        Ok(Spacing { first, pitch, cells: (last - first) / pitch })
    }

    fn sketch(&self, budget: &mut Budget) -> Result<Sketch, ReadError> {
        let has_lines = self.characters().any(|entry| arms(entry.1) != 0);
        let corner = self
            .characters()
            .filter(|_| has_lines)
            .map(|entry| entry.1)
            .find(|&character| arms(character) == 0);
        let post =
            corner.filter(|&corner| POSTS.contains(corner) && self.0[0].1.contains(&corner)).unwrap_or('+');
        let spacings = [self.spacing(0, post)?, self.spacing(1, post)?];
        let mut sketch = Sketch::new(spacings.map(|spacing| spacing.cells))?;
        // A short text can have a vast lattice, if its last line is long and the others are not.
        if self.0.len() * spacings[1].cells * spacings[1].pitch > 64 * (self.characters().count() + (1 << 14))
        {
            return Err(InputError("the text is nearly all blank, so it is no drawing".into()).into());
        }
        for (place, character) in self.characters() {
            budget.spend(4)?;
            self.read_character(place, character, post, spacings, &mut sketch)?;
        }
        sketch.lettered.iter_mut().for_each(|spots| spots.sort_unstable());
        for axis in 0..2 {
            let (own, other) = (spacings[axis], spacings[1 - axis]);
            for (line, cell) in
                (0..=own.cells).flat_map(|line| (0..other.cells).map(move |cell| (line, cell)))
            {
                budget.spend(other.pitch)?;
                let mut from = [own.first + line * own.pitch; 2];
                from[1 - axis] = other.first + cell * other.pitch;
                sketch.lines[axis].try_push(self.has_line(from, 1 - axis, other.pitch)?)?;
            }
        }
        Ok(sketch)
    }

    /// Notes a letter for an end, and refuses what has no meaning where it stands.
    fn read_character(
        &self,
        place @ [row, col]: [usize; 2],
        character: char,
        post: char,
        spacings: [Spacing; 2],
        sketch: &mut Sketch,
    ) -> Result<(), ReadError> {
        let offset = |axis: usize| {
            let Spacing { first, pitch, cells } = spacings[axis];
            place[axis].checked_sub(first).filter(|&offset| offset <= cells * pitch)
        };
        let [Some(down), Some(across)] = [0, 1].map(offset) else {
            return self.fault(place, "is outside the drawing");
        };
        let on_line = [down % spacings[0].pitch == 0, across % spacings[1].pitch == 0];
        let cell = [down / spacings[0].pitch, across / spacings[1].pitch];
        let is_inner = (0..2).any(|axis| on_line[axis] && (1..spacings[axis].cells).contains(&cell[axis]));
        let is_alone = [col.wrapping_sub(1), col + 1]
            .iter()
            .all(|&col| !self.at([row, col]).is_alphanumeric() || self.at([row, col]) == post);
        match (character.to_ascii_uppercase(), on_line) {
            (_, [true, true]) if arms(character) != 0 || POSTS.contains(character) => Ok(()),
            (_, [true, false] | [false, true])
                if arms(character) == [UPRIGHT, LEVEL][usize::from(on_line[0])] =>
            {
                Ok(())
            }
            (letter @ ('S' | 'D' | 'G' | 'E'), _) if is_alone && !is_inner && on_line != [true; 2] => {
                let [row, col] = [0, 1].map(|axis| cell[axis].min(spacings[axis].cells - 1) as i64);
                Ok(sketch.lettered[usize::from(letter != 'S')].try_push((row, col))?)
            }
            ('X' | '#' | '█'..='▓', [false, false]) => {
                self.fault(place, "fills a cell, but a drawing has only thin walls")
            }
            (_, [false, false]) => Ok(()),
            _ => self.fault(place, "is where a line or a gap should be"),
        }
    }

    /// Whether a line runs along an axis, from one point of the lattice to the next.
    fn has_line(&self, from: [usize; 2], axis: usize, pitch: usize) -> Result<bool, ReadError> {
        let place = |offset: usize| [0, 1].map(|own| from[own] + if own == axis { offset } else { 0 });
        let arms_at = |offset| arms(self.at(place(offset)));
        if pitch == 1 {
            return Ok(arms_at(0) & ARMS[axis][1] != 0 && arms_at(1) & ARMS[axis][0] != 0);
        }
        let has_line = arms_at(1) != 0;
        if let Some(offset) = (2..pitch).find(|&offset| (arms_at(offset) != 0) != has_line) {
            return self.fault(place(offset), "leaves a line only partly drawn");
        }
        // A bar that is typed in the wrong column would otherwise make a finer lattice.
        let is_loose = |offset| self.at(place(offset)) == ' ' || arms_at(offset) == LEVEL;
        if has_line && axis == 0 && is_loose(0) && is_loose(pitch) {
            return self.fault(place(1), "meets no post");
        }
        Ok(has_line)
    }
}
