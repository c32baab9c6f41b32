//! Rules out the lengths that leave the wrong remainder, in a maze of regular corridors.

use super::prelude::*;
use crate::bounds::residues::Residues;

#[derive(Default)]
pub(in crate::solver) struct Remainders;

impl Method for Remainders {
    const HONOURS: &[Constraint] = &[];
    const RELAXES: &[Constraint] = Constraint::ALL;

    fn share(task: &Task) -> Option<u64> {
        // They take only a few steps off the longest route, which can wait until a long one is in hand.
        (task.is_open() && (task.round > 0 || task.aim.goal != Goal::Longest || !task.is_large()))
            .then_some(TO_ITS_END)
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        if let Some(residues) = Residues::of(task.problem, budget)? {
            task.known.rule_out_unless(|length| residues.allows(length.into()))?;
        }
        Ok(Status::Done)
    }
}
