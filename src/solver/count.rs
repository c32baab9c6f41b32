//! Counting: a sweep of each block, and the product of their counts by length.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use crate::bounds::blocks::{Block, Chain};
use crate::bounds::screen;
use crate::engines::sweep::{Allowance, Counts, Halt, Plan, plan_bytes};
use crate::graph::{Graph, steps};
use crate::random::Random;
use crate::{Budget, Maze, Stop};

/// Lengths that have paths, ascending, with how many.
pub type CountsByTime = Vec<(u32, BigUint)>;

/// The number of paths of each length.
pub fn count_by_time(maze: &Maze, budget: &mut Budget) -> Result<CountsByTime, Stop> {
    screen::survey_all(maze, budget)?.map_or(Ok(Vec::new()), |chain| count(&chain, u32::MAX, budget))
}

/// The number of paths of exactly `t` steps.
pub fn count_paths(maze: &Maze, t: u64, budget: &mut Budget) -> Result<BigUint, Stop> {
    if super::solve_at_once(maze, t) == Some(false) {
        return Ok(BigUint::ZERO);
    }
    let chain = screen::survey(&Graph::new(maze, t, budget)?, t, budget)?;
    let Some(chain) = chain.filter(|chain| screen::refute(chain, t).is_none()) else {
        return Ok(BigUint::ZERO);
    };
    let longest = count(&chain, t as u32, budget)?.pop();
    Ok(longest.filter(|&(length, _)| length == t as u32).map_or(BigUint::ZERO, |(_, count)| count))
}

/// The counts of the lengths up to `limit`.
fn count(chain: &Chain, limit: u32, budget: &mut Budget) -> Result<CountsByTime, Stop> {
    let spare = limit - chain.spine.steps() as u32;
    let mut shortest = chain.fixed_steps();
    let mut product = vec![(shortest, BigUint::from(1u8))];
    let vertices = |block: &Block| block.graph.len();
    budget.report(0, chain.blocks.iter().map(vertices).sum());
    for block in &chain.blocks {
        let counts = count_block(block, steps(&block.shortest) + spare, budget)?;
        shortest += steps(&block.shortest);
        product = multiply(&product, &counts, shortest + spare, budget)?;
    }
    Ok(product)
}

fn count_block(block: &Block, limit: u32, budget: &mut Budget) -> Result<CountsByTime, Stop> {
    /// Enough for the best order that the search can find in any maze that is narrow enough to count.
    const PLANNING: u64 = 1 << 25;
    let bytes = budget.room().checked_sub(plan_bytes(&block.graph)).ok_or(Stop::TooWide)?;
    let is_tight = Plan::would_prune(block.graph.len(), steps(&block.shortest), limit);
    let planning = if is_tight { 1 << 18 } else { PLANNING };
    let plan = Plan::new(&block.graph, planning, &mut Random::new(0), budget)?;
    let allowance = Allowance { steps: limit, work: u64::MAX, bytes, reports: true };
    plan.tally::<Counts>(allowance, budget).map_err(|halt| match halt {
        Halt::Stopped(stop) => stop,
        Halt::TooWide | Halt::OutOfWork => Stop::TooWide,
    })
}

fn multiply(
    one: &CountsByTime,
    other: &CountsByTime,
    limit: u32,
    budget: &mut Budget,
) -> Result<CountsByTime, Stop> {
    let words = |count: &BigUint| count.bits() as usize / 64 + 1;
    let (mut product, mut bytes) = (BTreeMap::<u32, BigUint>::new(), 0);
    for (length, count) in one {
        for (more, factor) in other.iter().take_while(|(more, _)| length + more <= limit) {
            budget.spend(32 + words(count) * words(factor))?;
            let sum = product.entry(length + more).or_insert_with(|| {
                bytes += 2 * (64 + 8 * (words(count) + words(factor)));
                BigUint::ZERO
            });
            *sum += count * factor;
        }
        if !budget.has_room(bytes) {
            return Err(Stop::TooWide);
        }
    }
    Ok(product.into_iter().collect())
}
