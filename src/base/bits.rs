//! A set of small numbers. The first 64 live inline, so a judge-size maze needs no allocation.

use std::hash::{Hash, Hasher};

use super::error::Stop;
use super::tables::copied;

#[derive(Debug, Default)]
pub(crate) struct Bits {
    first: u64,
    rest: Vec<u64>,
}

impl Bits {
    /// An empty set in which the numbers below `bound` can be `set`.
    pub fn with_room(bound: usize) -> Result<Self, Stop> {
        let mut bits = Self::default();
        bits.grow_to(bound.saturating_sub(1) / 64)?;
        Ok(bits)
    }

    #[inline]
    pub fn try_clone(&self) -> Result<Self, Stop> {
        Ok(Self {
            first: self.first,
            rest: if self.rest.is_empty() { Vec::new() } else { copied(&self.rest)? },
        })
    }

    pub fn len(&self) -> usize {
        self.words().map(|word| word.count_ones() as usize).sum()
    }

    pub fn word_count(&self) -> usize {
        1 + self.rest.len()
    }

    /// 0 beyond the end.
    #[inline]
    pub fn word(&self, index: usize) -> u64 {
        if index == 0 { self.first } else { self.rest.get(index - 1).copied().unwrap_or(0) }
    }

    #[inline]
    pub fn word_mut(&mut self, index: usize) -> &mut u64 {
        if index == 0 { &mut self.first } else { &mut self.rest[index - 1] }
    }

    fn words(&self) -> impl Iterator<Item = u64> + Clone {
        std::iter::once(self.first).chain(self.rest.iter().copied())
    }

    /// Ascending.
    pub fn iter(&self) -> impl Iterator<Item = usize> + Clone {
        self.words().enumerate().flat_map(|(index, word)| ones(word).map(move |bit| 64 * index + bit))
    }

    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.word(index / 64) >> (index % 64) & 1 == 1
    }

    /// `insert` where there is room already.
    #[inline]
    pub fn set(&mut self, index: usize) {
        *self.word_mut(index / 64) |= 1 << (index % 64);
    }

    /// The index must be a member.
    pub fn remove(&mut self, index: usize) {
        *self.word_mut(index / 64) &= !(1 << (index % 64));
    }

    /// `set`, which also says whether the number was there before.
    #[inline]
    pub fn replace(&mut self, index: usize) -> bool {
        let (word, bit) = (self.word_mut(index / 64), 1 << (index % 64));
        std::mem::replace(word, *word | bit) & bit != 0
    }

    #[inline]
    pub fn insert(&mut self, index: usize) -> Result<(), Stop> {
        self.merge(index / 64, 1 << (index % 64))
    }

    /// Inserts `offset + i` for every bit `i` of `mask`.
    #[inline]
    pub fn insert_mask(&mut self, offset: u32, mask: u16) -> Result<(), Stop> {
        let (word, shift) = (offset as usize / 64, offset % 64);
        self.merge(word, u64::from(mask) << shift)?;
        if shift > 48 { self.merge(word + 1, u64::from(mask) >> (64 - shift)) } else { Ok(()) }
    }

    #[inline]
    fn merge(&mut self, word: usize, bits: u64) -> Result<(), Stop> {
        if word == 0 {
            self.first |= bits;
        } else if bits != 0 {
            self.merge_beyond_first(word, bits)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn merge_beyond_first(&mut self, word: usize, bits: u64) -> Result<(), Stop> {
        self.grow_to(word)?;
        self.rest[word - 1] |= bits;
        Ok(())
    }

    #[inline]
    fn grow_to(&mut self, last_word: usize) -> Result<(), Stop> {
        if self.rest.len() < last_word {
            self.rest.try_reserve(last_word - self.rest.len())?;
            self.rest.resize(last_word, 0);
        }
        Ok(())
    }

    /// Without the room that is not in use, so that equal sets compare equal.
    fn trimmed(&self) -> (u64, &[u64]) {
        (self.first, &self.rest[..self.rest.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1)])
    }
}

impl PartialEq for Bits {
    fn eq(&self, other: &Self) -> bool {
        self.trimmed() == other.trimmed()
    }
}

impl Eq for Bits {}

impl Hash for Bits {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.trimmed().hash(state);
    }
}

/// The positions of the set bits, lowest first.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}
