//! A maze, checked once when it is made.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use super::floor::{Cell, Floor, Spot};
use super::keywords::{Keywords, most_items};
use super::rules::{Cells, Rules};
use crate::base::error::{ReadError, Stop};
use crate::base::tables::{collected, ensure_room};

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Maze {
    pub(crate) floor: Floor,
    terms: Terms,
}

/// Rules that a plain maze could state are always stored as `Plain`, so that they cost it nothing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Terms {
    Plain { start: Cell, door: Cell },
    Ruled(Arc<Rules>),
}

/// A maze with one start, another cell for its door, and no other rule.
#[derive(Clone, Copy)]
pub(crate) struct Plain<'a> {
    pub floor: &'a Floor,
    pub start: Cell,
    pub door: Cell,
}

impl Plain<'_> {
    /// Every step changes colour, so this is a test that every path's length passes.
    #[inline]
    pub fn parity_allows(self, t: u64) -> bool {
        (u64::from(self.start.0 ^ self.door.0) ^ t) & 1 == 0
    }
}

impl Maze {
    /// The ends must be two open cells.
    #[inline]
    pub(crate) fn between(floor: Floor, start: Cell, door: Cell) -> Self {
        Self { floor, terms: Terms::Plain { start, door } }
    }

    pub(crate) fn new(floor: Floor, keywords: Keywords) -> Result<Self, ReadError> {
        let rules = keywords.check(&floor)?;
        Ok(Self::with_rules(floor, rules))
    }

    pub(crate) fn with_rules(floor: Floor, rules: Rules) -> Self {
        match (rules.start.sole(), rules.door.sole()) {
            (Some(start), Some(door))
                if start != door && rules == Rules::between(Cells::One(start), Cells::One(door)) =>
            {
                Self::between(floor, start, door)
            }
            _ => Self { floor, terms: Terms::Ruled(Arc::new(rules)) },
        }
    }

    /// The same maze with some of its rules replaced.
    pub fn with(&self, keywords: Keywords) -> Result<Self, ReadError> {
        Self::new(self.floor.try_clone()?, keywords.or(self.try_keywords()?))
    }

    /// The same maze with the barriers and the one-way steps of another of the same shape too.
    pub fn with_steps_barred_by(&self, other: &Self) -> Result<Self, ReadError> {
        let (own, other) = (self.try_keywords()?, other.try_keywords()?);
        let [barriers, one_way] = [[own.barriers, other.barriers], [own.one_way, other.one_way]]
            .map(|both| collected(both.into_iter().flatten().flatten()));
        self.with(Keywords { barriers: Some(barriers?), one_way: Some(one_way?), ..Keywords::default() })
    }

    #[inline]
    pub fn try_clone(&self) -> Result<Self, Stop> {
        Ok(Self { floor: self.floor.try_clone()?, terms: self.terms.clone() })
    }

    pub fn shape(&self) -> (usize, usize) {
        (self.floor.rows as usize, self.floor.cols as usize)
    }

    /// Its two ends, and the other rules that are in force.
    pub fn keywords(&self) -> Keywords {
        Keywords::of(&self.floor, &self.rules())
    }

    pub fn most_items(&self) -> usize {
        most_items(self.shape())
    }

    /// `keywords`, unless the system has no memory for them.
    pub fn try_keywords(&self) -> Result<Keywords, Stop> {
        let rules = self.rules();
        ensure_room(rules.items(), size_of::<(Spot, Spot)>())?;
        Ok(Keywords::of(&self.floor, &rules))
    }

    pub fn is_plain(&self) -> bool {
        self.plain().is_some()
    }

    #[inline]
    pub(crate) fn plain(&self) -> Option<Plain<'_>> {
        let Terms::Plain { start, door } = self.terms else { return None };
        Some(Plain { floor: &self.floor, start, door })
    }

    #[inline]
    pub(crate) fn rules(&self) -> Cow<'_, Rules> {
        match &self.terms {
            &Terms::Plain { start, door } => Cow::Owned(Rules::between(Cells::One(start), Cells::One(door))),
            Terms::Ruled(rules) => Cow::Borrowed(rules),
        }
    }

    /// The grid with `D` on each listed door and `S` on each listed start, which hides a door under it.
    pub(crate) fn letters(&self) -> Vec<u8> {
        let (mut text, rules) = (self.floor.letters(), self.rules());
        for (cells, letter) in [(&rules.door, b'D'), (&rules.start, b'S')] {
            cells.listed().iter().for_each(|&cell| text[self.floor.letter_index(cell)] = letter);
        }
        text
    }
}

impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.letters()))
    }
}
