//! The turns of the methods that count: the sweep, and for few routes, the searches that list them.

use num_bigint::BigUint;

use super::{Turn, plan_for};
use crate::base::tables::{collected, ensure_available};
use crate::base::{Budget, Stop};
use crate::engines::puzzle::Puzzle;
use crate::engines::sweep::{Counts, Halt, Plan, Sweep, plan_bytes};
use crate::engines::{Outcome, backtrack};
use crate::problem::{Lengths, steps};
use crate::solver::shares::Round;

/// Enough for the best order that the search can find in any maze that is narrow enough to count.
const PLANNING: u64 = 1 << 25;
/// The work between two moves of the progress bar.
const SLICE: u64 = 1 << 20;
/// Once the sweep has given up, listing goes on until its share of a round is this much.
const PATIENCE: u64 = 1 << 22;
/// Or, where rules of order may leave few routes however wide the maze is, until it has met this many.
const MOST_LISTED: u64 = 1 << 22;

#[derive(Default)]
#[expect(clippy::large_enum_variant, reason = "there is one for a whole block")]
pub(super) enum Counter {
    #[default]
    New,
    Sweeping(Plan, Sweep<Counts>),
    GaveUp(Stop),
}

impl Counter {
    pub fn is_new(&self) -> bool {
        matches!(self, Self::New)
    }

    pub fn bytes(&self) -> usize {
        if let Self::Sweeping(_, sweep) = self { sweep.extent().1 } else { 0 }
    }
}

/// A search, and how many routes it has met of each length.
pub(super) struct Listed<Engine> {
    pub engine: Engine,
    counts: Vec<u64>,
}

impl Turn<'_> {
    pub(super) fn count_by_sweep(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        // Planning alone takes longer than most puzzles do.
        if Puzzle::takes(self.problem) && self.round < Round(2) {
            return Ok(());
        }
        let memory = budget.memory.beside(plan_bytes(self.problem));
        match budget.within(memory, |budget| self.sweep_counts(budget)) {
            Ok(()) | Err(Halt::OutOfWork) => {}
            Err(Halt::Outgrown(stop)) => self.bench.counter = Counter::GaveUp(stop),
            Err(Halt::Stopped(stop)) => return Err(stop),
        }
        Ok(())
    }

    fn sweep_counts(&mut self, budget: &mut Budget) -> Result<(), Halt> {
        if budget.memory.room() == 0 {
            return Err(Halt::Outgrown(Stop::TooWide));
        }
        if self.bench.counter.is_new() {
            let limit = *self.aim.window.end();
            let plan = plan_for(self.problem, limit, PLANNING, budget)?;
            let sweep = Sweep::new(&plan, limit)?;
            self.bench.counter = Counter::Sweeping(plan, sweep);
        }
        let Counter::Sweeping(plan, sweep) = &mut self.bench.counter else { return Ok(()) };
        let cells_done =
            |sweep: &Sweep<Counts>| (sweep.extent().0 * self.problem.len() / plan.stage_count()) as u64;
        let quota = budget.work.quota(self.work);
        let swept = loop {
            let before = cells_done(sweep);
            let result = sweep.finish(plan, budget.work.quota(SLICE.min(self.work)), budget);
            budget.progress.done += cells_done(sweep) - before;
            if !matches!(result, Err(Halt::OutOfWork)) || budget.work.has_used(quota) {
                break result?;
            }
        };
        Ok(self.known.set_counts(swept.total.unwrap_or_default(), 0..=swept.holds_to)?)
    }

    pub(super) fn count_by_backtrack(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let mut listed = match self.bench.listed_by_search.take() {
            Some(listed) => listed,
            None => {
                let mut lengths: Lengths = self.known.possible()?;
                lengths.keep_within(&self.aim.window);
                self.listing(backtrack::Search::new(self.problem, lengths, budget)?, budget)?
            }
        };
        let quota = budget.work.quota(self.work);
        loop {
            match listed.engine.advance(self.problem, quota, budget)? {
                Outcome::Found(()) => listed.counts[steps(listed.engine.route()) as usize] += 1,
                Outcome::Exhausted => return self.post(&listed.counts),
                Outcome::NotYet => break,
            }
        }
        let has_hope = self.work < PATIENCE
            || (self.problem.has_order() && listed.counts.iter().sum::<u64>() < MOST_LISTED);
        self.bench.listed_by_search = Some(listed);
        match self.bench.counter {
            Counter::GaveUp(stop) if !has_hope => Err(stop),
            _ => Ok(()),
        }
    }

    pub(super) fn count_by_puzzle(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        /// Each route leaves a clause behind, so for many the other methods are faster.
        const MOST_ROUTES: u64 = 1 << 12;
        let mut listed = match self.bench.listed_by_puzzle.take() {
            Some(listed) => listed,
            None => match self.new_puzzle(budget)? {
                Some(puzzle) => self.listing(puzzle, budget)?,
                None => return Ok(()),
            },
        };
        let (quota, length) = (budget.work.quota(self.work), self.problem.len() - 1);
        while listed.counts[length] < MOST_ROUTES && budget.memory.has_room(2 * listed.engine.bytes()) {
            match listed.engine.advance(self.problem, quota, budget)? {
                Outcome::Found(_) => listed.counts[length] += 1,
                Outcome::Exhausted => return self.post(&listed.counts),
                Outcome::NotYet => break,
            }
        }
        self.bench.listed_by_puzzle = Some(listed);
        Ok(())
    }

    fn listing<Engine>(&self, engine: Engine, budget: &mut Budget) -> Result<Listed<Engine>, Stop> {
        Ok(Listed { engine, counts: budget.filled(self.problem.len(), 0)? })
    }

    fn post(&mut self, counts: &[u64]) -> Result<(), Stop> {
        let counted = (0..).zip(counts).filter(|&(_, &count)| count > 0);
        ensure_available(128 * counted.clone().count())?;
        let counts = collected(counted.map(|(length, &count)| (length, BigUint::from(count))))?;
        self.known.set_counts(counts, self.aim.window.clone())
    }
}
