//! Cut-and-reroute annealing: brings a route to the target under any rule.

use super::parts::Part;
use super::prelude::*;
use crate::engines::local_search::can_flip_freely;
use crate::engines::reroute::{Rerouter, can_move};

/// For each vertex, to bring a draft to its length.
const DRAFT_WORK: u64 = 2048;

/// With the number of its attempts.
#[derive(Default)]
pub(in crate::solver) struct Reroute(u32);

impl Method for Reroute {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, At, NoTouching, OneWay, Clearance];
    const SETUP: u64 = 32;

    fn is_useful(problem: &Problem) -> bool {
        !problem.is_plain() && can_move(problem)
    }

    /// Its moves are slower than flips, where those can do the same. Nothing else brings a road to a length.
    fn prospect(task: &Task) -> Option<Prospect> {
        let is_road = task.problem.side().no_touching && task.aim.goal == Goal::One && !task.is_short();
        Some(if is_road { Strong } else { Prospect::fair_if(!can_flip_freely(task.problem)) })
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let (problem, quota) = (task.problem, budget.work.quota(task.share.work));
        while !budget.work.has_used(quota) {
            self.0 += 1;
            // The first attempts lay the route out over the whole map.
            let halves = task.can_halve() && task.aim.goal != Goal::One && self.0 > 2;
            let nearest = task.nearest_route(|_| true).map(|route| copied(route)).transpose()?;
            // A draft may never come to the steps of `at`, so until there is a route, the share goes to several.
            let left = budget.work.left_of(quota) + 1;
            let work = if nearest.is_none() { task.attempt_work(DRAFT_WORK).min(left) } else { left };
            // Every other attempt starts afresh, in case the route in hand has walled itself in.
            let draft = match nearest {
                None => task.draft(left / 2, budget)?,
                Some(_) if self.0.is_multiple_of(2) && !halves => task.draft(left / 8, budget)?,
                Some(_) => None,
            };
            let Some(route) = draft.or(nearest) else { break };
            let states = &mut [(); 2][..=usize::from(halves)];
            task.in_parts(route, states, work, budget, |(), part, route, budget| {
                let Part { has, target, work, mut random } = part;
                let mut rerouter = Rerouter::to_length(problem, route, target, &mut random, budget)?;
                let result = rerouter.confine(has, budget).and_then(|()| rerouter.reach(work, budget));
                *route = rerouter.into_best().unwrap_or_default();
                result
            })?;
            if task.known.longest().is_some() {
                break;
            }
        }
        Ok(Status::Working)
    }
}
