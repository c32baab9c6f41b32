//! Simulated annealing over face flips: from the nearest route in hand to the target, or on to another route of
//! the same length.

use super::cover::CoverSearch;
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

    fn share(task: &Task) -> Option<u64> {
        let Aim { goal, target, .. } = task.aim;
        if let Goal::Vary(Variation { turns, is_unchanged, .. }) = goal {
            let work = if turns.is_some() || is_unchanged { 1000 } else { 400 };
            return (task.is_dense() || is_unchanged).then(|| task.per_step(work));
        }
        let is_first = task.round == 0 && (goal == Goal::One || !task.is_large());
        // It mostly covers the last 3% before the cover search has begun.
        let is_near = |length: usize| goal == Goal::One && length.abs_diff(target as usize + 1) < length / 32;
        let work = match task.known.routes().map(Vec::len).any(is_near) {
            true if task.round == 0 => 256,
            _ if task.is_large() => 32,
            _ => 128,
        };
        (is_first || !(task.is_above_best() && CoverSearch::can_lengthen(task)))
            .then(|| task.per_vertex(work))
    }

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

/// A short route has no looks to lose, and flips draw more evenly from its few shapes. So they come last too.
#[derive(Default)]
pub(in crate::solver) struct LastFlips;

impl Method for LastFlips {
    const HONOURS: &[Constraint] = Annealing::HONOURS;

    fn share(task: &Task) -> Option<u64> {
        (task.aim.target < 32 && task.aim.variation().turns.is_none()).then(|| task.per_step(500))
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        Annealing.run(task, budget)
    }
}
