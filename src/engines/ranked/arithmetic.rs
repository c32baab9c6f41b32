//! What the tables hold, which is counts or their remainders, and how the two halves meet.
//!
//! A count is exact for as long as it fits 64 bits. If some count does not, passes modulo coprime numbers give
//! it by the Chinese remainder theorem.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::group::{Buffers, MODULUS_BITS, Modulus};
use super::span::Prepared;
use super::table::Table;
use super::{Ranked, Wanted};
use crate::base::budget::Progress;
use crate::base::tables::{Growing, collected, ensure_available};
use crate::base::{Budget, Stop};

/// A table of so many numbers has too few groups to share among threads, so each half gets a thread instead.
const SMALL_TABLE: usize = 1 << 20;

impl Ranked {
    pub fn total(&self, budget: &mut Budget) -> Result<BigUint, Stop> {
        let prepared = self.prepare(None, budget)?;
        Ok(self.count(&prepared, None, budget)?.pop().unwrap_or_default())
    }

    /// Each of the lengths that has a route, with its number of routes.
    pub fn by_length(
        &self,
        lengths: &RangeInclusive<u32>,
        budget: &mut Budget,
    ) -> Result<Vec<(u32, BigUint)>, Stop> {
        let (marks, prepared) = (self.marks_of(lengths), self.prepare(Some(lengths), budget)?);
        let counts = marks.clone().zip(self.count(&prepared, Some(marks), budget)?);
        collected(
            counts
                .filter(|(_, count)| *count != BigUint::ZERO)
                .map(|(marks, count)| (self.steps_of(marks), count)),
        )
    }

    /// Up to about 14x14, or 180 faces, each half's numbers fit 63 bits, and one pass is exact.
    pub(super) fn likely_passes(&self) -> usize {
        if self.faces < 180 { 1 } else { 1 + self.faces / MODULUS_BITS }
    }

    pub(super) fn prepare(
        &self,
        lengths: Option<&RangeInclusive<u32>>,
        budget: &mut Budget,
    ) -> Result<Prepared, Stop> {
        budget.work.foresee(self.cost(lengths).0 as u64);
        Prepared::new(&self.stages, &self.halves, budget)
    }

    fn count(&self, prepared: &Prepared, wanted: Wanted, budget: &mut Budget) -> Result<Vec<BigUint>, Stop> {
        // Each step but the first has at most three ways to go, which is the better bound for a short route.
        let bits = wanted.as_ref().map_or(self.faces, |marks| self.faces.min(2 + marks.end * 16 / 5));
        let (mut counts, mut product) =
            (collected(wanted.clone().unwrap_or(0..1).map(|_| BigUint::ZERO))?, BigUint::from(1u8));
        budget.progress = Progress::of(0, self.stages.len() * self.likely_passes());
        let (mut shortfalls, mut exact) = ((1..).step_by(2), Default::default());
        while product.bits() <= bits as u64 + 1 {
            let with_inverse = |shortfall| {
                Some((
                    shortfall,
                    product.modinv(&BigUint::from((1u64 << MODULUS_BITS) - u64::from(shortfall)))?,
                ))
            };
            let (shortfall, inverse) = shortfalls.find_map(with_inverse).ok_or(Stop::Fault)?;
            let tables = self.sweep(prepared, &wanted, Modulus { shortfall }, &mut exact, budget)?;
            let remainders = meet(tables.each_ref(), &wanted, budget)?;
            if tables.iter().all(|table| table.is_exact) {
                return Ok(remainders);
            }
            budget.progress.total = (self.stages.len() * (1 + bits / MODULUS_BITS)) as u64;
            let modulus = (1u64 << MODULUS_BITS) - u64::from(shortfall);
            ensure_available(counts.len() * (256 + product.bits() as usize / 4))?;
            for (count, remainder) in counts.iter_mut().zip(remainders) {
                budget.spend(64 + product.bits() as usize / 8)?;
                *count += (remainder + modulus - &*count % modulus) * &inverse % modulus * &product;
            }
            product *= modulus;
        }
        Ok(counts)
    }

