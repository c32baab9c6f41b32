//! A route with a step for every vertex but one is a fill, and the methods for fills know much more about it.

use super::prelude::*;
use crate::solver::questions::route_within;

#[derive(Default)]
pub(in crate::solver) struct AsFill;

impl Method for AsFill {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, At, OneWay];

    fn is_useful(problem: &Problem) -> bool {
        (problem.has_order() || problem.has_one_way()) && !problem.is_fill()
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let (length, fill) = (task.problem.len() as u32 - 1, task.problem.filled(budget)?);
        match fill.map_or(Ok(Outcome::Exhausted), |fill| route_within(&fill, length, task.work, budget))? {
            Outcome::Found(route) => task.offer(route, budget).map(|_| Status::Done),
            Outcome::Exhausted => task.known.rule_out_above(length - 1).map(|()| Status::Done),
            Outcome::NotYet => Ok(Status::Working),
        }
    }
}
