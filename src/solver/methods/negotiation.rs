//! A new route through the waypoints in each run, since no local move takes a leg to the other side of one.

use super::prelude::*;
use crate::engines::reroute::can_move;

#[derive(Default)]
pub(in crate::solver) struct Negotiation;

impl Method for Negotiation {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, NoTouching, OneWay, Clearance];

    fn is_useful(problem: &Problem) -> bool {
        !problem.is_plain() && can_move(problem)
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        task.draft(task.share.work, budget)?.map(|route| task.offer(route, budget)).transpose()?;
        Ok(Status::Working)
    }
}
