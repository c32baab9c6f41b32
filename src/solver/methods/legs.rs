//! Rules out what the room between two pins, or between the last pin and the door, does not allow.

use super::prelude::*;
use crate::bounds::legs::{possible_steps, stops, stretches};

/// With the number of stretches that it has tried.
#[derive(Default)]
pub(in crate::solver) struct Legs(usize);

impl Method for Legs {
    const RELAXES: &[Constraint] = Constraint::ALL;

    fn is_useful(problem: &Problem) -> bool {
        !problem.side().at.is_empty()
    }

    fn prospect(task: &Task) -> Option<Prospect> {
        (task.known.found().is_empty() || task.aim.goal != Goal::One).then_some(Fair)
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let (stops, quota) = (stops(task.problem)?, budget.work.quota(task.share.work));
        for stretch in stretches(stops.len()).skip(self.0) {
            if budget.work.has_used(quota) || task.aim.is_met(task.known) {
                return Ok(Status::Working);
            }
            let (steps, begins) =
                (possible_steps(task.problem, &stops, stretch, budget)?, stops[stretch[0]].0.unwrap_or(0));
            let fits = |length: u32| {
                stops[stretch[1]]
                    .0
                    .unwrap_or(length)
                    .checked_sub(begins)
                    .is_some_and(|own| steps.contains(own))
            };
            task.known.rule_out_unless(fits)?;
            self.0 += 1;
        }
        Ok(Status::Done)
    }
}
