//! Finds the next header `N M T`, passing over the headings and rules that a paste puts between cases.

use std::io::BufRead;

use num_bigint::BigUint;

use super::aside::{Aside, Kind, is_minus};
use super::fault::{fault, not_text};
use super::scanner::Scanner;
use crate::base::error::ReadError;
use crate::input::glyph::{Glyph, is_not_text, shown};
use crate::maze::{HUGE_T, check_size, huge_t};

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

fn check_aside(aside: &Aside, line: u64, any_case: bool) -> Result<(), ReadError> {
    if !aside.is_stray_row() {
        return Ok(());
    }
    let cause = if any_case { "more rows than the last header gives" } else { "a row before any header" };
    Err(fault(line, format!("{cause}; {EXPECTED}")))
}

/// `None` at `0 0 0` or the end of the input.
pub(super) fn read(scanner: &mut Scanner<impl BufRead>, any_case: bool) -> Result<Option<Header>, ReadError> {
    let mut numbers = Vec::with_capacity(3);
    let mut aside = Aside::default();
    let (mut line, mut first_text) = (scanner.line, None);
    while let Some((character, glyph)) = scanner.peek()? {
        // Numbers in a heading, as in "Case 1:", are a header only if three stand together.
        let in_header = !numbers.is_empty() && aside.kind == Kind::Blank;
        if !(character.is_whitespace() || glyph == Glyph::Comma) {
            first_text.get_or_insert(scanner.line);
        }
        match glyph {
            // What cannot be decoded may be a heading, but may as well be a case in full-width characters. ISO 2022
            // hides those behind an escape.
            _ if is_not_text(character) || character == '\u{1B}' => return Err(not_text(scanner.line)),
            Glyph::Digit(_) => {
                if aside.note_number() {
                    return Err(fault(scanner.line, format!("a negative number; {EXPECTED}")));
                }
                line = if numbers.is_empty() { scanner.line } else { line };
                numbers.push(read_number(scanner)?);
                numbers = match <[Number; 3]>::try_from(numbers) {
                    Ok(all) => {
                        check_aside(&aside, line, any_case)?;
                        let header = header(all, line)?;
                        // A table of numbers may well begin with three zeros.
                        if header.is_none() && !any_case && scanner.has_more_at_hand() {
                            return Err(fault(
                                line,
                                format!("`0 0 0` ends the input before any case; {EXPECTED}"),
                            ));
                        }
                        return Ok(header);
                    }
                    Err(some) => some,
                };
                continue;
            }
            Glyph::LineEnd => {
                check_aside(&aside, scanner.line, any_case)?;
                if aside.kind == Kind::Heading {
                    numbers.clear();
                }
                aside = Aside::default();
            }
            Glyph::Tiles(..) | Glyph::Other if in_header => {
                if scanner.is_garbled()? {
                    return Err(not_text(scanner.line));
                }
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
    check_aside(&aside, scanner.line, any_case)?;
    if !numbers.is_empty() && aside.kind != Kind::Heading {
        return Err(fault(line, format!("the input ends inside a header; {EXPECTED}")));
    }
    match first_text.filter(|_| !any_case) {
        None => Ok(None),
        Some(line) => Err(fault(line, format!("there is text but no case; {EXPECTED}"))),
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
