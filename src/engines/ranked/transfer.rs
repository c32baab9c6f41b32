//! A stage as a list of additions between rows.
//!
//! A row holds the words that have one active side, and any passive side of one reading. A stage mostly leaves
//! the passive side alone, so it mostly adds a whole row to another. There are only about as many rows as the
//! square root of the number of words.

use super::moves::{Relabelling, Stage, Taken};
use super::words::{READINGS, Reading, Shape, Subword, key};
use crate::base::tables::{Growing, collected};
use crate::base::{Budget, Stop};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Way {
    Forward,
    /// Follows the same arcs in reverse, which counts the ways to finish.
    Backward,
}

/// The index of the passive sides' reading, and the place among the rows that have that reading.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Row {
    pub reading: u8,
    pub place: u32,
}

/// By the index of the passive sides' reading, the active side of each row, in alphabetical order.
pub(super) struct Rows(Vec<Vec<Subword>>);

impl Rows {
    /// The shape must be seen from the active side.
    pub fn new(shape: Shape, passive: usize, budget: &mut Budget) -> Result<Self, Stop> {
        let mut rows = collected((0..READINGS.min(6 * (passive + 1))).map(|_| Vec::new()))?;
        for (subword, own) in shape.subwords(shape.width - passive)? {
            budget.spend(16)?;
            shape.partners(own, passive).try_for_each(|reading| rows[reading.index()].try_push(subword))?;
        }
        Ok(Self(rows))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Row, &Subword)> {
        (0..).zip(&self.0).flat_map(|(reading, subwords)| {
            (0..).zip(subwords).map(move |(place, subword)| (Row { reading, place }, subword))
        })
    }

    /// How many there are for each reading.
    pub fn counts(&self) -> Result<Vec<usize>, Stop> {
        collected(self.0.iter().map(Vec::len))
    }

    fn find(&self, reading: Reading, subword: &Subword) -> Option<Row> {
        let place = self.0.get(reading.index())?.binary_search_by_key(&key(subword), key).ok()?;
        Some(Row { reading: reading.index() as u8, place: place as u32 })
    }
}

/// Arcs sort by the row that they add to, and then the simplest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Arc {
    pub to: Row,
    pub relabelling: Relabelling,
    pub taken: Taken,
    pub from: Row,
}

impl Arc {
    /// The like arc between the rows that come so many places later.
    fn later(self, places: u32) -> Self {
        let [to, from] = [self.to, self.from].map(|row| Row { place: row.place + places, ..row });
        Self { to, from, ..self }
    }
}

/// Rows that lie side by side, and are the sum of one or two other such stretches of rows.
pub(super) struct Run {
    /// The arcs into its first row.
    pub arcs: (Arc, Option<Arc>),
    pub len: u32,
}

pub(super) struct Transfer {
    /// In the order of the rows that they fill. They relabel nothing.
    pub runs: Vec<Run>,
    /// The few arcs that are in no run.
    pub others: Vec<Arc>,
    /// For each reading, how many rows it fills.
    pub rows: Vec<usize>,
}

impl Transfer {
    /// The stage must be seen from the active side. A successor that is in no row leads to no route.
    pub fn new(stage: &Stage, passive: usize, way: Way, budget: &mut Budget) -> Result<Self, Stop> {
        let (before, after) =
            (Rows::new(stage.before, passive, budget)?, Rows::new(stage.after, passive, budget)?);
        let mut arcs = Vec::new();
        for (row, subword) in before.iter() {
            budget.spend(64)?;
            // A subword has at most four successors.
            arcs.try_reserve(4)?;
            let reading = Reading::nth(row.reading.into());
            stage.successors(
                &subword[..stage.before.width - passive],
                reading,
                |next, relabelling, taken| {
                    let next = after.find(relabelling.after(reading), &next);
                    let ends = next.map(|next| if way == Way::Forward { (row, next) } else { (next, row) });
                    arcs.extend(ends.map(|(from, to)| Arc { to, relabelling, taken, from }));
                },
            );
        }
        Self::of_arcs(arcs, if way == Way::Forward { after } else { before }.counts()?)
    }

    /// Every arc, each with the number of like arcs between the rows that follow, itself included.
    pub fn arcs(&self) -> impl Iterator<Item = (Arc, u32)> {
        let runs = self
            .runs
            .iter()
            .flat_map(|run| [Some(run.arcs.0), run.arcs.1].into_iter().flatten().map(|arc| (arc, run.len)));
        runs.chain(self.others.iter().map(|&arc| (arc, 1)))
    }

    pub fn arcs_into(&self, row: Row) -> impl Iterator<Item = Arc> {
        let run = self.runs[..self.runs.partition_point(|run| run.arcs.0.to <= row)].last();
        let in_run = run.filter(|run| row < run.arcs.0.later(run.len).to).map(
            |&Run { arcs: (one, other), .. }| {
                [Some(one), other].into_iter().flatten().map(move |arc| arc.later(row.place - arc.to.place))
            },
        );
        let others = self.others[self.others.partition_point(|arc| arc.to < row)..].iter().copied();
        in_run.into_iter().flatten().chain(others.take_while(move |arc| arc.to == row))
    }

    fn of_arcs(mut arcs: Vec<Arc>, rows: Vec<usize>) -> Result<Self, Stop> {
        let (mut runs, mut others) = (Vec::<Run>::new(), Vec::new());
        arcs.sort_unstable();
        for alike in arcs.chunk_by(|one, other| one.to == other.to) {
            let simple = alike.iter().take(2).filter(|arc| arc.relabelling == Relabelling::None).count();
            others.try_extend(alike[simple..].iter().copied())?;
            let arcs = (alike[0], alike[..simple].get(1).copied());
            match runs.last_mut() {
                _ if simple == 0 => {}
                Some(Run { arcs: (one, other), len })
                    if (one.later(*len), other.map(|arc| arc.later(*len))) == arcs =>
                {
                    *len += 1
                }
                _ => runs.try_push(Run { arcs, len: 1 })?,
            }
        }
        runs.shrink_to_fit();
        Ok(Self { runs, others, rows })
    }
}
