//! A set of route lengths, a bit for each.

use std::ops::RangeInclusive;

use crate::base::bits::Bits;
use crate::base::{Budget, Stop};

#[derive(Debug, Default)]
pub(crate) struct Lengths {
    /// The length of bit 0. None below it can be inserted.
    base: u32,
    bits: Bits,
}

impl Lengths {
    /// An empty set for lengths from `base` up.
    pub fn empty_from(base: u32) -> Self {
        Self { base, bits: Bits::default() }
    }

    pub fn sole(length: u32) -> Self {
        let mut set = Self::empty_from(length);
        set.bits.set(0);
        set
    }

    /// `lengths` must ascend.
    pub fn of(lengths: impl IntoIterator<Item = u32>) -> Result<Self, Stop> {
        let mut lengths = lengths.into_iter().peekable();
        let mut set = Self::empty_from(lengths.peek().copied().unwrap_or(0));
        lengths.try_for_each(|length| set.insert(length))?;
        Ok(set)
    }

    pub fn try_clone(&self) -> Result<Self, Stop> {
        Ok(Self { base: self.base, bits: self.bits.try_clone()? })
    }

    #[inline]
    pub fn insert(&mut self, length: u32) -> Result<(), Stop> {
        self.bits.insert(length.checked_sub(self.base).ok_or(Stop::Fault)? as usize)
    }

    /// Inserts every second length of a range, from its first.
    pub fn insert_run(&mut self, run: RangeInclusive<u32>) -> Result<(), Stop> {
        let (first, last) = run.into_inner();
        let Some(span) = last.checked_sub(first) else { return Ok(()) };
        self.insert(first)?;
        self.insert(first + (span & !1))?;
        let alternate = 0x5555_5555_5555_5555 << ((first - self.base) % 2);
        self.change(first..=last, |word, mask, _| word | alternate & mask);
        Ok(())
    }

    #[inline]
    pub fn contains(&self, length: u32) -> bool {
        length.checked_sub(self.base).is_some_and(|index| self.bits.contains(index as usize))
    }

    /// Ascending.
    pub fn iter(&self) -> impl Iterator<Item = u32> + Clone {
        self.bits.iter().map(|index| self.base + index as u32)
    }

    pub fn len(&self) -> usize {
        self.bits.len()
    }

    pub fn is_empty(&self) -> bool {
        self.first().is_none()
    }

    pub fn first(&self) -> Option<u32> {
        self.ceiling(0)
    }

    pub fn last(&self) -> Option<u32> {
        self.floor(u32::MAX)
    }

    /// The largest member that is at most `length`.
    pub fn floor(&self, length: u32) -> Option<u32> {
        let top = (length.checked_sub(self.base)? as usize).min(64 * self.bits.word_count() - 1);
        (0..=top / 64).rev().find_map(|index| {
            let word = self.bits.word(index)
                & if index == top / 64 { u64::MAX >> (63 - top % 64) } else { u64::MAX };
            Some(self.base + 64 * index as u32 + word.checked_ilog2()?)
        })
    }

    /// The smallest member that is at least `length`.
    pub fn ceiling(&self, length: u32) -> Option<u32> {
        let bottom = length.saturating_sub(self.base) as usize;
        (bottom / 64..self.bits.word_count()).find_map(|index| {
            let word = self.bits.word(index)
                & if index == bottom / 64 { u64::MAX << (bottom % 64) } else { u64::MAX };
            (word != 0).then(|| self.base + 64 * index as u32 + word.trailing_zeros())
        })
    }

    /// The member within `range` that is nearest to `length`, the smaller of two.
    pub fn nearest(&self, length: u32, range: &RangeInclusive<u32>) -> Option<u32> {
        let candidates = [self.floor(length.min(*range.end())), self.ceiling(length.max(*range.start()))];
        candidates
            .into_iter()
            .flatten()
            .filter(|member| range.contains(member))
            .min_by_key(|member| member.abs_diff(length))
    }

    /// The 64 lengths from `first` on, as bits.
    #[inline]
    fn word_from(&self, first: i64) -> u64 {
        let offset = first - i64::from(self.base);
        let word = |index: i64| usize::try_from(index).map_or(0, |index| self.bits.word(index));
        ((u128::from(word((offset >> 6) + 1)) << 64 | u128::from(word(offset >> 6))) >> (offset & 63)) as u64
    }

