//! Counting: each block's routes by length, and the product of those.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::at_once::count_at_once;
use super::decide::Decide;
use crate::base::budget::Progress;
use crate::base::tables::{collected, ensure_available};
use crate::base::{Budget, Stop};
use crate::engines::frontier::CountsByTime;
use crate::maze::{Cells, Maze, Rules, Steps};
use crate::presolve::Presolved;
use crate::problem::Sums;
use crate::solver::instance::Instance;
use crate::solver::knowledge::{Counted, Knowledge};
use crate::solver::question::{Aim, Goal, Job, Question, Statistic};

/// The number of paths of each length in `t`.
pub fn count_by_time(maze: &Maze, t: Steps, budget: &mut Budget) -> Result<CountsByTime, Stop> {
    count(maze, t, true, budget)
}

/// The number of paths of `t` steps.
pub fn count_paths(maze: &Maze, t: Steps, budget: &mut Budget) -> Result<BigUint, Stop> {
    if let Some(count) = t.sole().and_then(|t| count_at_once(maze, t)) {
        return Ok(count.into());
    }
    let counts = count(maze, t, false, budget)?.into_iter().map(|(_, count)| count);
    Ok(counts.reduce(|sum, count| sum + count).unwrap_or_default())
}

/// Unless they are wanted `by_length`, the paths may all be put down to one length.
fn count(maze: &Maze, t: Steps, by_length: bool, budget: &mut Budget) -> Result<CountsByTime, Stop> {
    let Some(simplest) = Presolved::for_counting(maze, t, budget)? else { return Ok(Vec::new()) };
    let (maze, t) = (&simplest.maze, simplest.t);
    let moved = from_first_cell(maze)?;
    let Some(mut instance) = Instance::new(moved.as_ref().unwrap_or(maze), t, budget)? else {
        return Ok(Vec::new());
    };
    let Some(mut question) = Count::new(&instance, t, by_length, budget)? else { return Ok(Vec::new()) };
    instance.answer(&mut question, budget)?;
    if question.has_none {
        return Ok(Vec::new());
    }
    let factors = instance.known.iter().filter_map(|known| match &known.counted {
        Some(Counted::ByLength(counts)) => Some(counts),
        _ => None,
    });
    let least = |counts: &CountsByTime| counts.first().map_or(0, |&(length, _)| u64::from(length));
    let mut least_to_come: u64 = factors.clone().map(least).sum();
    let mut product = collected([(instance.chain.fixed_steps(), BigUint::from(1u8))])?;
    for counts in factors {
        least_to_come -= least(counts);
        product = multiply(&product, counts, t.most().saturating_sub(least_to_come), budget)?;
    }
    product.retain(|&(length, _)| question.statistic == Statistic::Total || t.contains(length.into()));
    product.iter_mut().for_each(|(length, _)| *length += simplest.steps_taken());
    Ok(product)
}

/// A loop through every cell is counted the same from any start. The first cell has just two neighbours, so from
/// there the loop has the fewest pairs of ends.
fn from_first_cell(maze: &Maze) -> Result<Option<Maze>, Stop> {
    let rules = maze.rules();
    let is_movable =
        rules.loop_start().is_some() && rules.visit == Cells::All && rules.waypoints().next().is_none();
    let Some(first) = maze.floor.open_cells().next().filter(|_| is_movable) else { return Ok(None) };
    let rules = Rules { start: Cells::One(first), door: Cells::One(first), ..rules.try_clone()? };
    Ok(Some(Maze::with_rules(maze.floor.try_clone()?, rules)))
}

pub(super) struct Count {
    statistic: Statistic,
    ranges: Vec<RangeInclusive<u32>>,
    /// Until some path is known. A proof that there is none may come long before any count could.
    existence: Option<Decide>,
    has_none: bool,
}

impl Count {
    /// `None` if it is evident that there is no path.
    pub fn new(
        instance: &Instance,
        t: Steps,
        by_length: bool,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Stop> {
        let Instance { chain, known, .. } = instance;
        let possible = Sums::of(known.iter().map(Knowledge::possible), budget)?;
        let totals = possible.totals_for(t, chain.fixed_steps())?;
        let (Some(least), Some(most)) = (totals.first(), totals.last()) else { return Ok(None) };
        budget.progress = Progress::of(0, chain.blocks.iter().map(|block| block.problem.len()).sum());
        let is_total = !by_length && totals.len() == possible.totals().len();
        Ok(Some(Self {
            statistic: if is_total { Statistic::Total } else { Statistic::ByLength },
            ranges: possible.ranges(least..=most)?,
            existence: Some(Decide::new(instance, t)),
            has_none: false,
        }))
    }
}

impl Question for Count {
    const JOBS: &[Job] = &[Job::Decide, Job::Count];

    fn is_answered(&mut self, known: &[Knowledge], round: u32, budget: &mut Budget) -> Result<bool, Stop> {
        if let Some(existence) = &mut self.existence {
            existence.is_answered(known, round, budget)?;
            self.has_none = existence.answer() == Some(false);
            self.existence.take_if(|existence| existence.answer().is_some());
        }
        budget.spend(known.len())?;
        Ok(self.has_none || known.iter().all(|known| known.counted.is_some()))
    }

    fn aim(&self, block: usize, known: &Knowledge, job: Job) -> Option<Aim> {
        if job == Job::Decide {
            return self
                .existence
                .as_ref()
                .filter(|existence| existence.answer().is_none())?
                .aim(block, known, job);
        }
        let range = self.ranges[block].clone();
        known.counted.is_none().then(|| Aim::new(Goal::Count(self.statistic), *range.end(), range))
    }

    fn after_run(&mut self, block: usize, known: &Knowledge, budget: &mut Budget) -> bool {
        self.existence.as_mut().is_some_and(|existence| existence.after_run(block, known, budget))
    }
}

/// Without the lengths above `limit`.
fn multiply(
    one: &CountsByTime,
    other: &CountsByTime,
    limit: u64,
    budget: &mut Budget,
) -> Result<CountsByTime, Stop> {
    let words = |count: &BigUint| count.bits() as usize / 64 + 1;
    let widest = other.iter().map(|(_, factor)| words(factor)).max().unwrap_or(0);
    let (mut product, mut bytes) = (BTreeMap::<u32, BigUint>::new(), 0);
    for (length, count) in one {
        let entry_bytes = 2 * (64 + 8 * (words(count) + widest));
        ensure_available(1024 + entry_bytes * (other.len() + 2))?;
        for (more, factor) in other.iter().take_while(|(more, _)| u64::from(length + more) <= limit) {
            budget.spend(32 + words(count) * words(factor))?;
            let sum = product.entry(length + more).or_insert_with(|| {
                bytes += entry_bytes;
                BigUint::ZERO
            });
            *sum += count * factor;
        }
        // A product no larger than a small table is not held against even the smallest limit.
        if product.len() > 256 && !budget.memory.has_room(bytes) {
            return Err(Stop::TooLong);
        }
    }
    collected(product)
}
