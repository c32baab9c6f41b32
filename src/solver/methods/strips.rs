//! Rules out the lengths for which strips of the map have no room, where a route must keep clear of itself.

use super::prelude::*;
use crate::engines::window::{MOST_CLEARANCE, Strips, window_bytes};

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
    const RELAXES: &[Constraint] = Constraint::ALL;
    const SETUP: u64 = 512;

    fn is_useful(problem: &Problem) -> bool {
        problem.side().no_touching && problem.clearance() <= MOST_CLEARANCE
    }

    fn prospect(task: &Task) -> Option<Prospect> {
        // One length that leaves much of the room unused is seldom too long.
        let room = 2 * task.problem.len() as u32 / (2 * task.problem.clearance() + 2).max(3);
        let is_thin = task.aim.goal == Goal::One && task.aim.target < room.min(task.known.at_most()?) / 4 * 3;
        (task.is_undecided() && task.is_above_longest() && task.room >= window_bytes(task.problem))
            .then_some(Prospect::fair_if(!is_thin))
    }

    fn bytes(&self) -> usize {
        self.strips.as_ref().map_or(0, Strips::bytes)
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let quota = budget.work.quota(task.share.work);
        // Each length that it rules out makes the next one down the target, unless just one is wanted.
        let is_wanted = |task: &Task| {
            task.is_undecided()
                || task.aim.goal != Goal::One && task.known.at_most() > Some(task.known.longest_steps())
        };
        while !budget.work.has_used(quota) && is_wanted(task) {
            if let Some(strips) = self.strips.as_mut().filter(|strips| strips.passes < PASSES) {
                task.known.rule_out_above(strips.bound(task.problem, budget)?.unwrap_or(0))?;
                continue;
            }
            self.strips = None;
            if !task.share.covers(4.0 * self.cost as f64) {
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
