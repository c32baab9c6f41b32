//! A growing set of small numbers. The first 64 live inline, so a judge-size maze needs no allocation.

use crate::{Budget, Stop};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Bits {
    first: u64,
    /// Never ends in a zero word, so that equal sets compare equal.
    rest: Vec<u64>,
}

impl Bits {
    /// `collect` for so many that it must be interruptible.
    pub fn gather(indices: impl Iterator<Item = u32>, budget: &mut Budget) -> Result<Self, Stop> {
        indices.map(|index| budget.spend(1).map(|()| index)).collect()
    }

    pub fn len(&self) -> usize {
        self.rest.iter().chain([&self.first]).map(|word| word.count_ones() as usize).sum()
    }

    pub fn first_word(&self) -> u64 {
        self.first
    }

    #[inline]
    pub fn contains(&self, index: u32) -> bool {
        let word = match index as usize / 64 {
            0 => self.first,
            n => self.rest.get(n - 1).copied().unwrap_or(0),
        };
        word >> (index % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, index: u32) {
        self.merge(index as usize / 64, 1 << (index % 64));
    }

    /// Inserts `offset + i` for every bit `i` of `mask`.
    #[inline]
    pub fn insert_mask(&mut self, offset: u32, mask: u16) {
        let (word, shift) = (offset as usize / 64, offset % 64);
        self.merge(word, u64::from(mask) << shift);
        if shift > 48 {
            self.merge(word + 1, u64::from(mask) >> (64 - shift));
        }
    }

    #[inline]
    fn merge(&mut self, word: usize, bits: u64) {
        if word == 0 {
            self.first |= bits;
        } else if bits != 0 {
            self.merge_beyond_first(word, bits);
        }
    }

    #[inline(never)]
    fn merge_beyond_first(&mut self, word: usize, bits: u64) {
        if self.rest.len() < word {
            self.rest.resize(word, 0);
        }
        self.rest[word - 1] |= bits;
    }
}

impl FromIterator<u32> for Bits {
    fn from_iter<I: IntoIterator<Item = u32>>(indices: I) -> Self {
        let mut bits = Self::default();
        indices.into_iter().for_each(|index| bits.insert(index));
        bits
    }
}

/// The positions of the set bits, lowest first.
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}
