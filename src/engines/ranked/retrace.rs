//! A sweep that keeps its tables, so that each half can be gone through again from the middle outward.
//!
//! Samples and counts by vertex both need that. They need exact tables too, which reach to about 14x14.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::arithmetic::meet;
use super::group::Modulus;
use super::group::{Buffer, Buffers, Group, advance, groups};
use super::layout::Layout;
use super::span::{Prepared, Span};
use super::table::Table;
use super::transfer::Transfer;
use super::{Ranked, Wanted};
use crate::base::budget::Progress;
use crate::base::tables::{Growing, collected};
use crate::base::{Budget, Stop};
use crate::engines::Halt;
use crate::problem::Lengths;

/// No number is ever reduced by it.
const EXACT: Modulus = Modulus { shortfall: 1 };

pub(crate) struct Kept<'a> {
    pub(super) ranked: &'a Ranked,
    prepared: Prepared,
    /// By half, the table before each span and the one after the last.
    tables: [Vec<Table>; 2],
    /// The counts of marks that the wanted routes have, or just 0 if all lengths go together.
    pub(super) marks: Vec<usize>,
    pub total: BigUint,
}

/// One span of a half, with the table that it reads.
pub(super) struct Stretch<'a> {
    pub span: &'a Span,
    pub layout: &'a Layout,
    /// In the order of the half, each with whether its vertex is marked.
    pub transfers: Vec<(&'a Transfer, bool)>,
    pub source: &'a Table,
}

impl Ranked {
    /// The bytes that `keep` and a pass back through its tables need, or infinity if those would not be exact.
    pub fn bytes_to_retrace(&self, lengths: Option<&RangeInclusive<u32>>) -> f64 {
        let wanted = &lengths.map(|lengths| self.marks_of(lengths));
        let sizes = (0..2).flat_map(|half| {
            self.halves[half].iter().map(move |span| self.size(span.last_layer(half), half, wanted) as f64)
        });
        if self.likely_passes() > 1 {
            f64::INFINITY
        } else {
            8.0 * sizes.sum::<f64>() + 4.0 * self.cost(lengths).1
        }
    }

    /// For the routes of some lengths, or of all.
    pub fn keep(&self, lengths: Option<&Lengths>, budget: &mut Budget) -> Result<Kept<'_>, Halt> {
        let range = lengths.map(|lengths| lengths.first().unwrap_or(1)..=lengths.last().unwrap_or(0));
        let (wanted, prepared): (Wanted, _) =
            (range.as_ref().map(|range| self.marks_of(range)), self.prepare(range.as_ref(), budget)?);
        budget.progress = Progress::of(0, 2 * self.stages.len());
        let sweep = |half: usize, budget: &mut Budget| {
            let (mut tables, buffers) =
                (collected([Table::first(0, wanted.is_some())?])?, Buffers::default());
            for (span, (layout, transfers)) in self.halves[half].iter().zip(prepared.half(half)) {
                let transfers =
                    collected(transfers.zip(span.stages_in_order(half).map(|stage| self.is_marked[stage])))?;
                let mut next = Table::first(0, wanted.is_some())?;
                next.reset(
                    layout.ranks[1].words,
                    self.marks_at(span.last_layer(half), half, &wanted),
                    budget,
                )?;
                next.fill_from(&tables[tables.len() - 1], layout, &transfers, EXACT, &buffers, budget)?;
                if !next.is_exact {
                    return Ok(None);
                }
                next.numbers.shrink_to_fit();
                tables.try_push(next)?;
                budget.progress.done += transfers.len() as u64;
            }
            Ok(Some(tables))
        };
        let mut halves = budget.side_by_side(0..2, 0, sweep)?.into_iter().flatten();
        let tables = [halves.next().ok_or(Halt::TOO_WIDE)?, halves.next().ok_or(Halt::TOO_WIDE)?];
        let mut kept = Kept { ranked: self, prepared, tables, marks: Vec::new(), total: BigUint::ZERO };
        for (marks, count) in wanted.clone().unwrap_or(0..1).zip(meet(kept.middle(), &wanted, budget)?) {
            if lengths.is_none_or(|lengths| lengths.contains(self.steps_of(marks))) {
                kept.marks.try_push(marks)?;
                kept.total += count;
            }
        }
        Ok(kept)
    }
}

impl Kept<'_> {
    /// Each half's table where they meet.
    pub(super) fn middle(&self) -> [&Table; 2] {
        self.tables.each_ref().map(|tables| &tables[tables.len() - 1])
    }

    /// For a word and the marks of one half, the marks and the ways of the other half that make a wanted route.
    pub(super) fn completions(
        &self,
        half: usize,
        rank: usize,
        own: usize,
    ) -> impl Iterator<Item = (usize, u64)> {
        let (least, numbers) = self.middle()[1 - half].word(rank);
        let wanted = self.marks[self.marks.partition_point(|&marks| marks < own + least)..].iter();
        wanted.map_while(move |marks| Some((marks - own, *numbers.get(marks - own - least)?)))
    }

    /// The spans of a half, from the middle outward.
    pub(super) fn outward(&self, half: usize) -> Result<Vec<Stretch<'_>>, Stop> {
        let (ranked, mut stretches) = (self.ranked, Vec::new());
        for ((span, (layout, transfers)), source) in
            ranked.halves[half].iter().zip(self.prepared.half(half)).zip(&self.tables[half])
        {
            let transfers =
                collected(transfers.zip(span.stages_in_order(half).map(|stage| ranked.is_marked[stage])))?;
            stretches.try_push(Stretch { span, layout, transfers, source })?;
        }
        stretches.reverse();
        Ok(stretches)
    }
}

impl<'a> Stretch<'a> {
    pub fn groups(&self) -> Result<Vec<Group<'a>>, Stop> {
        Ok(groups(self.source, self.layout, &self.transfers)?.0)
    }

    /// Takes a group through the span again, and leaves its numbers before each stage, and after the last, in `buffers`.
    pub fn replay(&self, group: &Group, buffers: &mut Vec<Buffer>, budget: &mut Budget) -> Result<(), Stop> {
        buffers.try_extend((buffers.len()..=self.transfers.len()).map(|_| Buffer::default()))?;
        group.gather(self.source, &mut buffers[0], budget)?;
        for (done, &(transfer, is_marked)) in self.transfers.iter().enumerate() {
            let [here, next] = buffers.get_disjoint_mut([done, done + 1]).map_err(|_| Stop::Fault)?;
            group.arrange(next, &transfer.rows, budget)?;
            advance(group, [here, next], transfer, is_marked, true, EXACT)?;
        }
        Ok(())
    }
}
