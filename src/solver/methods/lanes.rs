//! Keeps only some rows and columns, further apart than the clearance. Any path along those keeps it, so the methods for
//! plain mazes can find a long one.

use super::derived::Relation;
use super::prelude::*;

#[derive(Default)]
pub(in crate::solver) struct Lanes;

impl Method for Lanes {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, At, NoTouching, OneWay, Clearance];
    const SETUP: u64 = 64;

    fn is_useful(problem: &Problem) -> bool {
        problem.side().clearance.is_some() && problem.side().at.is_empty()
    }

    fn prospect(task: &Task) -> Option<Prospect> {
        let pitch = u64::from(task.problem.clearance()) + 1;
        // It is for a route that needs most of the room that the lanes have.
        let is_dense = 4 * pitch * u64::from(task.aim.target) > 3 * task.problem.len() as u64;
        task.is_above_longest().then_some(Prospect::fair_if(is_dense))
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        if let Some(part) = task.problem.along_lanes(task.random, budget)? {
            task.consult(&part, Relation::Restricted, Goal::Longest, budget)?;
        }
        Ok(Status::Working)
    }
}
