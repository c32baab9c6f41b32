//! A stage as a list of additions between two tables.
//!
//! Split the words in the middle. Those with the same left half make a row of the table, and rows whose halves
//! read alike have the same columns. A stage works within one half and at most echoes in the other, so its arcs
//! are a few products of a list of rows and a list of columns. Each list is about the square root of the table.

use super::moves::{Echo, Half, Stage};
use super::words::{Part, Reading, Words};
use crate::base::tables::{Growing, collected};
use crate::base::{Budget, Stop};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Forward,
    /// Along the same arcs from the last stage back, which counts the ways to finish.
    Backward,
}

/// Columns that lie side by side in both tables.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub from: u32,
    pub to: u32,
    pub len: u32,
}

pub(super) struct Columns {
    pub runs: Vec<Run>,
    /// Whether these arcs put the vertex on the route.
    pub use_vertex: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub from: usize,
    pub to: usize,
    pub columns: usize,
}

pub(super) struct Transfer {
    /// In the order of `to`.
    pub rows: Vec<Row>,
    pub columns: Vec<Columns>,
    /// The words of the table that it fills.
    pub words: usize,
}

/// A half as it has become, with the rank that it had.
type Changed = (Part, usize);

impl Transfer {
    pub fn new(stage: &Stage, way: Way, budget: &mut Budget) -> Result<Self, Stop> {
        let (before, after) = (Words::new(stage.before)?, Words::new(stage.after)?);
        let (middle, read_to) = (stage.before.width / 2, stage.first + stage.reads());
        let (half, split) =
            if stage.first < middle { (Half::Left, middle.max(read_to)) } else { (Half::Right, middle) };
        let lens = [split, stage.before.width - split];
        let new_split = if half == Half::Left { stage.after.width - lens[1] } else { split };
        let words = if way == Way::Forward { after.len() } else { before.len() };
        let mut builder = Builder {
            transfer: Self { rows: Vec::new(), columns: Vec::new(), words },
            after,
            way,
            new_split,
            width: stage.after.width,
        };
        let mut lefts = before.parts(0..split, Reading::default())?;
        lefts.sort_unstable_by_key(|&(_, rank, reading)| (reading, rank));
        for lefts in lefts.chunk_by(|one, other| one.2 == other.2) {
            let rights = before.parts(split..stage.before.width, lefts[0].2)?;
            budget.spend(120 * (lefts.len() + rights.len()))?;
            let (active, passive, other) = if half == Half::Left {
                (lefts, &rights[..], Half::Right)
            } else {
                (&rights[..], lefts, Half::Left)
            };
            let (first, mut outcomes) =
                (if half == Half::Left { stage.first } else { stage.first - split }, Vec::new());
            // A half has at most two successors.
            outcomes.try_reserve_exact(2 * active.len())?;
            for (part, rank, _) in active {
                stage.successors(half, &part[..lens[half as usize]], first, |next, echo, is_used| {
                    outcomes.push((echo, is_used, *rank, next))
                });
            }
            outcomes.sort_unstable_by_key(|outcome| (outcome.0, outcome.1, outcome.2));
            for alike in outcomes.chunk_by(|one, other| (one.0, one.1) == (other.0, other.1)) {
                let (echo, is_used): (Echo, bool) = (alike[0].0, alike[0].1);
                let changed = collected(alike.iter().map(|&(.., rank, part)| (part, rank)))?;
                let mut echoed = collected(passive.iter().map(|&(part, rank, _)| (part, rank)))?;
                echoed.iter_mut().for_each(|(part, _)| other.hear(echo, &mut part[..lens[other as usize]]));
                let halves = if half == Half::Left { [&changed, &echoed] } else { [&echoed, &changed] };
                builder.add_product(halves[0], halves[1], is_used)?;
            }
        }
        builder.transfer.rows.sort_unstable_by_key(|row| (row.to, row.from, row.columns));
        Ok(builder.transfer)
    }
}

struct Builder {
    transfer: Transfer,
    after: Words,
    way: Way,
    new_split: usize,
    width: usize,
}

impl Builder {
    /// What is no word after the stage leads to no route, and is left out.
    fn add_product(&mut self, lefts: &[Changed], rights: &[Changed], use_vertex: bool) -> Result<(), Stop> {
        let directed = |from, to| if self.way == Way::Forward { (from, to) } else { (to, from) };
        let ranked = lefts.iter().filter_map(|(part, from)| {
            self.after
                .rank(0, Reading::default(), &part[..self.new_split])
                .map(|(to, reading)| (reading, directed(*from, to)))
        });
        let mut ranked = collected(ranked)?;
        ranked.sort_unstable();
        for rows in ranked.chunk_by(|one, other| one.0 == other.0) {
            let mut runs = Vec::<Run>::new();
            for (part, from) in rights {
                let Some((to, _)) =
                    self.after.rank(self.new_split, rows[0].0, &part[..self.width - self.new_split])
                else {
                    continue;
                };
                let (from, to) = directed(*from, to);
                match runs.last_mut() {
                    Some(run) if (run.from + run.len, run.to + run.len) == (from as u32, to as u32) => {
                        run.len += 1
                    }
                    _ => runs.try_push(Run { from: from as u32, to: to as u32, len: 1 })?,
                }
            }
            let (columns, rows) = (self.transfer.columns.len(), if runs.is_empty() { &[] } else { rows });
            self.transfer.rows.try_extend(rows.iter().map(|&(_, (from, to))| Row { from, to, columns }))?;
            self.transfer.columns.try_push(Columns { runs, use_vertex })?;
        }
        Ok(())
    }
}
