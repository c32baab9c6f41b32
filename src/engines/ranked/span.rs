//! A span is a run of stages that all have the same passive side.
//!
//! A relabelling changes a letter of that side, but never which of its positions are used. So the words fall
//! into groups that do not mix within a span, and each group can go through the whole span while it is in the
//! processor's cache.

use std::ops::Range;

use super::layout::Layout;
use super::moves::Stage;
use super::transfer::{Transfer, Way};
use super::words::Side;
use crate::base::tables::{Growing, collected};
use crate::base::{Budget, Stop};

/// Each stage of a span may add a count of marks to every word, whether it is wanted or not.
const MOST_STAGES: usize = 14;

pub(super) struct Span {
    stages: Range<usize>,
    pub active: Side,
    /// How many positions the passive side has.
    passive: usize,
}

impl Span {
    /// The longest that begins with the first of some stages.
    fn longest(stages: &[Stage], first: usize, active: Side) -> Self {
        let (mut span, mut widest) = (Self { stages: first..first, active, passive: usize::MAX }, 0);
        for stage in stages[first..].iter().take(MOST_STAGES).map(|stage| stage.seen_from(active)) {
            widest = widest.max(stage.before.width).max(stage.after.width);
            let passive = span.passive.min(stage.before.width - stage.first - stage.reads());
            // The rows grow threefold with each active position, and each row has to be planned.
            if widest - passive > (widest.div_ceil(2) + 1).max(5) {
                break;
            }
            span = Self { stages: first..span.stages.end + 1, active, passive };
        }
        Self { passive: span.passive.min(widest.div_ceil(2)), ..span }
    }

    /// The layer at which a half of the sweep leaves it.
    pub fn last_layer(&self, half: usize) -> usize {
        if half == 0 { self.stages.end } else { self.stages.start }
    }

    pub fn stages_in_order(&self, half: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        let Range { start, end } = self.stages;
        (0..end - start).map(move |done| if half == 0 { start + done } else { end - 1 - done })
    }
}

/// Divides some of the stages into few spans.
pub(super) fn spans(stages: &[Stage], Range { mut start, end }: Range<usize>) -> Result<Vec<Span>, Stop> {
    let mut spans = Vec::new();
    while start < end {
        let choices = [Side::Left, Side::Right].map(|active| Span::longest(&stages[..end], start, active));
        let best = choices.into_iter().max_by_key(|span| (span.stages.end, span.passive));
        let span = best.filter(|span| span.stages.end > start).ok_or(Stop::Fault)?;
        start = span.stages.end;
        spans.try_push(span)?;
    }
    Ok(spans)
}

/// About the largest share of the words that one group has. Two words in three use any one position.
pub(super) fn largest_group(halves: &[Vec<Span>; 2]) -> f64 {
    let passive = halves.iter().flatten().map(|span| span.passive).max().unwrap_or(0);
    (0..passive.saturating_sub(1)).map(|_| 0.7).product()
}

/// The layouts and the transfers of all the spans. The same ones recur row after row, and are made once.
pub(super) struct Prepared {
    layouts: Shared<Layout>,
    transfers: Shared<Transfer>,
    /// By half, the number of stages in each span.
    lengths: [Vec<usize>; 2],
}

impl Prepared {
    pub fn new(stages: &[Stage], halves: &[Vec<Span>; 2], budget: &mut Budget) -> Result<Self, Stop> {
        let spans = || (0..2).flat_map(|half| halves[half].iter().map(move |span| (half, span)));
        let ways = [Way::Forward, Way::Backward];
        let layouts = spans().map(|(half, span)| {
            let shapes = [stages[span.stages.start].before, stages[span.stages.end - 1].after];
            (shapes, span.active, span.passive, ways[half])
        });
        let transfers = spans().flat_map(|(half, span)| {
            span.stages_in_order(half)
                .map(move |stage| (stages[stage].seen_from(span.active), span.passive, ways[half]))
        });
        let [first, second] =
            halves.each_ref().map(|half| collected(half.iter().map(|span| span.stages.len())));
        Ok(Self {
            layouts: Shared::new(layouts, budget, |(shapes, active, passive, way), budget| {
                Layout::new(shapes, active, passive, way, budget)
            })?,
            transfers: Shared::new(transfers, budget, |(stage, passive, way), budget| {
                Transfer::new(&stage, passive, way, budget)
            })?,
            lengths: [first?, second?],
        })
    }

    /// Each span's layout and transfers, in the order in which one half takes them.
    pub fn half(&self, half: usize) -> impl Iterator<Item = (&Layout, impl Iterator<Item = &Transfer>)> {
        let earlier = if half == 0 { &[][..] } else { &self.lengths[0] };
        let mut done: usize = earlier.iter().sum();
        (earlier.len()..).zip(&self.lengths[half]).map(move |(span, length)| {
            done += length;
            (self.layouts.get(span), (done - length..done).map(|stage| self.transfers.get(stage)))
        })
    }
}

/// A list in which equal items are stored once.
struct Shared<T> {
    items: Vec<T>,
    places: Vec<usize>,
}

impl<T: Send> Shared<T> {
    fn new<Kind: Copy + Ord + Send>(
        kinds: impl Iterator<Item = Kind> + Clone,
        budget: &mut Budget,
        make: impl Fn(Kind, &mut Budget) -> Result<T, Stop> + Sync,
    ) -> Result<Self, Stop> {
        let mut distinct = collected(kinds.clone())?;
        distinct.sort_unstable();
        distinct.dedup();
        let places = collected(kinds.map(|kind| distinct.partition_point(|&other| other < kind)))?;
        Ok(Self { items: budget.side_by_side(distinct, 0, make)?, places })
    }

    fn get(&self, index: usize) -> &T {
        &self.items[self.places[index]]
    }
}
