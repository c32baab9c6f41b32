//! The numbers of all the words at one layer, by rank.

use std::ops::Range;

use crate::base::tables::{Growing, reserved};
use crate::base::{Budget, Stop};

#[derive(Default)]
pub(super) struct Table {
    /// One for each word, unless the table is by length.
    pub numbers: Vec<u64>,
    /// By length, each word's place in `numbers`. A word with many strands needs many marks, so about half of
    /// the numbers are zeros at the ends of a word's range. Those are not stored.
    entries: Vec<Entry>,
    /// The counts of marks that a word may have a number for.
    pub marks: Range<usize>,
    pub is_by_length: bool,
    /// Whether no number has been reduced.
    pub is_exact: bool,
}

/// `Ranked::cost` refuses a table that would not fit these.
#[derive(Clone, Copy, Default)]
struct Entry {
    offset: u32,
    /// How many of the table's counts of marks come before the word's first.
    skipped: u16,
    len: u16,
}

impl Table {
    /// One word, reached in one way, with room for `most` numbers.
    pub fn first(most: usize, is_by_length: bool) -> Result<Self, Stop> {
        let (mut numbers, mut entries) = (reserved(most.max(1))?, reserved(1)?);
        numbers.push(1);
        entries.extend(is_by_length.then_some(Entry { offset: 0, skipped: 0, len: 1 }));
        Ok(Self { numbers, entries, marks: 0..1, is_by_length, is_exact: true })
    }

    pub fn words(&self) -> usize {
        if self.is_by_length { self.entries.len() } else { self.numbers.len() }
    }

    /// A word's numbers, with the marks of the first.
    #[inline(always)]
    pub fn word(&self, rank: usize) -> (usize, &[u64]) {
        let Some(&Entry { offset, skipped, len }) = self.entries.get(rank) else {
            return (0, &self.numbers[rank..=rank]);
        };
        (self.marks.start + usize::from(skipped), &self.numbers[offset as usize..][..len.into()])
    }

    /// Makes it ready to have every word set. Its memory is kept, so that it is faulted in only once.
    pub fn reset(&mut self, words: usize, marks: Range<usize>, budget: &mut Budget) -> Result<(), Stop> {
        self.marks = marks;
        if self.is_by_length {
            self.numbers.clear();
            self.numbers.try_reserve_exact(words * self.marks.len())?;
            return budget.refill(&mut self.entries, words, Entry::default());
        }
        self.numbers.truncate(words);
        budget.extend_to(&mut self.numbers, words, 0)
    }

    /// In a table by length, sets a word's numbers from those that it has from `least` marks on.
    #[inline(always)]
    pub fn set_word(&mut self, rank: usize, least: usize, numbers: &[u64]) {
        let numbers = &numbers[..numbers.len().min(self.marks.end.saturating_sub(least))];
        let Some(last) = numbers.iter().rposition(|&number| number != 0) else { return };
        let mut first = self.marks.start.saturating_sub(least);
        if first > last {
            return;
        }
        // Four at a time is quicker, and a few zeros do no harm.
        first += 4 * numbers[first..]
            .chunks_exact(4)
            .take_while(|four| four.iter().fold(0, |bits, number| bits | number) == 0)
            .count();
        let (offset, skipped) = (self.numbers.len() as u32, (least + first - self.marks.start) as u16);
        self.entries[rank] = Entry { offset, skipped, len: (last + 1 - first) as u16 };
        self.numbers.extend_from_slice(&numbers[first..=last]);
    }

    pub fn copy_from(&mut self, other: &Self) -> Result<(), Stop> {
        self.numbers.clear();
        self.entries.clear();
        self.numbers.try_extend(other.numbers.iter().copied())?;
        (self.marks, self.is_by_length, self.is_exact) =
            (other.marks.clone(), other.is_by_length, other.is_exact);
        self.entries.try_extend(other.entries.iter().copied())
    }
}
