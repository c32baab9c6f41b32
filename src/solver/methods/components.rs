//! Rules out the lengths that no chain of strongly connected components has room for.

use super::prelude::*;
use crate::bounds::components::most_steps;

#[derive(Default)]
pub(in crate::solver) struct Components;

impl Method for Components {
    const HONOURS: &[Constraint] = &[];
    const RELAXES: &[Constraint] = &[FreeEnd, Visit, Via, At, NoTouching, OneWay, Clearance];

    fn is_useful(problem: &Problem) -> bool {
        problem.has_one_way()
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        task.known.rule_out_above(most_steps(task.problem, budget)?.unwrap_or(0)).map(|()| Status::Done)
    }
}
