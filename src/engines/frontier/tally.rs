//! What a sweep carries for each state: a run of 64-bit words, laid out by the lengths that reach the state.

use crate::base::bits::ones;
use crate::base::tables::collected;
use crate::base::{Budget, Stop};
use crate::problem::Lengths;

/// The fewest and the most steps that reach a state.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub least: u32,
    pub most: u32,
}

/// Which lengths of a span can occur. Unless a free end may have either colour, a state fixes their parity.
#[derive(Clone, Copy, Default)]
pub(crate) struct Spacing {
    shift: u32,
}

impl Spacing {
    pub const EVERY: Self = Self { shift: 0 };
    pub const EVERY_OTHER: Self = Self { shift: 1 };
    /// All lengths share one place.
    pub const MERGED: Self = Self { shift: 31 };

    pub fn tells_lengths(self) -> bool {
        self.shift != Self::MERGED.shift
    }

    /// For lengths from `first` that go into a span from `least`: how many of them fall short of it, and the
    /// place of the first that does not.
    #[inline]
    pub fn offset(self, first: u32, least: u32) -> (usize, usize) {
        (self.places(least.saturating_sub(first)), self.places(first.saturating_sub(least)))
    }

    /// How many places so many more steps move a length on.
    #[inline]
    pub fn places(self, steps: u32) -> usize {
        (steps >> self.shift) as usize
    }

    #[inline]
    pub fn steps(self, places: usize) -> u32 {
        (places as u32) << self.shift
    }

    #[inline]
    pub fn lengths(self, span: Span) -> usize {
        self.places(span.most - span.least) + 1
    }
}

/// A value of this type is the format of one layer's words.
pub(crate) trait Tally: Copy + Default {
    type Total;
    /// False if a state's span is all that the tally needs.
    const HAS_WORDS: bool = true;

    /// Whether each length has words of its own, so that the shortest can be dropped.
    const IS_DIVISIBLE: bool = false;

    /// The word of the first state, which no steps reach in one way.
    const FIRST_WORD: u64 = 1;

    fn words(self, lengths: usize) -> usize;
    /// The format in which to `add` along an arc that gains so much.
    #[inline]
    fn along(self, _gain: impl FnOnce() -> i64) -> Self {
        self
    }
    /// The format of the next layer, given this one's words, each of which goes to at most `fan_out` states.
    fn next(self, _words: &[u64], _fan_out: usize, _budget: &mut Budget) -> Result<Self, Stop> {
        Ok(self)
    }
    /// Adds a state's tally to one in the next layer that has `lengths` lengths and begins `shift` of them
    /// earlier. What falls beyond it is dropped.
    fn add(self, from: &[u64], next: Self, to: &mut [u64], shift: usize, lengths: usize);
    fn total(self, span: Span, spacing: Spacing, words: &[u64]) -> Result<Self::Total, Stop>;
}

/// A tally that a route can be read back from.
pub(crate) trait Recoverable: Tally {
    fn has(span: Span, spacing: Spacing, words: &[u64], steps: u32) -> bool;

    /// The most that so many steps gain on the way to a state, which they must reach.
    fn gain(_span: Span, _spacing: Spacing, _words: &[u64], _steps: u32) -> i64 {
        0
    }
}

/// Keeps only the length of the longest route. The sweep must not ignore any route.
#[derive(Clone, Copy, Default)]
pub(crate) struct Longest;

impl Tally for Longest {
    type Total = u32;
    const HAS_WORDS: bool = false;

    fn words(self, _: usize) -> usize {
        0
    }

    fn add(self, _: &[u64], _: Self, _: &mut [u64], _: usize, _: usize) {}

    fn total(self, span: Span, _: Spacing, _: &[u64]) -> Result<u32, Stop> {
        Ok(span.most)
    }
}

impl Recoverable for Longest {
    fn has(span: Span, _: Spacing, _: &[u64], steps: u32) -> bool {
        steps == span.most
    }
}

/// A bit for each length.
#[derive(Clone, Copy, Default)]
pub(crate) struct Times;

impl Tally for Times {
    type Total = Lengths;

    fn words(self, lengths: usize) -> usize {
        lengths.div_ceil(64)
    }

    #[inline]
    fn add(self, from: &[u64], _: Self, to: &mut [u64], shift: usize, lengths: usize) {
        let mut below = 0;
        for (to, &word) in to[shift / 64..].iter_mut().zip(from.iter().chain(&[0])) {
            *to |= ((u128::from(word) << 64 | u128::from(below)) << (shift % 64) >> 64) as u64;
            below = word;
        }
        to[to.len() - 1] &= u64::MAX >> (lengths.wrapping_neg() % 64);
    }

    fn total(self, span: Span, spacing: Spacing, words: &[u64]) -> Result<Lengths, Stop> {
        let places = words.iter().enumerate().flat_map(|(n, &word)| ones(word).map(move |bit| 64 * n + bit));
        Lengths::of(places.map(|place| span.least + spacing.steps(place)))
    }
}

impl Recoverable for Times {
    #[inline]
    fn has(span: Span, spacing: Spacing, words: &[u64], steps: u32) -> bool {
        let place = spacing.places(steps.wrapping_sub(span.least));
        (span.least..=span.most).contains(&steps)
            && span.least + spacing.steps(place) == steps
            && words[place / 64] >> (place % 64) & 1 == 1
    }
}

/// The best gain for each length. A word holds it above `FIRST_WORD`, so that 0 can stand for no route.
#[derive(Clone, Copy, Default)]
pub(crate) struct Best {
    arc_gain: i64,
}

impl Tally for Best {
    /// Each length that has a route, with its best gain.
    type Total = Vec<(u32, i64)>;
    const IS_DIVISIBLE: bool = true;
    const FIRST_WORD: u64 = 1 << 62;

    fn words(self, lengths: usize) -> usize {
        lengths
    }

    #[inline]
    fn along(self, gain: impl FnOnce() -> i64) -> Self {
        Self { arc_gain: gain() }
    }

    #[inline]
    fn add(self, from: &[u64], _: Self, to: &mut [u64], shift: usize, _: usize) {
        for (to, &word) in to[shift..].iter_mut().zip(from) {
            *to = (*to).max(if word == 0 { 0 } else { word.wrapping_add_signed(self.arc_gain) });
        }
    }

    fn total(self, span: Span, spacing: Spacing, words: &[u64]) -> Result<Self::Total, Stop> {
        let lengths = (0..words.len())
            .filter(|&place| words[place] != 0)
            .map(|place| span.least + spacing.steps(place));
        collected(lengths.map(|steps| (steps, Self::gain(span, spacing, words, steps))))
    }
}

impl Recoverable for Best {
    fn has(span: Span, spacing: Spacing, words: &[u64], steps: u32) -> bool {
        let place = spacing.places(steps.wrapping_sub(span.least));
        !spacing.tells_lengths()
            || (span.least..=span.most).contains(&steps)
                && span.least + spacing.steps(place) == steps
                && words[place] != 0
    }

    fn gain(span: Span, spacing: Spacing, words: &[u64], steps: u32) -> i64 {
        let place = if spacing.tells_lengths() { spacing.places(steps - span.least) } else { 0 };
        words[place] as i64 - Self::FIRST_WORD as i64
    }
}