    /// Each half's table at the layer where they meet.
    fn sweep(
        &self,
        prepared: &Prepared,
        wanted: &Wanted,
        modulus: Modulus,
        exact: &mut [Option<Exact>; 2],
        budget: &mut Budget,
    ) -> Result<[Table; 2], Stop> {
        let largest = [0, 1].map(|half| self.largest(half, wanted));
        let (larger, [first, second]) = (usize::from(largest[1] > largest[0]), exact);
        let has_room = budget.memory.has_room(8 * 8 * largest[larger]);
        let mut halves = [(0, first), (1, second)];
        halves.rotate_left(larger);
        let run = |(half, exact): (usize, &mut Option<Exact>), budget: &mut Budget| {
            let first = || Table::first(largest[half], wanted.is_some());
            let (mut table, mut next, done) =
                (first()?, first()?, exact.as_ref().map_or(0, |exact| exact.spans));
            let buffers = Buffers::default();
            exact.iter().try_for_each(|exact| table.copy_from(&exact.table))?;
            for (spans, (span, (layout, transfers))) in
                self.halves[half].iter().zip(prepared.half(half)).enumerate()
            {
                let is_marked = span.stages_in_order(half).map(|stage| self.is_marked[stage]);
                budget.progress.done += is_marked.clone().count() as u64;
                if spans < done {
                    continue;
                }
                next.reset(
                    layout.ranks[1].words,
                    self.marks_at(span.last_layer(half), half, wanted),
                    budget,
                )?;
                next.fill_from(
                    &table,
                    layout,
                    &collected(transfers.zip(is_marked))?,
                    modulus,
                    &buffers,
                    budget,
                )?;
                if table.is_exact && !next.is_exact && spans > done && has_room {
                    exact.insert(Exact { table: Table::default(), spans }).table.copy_from(&table)?;
                }
                std::mem::swap(&mut table, &mut next);
            }
            drop(next);
            table.numbers.shrink_to_fit();
            Ok(table)
        };
        let mut tables = Vec::new();
        if largest[larger] <= SMALL_TABLE {
            tables = budget.side_by_side(halves, 32 * largest[larger], run)?;
        } else {
            // What the tables leave decides how many threads have room for their groups.
            budget.within(budget.memory.beside(self.table_bytes(wanted) as usize), |budget| {
                halves.into_iter().try_for_each(|half| tables.try_push(run(half, budget)?))
            })?;
        }
        tables.rotate_left(larger);
        tables.try_into().map_err(|_| Stop::Fault)
    }
}

/// A half's last exact table is the same for every modulus. If there is room to keep it, later passes go on from
/// there.
struct Exact {
    table: Table,
    /// How many spans led to it.
    spans: usize,
}

/// Multiplies the numbers of the two halves word by word. Returns the sums by marks.
pub(super) fn meet(
    [first, second]: [&Table; 2],
    wanted: &Wanted,
    budget: &mut Budget,
) -> Result<Vec<BigUint>, Stop> {
    const WORDS_A_CHUNK: usize = 1 << 12;
    let marks = wanted.clone().unwrap_or(0..1);
    let multiply = |first_rank: usize, budget: &mut Budget| {
        let mut sums = budget.filled(marks.len(), Wide::default())?;
        for rank in first_rank..first.words().min(first_rank + WORDS_A_CHUNK) {
            let ((some, one), (more, other)) = (first.word(rank), second.word(rank));
            budget.spend(1 + one.len() * other.len().min(marks.len()) / 4)?;
            add_product(&mut sums, marks.start, some + more, one, other);
        }
        Ok(sums)
    };
    ensure_available(256 * marks.len())?;
    let mut sums = collected(marks.clone().map(|_| BigUint::ZERO))?;
    for chunk in budget.side_by_side((0..first.words()).step_by(WORDS_A_CHUNK), 0, multiply)? {
        budget.spend(32 * chunk.len())?;
        sums.iter_mut()
            .zip(chunk)
            .for_each(|(sum, wide)| *sum += (BigUint::from(wide.carries) << 128) + wide.low);
    }
    Ok(sums)
}

/// Adds the product of two polynomials, whose first term has `least` marks, to sums from `first` marks on.
#[inline]
fn add_product(sums: &mut [Wide], first: usize, least: usize, one: &[u64], other: &[u64]) {
    // Numbers are below 2^63, so two products fit 128 bits, and two at a time halves the writes.
    for (least, pair) in (least..).step_by(2).zip(one.chunks(2)) {
        let [low, high] = [pair[0], pair.get(1).copied().unwrap_or(0)].map(u128::from);
        let Some((skipped, factors)) = other.split_at_checked(first.saturating_sub(least)) else { continue };
        let sums = sums.get_mut(least.saturating_sub(first)..).unwrap_or_default();
        let mut previous = skipped.last().map_or(0, |&factor| u128::from(factor));
        for (sum, &factor) in sums.iter_mut().zip(factors) {
            sum.add(low * u128::from(factor) + high * std::mem::replace(&mut previous, factor.into()));
        }
        sums.get_mut(factors.len()).into_iter().for_each(|sum| sum.add(high * previous));
    }
}

/// A sum of 128-bit products.
#[derive(Clone, Copy, Default)]
struct Wide {
    low: u128,
    carries: u64,
}

impl Wide {
    #[inline]
    fn add(&mut self, product: u128) {
        let (low, carries) = self.low.overflowing_add(product);
        *self = Self { low, carries: self.carries + u64::from(carries) };
    }
}
