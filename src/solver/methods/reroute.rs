//! Cut-and-reroute annealing: brings a route to the target under any rule, or improves the looks of one.

use super::detours::grow;
use super::prelude::*;
use crate::engines::negotiation::{attempt_work, draft};
use crate::engines::reroute::Rerouter;

/// The part of its share that a new draft gets, and so do the large moves at first.
const OPENING_PART: u64 = 8;

#[derive(Default)]
pub(in crate::solver) struct Reroute;

impl Method for Reroute {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, At, NoTouching, OneWay, Clearance];

    /// It cannot move a required vertex, so with very many it cannot move at all.
    fn is_useful(problem: &Problem) -> bool {
        problem.required() as usize <= 2 + problem.len() / 2
    }

    fn share(task: &Task) -> Option<u64> {
        if let Goal::Vary(Variation { turns, .. }) = task.aim.goal {
            let work = (600 + 2 * u64::from(task.aim.target)).min(2000) << u32::from(turns.is_some());
            return (turns.is_some() || !task.is_dense()).then(|| task.per_step(work));
        }
        // It is slower than local search, so it asks for much only where that cannot help.
        (!task.problem.is_plain()).then(|| task.per_vertex(if task.can_flip_freely() { 64 } else { 2048 }))
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let (target, nearest) =
            (task.aim.target, task.nearest_route(|_| true).map(|route| copied(route)).transpose()?);
        // Every other round starts afresh, in case the route in hand has walled itself in. Where detours work,
        // the route in hand already comes from this round's draft.
        let is_due = nearest.is_none() || (task.round > 0 && task.round.is_multiple_of(2));
        let draft =
            (is_due && !task.can_flip_freely()).then(|| draft_within(task, task.work / OPENING_PART, budget));
        let Some(route) = draft.transpose()?.flatten().or(nearest) else { return Ok(Status::Working) };
        let mut rerouter = Rerouter::new(task.problem, &route, target, task.random, budget)?;
        let result = if let Goal::Vary(variation) = task.aim.goal {
            rerouter.mind_looks(variation.turns, budget)?;
            rerouter.polish(task.work, budget)
        } else {
            rerouter
                .sketch(u32::MAX, task.work / OPENING_PART, budget)
                .and_then(|()| rerouter.fit(task.work, budget))
        };
        // What it has gained is kept whatever the time.
        let Some(route) = rerouter.into_best() else { return result.map(|()| Status::Working) };
        let length = steps(&route);
        task.offer_unless_off_the_wish(route, &mut Budget::default())?;
        result?;
        grow(task, length, target, budget)?;
        Ok(Status::Working)
    }
}

/// `None` if `work` does not pay for one attempt, or none succeeds.
pub(super) fn draft_within(task: &mut Task, work: u64, budget: &mut Budget) -> Result<Option<Route>, Stop> {
    if attempt_work(task.problem) > work {
        return Ok(None);
    }
    draft(task.problem, task.aim.target, budget.work.quota(work), task.random, budget)
}
