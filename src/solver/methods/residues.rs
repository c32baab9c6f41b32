//! Rules out the lengths that leave the wrong remainder, in a maze of regular corridors.

use super::prelude::*;
use crate::bounds::residues::Residues;

#[derive(Default)]
pub(in crate::solver) struct ResidueBound;

impl Method for ResidueBound {
    const RELAXES: &[Constraint] = Constraint::ALL;
    const PACE: Pace = Pace::Linear;

    fn prospect(task: &Task) -> Option<Prospect> {
        task.is_undecided().then_some(Fair)
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        if let Some(residues) = Residues::of(task.problem, budget)? {
            task.known.rule_out_unless(|length| residues.allows(length.into()))?;
        }
        Ok(Status::Done)
    }
}
