//! Rules out the lengths above the flow bound.

use super::prelude::*;
use crate::bounds::flow::maximum_flow;

#[derive(Default)]
pub(in crate::solver) struct FlowBound;

impl Method for FlowBound {
    const HONOURS: &[Constraint] = &[];
    const RELAXES: &[Constraint] = Constraint::ALL;

    fn share(task: &Task) -> Option<u64> {
        (task.is_open() && task.is_above_best()).then_some(TO_ITS_END)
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
