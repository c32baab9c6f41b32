//! A route with a step for every vertex but one is a fill, and the methods for fills know much more about it.

use super::derived::Relation;
use super::prelude::*;

#[derive(Default)]
pub(in crate::solver) struct AsFill;

impl Method for AsFill {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, At, OneWay];

    fn is_useful(problem: &Problem) -> bool {
        (problem.has_order() || problem.has_one_way()) && !problem.is_fill()
    }

    fn share(task: &Task) -> Option<u64> {
        (task.aim.target as usize + 1 == task.problem.len()).then(|| task.per_vertex(4096))
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        match task.problem.filled(budget)? {
            Some(fill) => drop(task.consult(&fill, Relation::Equal, Goal::One, budget)?),
            None => task.known.rule_out_above(task.aim.target - 1)?,
        }
        Ok(Status::Working)
    }
}
