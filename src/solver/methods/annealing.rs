//! Simulated annealing over face flips: from the nearest route in hand to the target, or on to another route of
//! the same length.

use super::detours::{Detours, grow_past_target};
use super::prelude::*;
use crate::engines::local_search::{Cooling, anneal, anneal_bytes};

/// Each round takes the next, since rooms want more heat than open floor does.
const HEATS: [f64; 3] = [0.5, 1.0, 0.35];
pub(super) const WANDERING_HEAT: f64 = 0.6;

#[derive(Default)]
pub(in crate::solver) struct Annealing;

impl Method for Annealing {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, OneWay];

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let (target, wander) = (task.aim.target, matches!(task.aim.goal, Goal::Vary(_)));
        // The other methods may have brought a longer route since, which detours can cut down at less cost.
        if !wander && target < task.known.best() {
            Detours.run(task, budget)?;
        }
        let is_needed =
            wander || !task.has_route() && (task.aim.goal == Goal::One || !task.aim.is_met(task.known));
        let route = task.nearest_route(|length| task.has_targets_parity(length));
        let Some(route) = route.filter(|_| is_needed && task.room >= anneal_bytes(task.problem)) else {
            return Ok(Status::Working);
        };
        let heat = if wander { WANDERING_HEAT } else { HEATS[task.round as usize % HEATS.len()] };
        let cooling = Cooling { target, heat, work: task.work, wander, turns: task.aim.variation().turns };
        let annealed = anneal(task.problem, &copied(route)?, cooling, task.random, budget)?;
        task.offer_unless_off_the_wish(annealed, budget)?;
        grow_past_target(task, budget).map(|()| Status::Working)
    }
}
