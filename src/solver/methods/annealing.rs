//! Simulated annealing over face flips, from the nearest route in hand to the target.

use super::prelude::*;
use crate::engines::local_search::{self, Cooling, anneal, anneal_bytes};

/// Each run takes the next, since rooms want more heat than open floor does.
const HEATS: [f64; 3] = [0.5, 1.0, 0.35];

/// With the number of its runs, and the target of the last one if that began at the nearest route.
#[derive(Default)]
pub(in crate::solver) struct Annealing(usize, Option<u32>);

impl Method for Annealing {
    const HONOURS: &[Constraint] = local_search::HONOURS;
    const SETUP: u64 = 32;

    /// It is for a length with some room to spare, and seldom takes the last steps to the longest.
    fn prospect(task: &Task) -> Option<Prospect> {
        let is_top = task.aim.goal != Goal::One && task.is_above_longest() && !task.problem.has_side_rules();
        (task.known.longest().is_some() && task.room >= anneal_bytes(task.problem))
            .then_some(Prospect::fair_if(!is_top))
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        // Among corridors flips keep the length modulo 4, so after a miss the nearest route yields to the longest.
        let (target, longest) = (task.aim.target, task.known.longest_steps());
        let yields = self.1 == Some(target) && longest > target && task.has_targets_parity(longest);
        self.1 = (!yields).then_some(target);
        if let Some(route) =
            task.nearest_route(|length| task.has_targets_parity(length) && (!yields || length == longest))
        {
            let (heat, work) = (HEATS[self.0 % HEATS.len()], task.share.work);
            let cooling = Cooling { target, heat, work, wander: false, turns: None };
            let annealed = anneal(task.problem, &copied(route)?, cooling, task.random, budget)?;
            task.offer(annealed, budget)?;
            self.0 += 1;
        }
        Ok(Status::Working)
    }
}
