//! The lengths that counting cells and steps leaves possible.
//!
//! Steps alternate checkerboard colours. So the colours of a route's ends fix its parity, the scarcer colour
//! caps its length, and the required vertices of either colour give it a floor.

use std::ops::RangeInclusive;

use super::chain::Block;
use crate::base::{Budget, Stop};
use crate::problem::{Clearance, End, Lengths, Problem, Role, steps};

/// How many of a path's `t + 1` cells have its start's colour, and how many the other.
pub(crate) fn colours_needed(t: u64) -> [u64; 2] {
    [t / 2 + 1, t.div_ceil(2)]
}

pub(crate) fn possible_lengths(block: &Block, budget: &mut Budget) -> Result<Lengths, Stop> {
    let problem = &block.problem;
    let (mut all, mut required) = ([0u32; 2], [0u32; 2]);
    for vertex in problem.vertices() {
        budget.spend(1)?;
        all[problem.colour(vertex)] += 1;
        required[problem.colour(vertex)] += u32::from(problem.role(vertex).is(Role::REQUIRED));
    }
    let mut lengths = Lengths::empty_from(steps(&block.shortest));
    let range = if problem.is_plain() { 0..=u32::MAX } else { range_of_rules(problem, budget)? };
    let (least, most) = (steps(&block.shortest).max(*range.start()), *range.end());
    let [starts, doors] = End::BOTH.map(|end| problem.end_colours(end));
    for (own, odd) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        if !(starts[own] && doors[own ^ odd as usize]) {
            continue;
        }
        // A route of `2 * pairs + odd` steps has `pairs + 1` cells of its start's colour.
        let pairs = |cells: [u32; 2]| [cells[own].saturating_sub(1), cells[1 - own].saturating_sub(odd)];
        let fewest = pairs(required).into_iter().fold(least.saturating_sub(odd).div_ceil(2), u32::max);
        let at_most = pairs(all).into_iter().fold(u32::MAX, u32::min);
        lengths.insert_run(2 * fewest + odd..=most.min(2 * at_most + odd))?;
    }
    Ok(lengths)
}

/// What the way past each single waypoint, and the room for a route that never touches itself, allow.
fn range_of_rules(problem: &Problem, budget: &mut Budget) -> Result<RangeInclusive<u32>, Stop> {
    let side = problem.side();
    let mut most = if side.no_touching { most_steps_without_touching(problem) } else { u32::MAX };
    most = side.clearance.map_or(most, |clearance| most.min(most_steps_with(clearance, problem)));
    if !problem.has_waypoints() {
        return Ok(0..=most);
    }
    let [from_start, to_door] = problem.end_distances(budget)?;
    let required = problem.vertices().filter(|&vertex| problem.role(vertex).is(Role::REQUIRED));
    let mut least =
        required.map(|vertex| u64::from(from_start[vertex]) + u64::from(to_door[vertex])).max().unwrap_or(0);
    for &(step, vertex) in &side.at {
        least = least.max(u64::from(step) + u64::from(to_door[vertex]));
        if from_start[vertex] > step {
            most = 0;
        } else if problem.role(vertex).is(Role::END_ONLY) {
            most = most.min(step);
        }
    }
    Ok(least.min(problem.len() as u64) as u32..=most)
}

/// An edge with both its ends on a route that never touches itself is one of its steps. So the degrees along a route
/// of t steps add up to at most t more than the graph has edges, and it does best among the smallest.
fn most_steps_without_touching(problem: &Problem) -> u32 {
    let mut by_degree = [0usize; 5];
    problem.vertices().for_each(|vertex| by_degree[problem.degree(vertex)] += 1);
    let edges = by_degree.iter().enumerate().map(|(degree, count)| degree * count).sum::<usize>() / 2;
    let (mut cells, mut spare) = (by_degree[1], edges.saturating_sub(1));
    for (degree, &count) in by_degree.iter().enumerate().skip(2) {
        let taken = count.min(spare / (degree - 1));
        (cells, spare) = (cells + taken, spare - taken * (degree - 1));
    }
    cells.saturating_sub(1) as u32
}

/// Think of a square window, with a side of one more than the clearance, in every position. A route never comes back
/// into one that it has left. So each step enters as many new ones as that side, and there are only so many.
fn most_steps_with(clearance: Clearance, problem: &Problem) -> u32 {
    let place = |vertex| problem.coordinates(vertex);
    if let Some([start, door]) = problem.fixed_ends().filter(|_| clearance.loop_start.is_none())
        && clearance.are_near(place(start), place(door))
    {
        return problem.direct_steps(start, door);
    }
    let places =
        problem.vertices().map(place).chain(clearance.loop_start.map(|start| problem.place_of(start)));
    let side = u64::from(clearance.cells) + 1;
    let [rows, cols] = [0, 1].map(|axis| {
        let along = places.clone().map(|place| u64::from(place[axis]));
        along.clone().max().unwrap_or(0) - along.min().unwrap_or(0) + side
    });
    // A path is in a square of windows before its first step, and a loop has two steps that its route lacks.
    (rows * cols / side - if clearance.loop_start.is_some() { 2 } else { side }) as u32
}
