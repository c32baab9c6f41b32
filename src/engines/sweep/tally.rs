//! What a sweep carries for each state.
//!
//! All the ways to reach one state have lengths of one parity, within the state's `Span`. A tally keeps a
//! run of words for each state, laid out by that span.

use crate::bits::ones;
use crate::lengths::Lengths;
use crate::{Budget, Stop};

/// The fewest and the most steps that reach a state.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub least: u32,
    pub most: u32,
}

impl Span {
    pub fn lengths(self) -> usize {
        (self.most - self.least) as usize / 2 + 1
    }
}

/// A value of this type is the format of one layer's words.
pub(crate) trait Tally: Copy + Default {
    type Total;
    /// False if the spans say it all.
    const HAS_WORDS: bool = true;

    fn words(self, span: Span) -> usize;
    /// The format of the next layer, given this one's words.
    fn next(self, _words: &[u64], _budget: &mut Budget) -> Result<Self, Stop> {
        Ok(self)
    }
    /// Adds a state's tally to one in the next layer whose span begins `shift` lengths earlier. What falls
    /// beyond that span is dropped.
    fn add(self, from: &[u64], next: Self, to: &mut [u64], shift: usize, to_span: Span);
    fn total(self, span: Span, words: &[u64]) -> Self::Total;
}

/// A tally that a route can be read back from.
pub(crate) trait Traceable: Tally {
    fn has(span: Span, words: &[u64], steps: u32) -> bool;
}

/// Only the longest route. The sweep must ignore none.
#[derive(Clone, Copy, Default)]
pub(crate) struct Longest;

impl Tally for Longest {
    type Total = u32;
    const HAS_WORDS: bool = false;

    fn words(self, _: Span) -> usize {
        0
    }

    fn add(self, _: &[u64], _: Self, _: &mut [u64], _: usize, _: Span) {}

    fn total(self, span: Span, _: &[u64]) -> u32 {
        span.most
    }
}

impl Traceable for Longest {
    fn has(span: Span, _: &[u64], steps: u32) -> bool {
        steps == span.most
    }
}

/// A bit for each length.
#[derive(Clone, Copy, Default)]
pub(crate) struct Times;

impl Tally for Times {
    type Total = Lengths;

    fn words(self, span: Span) -> usize {
        span.lengths().div_ceil(64)
    }

    #[inline]
    fn add(self, from: &[u64], _: Self, to: &mut [u64], shift: usize, to_span: Span) {
        let mut below = 0;
        for (to, &word) in to[shift / 64..].iter_mut().zip(from.iter().chain(&[0])) {
            *to |= ((u128::from(word) << 64 | u128::from(below)) << (shift % 64) >> 64) as u64;
            below = word;
        }
        to[to.len() - 1] &= u64::MAX >> (to_span.lengths().wrapping_neg() % 64);
    }

    fn total(self, span: Span, words: &[u64]) -> Lengths {
        let indices = words.iter().enumerate().flat_map(|(n, &word)| ones(word).map(move |bit| 64 * n + bit));
        indices.map(|index| span.least + 2 * index as u32).collect()
    }
}

impl Traceable for Times {
    fn has(span: Span, words: &[u64], steps: u32) -> bool {
        let index = steps.wrapping_sub(span.least) as usize / 2;
        (span.least..=span.most).contains(&steps) && words[index / 64] >> (index % 64) & 1 == 1
    }
}
