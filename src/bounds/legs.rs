//! The room for each leg between pins.
//!
//! From one pin to a later one, a route is a path of a known length that keeps off all the pins outside that stretch.
//! That is a plain problem, and its blocks and colours may leave no room for the length.

use super::chain::Chain;
use super::counting::possible_lengths;
use crate::base::tables::{collected, reserved};
use crate::base::{Budget, Stop};
use crate::problem::{End, Lengths, Problem, Role, Sums, Vertex};

/// The sole ends and the pins, in order, each with its step. The door's is not known.
pub(crate) fn stops(problem: &Problem) -> Result<Vec<(Option<u32>, Vertex)>, Stop> {
    let pins = problem.side().at.iter().map(|&(step, vertex)| (Some(step), vertex));
    let door = problem.sole(End::Door).filter(|&door| !problem.role(door).is(Role::TIMED));
    let start = problem.sole(End::Start).map(|start| (Some(0), start));
    collected(start.into_iter().chain(pins).chain(door.map(|door| (None, door))))
}

/// The stretches worth trying among so many stops: each leg, and from either end to each stop.
pub(crate) fn stretches(stops: usize) -> impl Iterator<Item = [usize; 2]> {
    let from_the_ends = (2..stops).flat_map(move |legs| [[0, legs], [stops - 1 - legs, stops - 1]]);
    (1..stops).rev().map(|last| [last - 1, last]).chain(from_the_ends)
}

/// The steps that a route may take from one stop to a later one.
pub(crate) fn possible_steps(
    problem: &Problem,
    stops: &[(Option<u32>, Vertex)],
    [first, last]: [usize; 2],
    budget: &mut Budget,
) -> Result<Lengths, Stop> {
    let mut is_kept = budget.filled(problem.len(), true)?;
    stops[..first].iter().chain(&stops[last + 1..]).for_each(|stop| is_kept[stop.1] = false);
    let (graph, names) = problem.graph.part(|vertex| is_kept[vertex], budget)?;
    let leg = Problem::between(graph, [first, last].map(|place| names[stops[place].1]));
    let Some(chain) = Chain::divided(&leg, u64::MAX, budget)? else { return Ok(Lengths::default()) };
    let mut each = reserved(chain.blocks.len())?;
    for block in &chain.blocks {
        each.push(possible_lengths(block, budget));
    }
    let mut steps = Lengths::default();
    steps.merge(Sums::of(each.into_iter(), budget)?.totals(), chain.fixed_steps()).map(|()| steps)
}
