//! The frontier as a word, and the place of each word among all that are possible.
//!
//! Strands cannot cross, so their ends nest like brackets. A small automaton reads the possible words, and a
//! count of the ways to finish from each of its states gives every word its rank without any table of words.

use crate::base::Stop;
use crate::base::tables::{Growing, collected};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Letter {
    Unused,
    /// The two ends of a strand.
    Open,
    Close,
    /// A strand's other end is the start or the door.
    Tail,
    /// The vertex already has two edges of the route.
    Full,
}

const LETTERS: [Letter; 5] = [Letter::Unused, Letter::Open, Letter::Close, Letter::Tail, Letter::Full];

/// No machine has room for the words of a wider frontier.
pub(super) const WIDEST: usize = 24;
pub(super) const LONGEST_SUBWORD: usize = WIDEST / 2 + 4;

/// The letters on one side of a split, from the word's edge toward the split, padded with `Unused`. A right
/// side is thus mirrored, so that the same code serves both.
pub(super) type Subword = [Letter; LONGEST_SUBWORD];

/// Subwords sort faster by this than letter by letter.
#[inline]
pub(super) fn key(subword: &Subword) -> u128 {
    u128::from_be_bytes(subword.map(|letter| letter as u8))
}

/// The first `len` letters as seen from their other end.
pub(super) fn mirrored(subword: &Subword, len: usize) -> Subword {
    let mut image = [Letter::Unused; LONGEST_SUBWORD];
    for (image, &letter) in image.iter_mut().zip(subword[..len].iter().rev()) {
        *image = match letter {
            Letter::Open => Letter::Close,
            Letter::Close => Letter::Open,
            other => other,
        };
    }
    image
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Side {
    Left,
    Right,
}

impl Side {
    pub fn other(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}

/// All that decides which words a frontier can have.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shape {
    pub width: usize,
    /// A bit for each position that has two edges to the swept part.
    pub may_be_full: u32,
    /// How many of the route's two ends are swept, or may be.
    pub ends: u8,
    /// Whether one of those is a free end, which may also be still to come.
    pub may_lack_end: bool,
    /// Whether a tail can lie within a strand, which it cannot if its end is on the rim of the maze.
    pub tails_nest: bool,
}

/// The automaton's state after it has read the beginning of a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Reading {
    pub depth: u8,
    pub tails: u8,
    pub has_strands: bool,
}

pub(super) const READINGS: usize = (WIDEST / 2 + 1) * 6;

impl Reading {
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.depth * 3 + self.tails) * 2 + usize::from(self.has_strands)
    }

    pub fn nth(index: usize) -> Self {
        Self { depth: (index / 6) as u8, tails: (index / 2 % 3) as u8, has_strands: index % 2 == 1 }
    }
}

impl Shape {
    /// With its positions numbered from one side.
    pub fn seen_from(self, side: Side) -> Self {
        let reversed = (u64::from(self.may_be_full.reverse_bits()) >> (32 - self.width)) as u32;
        if side == Side::Left { self } else { Self { may_be_full: reversed, ..self } }
    }

    /// Every way to fill the first `len` positions, in alphabetical order, with the reading after it.
    pub fn subwords(self, len: usize) -> Result<Vec<(Subword, Reading)>, Stop> {
        let mut subwords = collected([([Letter::Unused; LONGEST_SUBWORD], Reading::default())])?;
        for position in 0..len {
            for (mut subword, reading) in std::mem::take(&mut subwords) {
                for letter in LETTERS {
                    subword[position] = letter;
                    subwords.try_extend(self.read(position, reading, letter).map(|next| (subword, next)))?;
                }
            }
        }
        Ok(subwords)
    }

    /// The readings of the subwords of `len` letters that make a word with one whose reading is `own`.
    pub fn partners(self, own: Reading, len: usize) -> impl Iterator<Item = Reading> {
        let as_deep = (0..6).map(move |index| Reading { depth: own.depth, ..Reading::nth(index) });
        as_deep.filter(move |other| {
            let (tails, has_strands) = (own.tails + other.tails, own.has_strands || other.has_strands);
            usize::from(other.depth + other.tails) <= if other.has_strands { len } else { 0 }
                && self.accepts(Reading { depth: 0, tails, has_strands })
        })
    }

    #[inline]
    fn read(self, position: usize, reading: Reading, letter: Letter) -> Option<Reading> {
        let Reading { depth, tails, .. } = reading;
        let with = |depth, tails| Some(Reading { depth, tails, has_strands: true });
        match letter {
            Letter::Unused => Some(reading),
            Letter::Open if usize::from(depth) < WIDEST / 2 => with(depth + 1, tails),
            Letter::Close => with(depth.checked_sub(1)?, tails),
            Letter::Tail if tails < self.ends && (self.tails_nest || depth == 0) => with(depth, tails + 1),
            Letter::Full if self.may_be_full >> position & 1 == 1 => Some(reading),
            _ => None,
        }
    }

    /// Once the two tails have joined, the route is whole and there can be no strand.
    fn accepts(self, reading: Reading) -> bool {
        let has_tails = reading.tails == self.ends || self.may_lack_end && reading.tails + 1 == self.ends;
        reading.depth == 0 && (has_tails || (self.ends == 2 && !reading.has_strands))
    }
}

/// The words of one shape, in alphabetical order. Those that begin alike lie together.
pub(super) struct Words {
    shape: Shape,
    /// By position and reading, the number of ways to finish a word.
    finishes: Vec<[usize; READINGS]>,
}

impl Words {
    pub fn new(shape: Shape) -> Result<Self, Stop> {
        let mut finishes = collected((0..=shape.width).map(|_| [0; READINGS]))?;
        finishes[shape.width] = std::array::from_fn(|index| shape.accepts(Reading::nth(index)).into());
        for position in (0..shape.width).rev() {
            for index in 0..READINGS.min(6 * (1 + position.min(shape.width - position))) {
                let onward = LETTERS
                    .into_iter()
                    .filter_map(|letter| shape.read(position, Reading::nth(index), letter));
                finishes[position][index] = onward
                    .fold(0, |sum: usize, next| sum.saturating_add(finishes[position + 1][next.index()]));
            }
        }
        Ok(Self { shape, finishes })
    }

    pub fn len(&self) -> usize {
        self.finishes[0][0]
    }

    #[inline(always)]
    fn step(&self, position: usize, reading: Reading, letter: Letter) -> Option<(Reading, usize)> {
        let next = self.shape.read(position, reading, letter)?;
        Some((next, self.finishes[position + 1][next.index()])).filter(|&(_, ways)| ways > 0)
    }

    /// What these letters, from position `first` on, add to a word's rank, and the reading after them. `None`
    /// if no word goes on with them.
    #[inline]
    pub fn rank(&self, first: usize, mut reading: Reading, letters: &[Letter]) -> Option<(usize, Reading)> {
        let mut rank = 0;
        for (position, &letter) in (first..).zip(letters) {
            let earlier =
                LETTERS[..letter as usize].iter().filter_map(|&other| self.step(position, reading, other));
            rank += earlier.map(|(_, ways)| ways).sum::<usize>();
            reading = self.step(position, reading, letter)?.0;
        }
        Some((rank, reading)).filter(|_| self.finishes[first + letters.len()][reading.index()] > 0)
    }
}
