//! Rules out the lengths that no chain of strongly connected components has room for, and those off the period.

use super::prelude::*;
use crate::bounds::components::{most_steps, period};

#[derive(Default)]
pub(in crate::solver) struct Components;

impl Method for Components {
    const RELAXES: &[Constraint] = Constraint::ALL;
    const PACE: Pace = Pace::Linear;

    fn is_useful(problem: &Problem) -> bool {
        problem.has_one_way()
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        task.known.rule_out_above(most_steps(task.problem, budget)?.unwrap_or(0))?;
        let (period, remainder) = period(task.problem, budget)?;
        task.known.rule_out_unless(|length| length.checked_rem(period).unwrap_or(length) == remainder)?;
        Ok(Status::Done)
    }
}
