//! The choice of the order in which to sweep a problem.

use super::diagram::Diagram;
use super::plan::{Plan, plan_bytes};
use crate::base::random::Random;
use crate::base::{Budget, Stop};
use crate::engines::Halt;
use crate::problem::{Lengths, Problem};

/// Keeps the cheapest plan that it has found.
#[derive(Default)]
pub(crate) struct Planner {
    pub narrowest: Option<Plan>,
    /// A sweep by `narrowest` up to this limit on steps has run out of room.
    pub outgrown_at: Option<u32>,
}

impl Planner {
    /// Spends `planning` on a better plan, unless `work` pays for the one in hand.
    pub fn improve(
        &mut self,
        problem: &Problem,
        work: u64,
        planning: u64,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let cost = self.narrowest.as_ref().map(Plan::work);
        if cost.is_some_and(|cost| cost <= work as f64) && self.outgrown_at.is_none() {
            return Ok(());
        }
        let planning = if cost.is_some_and(|cost| is_hopeless(cost, work)) { planning / 8 } else { planning };
        let plan = Plan::narrow(problem, planning, random, budget)?;
        if cost.is_none_or(|cost| plan.work() < cost) {
            *self = Self { narrowest: Some(plan), outgrown_at: None };
        }
        Ok(())
    }
}

/// No order will make up for a plan that is so far out of reach.
pub(crate) fn is_hopeless(cost: f64, work: u64) -> bool {
    cost > work as f64 * 1e7
}

/// The plan that goes outward, where a limit is so tight that it beats the narrow one.
pub(crate) fn outward_plan(
    problem: &Problem,
    narrow: &Plan,
    limit: u32,
    budget: &mut Budget,
) -> Result<Option<Plan>, Stop> {
    let is_better = narrow.slack(limit) < narrow.width() * 3 / 4;
    let outward = (narrow.prunes(limit) && is_better).then(|| Plan::outward(problem, budget)).transpose()?;
    Ok(outward.filter(Plan::can_be_swept))
}

/// The best plan that `work` finds for one sweep up to a limit on steps, given a plan to beat.
pub(crate) fn refined(
    problem: &Problem,
    plan: Plan,
    limit: u32,
    work: u64,
    budget: &mut Budget,
) -> Result<Plan, Stop> {
    /// Under a tight limit the width matters little, and the search for an order is soon the larger cost.
    const TIGHT_PLANNING: u64 = 1 << 18;
    if let Some(outward) = outward_plan(problem, &plan, limit, budget)? {
        return Ok(outward);
    } else if plan.work() < 4096.0 * problem.len() as f64 && budget.memory.has_room(1 << 24) {
        // The sweep is over before a search could find a better order, and it has room to spare.
        return Ok(plan);
    }
    let work = if plan.prunes(limit) { work.min(TIGHT_PLANNING) } else { work };
    let other = Plan::narrow(problem, work, &mut Random::new(0), budget)?;
    Ok(if other.work() < plan.work() { other } else { plan })
}

/// A decision diagram of the routes of some lengths, which lists them with no dead ends, if `work` can
/// make one.
pub(crate) fn diagram(
    problem: &Problem,
    lengths: &Lengths,
    work: u64,
    budget: &mut Budget,
) -> Result<Diagram, Halt> {
    if !budget.memory.has_room(plan_bytes(problem)) {
        return Err(Halt::TOO_WIDE);
    }
    let limit = lengths.last().unwrap_or(0);
    let plan =
        refined(problem, Plan::narrow(problem, 0, &mut Random::new(0), budget)?, limit, work / 4, budget)?;
    if plan.work() > work as f64 && !plan.prunes(limit) && problem.is_plain() {
        return Err(Halt::OutOfWork);
    }
    let mut diagram = plan.diagram(limit, budget.work.quota(work), budget)?;
    diagram.keep_only(lengths);
    Ok(diagram)
}
