//! A set of path lengths of one parity, kept as runs: real sets are long runs with a few gaps.

use crate::{Budget, Stop};

/// `(first, last)` stands for `first, first + 2, ..., last`.
type Run = (u32, u32);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lengths {
    /// Ascending, with a gap between any two.
    runs: Vec<Run>,
}

impl Lengths {
    pub fn run(first: u32, last: u32) -> Self {
        Self { runs: vec![(first, last)] }
    }

    fn from_runs(mut runs: Vec<Run>) -> Self {
        runs.sort();
        runs.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1 + 2;
            kept.1 = if touches { kept.1.max(next.1) } else { kept.1 };
            touches
        });
        Self { runs }
    }

    pub fn insert_run(&mut self, first: u32, last: u32) {
        self.runs.push((first, last));
        *self = Self::from_runs(std::mem::take(&mut self.runs));
    }

    pub fn iter(&self) -> impl Iterator<Item = u32> {
        self.runs.iter().flat_map(|&(first, last)| (first..=last).step_by(2))
    }

    pub fn len(&self) -> usize {
        self.runs.iter().map(|&(first, last)| (last - first) as usize / 2 + 1).sum()
    }

    pub fn last(&self) -> Option<u32> {
        self.runs.last().map(|&(_, last)| last)
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.runs.capacity() * size_of::<Run>()
    }

    /// The largest member that is at most `length`, which must have the set's parity.
    pub fn floor(&self, length: u32) -> Option<u32> {
        let before = self.runs.partition_point(|&(first, _)| first <= length);
        self.runs[..before].last().map(|&(_, last)| last.min(length))
    }

    pub fn contains(&self, length: u32) -> bool {
        self.floor(length) == Some(length)
    }

    /// Every sum of one member of each.
    pub fn plus(&self, other: &Self, budget: &mut Budget) -> Result<Self, Stop> {
        let mut sums = Self::default();
        for &(low, high) in &other.runs {
            budget.spend(8 + 4 * (self.runs.len() + sums.runs.len()))?;
            sums.runs.try_reserve(self.runs.len())?;
            sums.runs.extend(self.runs.iter().map(|&(first, last)| (first + low, last + high)));
            sums = Self::from_runs(sums.runs);
        }
        Ok(sums)
    }

    /// A member that leaves a member of `others` when taken from `total`.
    pub fn share_of(&self, total: u32, others: &Self) -> Option<u32> {
        self.runs.iter().find_map(|&(first, last)| {
            let share = total - others.floor(total.checked_sub(first)?)?;
            (share <= last).then_some(share)
        })
    }
}

impl FromIterator<u32> for Lengths {
    fn from_iter<I: IntoIterator<Item = u32>>(lengths: I) -> Self {
        Self::from_runs(lengths.into_iter().map(|length| (length, length)).collect())
    }
}
