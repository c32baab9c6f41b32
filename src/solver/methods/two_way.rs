//! Takes away the edges of most one-way steps, and has the methods for plain mazes find a route of what is left.

use super::prelude::*;
use crate::solver::questions::{longest_route, route_within};

#[derive(Default)]
pub(in crate::solver) struct TwoWay;

impl Method for TwoWay {
    /// Not `touching=False`, for which a missing edge is a barrier.
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, At, OneWay];

    fn is_useful(problem: &Problem) -> bool {
        problem.has_one_way()
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let (problem, guide) = (task.problem, task.known.longest().map_or(&[][..], Vec::as_slice));
        let Some(part) = problem.two_way_part(guide, budget)? else { return Ok(Status::Working) };
        let route = if task.aim.goal == Goal::One {
            route_within(&part, task.aim.target, task.work, budget)?.settled().flatten()
        } else {
            let (cells, _) = longest_route(&part, task.work, budget)?;
            cells.map(|cells| problem.route_along(&cells, budget)).transpose()?
        };
        // From a free start it may take a bridge the wrong way, and is then dropped.
        route.map(|route| task.known.offer(problem, route, budget)).transpose()?;
        Ok(Status::Working)
    }
}
