//! Where the words of a span lie: as columns of its rows, and by rank in the tables before and after it.

use std::ops::Range;

use super::moves::Relabelling;
use super::transfer::{Row, Rows, Way};
use super::words::{Letter, READINGS, Reading, Shape, Side, Subword, Words, key, mirrored};
use crate::base::tables::{Growing, collected};
use crate::base::{Budget, Stop};

pub(super) struct Layout {
    /// By the index of their reading.
    pub columns: Vec<Columns>,
    /// In the table that the span reads, and in the one that it fills.
    pub ranks: [Ranks; 2],
    pub way: Way,
    /// One more than the largest `Columns::used`.
    pub patterns: u32,
}

/// The passive sides that have one reading.
pub(super) struct Columns {
    /// For each, a bit for each position that it uses. Ascending.
    used: Vec<u32>,
    /// For each relabelling, the column that each one becomes, or `u32::MAX` if that is in no word.
    relabelled: Vec<(Relabelling, Vec<u32>)>,
}

impl Columns {
    pub fn with_patterns(&self, patterns: &Range<u32>) -> Range<usize> {
        let first_from = |pattern| self.used.partition_point(|&used| used < pattern);
        first_from(patterns.start)..first_from(patterns.end)
    }

    pub fn relabelled(&self, relabelling: Relabelling) -> &[u32] {
        self.relabelled.iter().find(|entry| entry.0 == relabelling).map_or(&[], |entry| &entry.1)
    }
}

/// A word's rank is the sum of what its two sides add.
pub(super) struct Ranks {
    /// Each row that has words, with what its active side adds, and its place in `by_column`.
    pub by_row: Vec<(Row, usize, usize)>,
    /// What each passive side adds, if it is in any word.
    pub by_column: Vec<Vec<Option<usize>>>,
    /// For each reading, how many rows there are.
    pub rows: Vec<usize>,
    pub words: usize,
}

impl Layout {
    /// `shapes` are those before the span's first stage and after its last.
    pub fn new(
        shapes: [Shape; 2],
        active: Side,
        passive: usize,
        way: Way,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        // A later shape allows every passive side that an earlier one does.
        let mut subwords = collected((0..READINGS.min(6 * (passive + 1))).map(|_| Vec::new()))?;
        for (subword, reading) in shapes[1].seen_from(active.other()).subwords(passive)? {
            budget.spend(128)?;
            subwords[reading.index()].try_push(subword)?;
        }
        // With the leftmost position as the highest bit, words that are close in rank are mostly in one group.
        let used = |subword: &Subword| {
            let letters = if active == Side::Left { mirrored(subword, passive) } else { *subword };
            letters[..passive].iter().fold(0, |bits, &letter| bits << 1 | u32::from(letter != Letter::Unused))
        };
        let order = |subword: &Subword| (used(subword), key(subword));
        subwords.iter_mut().for_each(|alike| alike.sort_unstable_by_key(order));
        let mut columns = Vec::new();
        for (reading, alike) in (0..).map(Reading::nth).zip(&subwords) {
            let mut relabelled = Vec::new();
            for relabelling in
                Relabelling::all(reading.depth).filter(|change| change.after(reading).tails <= 2)
            {
                let targets = &subwords[relabelling.after(reading).index()];
                let column = |&subword| {
                    let found = targets.binary_search_by_key(&order(&relabelling.applied_to(subword)), order);
                    found.map_or(u32::MAX, |column| column as u32)
                };
                relabelled.try_push((relabelling, collected(alike.iter().map(column))?))?;
            }
            columns.try_push(Columns { used: collected(alike.iter().map(used))?, relabelled })?;
        }
        let [before, after] = shapes.map(|shape| Ranks::new(shape, active, passive, &subwords, budget));
        let ranks = if way == Way::Forward { [before?, after?] } else { [after?, before?] };
        Ok(Self { columns, ranks, way, patterns: 1 << passive })
    }
}

impl Ranks {
    fn new(
        shape: Shape,
        active: Side,
        passive: usize,
        columns: &[Vec<Subword>],
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let (words, rows) = (Words::new(shape)?, Rows::new(shape.seen_from(active), passive, budget)?);
        let split = if active == Side::Left { shape.width - passive } else { passive };
        let left = |subword: &Subword| words.rank(0, Reading::default(), &subword[..split]);
        let right = |subword: &Subword, reading| {
            let letters = mirrored(subword, shape.width - split);
            words.rank(split, reading, &letters[..shape.width - split]).map(|(rank, _)| rank)
        };
        let mut ranks =
            Self { by_row: Vec::new(), by_column: Vec::new(), rows: rows.counts()?, words: words.len() };
        // What a right side adds depends on the reading of the left, so there is a list for each pair.
        let mut pairs = Vec::new();
        for (row, subword) in rows.iter() {
            budget.spend(32)?;
            let reading = Reading::nth(row.reading.into());
            let own =
                if active == Side::Left { left(subword) } else { right(subword, reading).zip(Some(reading)) };
            let Some((rank, left_reading)) = own else { continue };
            let list = pairs.iter().rposition(|&pair| pair == (reading, left_reading)).unwrap_or(pairs.len());
            if list == pairs.len() {
                let added = |subword| match active {
                    Side::Left => right(subword, left_reading),
                    Side::Right => left(subword).map(|(rank, _)| rank),
                };
                ranks.by_column.try_push(collected(columns[reading.index()].iter().map(added))?)?;
                pairs.try_push((reading, left_reading))?;
            }
            ranks.by_row.try_push((row, rank, list))?;
        }
        ranks.by_row.sort_unstable_by_key(|&(_, rank, list)| (list, rank));
        Ok(ranks)
    }
}
