//! Cut-and-reroute annealing: brings a route to the target under any rule.

use super::parts::Part;
use super::prelude::*;
use crate::engines::local_search::can_flip_freely;
use crate::engines::reroute::{Rerouter, can_move};

/// With the number of its runs.
#[derive(Default)]
pub(in crate::solver) struct Reroute(u32);

impl Method for Reroute {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, At, NoTouching, OneWay, Clearance];
    const SETUP: u64 = 32;

    fn is_useful(problem: &Problem) -> bool {
        !problem.is_plain() && can_move(problem)
    }

    /// Its moves are slower than flips, where those can do the same.
    fn prospect(task: &Task) -> Option<Prospect> {
        Some(Prospect::fair_if(!can_flip_freely(task.problem)))
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        self.0 += 1;
        // The first runs lay the route out over the whole map.
        let (problem, halves) = (task.problem, task.can_halve() && task.aim.goal != Goal::One && self.0 > 2);
        let nearest = task.nearest_route(|_| true).map(|route| copied(route)).transpose()?;
        // Every other run starts afresh, in case the route in hand has walled itself in.
        let draft = match nearest {
            None => task.draft(task.share.work / 2, budget)?,
            Some(_) if self.0.is_multiple_of(2) && !halves => task.draft(task.share.work / 8, budget)?,
            Some(_) => None,
        };
        let Some(route) = draft.or(nearest) else { return Ok(Status::Working) };
        task.in_parts(route, &mut [(); 2][..=usize::from(halves)], budget, |(), part, route, budget| {
            let Part { has, target, work, mut random } = part;
            let mut rerouter = Rerouter::to_length(problem, route, target, &mut random, budget)?;
            let result = rerouter.confine(has, budget).and_then(|()| rerouter.reach(work, budget));
            *route = rerouter.into_best().unwrap_or_default();
            result
        })
    }
}
