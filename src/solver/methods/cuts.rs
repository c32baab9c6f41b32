//! Proves that there is no route, because two legs must cross or too many must pass some doorways.

use super::prelude::*;
use crate::bounds::crossing::crossing;
use crate::bounds::cuts::{bottleneck, pairs};

/// With the pairs of waypoints that it has still to look between.
#[derive(Default)]
pub(in crate::solver) struct Cuts(Option<Vec<[Vertex; 2]>>);

impl Method for Cuts {
    const RELAXES: &[Constraint] = Constraint::ALL;

    fn is_useful(problem: &Problem) -> bool {
        problem.has_waypoints()
    }

    fn prospect(task: &Task) -> Option<Prospect> {
        task.known.found().is_empty().then_some(Fair)
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let (problem, quota) = (task.problem, budget.work.quota(task.share.work));
        let mut is_refuted = self.0.is_none() && problem.has_order() && crossing(problem, budget)?.is_some();
        let mut left = self.0.take().map_or_else(|| pairs(problem), Ok)?;
        while !is_refuted && !budget.work.has_used(quota) {
            let Some(pair) = left.pop() else { return Ok(Status::Done) };
            is_refuted = bottleneck(problem, pair, budget)?.is_some();
        }
        self.0 = Some(left);
        if is_refuted { task.known.rule_out_above(0).map(|()| Status::Done) } else { Ok(Status::Working) }
    }
}
