//! Recovers one route of a chosen length from a sweep.
//!
//! Only every `STRIDE`th layer is kept. On the way back, the layers between two kept ones are made again, but
//! only from the few states that agree with the route in the slots which those stages leave alone. So the way
//! back costs little. `backward` cannot save that work, because it needs every arc.

use super::Swept;
use super::layer::Layer;
use super::plan::Plan;
use super::stage::{Stage, Taken};
use super::state::{Slot, State};
use super::sweeper::Sweeper;
use super::tally::Recoverable;
use crate::base::budget::Quota;
use crate::base::id::Id;
use crate::base::tables::{Growing, collected};
use crate::base::{Budget, Stop};
use crate::engines::Halt;
use crate::problem::{End, Links, Problem, Route};

const STRIDE: usize = 12;

pub(super) fn run<S: State, T: Recoverable>(
    mut sweeper: Sweeper<S, T>,
    plan: &Plan,
    problem: &Problem,
    choose: impl FnOnce(&T::Total) -> Option<u32>,
    quota: Quota,
    budget: &mut Budget,
) -> Result<(Swept<T::Total>, Option<Route>), Halt> {
    let mut kept = Vec::new();
    while !sweeper.is_finished(plan) {
        if sweeper.stage.is_multiple_of(STRIDE) {
            kept.try_push(sweeper.copy_layer(budget)?)?;
        }
        sweeper.advance(plan, quota, budget)?;
    }
    let swept = sweeper.finish(plan, quota, budget)?;
    let Some(length) = swept.total.as_ref().and_then(choose) else { return Ok((swept, None)) };

    let (mut links, mut start) = (Links::along(&problem.graph, &[], budget)?, problem.sole(End::Start));
    // Where lengths are merged, the steps are counted down from any number that is large enough.
    let steps = if plan.spacing.tells_lengths() { length } else { problem.len() as u32 };
    let mut goal = (S::default(), steps, sweeper.layer.tallies.gain(0, plan.spacing, steps));
    while let Some(first_layer) = kept.pop() {
        let first = kept.len() * STRIDE;
        let stages = &plan.stages[first..plan.stages.len().min(first + STRIDE)];
        let touches = |stage: &Stage, slot| {
            stage.junction.slot == slot || stage.exits().iter().any(|exit| exit.to.slot == slot)
        };
        let touched = collected(
            Slot::first(plan.slots as usize).map(|slot| stages.iter().any(|stage| touches(stage, slot))),
        )?;
        let untouched_ends = |state: S| state.ends().filter(|&slot| !touched[slot]);
        sweeper.restart_unpruned(
            first,
            first_layer.filtered(|state| untouched_ends(state).eq(untouched_ends(goal.0)), budget)?,
        );
        sweeper.kept_bytes -= first_layer.bytes();
        let mut layers = Vec::new();
        for _ in stages {
            layers.try_push(sweeper.copy_layer(budget)?)?;
            sweeper.advance(plan, Quota::ENDLESS, budget)?;
        }
        for (done, (stage, layer)) in stages.iter().zip(layers).enumerate().rev() {
            sweeper.kept_bytes -= layer.bytes();
            let taken = step_back(&layer, first + done, plan, &mut goal, budget)?;
            stage.lay(problem, taken, &mut links, &mut start);
        }
    }
    Ok((swept, Some(links.route(&problem.graph, start.ok_or(Stop::Fault)?, steps - goal.1, budget)?)))
}

/// Moves `goal`, a state with the steps that reach it and their gain, to the layer before a stage.
fn step_back<S: State, T: Recoverable>(
    layer: &Layer<S, T>,
    stage: usize,
    plan: &Plan,
    goal: &mut (S, u32, i64),
    budget: &mut Budget,
) -> Result<Taken, Stop> {
    for (index, &state) in layer.states.iter().enumerate() {
        budget.spend(4)?;
        let mut way_back = None;
        // The layer after was made from these same successors, so none is overfull.
        let _ = state.successors(&plan.stages[stage], |next, steps, taken| {
            let before = goal.1.checked_sub(steps).filter(|_| next == goal.0);
            if let Some(before) = before.filter(|&before| layer.tallies.has(index, plan.spacing, before)) {
                let gain = layer.tallies.gain(index, plan.spacing, before);
                if gain + plan.gain(stage, taken) == goal.2 {
                    way_back = Some((before, gain, taken));
                }
            }
        });
        if let Some((before, gain, taken)) = way_back {
            *goal = (state, before, gain);
            return Ok(taken);
        }
    }
    Err(Stop::Fault)
}
