//! Where a drawn maze begins and ends. Keywords come before letters, and letters before gaps.

use std::collections::HashMap;

use crate::base::Stop;
use crate::base::error::{InputError, ReadError, plural};
use crate::base::tables::{Growing, collected};
use crate::maze::{Choice, Direction, Spot};

const MOST_LISTED: usize = 12;
const KEYWORDS: [&str; 2] = ["start=", "door="];

/// The letters, words and arrows of a text that tell its ends.
#[derive(Default)]
pub(super) struct Signs {
    /// `S`, `D`, `G` or `E`, each with its cell.
    ends: Vec<(char, Spot)>,
    /// Every letter that stands alone in a cell.
    letters: HashMap<Spot, char>,
    /// The cells that an arrow leads to, or out of the maze from.
    pub pointed_at: Vec<Spot>,
}

impl Signs {
    /// Takes a word in capitals, which may be a single letter.
    pub fn note(&mut self, word: &str, cell: Spot) -> Result<(), Stop> {
        if let Ok(letter) = word.parse() {
            self.letters.try_reserve(1)?;
            self.letters.insert(cell, letter);
        }
        end_named(word).map_or(Ok(()), |letter| self.ends.try_push((letter, cell)))
    }

    /// Whether it is a link in a chain of letters: moves such as `URDL` or `NESW`, or distances in base 36.
    fn is_in_a_chain(&self, letter: char, (row, col): Spot) -> bool {
        let beside =
            Direction::ALL.map(|way| self.letters.get(&(row + way.offset().0, col + way.offset().1)));
        let is_link = |&&other: &&char| {
            "URLNW".contains(other)
                || other as u32 + 1 == letter as u32
                || [letter, other].iter().all(|&own| "SE".contains(own))
        };
        self.letters.len() > 2 && beside.iter().flatten().any(is_link)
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
            } else if given[end].is_none() && self.is_in_a_chain(letter, cell) {
                return Err(doubtful(
                    letter,
                    cell,
                    "may be only a label or a move, since it lies in a chain of letters",
                    end,
                ));
            }
            lettered[end].try_push(cell)?;
        }
        let (lettered, mut spare) = (lettered.map(sorted), collected(gaps.iter().copied())?);
        spare.retain(|gap| lettered.iter().chain(&listed).all(|spots| spots.binary_search(gap).is_err()));
        let named = [0, 1].map(|end| given[end].is_some() || !lettered[end].is_empty());
        if let ([false, false], [first, _]) = (named, gaps)
            && self.pointed_at.contains(first)
        {
            let message = format!(
                "arrows lead to the first gap, at (row, col) = {first:?}, so it may be the door; give start="
            );
            return Err(InputError(message).into());
        }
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

/// The letter for the end that a word in capitals names.
pub(super) fn end_named(word: &str) -> Option<char> {
    match word {
        "S" | "D" | "G" | "E" => word.parse().ok(),
        "START" | "BEGIN" | "ENTRANCE" | "ENTRY" | "IN" => Some('S'),
        "DOOR" | "GOAL" | "END" | "EXIT" | "FINISH" | "OUT" => Some('D'),
        _ => None,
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
