//! A sweep that counts routes, and goes back through its layers for samples or for counts by vertex.

use super::Frontier;
use crate::engines::frontier::planner::{is_hopeless, refined};
use crate::engines::frontier::{Counts, Plan, Sweep};
use crate::solver::methods::prelude::*;

/// Enough for the best order that the search can find in any maze that is narrow enough to count.
const FULL_PLANNING: u64 = 1 << 25;
/// With less memory, a better order may decide whether a sweep fits.
const AMPLE_BYTES: usize = 1 << 28;
/// The work between two moves of the progress bar.
const SLICE: u64 = 1 << 20;

impl Frontier {
    pub(super) fn count(
        &mut self,
        statistic: Statistic,
        task: &mut Task,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        if self.counting.is_none() {
            self.begin(statistic, task, budget)?;
        }
        let Some((plan, sweep)) = &mut self.counting else { return Ok(()) };
        let quota =
            task.share.afford_or_gamble(cost(plan, task, statistic == Statistic::Total), true, budget)?;
        let cells_done =
            |sweep: &Sweep<Counts>| (sweep.extent().0 * task.problem.len() / plan.stage_count()) as u64;
        let counts = loop {
            let before = cells_done(sweep);
            let result = sweep.finish(plan, budget.work.quota(SLICE.min(budget.work.left_of(quota))), budget);
            budget.progress.done += cells_done(sweep) - before;
            if result.as_ref().err() != Some(&Halt::OutOfWork) || budget.work.has_used(quota) {
                break result?.total.unwrap_or_default();
            }
        };
        Ok(match statistic == Statistic::Total {
            true => task.known.set_total(counts.into_iter().map(|(_, count)| count).sum()),
            false => task.known.set_counts(counts, task.aim.range.clone()),
        }?)
    }

    /// A count can be put down and resumed. A sweep that goes back through its layers runs to its end here.
    fn begin(&mut self, statistic: Statistic, task: &mut Task, budget: &mut Budget) -> Result<(), Halt> {
        let (problem, wanted) = (task.problem, task.aim.wanted(task.known)?);
        let is_total = statistic != Statistic::ByLength && wanted.len() == task.known.possible()?.len();
        let limit = wanted.last().filter(|_| !is_total).unwrap_or(u32::MAX);
        let plan = self.plan(task, statistic, is_total, limit, budget)?;
        match statistic {
            Statistic::ByLength | Statistic::Total => {
                let sweep = Sweep::between(&plan, *task.aim.range.start(), limit)?;
                self.counting = Some((plan, sweep));
            }
            Statistic::ByVertex => {
                let (total, counts) = plan.vertex_counts(problem, &wanted, budget)?;
                task.known.counted = Some(Counted::ByVertex(total, counts));
            }
            Statistic::Samples { count, seed } => {
                let routes = plan.sample(problem, &wanted, count, &mut Random::new(seed), budget)?;
                task.known.counted = Some(Counted::Samples(routes));
            }
        }
        Ok(())
    }

    /// The plan to sweep by, once the share covers it or there is nothing to gain by waiting.
    fn plan(
        &mut self,
        task: &mut Task,
        statistic: Statistic,
        is_total: bool,
        limit: u32,
        budget: &mut Budget,
    ) -> Result<Plan, Halt> {
        if budget.memory.room() == 0 {
            return Err(Halt::TooLarge(Stop::TooWide));
        }
        // A first plan is cheap, but less work than this would not find a better one.
        let planning = task.share.planning();
        if self.planner.narrowest.as_ref().is_none_or(|plan| planning >= 256 * plan.stage_count() as u64) {
            self.planner.improve(task.problem, 0, planning, task.random, budget)?;
        }
        // A tight limit leaves few states, unless an end is free. Even then a count is worth a gamble, as it can be put down.
        let may_gamble =
            task.problem.free_ends() == 0 || matches!(statistic, Statistic::ByLength | Statistic::Total);
        let is_due = |plan: &mut Plan| {
            let cost = cost(plan, task, is_total);
            task.share.covers(cost)
                || may_gamble && (plan.prunes(limit) || is_hopeless(cost, task.share.work))
                || task.share.is_last_resort() && !task.known.is_count_foreseen
        };
        let plan = self.planner.narrowest.take_if(is_due).ok_or(Halt::OutOfWork)?;
        // Where this sweep or another is sure to finish, the best order is not worth more than a part of the share.
        let is_affordable =
            task.share.covers(cost(&plan, task, is_total)) && budget.memory.has_room(AMPLE_BYTES);
        let is_sure = is_affordable || task.known.is_count_foreseen;
        let planning = if is_sure { planning.min(FULL_PLANNING) } else { FULL_PLANNING };
        let mut plan = refined(task.problem, plan, limit, planning, budget)?;
        if is_total {
            plan.merge_lengths();
        }
        Ok(plan)
    }
}

/// The foreseen work of a count, on the scale of the ranked sweep's, with which it competes.
fn cost(plan: &Plan, task: &Task, is_total: bool) -> f64 {
    let states = [1.0, 5.0, 10.0][task.problem.free_ends()] * plan.states();
    // In a small sweep, the numbers by length cost little beside the states.
    states * if is_total || states < 3e4 { 4.0 } else { task.problem.len().min(256) as f64 }
}
