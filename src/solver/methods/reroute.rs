//! Cut-and-reroute annealing: brings a route to the target under any rule.

use super::halves::Half;
use super::prelude::*;
use crate::engines::local_search::can_flip_freely;
use crate::engines::reroute::{Rerouter, can_move};

/// The part of a run that a new draft gets.
const OPENING_PART: u64 = 8;

/// With the number of its runs.
#[derive(Default)]
pub(in crate::solver) struct Reroute(u32);

impl Method for Reroute {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, At, NoTouching, OneWay, Clearance];
    const PACE: Pace = Pace::Anytime;
    const SETUP: u64 = 32;

    fn is_useful(problem: &Problem) -> bool {
        !problem.is_plain() && can_move(problem)
    }

    /// Its moves are slower than flips, where those can do the same.
    fn prospect(task: &Task) -> Option<Prospect> {
        Some(Prospect::fair_if(!can_flip_freely(task.problem)))
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let (work, nearest) =
            (task.share.work, task.nearest_route(|_| true).map(|route| copied(route)).transpose()?);
        self.0 += 1;
        if task.can_halve() && task.aim.goal != Goal::One && self.0 > 2 {
            let problem = task.problem;
            let lengthen = |(), Half { has, target, work, mut random, route }: Half, budget: &mut Budget| {
                let mut rerouter = Rerouter::to_length(problem, route, target, &mut random, budget)?;
                let result = rerouter.confine(has, budget).and_then(|()| rerouter.reach(work, budget));
                *route = rerouter.into_best().ok_or(Stop::Fault)?;
                result
            };
            return task.in_halves([(); 2], budget, lengthen).map(|()| Status::Working);
        }
        // Every other run starts afresh, in case the route in hand has walled itself in.
        let draft = match nearest {
            None => task.draft(work / 2, budget)?,
            Some(_) if self.0.is_multiple_of(2) => task.draft(work / OPENING_PART, budget)?,
            Some(_) => None,
        };
        let Some(route) = draft.or(nearest) else { return Ok(Status::Working) };
        let mut rerouter = Rerouter::to_length(task.problem, &route, task.aim.target, task.random, budget)?;
        let result = rerouter.reach(work, budget);
        // What it has gained is kept whatever the time.
        rerouter.into_best().map(|route| task.offer(route, &mut Budget::default())).transpose()?;
        result.map(|()| Status::Working)
    }
}
