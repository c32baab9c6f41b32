//! Rules out the lengths above the flow bound.

use super::prelude::*;
use crate::bounds::flow::maximum_flow;

#[derive(Default)]
pub(in crate::solver) struct FlowBound;

impl Method for FlowBound {
    const RELAXES: &[Constraint] = Constraint::ALL;
    const PACE: Pace = Pace::Linear;

    fn prospect(task: &Task) -> Option<Prospect> {
        (task.is_undecided() && task.is_above_longest()).then_some(Fair)
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        if task.known.flow.is_none()
            && let Some((links, edges)) = maximum_flow(task.problem, budget)?
        {
            task.known.rule_out_above(edges)?;
            task.known.flow = Some(links);
        }
        Ok(Status::Done)
    }
}
