//! Takes away the edges of most one-way steps, and has the methods for plain mazes find a route of what is left.

use super::derived::Relation;
use super::prelude::*;

const MOST_ATTEMPTS: usize = 8;

/// With the number of its attempts that had a choice of bridges.
#[derive(Default)]
pub(in crate::solver) struct TwoWay(usize);

impl Method for TwoWay {
    /// Not `touching=False`, for which a missing edge is a barrier.
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, At, OneWay];
    const SETUP: u64 = 64;

    fn is_useful(problem: &Problem) -> bool {
        problem.has_one_way()
    }

    fn prospect(task: &Task) -> Option<Prospect> {
        task.is_above_longest().then_some(Fair)
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let (problem, quota) = (task.problem, budget.work.quota(task.share.work));
        // A fill that crosses at the rim can keep to straight lanes, which `turns` may wish for, so it tries that first.
        let skipped = if task.aim.target as usize + 1 == problem.len() { 0 } else { 2 };
        for _ in 0..MOST_ATTEMPTS {
            let mut has_choice = false;
            // Another step than the route's own may have the checkerboard colour that lets a route take in more.
            let choose = |alike: &[[Vertex; 2]], own| {
                has_choice |= alike.len() > 1;
                let firsts = [alike[0], alike[alike.len() - 1], own];
                firsts.get(skipped + self.0).copied().unwrap_or_else(|| alike[task.random.below(alike.len())])
            };
            let part = problem.bridged(task.known.longest().map_or(&[], |route| route), choose, budget)?;
            self.0 += usize::from(has_choice);
            let Some(part) = part else { break };
            task.consult(&part, Relation::Restricted, task.aim.goal, budget)?;
            if !has_choice || task.aim.is_met(task.known) || budget.work.has_used(quota) {
                break;
            }
        }
        Ok(Status::Working)
    }
}
