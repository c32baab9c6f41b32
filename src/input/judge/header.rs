//! Finds the next header `N M T`, passing over the headings and rules that a paste puts between cases.

use std::io::BufRead;

use num_bigint::BigUint;

use super::scanner::Scanner;
use super::{HUGE_T, fault, huge_t};
use crate::ReadError;
use crate::input::glyph::{Glyph, Tile, shown};
use crate::maze::check_size;

const MOST_DIGITS: usize = 100_000;
const EXPECTED: &str = "a case begins with three whole numbers `N M T`: rows, columns and steps";

pub(super) struct Header {
    pub rows: u32,
    pub cols: u32,
    pub t: Number,
    pub line: u64,
}

pub(super) struct Number {
    pub value: u64,
    digits: Vec<u8>,
}

impl Number {
    pub fn exact(&self) -> Option<BigUint> {
        (self.value >= HUGE_T).then(|| BigUint::from_radix_be(&self.digits, 10)).flatten()
    }
}

/// What a line between cases has held so far.
#[derive(Default)]
struct Aside {
    has_word: bool,
    has_cells: bool,
    has_stray_letter: bool,
    /// The last character, if it was a letter.
    letter: Option<Glyph>,
    /// A row with stray letters must not pass for a heading, and no heading begins with a dot.
    begins_with_floor: bool,
    /// Whether the last character was a minus sign, and not a hyphen within a word or a date.
    after_minus: bool,
    after_space: bool,
}

impl Aside {
    fn note(&mut self, character: char, glyph: Glyph) {
        let is_letter = character.is_alphabetic() || character == char::REPLACEMENT_CHARACTER;
        let is_foreign = glyph == Glyph::Other && !character.is_ascii();
        let spells = self.letter.is_some_and(|last| last == Glyph::Other || glyph == Glyph::Other);
        // Column titles, as in "N M T".
        let is_title =
            is_letter && glyph == Glyph::Other && std::mem::replace(&mut self.has_stray_letter, true);
        self.has_word |= is_letter && (spells || is_foreign || is_title) && !self.begins_with_floor;
        if let Glyph::Tiles(tile, _) = glyph {
            self.begins_with_floor |= tile == Tile::Floor && !self.has_cells && !self.has_word;
            self.has_cells = true;
        }
        // A lone letter is more likely a mistyped cell than a heading.
        self.has_cells |= is_letter;
        self.letter = is_letter.then_some(glyph);
        self.after_minus = is_minus(character) && (self.after_space || !self.has_word);
        self.after_space = glyph == Glyph::Space;
    }

    fn check(&self, line: u64, any_case: bool) -> Result<(), ReadError> {
        if !self.has_cells || self.has_word {
            return Ok(());
        }
        let cause = if any_case { "more rows than the last header gives" } else { "a row before any header" };
        Err(fault(line, format!("{cause}; {EXPECTED}")))
    }
}

fn is_minus(character: char) -> bool {
    matches!(character, '-' | '−' | '–' | '－')
}

/// `None` at `0 0 0` or the end of the input.
pub(super) fn read(scanner: &mut Scanner<impl BufRead>, any_case: bool) -> Result<Option<Header>, ReadError> {
    let mut numbers = Vec::with_capacity(3);
    let mut aside = Aside::default();
    let mut first_heading = None;
    let mut line = scanner.line;
    while let Some((character, glyph)) = scanner.peek()? {
        // Numbers in a heading, as in "Case 1:", are a header only if three stand together.
        let in_header = !numbers.is_empty() && !aside.has_word && !aside.has_cells;
        match glyph {
            Glyph::Digit(_) => {
                if aside.after_minus {
                    return Err(fault(scanner.line, format!("a negative number; {EXPECTED}")));
                }
                aside.after_space = false;
                line = if numbers.is_empty() { scanner.line } else { line };
                numbers.push(read_number(scanner)?);
                numbers = match <[Number; 3]>::try_from(numbers) {
                    Ok(all) => return aside.check(line, any_case).and_then(|()| header(all, line)),
                    Err(some) => some,
                };
                continue;
            }
            Glyph::LineEnd => {
                aside.check(scanner.line, any_case)?;
                if aside.has_word {
                    first_heading.get_or_insert(scanner.line);
                    numbers.clear();
                }
                aside = Aside::default();
            }
            Glyph::Tiles(..) | Glyph::Other if in_header => {
                let found = if is_minus(character) { "a negative number".into() } else { shown(character) };
                return Err(fault(scanner.line, format!("found {found} in the header; {EXPECTED}")));
            }
            Glyph::Tiles(..) | Glyph::Other => {
                numbers.clear();
                aside.note(character, glyph);
            }
            _ => aside.note(character, glyph),
        }
        scanner.take((character, glyph));
    }
    aside.check(scanner.line, any_case)?;
    if !numbers.is_empty() && !aside.has_word {
        return Err(fault(line, format!("the input ends inside a header; {EXPECTED}")));
    }
    match first_heading.or(aside.has_word.then_some(scanner.line)) {
        Some(line) if !any_case => Err(fault(line, format!("there is text but no case; {EXPECTED}"))),
        _ => Ok(None),
    }
}

fn read_number(scanner: &mut Scanner<impl BufRead>) -> Result<Number, ReadError> {
    let mut number = Number { value: 0, digits: Vec::new() };
    while let Some(next @ (_, Glyph::Digit(digit))) = scanner.peek()? {
        scanner.take(next);
        let value = number.value.saturating_mul(10).saturating_add(digit.into());
        number.value = if value < HUGE_T { value } else { huge_t(digit % 2 == 1) };
        number.digits.push(digit);
        if number.digits.len() > MOST_DIGITS {
            return Err(fault(scanner.line, format!("a number has more than {MOST_DIGITS} digits")));
        }
    }
    Ok(number)
}

fn header([rows, cols, t]: [Number; 3], line: u64) -> Result<Option<Header>, ReadError> {
    match (rows.value, cols.value, t.value) {
        (0, 0, 0) => Ok(None),
        (0, _, _) | (_, 0, _) => {
            Err(fault(line, "the header gives no rows or no columns; only `0 0 0` ends the input"))
        }
        (rows, cols, _) => {
            check_size(rows, cols).map_err(|error| error.on_line(line))?;
            Ok(Some(Header { rows: rows as u32, cols: cols as u32, t, line }))
        }
    }
}
