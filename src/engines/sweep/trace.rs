//! Reads a route back out of a sweep.
//!
//! Only every so many layers are kept. The layers between two of them are made again on the way back, from
//! just the states that agree with the route in the slots that those stages leave alone, which are few.

use super::layer::{Layer, Sweeper};
use super::plan::Plan;
use super::skeleton::corridor;
use super::state::{State, successors};
use super::tally::Traceable;
use super::{Allowance, Halt};
use crate::Budget;
use crate::direction::Direction;
use crate::graph::{Graph, Route};
use crate::links::Links;

const STRIDE: usize = 12;

pub(super) fn run<S: State, T: Traceable>(
    plan: &Plan,
    graph: &Graph,
    allowance: Allowance,
    choose: impl FnOnce(&T::Total) -> Option<u32>,
    budget: &mut Budget,
) -> Result<(T::Total, Option<Route>), Halt> {
    let mut sweeper = Sweeper::<S, T>::new(plan, allowance, budget);
    let (mut layer, mut kept) = (Layer::first(), Vec::new());
    for index in 0..plan.stages.len() {
        if index % STRIDE == 0 {
            kept.push(keep(&layer, &mut sweeper, budget)?);
        }
        sweeper.advance(&mut layer, index, budget)?;
    }
    let total = layer.total();
    let Some(length) = choose(&total) else { return Ok((total, None)) };

    let mut links = Links::along(graph, &[], budget)?;
    let (mut goal, mut steps_left) = (S::default(), length);
    while let Some(first_layer) = kept.pop() {
        let first = kept.len() * STRIDE;
        let stages = &plan.stages[first..plan.stages.len().min(first + STRIDE)];
        let is_touched =
            |slot| stages.iter().any(|s| s.slot == slot || s.exits().iter().any(|exit| exit.slot == slot));
        let touched: Vec<_> = (0..plan.slots).map(is_touched).collect();
        let untouched_ends = |state: S| state.ends().filter(|&slot| !touched[slot as usize]);
        layer = first_layer.filtered(|state| untouched_ends(state).eq(untouched_ends(goal)), budget)?;
        sweeper.allowance.bytes += first_layer.bytes();
        sweeper.rewind();
        let mut layers = Vec::new();
        for index in first..first + stages.len() {
            layers.push(keep(&layer, &mut sweeper, budget)?);
            sweeper.advance(&mut layer, index, budget)?;
        }
        for (stage, layer) in stages.iter().zip(layers).rev() {
            sweeper.allowance.bytes += layer.bytes();
            let mut way_back = None;
            for (index, &state) in layer.states.iter().enumerate() {
                budget.spend(4)?;
                successors(state, stage, |next, steps, directions| {
                    let before = steps_left.checked_sub(steps).filter(|_| next == goal);
                    if let Some(before) =
                        before.filter(|&before| T::has(layer.spans[index], layer.words(index), before))
                    {
                        way_back = Some((state, before, directions));
                    }
                });
            }
            let directions;
            (goal, steps_left, directions) = way_back.expect("every tallied length has a predecessor");
            let taken =
                Direction::each_in(directions).flat_map(|direction| corridor(graph, stage.vertex, direction));
            taken.for_each(|(vertex, direction)| links.toggle(graph, vertex, direction));
        }
    }
    Ok((total, Some(links.route(graph, length, budget)?)))
}

/// A copy of the layer, paid for out of the sweeper's memory.
fn keep<S: State, T: Traceable>(
    layer: &Layer<S, T>,
    sweeper: &mut Sweeper<S, T>,
    budget: &mut Budget,
) -> Result<Layer<S, T>, Halt> {
    sweeper.check_room(layer, 2 * layer.bytes())?;
    let copy = layer.filtered(|_| true, budget)?;
    sweeper.allowance.bytes = sweeper.allowance.bytes.checked_sub(copy.bytes()).ok_or(Halt::TooWide)?;
    Ok(copy)
}