    /// Replaces each word that has room for some of `range`, given the word, the bits of the range in it, and
    /// the length of its first bit.
    #[inline]
    fn change(&mut self, range: RangeInclusive<u32>, change: impl Fn(u64, u64, i64) -> u64) {
        let Some(top) = range.end().checked_sub(self.base).map(|top| top as usize) else { return };
        let bottom = range.start().saturating_sub(self.base) as usize;
        for index in bottom / 64..self.bits.word_count().min(top / 64 + 1) {
            let above = if index == bottom / 64 { u64::MAX << (bottom % 64) } else { u64::MAX };
            let below = if index == top / 64 { u64::MAX >> (63 - top % 64) } else { u64::MAX };
            let word = self.bits.word_mut(index);
            *word = change(*word, above & below, i64::from(self.base) + 64 * index as i64);
        }
    }

    pub fn remove(&mut self, range: RangeInclusive<u32>) {
        self.change(range, |word, mask, _| word & !mask);
    }

    pub fn keep_within(&mut self, range: &RangeInclusive<u32>) {
        if let Some(below) = range.start().checked_sub(1) {
            self.remove(0..=below);
        }
        self.remove(range.end().saturating_add(1)..=u32::MAX);
    }

    pub fn retain(&mut self, keep: impl Fn(u32) -> bool) {
        self.change(0..=u32::MAX, |word, _, first| {
            crate::base::bits::ones(word)
                .filter(|&bit| keep(first as u32 + bit as u32))
                .map(|bit| 1 << bit)
                .sum()
        });
    }

    /// Inserts `member + shift` for each member of `other`.
    pub fn merge(&mut self, other: &Self, shift: u32) -> Result<(), Stop> {
        let (Some(first), Some(last)) = (other.first(), other.last()) else { return Ok(()) };
        self.insert(first + shift)?;
        self.insert(last + shift)?;
        self.change(first + shift..=last + shift, |word, _, from| {
            word | other.word_from(from - i64::from(shift))
        });
        Ok(())
    }

    /// `merge` into a set that may be empty, or lack room for the smallest of them.
    pub fn merge_from_below(&mut self, other: &Self, shift: u32) -> Result<(), Stop> {
        if let Some(first) = other.first().filter(|&first| self.is_empty() || first + shift < self.base) {
            let own = std::mem::replace(self, Self::empty_from(first + shift));
            self.merge(&own, 0)?;
        }
        self.merge(other, shift)
    }

    /// Every sum of one member of each.
    ///
    /// Real sets are a few evenly spaced runs. The smaller set is cut into those, and each is added by
    /// doubling.
    pub fn plus(&self, other: &Self, budget: &mut Budget) -> Result<Self, Stop> {
        let (small, large) = if self.len() < other.len() { (self, other) } else { (other, self) };
        let (mut sums, mut left) = (Self::empty_from(self.base + other.base), small.try_clone()?);
        while let Some(first) = left.first() {
            let (spacing, count) = small.longest_run_from(first, budget)?;
            (0..count).map(|n| first + n * spacing).for_each(|member| left.remove(member..=member));
            let (mut spread, mut covered) = (large.try_clone()?, 1);
            while covered < count {
                budget.spend(4 * spread.bits.word_count())?;
                let more = covered.min(count - covered);
                spread.merge(&spread.try_clone()?, more * spacing)?;
                covered += more;
            }
            budget.spend(8 + 4 * spread.bits.word_count())?;
            sums.merge(&spread, first)?;
        }
        Ok(sums)
    }

    /// The spacing and the number of members of a long evenly spaced run.
    fn longest_run_from(&self, first: u32, budget: &mut Budget) -> Result<(u32, u32), Stop> {
        const SPACINGS_TRIED: usize = 4;
        let mut best = (1, 1);
        let seconds = std::iter::successors(Some(first), |&member| self.ceiling(member + 1));
        for spacing in seconds.skip(1).take(SPACINGS_TRIED).map(|second| second - first) {
            if best.1 == 1 || !spacing.is_multiple_of(best.0) {
                let count = (0..).take_while(|n| self.contains(first + n * spacing)).count();
                budget.spend(count / 2)?;
                best = if count as u32 > best.1 { (spacing, count as u32) } else { best };
            }
        }
        Ok(best)
    }

    /// A member that leaves a member of `others` when taken from `total`.
    pub fn share_of(&self, total: u32, others: &Self) -> Option<u32> {
        self.iter().take_while(|&share| share <= total).find(|&share| others.contains(total - share))
    }
}
