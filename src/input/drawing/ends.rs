//! Where a drawn maze begins and ends. Keywords come before letters, and letters before gaps.

use crate::base::Stop;
use crate::base::error::{InputError, ReadError, plural};
use crate::base::tables::{Growing, collected};
use crate::maze::{Choice, Spot};

const MOST_LISTED: usize = 12;
const KEYWORDS: [&str; 2] = ["start=", "door="];

/// The letters and arrows of a text that name ends.
#[derive(Default)]
pub(super) struct Signs {
    /// `S`, `D`, `G` or `E`, each with its cell.
    ends: Vec<(char, Spot)>,
    /// The letters that stand alone in some cell, as bits from A.
    letters: u32,
}

impl Signs {
    /// Takes a capital letter that stands alone.
    pub fn note(&mut self, letter: char, cell: Spot) -> Result<(), Stop> {
        self.letters |= 1 << (letter as u8 - b'A');
        if "SDGE".contains(letter) { self.ends.try_push((letter, cell)) } else { Ok(()) }
    }

    /// Whether the two letters before it are there too, as when distances are written in base 36.
    fn is_in_sequence(&self, letter: char) -> bool {
        self.letters >> (letter as u8 - b'A' - 2) & 3 == 3
    }

    pub fn ends(&self, given: [Option<Choice>; 2], gaps: &[Spot]) -> Result<[Option<Choice>; 2], ReadError> {
        let listed = |end: usize| {
            let spots = if let Some(Choice::Spots(spots)) = &given[end] { &spots[..] } else { &[] };
            collected(spots.iter().copied()).map(sorted)
        };
        let (listed, mut lettered) = ([listed(0)?, listed(1)?], [Vec::new(), Vec::new()]);
        let has_start = given[0].is_some() || self.ends.iter().any(|sign| sign.0 == 'S');
        for &(letter, cell) in &self.ends {
            let end = usize::from(letter != 'S');
            if letter == 'E' && listed.iter().any(|spots| spots.binary_search(&cell).is_ok()) {
                continue;
            } else if letter == 'E' && !has_start {
                return Err(doubtful(letter, cell, "may be an entrance or an exit, since there is no S", 0));
            } else if given[end].is_none() && self.is_in_sequence(letter) {
                return Err(doubtful(
                    letter,
                    cell,
                    "may be only a label, since other cells have the letters before it",
                    end,
                ));
            }
            lettered[end].try_push(cell)?;
        }
        let (lettered, mut spare) = (lettered.map(sorted), collected(gaps.iter().copied())?);
        spare.retain(|gap| lettered.iter().chain(&listed).all(|spots| spots.binary_search(gap).is_err()));
        let named = [0, 1].map(|end| given[end].is_some() || !lettered[end].is_empty());
        let mut ends = given;
        for end in [0, 1] {
            let spots = match spare[..] {
                _ if ends[end].is_some() => continue,
                _ if named[end] => collected(lettered[end].iter().copied())?,
                [gap] if named[1 - end] => vec![gap],
                [first, second] if gaps.len() == 2 && lettered[1 - end].is_empty() => {
                    vec![[first, second][end]]
                }
                _ => return Err(no_ends(named, gaps).into()),
            };
            ends[end] = Some(Choice::Spots(spots));
        }
        Ok(ends)
    }
}

fn sorted(mut spots: Vec<Spot>) -> Vec<Spot> {
    spots.sort_unstable();
    spots
}

fn doubtful(letter: char, cell: Spot, why: &str, end: usize) -> ReadError {
    InputError(format!("the {letter} at (row, col) = {cell:?} {why}; give {}", KEYWORDS[end])).into()
}

fn no_ends(named: [bool; 2], gaps: &[Spot]) -> InputError {
    let listed: Vec<_> = gaps.iter().take(MOST_LISTED).map(|gap| format!("{gap:?}")).collect();
    let found = match gaps.len() {
        0 => "no gap".into(),
        count => {
            let more = if count > MOST_LISTED { ", ..." } else { "" };
            format!("{}, at (row, col) = {}{more}", plural(count, "gap"), listed.join(", "))
        }
    };
    let (lacking, keywords) = match named {
        [true, _] => ("door", KEYWORDS[1]),
        [_, true] => ("start", KEYWORDS[0]),
        _ => ("start and door", "start= and door="),
    };
    InputError(format!(
        "the drawing does not show its {lacking}: its outer wall has {found}; give {keywords}"
    ))
}
