//! A new route through the waypoints in each round, since no local move takes a leg to the other side of one.

use super::annealing::{Annealing, WANDERING_HEAT};
use super::detours::grow;
use super::prelude::*;
use super::reroute::{Reroute, draft_within};
use crate::engines::local_search::{Cooling, Growth, anneal, anneal_bytes};
use crate::engines::negotiation::{attempt_work, draft};
use crate::engines::reroute::Rerouter;

#[derive(Default)]
pub(in crate::solver) struct Negotiation;

impl Method for Negotiation {
    /// A draft passes the cells of `at` in order, and only rerouting brings them to their steps.
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, At, NoTouching, OneWay, Clearance];

    fn is_useful(problem: &Problem) -> bool {
        Reroute::is_useful(problem)
    }

    fn share(task: &Task) -> Option<u64> {
        if let Goal::Vary(_) = task.aim.goal {
            return Some(task.per_step(500));
        }
        // On a small block, a sweep would soon find a first route or show that there is none.
        let is_urgent = task.round > 0 && task.known.found().is_empty() && task.problem.len() >= 256;
        (!task.problem.is_plain()).then(|| task.per_vertex(if is_urgent { 4096 } else { 256 }))
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        if let Goal::Vary(_) = task.aim.goal {
            return vary(task, budget);
        } else if !task.problem.side().at.is_empty() {
            return Ok(Status::Done);
        }
        if let Some(route) = draft_within(task, task.work, budget)? {
            let length = steps(&route);
            task.offer(route, budget)?;
            grow(task, length, task.aim.target, budget)?;
        }
        Ok(Status::Working)
    }
}

/// Replaces the route in hand with one that owes nothing to it, if a few attempts reach the target.
fn vary(task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
    const ATTEMPTS: usize = 8;
    let (quota, work) = (budget.work.quota(1 << 22), task.work + 2 * task.aim.variation().effort);
    for _ in 0..ATTEMPTS {
        if attempt_work(task.problem) > work.max(1 << 24) || budget.work.has_used(quota) {
            break;
        }
        if let Some(route) =
            lead_round_the_map(task, work, budget)?.filter(|route| steps(route) == task.aim.target)
        {
            // With so little room, nothing might lead the draft back to the wish.
            if task.is_crowded() {
                task.offer_unless_off_the_wish(route, budget)
            } else {
                task.offer(route, budget)
            }?;
            break;
        }
    }
    Ok(Status::Done)
}

/// A new draft, led all over the map, and then brought as near to the target as `work` allows.
fn lead_round_the_map(task: &mut Task, work: u64, budget: &mut Budget) -> Result<Option<Route>, Stop> {
    let (problem, target, variation) = (task.problem, task.aim.target, task.aim.variation());
    let (sketching, can_anneal, is_dense) =
        (task.per_step(2000) + (1 << 18), task.suits::<Annealing>(), task.is_dense());
    let fitting = if task.can_flip_freely() { work.min(1 << 18) } else { work };
    let Some(draft) = draft(problem, target, budget.work.quota(work), task.random, budget)? else {
        return Ok(None);
    };
    let mut rerouter = Rerouter::new(problem, &draft, target, task.random, budget)?;
    if is_dense {
        // It will be all over the map anyway. A rough sketch is enough to move the cells that it leaves out.
        rerouter.sketch(40 + target / 8, sketching, budget)?;
    } else {
        rerouter.mind_looks(variation.turns, budget)?;
        rerouter.sketch(60 + target * 3 / 2, sketching, budget)?;
        rerouter.fit(fitting, budget)?;
    }
    let route = match rerouter.into_best() {
        Some(route) if can_anneal && steps(&route) != target && task.room >= anneal_bytes(problem) => route,
        other => return Ok(other),
    };
    let ways = problem.two_way();
    let mut growth = Growth::new(&ways, &route, Some(task.random), budget)?;
    let grown = growth.up_to(target, |vertex| problem.role(vertex).is(Role::REQUIRED), |_| Ok(()), budget)?;
    let work = if is_dense { work } else { work.min(2 * variation.effort) };
    let cooling = Cooling { target, heat: WANDERING_HEAT, work, wander: false, turns: None };
    anneal(problem, &grown, cooling, task.random, budget).map(Some)
}
