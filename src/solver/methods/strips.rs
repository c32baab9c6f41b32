//! Rules out the lengths for which strips of the map have no room, where a route must keep clear of itself.

use super::prelude::*;
use super::windows::{MOST_CLEARANCE, VERTEX_BYTES};
use crate::engines::window::Strips;

/// After so many passes the prices have little more to give, and broader strips take over.
const PASSES: u32 = 30;

#[derive(Default)]
pub(in crate::solver) struct StripBound {
    strips: Option<Strips>,
    /// The lines in each of the latest strips, and the work that it took to make those.
    breadth: usize,
    cost: u64,
}

impl Method for StripBound {
    const HONOURS: &[Constraint] = &[];
    const RELAXES: &[Constraint] = Constraint::ALL;

    fn is_useful(problem: &Problem) -> bool {
        problem.side().no_touching && problem.clearance() <= MOST_CLEARANCE
    }

    fn share(task: &Task) -> Option<u64> {
        // One length that leaves most of the room unused is seldom too long, so it waits.
        let pitch = u64::from(task.problem.clearance().max(1)) + 1;
        let is_thin =
            task.aim.goal == Goal::One && 2 * pitch * u64::from(task.aim.target) < task.per_vertex(1);
        (!(is_thin && task.round < 8)
            && task.is_open()
            && task.is_above_best()
            && task.room as u64 >= task.per_vertex(VERTEX_BYTES))
        .then(|| task.per_vertex(2048))
    }

    fn bytes(&self) -> usize {
        self.strips.as_ref().map_or(0, Strips::bytes)
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let quota = budget.work.quota(task.work);
        // Each length that it rules out makes the next one down the target, unless just one is wanted.
        let is_wanted = |task: &Task| {
            task.is_open() || task.aim.goal != Goal::One && task.known.at_most() > Some(task.known.best())
        };
        while !budget.work.has_used(quota) && is_wanted(task) {
            if let Some(strips) = self.strips.as_mut().filter(|strips| strips.passes < PASSES) {
                task.known.rule_out_above(strips.bound(task.problem, budget)?.unwrap_or(0))?;
                continue;
            }
            self.strips = None;
            if 4 * self.cost > task.work {
                break;
            }
            // Even a small maze is cut in two at first.
            let first = (task.problem.breadth() / 2 + 1).min(4);
            let (began, breadth) = (budget.work.spent(), first.max(self.breadth + self.breadth.div_ceil(2)));
            match Strips::new(task.problem, breadth, budget) {
                Ok(strips) => {
                    *self = Self { strips: Some(strips), breadth, cost: budget.work.spent() - began }
                }
                Err(halt) => return Status::after(halt),
            }
        }
        Ok(Status::Working)
    }
}
