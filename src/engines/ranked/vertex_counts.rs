//! Counts the routes through each vertex. Those that leave it out are, word by word, the ways to reach its stage times
//! the ways to finish after it. The ways to finish are carried from the middle outward, along the same arcs in reverse.

use std::ops::Range;

use num_bigint::BigUint;

use super::group::{Buffer, Group};
use super::moves::Relabelling;
use super::retrace::Kept;
use super::transfer::Transfer;
use crate::base::tables::{Growing, ensure_available};
use crate::base::{Budget, Stop};

/// The sums may wrap at 128 bits if the total fits them. Otherwise each pass takes so many bits of the ways to finish.
const DIGIT_BITS: u32 = 32;

impl Kept<'_> {
    /// Adds `times` the routes through each vertex to its count.
    pub fn add_vertex_counts(
        &self,
        counts: &mut [BigUint],
        times: u8,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        ensure_available(128 * counts.len())?;
        counts.iter_mut().for_each(|count| *count += &self.total * times);
        let bits = if self.total.bits() <= u128::BITS.into() { u128::BITS } else { DIGIT_BITS };
        // A way to finish is a sum over fewer than 2^16 lengths.
        let shifts = (0..if self.marks.len() == 1 { 64 } else { 80 }).step_by(bits as usize);
        let passes = shifts.flat_map(|shift| [(0, shift), (1, shift)]);
        let pass = |(half, shift): (usize, u32), budget: &mut Budget| {
            self.left_out(half, |ways| ways >> shift & u128::MAX >> (u128::BITS - bits), budget)
        };
        let bytes = budget.memory.room() / 2;
        for ((_, shift), sums) in passes.clone().zip(budget.side_by_side(passes, bytes, pass)?) {
            sums.into_iter().for_each(|(stage, sum)| {
                counts[self.ranked.vertices[stage]] -= (BigUint::from(sum) << shift) * times
            });
        }
        Ok(())
    }

    /// For each stage of a half, the routes that leave its vertex out, with only a `digit` of the other half's ways.
    fn left_out(
        &self,
        half: usize,
        digit: impl Fn(u128) -> u128,
        budget: &mut Budget,
    ) -> Result<Vec<(usize, u128)>, Stop> {
        // By rank and then by marks, the ways to finish after the span at hand, and before it.
        let mut marks = self.middle()[half].marks.clone();
        let (mut after, mut before) =
            (budget.filled(self.middle()[half].words() * marks.len(), 0)?, Vec::new());
        for (rank, finishes) in after.chunks_mut(marks.len()).enumerate() {
            budget.spend(marks.len() * (1 + self.marks.len() / 4))?;
            for (own, ways) in marks.clone().zip(finishes) {
                *ways = digit(self.completions(half, rank, own).map(|(_, ways)| u128::from(ways)).sum());
            }
        }
        let (mut sums, mut buffers, mut onward, mut back) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for stretch in self.outward(half)? {
            let (first, [earlier, later], own_marks) =
                (sums.len(), &stretch.layout.ranks, stretch.source.marks.clone());
            sums.try_extend(stretch.span.stages_in_order(half).map(|stage| (stage, 0u128)))?;
            budget.refill(&mut before, earlier.words * own_marks.len(), 0)?;
            for group in stretch.groups()? {
                stretch.replay(&group, &mut buffers, budget)?;
                let last = &buffers[stretch.transfers.len()];
                budget.refill(&mut onward, last.len + 1, 0)?;
                let both = marks.start.max(group.marks.start)..marks.end.min(group.marks.end);
                group.for_each_word(later, &last.rows, |place, rank| {
                    onward[place_of(&both, &group.marks, place)]
                        .copy_from_slice(&after[place_of(&both, &marks, rank * marks.len())]);
                });
                for (done, &(transfer, is_marked)) in stretch.transfers.iter().enumerate().rev() {
                    budget.refill(&mut back, buffers[done].len + 1, 0)?;
                    budget.spend(back.len())?;
                    let sum = step_back(
                        &group,
                        (transfer, is_marked),
                        [&buffers[done], &buffers[done + 1]],
                        &onward,
                        &mut back,
                    );
                    sums[first + done].1 = sums[first + done].1.wrapping_add(sum);
                    std::mem::swap(&mut onward, &mut back);
                }
                group.for_each_word(earlier, &buffers[0].rows, |place, rank| {
                    before[rank * own_marks.len()..][..own_marks.len()]
                        .copy_from_slice(&onward[place..][..own_marks.len()]);
                });
            }
            (marks, budget.progress.done) =
                (own_marks, budget.progress.done + stretch.transfers.len() as u64);
            std::mem::swap(&mut after, &mut before);
        }
        Ok(sums)
    }
}

/// Where some marks lie among those of a word whose numbers begin at `first`.
fn place_of(some: &Range<usize>, all: &Range<usize>, first: usize) -> Range<usize> {
    if some.is_empty() { 0..0 } else { first + some.start - all.start..first + some.end - all.start }
}

/// Adds the ways to finish after a stage to those before it. Returns the routes that leave its vertex out.
///
/// A gain reads one place further, which at a word's last count of marks is another word's. No way reaches that count.
fn step_back(
    group: &Group,
    (transfer, is_marked): (&Transfer, bool),
    [here, next]: [&Buffer; 2],
    onward: &[u128],
    back: &mut [u128],
) -> u128 {
    let mut left_out = 0u128;
    for (arc, rows) in transfer.arcs() {
        let (from, to) = (here.range_of(arc.from, rows), next.range_of(arc.to, rows));
        let onward = &onward[to.start + group.shift * usize::from(is_marked && arc.taken != 0)..][..to.len()];
        let add = |sums: &mut [u128], terms: &[u128]| {
            sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum = sum.wrapping_add(*term))
        };
        if arc.taken == 0 {
            let products = here.numbers[from.clone()]
                .iter()
                .zip(onward)
                .map(|(&ways, more)| more.wrapping_mul(ways.into()));
            left_out = products.fold(left_out, u128::wrapping_add);
        }
        if arc.relabelling == Relabelling::None {
            add(&mut back[from], onward);
            continue;
        }
        let lengths = group.marks.len();
        for (read, written) in group.relabelled_columns(arc) {
            add(&mut back[from.start + read * lengths..][..lengths], &onward[written * lengths..]);
        }
    }
    left_out
}
