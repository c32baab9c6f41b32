//! The strongly connected components that one-way steps divide a graph into.
//!
//! A route never comes back to a component that it has left, so it follows one chain of them. Dynamic programming
//! finds the chain that has room for the most vertices, given the colours by which it enters and leaves each.

use num_integer::gcd;

use crate::base::tables::{Growing, reserved};
use crate::base::{Budget, Stop};
use crate::problem::{End, FAR, Problem, Role, Vertex, distances};

/// A required vertex counts for more than any number of others, so the best chain has them all if any does.
const REQUIRED: i64 = 1 << 32;
const IMPOSSIBLE: i64 = i64::MIN / 4;

/// The most steps of any route, or `None` if no chain has all the waypoints in their order.
pub(crate) fn most_steps(problem: &Problem, budget: &mut Budget) -> Result<Option<u32>, Stop> {
    let (members, components) = components(problem, budget)?;
    let is_in_order =
        |waypoints: &Vec<Vertex>| waypoints.iter().map(|&vertex| components[vertex]).is_sorted();
    if !problem.ordered_waypoints()?.iter().all(is_in_order) {
        return Ok(None);
    }
    // By vertex, the best that a route can do from when it enters the component there.
    let mut best = budget.filled(problem.len(), IMPOSSIBLE)?;
    for component in members.chunk_by(|&one, &other| components[one] == components[other]).rev() {
        // By colour: the vertices, the required ones, and the best to come after leaving by one of that colour.
        let (mut sizes, mut required, mut after) = ([0i64; 2], [0i64; 2], [IMPOSSIBLE; 2]);
        for &vertex in component {
            budget.spend(6)?;
            let (colour, role) = (problem.colour(vertex), problem.role(vertex));
            sizes[colour] += 1;
            required[colour] += i64::from(role.is(Role::REQUIRED));
            let onward = problem.toward(End::Door).neighbours(vertex).map(|next| best[next]);
            after[colour] = onward.chain(role.is(Role::DOOR).then_some(0)).fold(after[colour], i64::max);
        }
        let through = |first: usize, last: usize| {
            let others = (sizes[first] - i64::from(first == last)).min(sizes[1 - first]);
            let own = others + i64::from(first == last);
            let has_room = own >= required[first] && others >= required[1 - first];
            if has_room {
                own + others + REQUIRED * (required[0] + required[1]) + after[last]
            } else {
                IMPOSSIBLE
            }
        };
        let from = [0, 1].map(|first| through(first, 0).max(through(first, 1)));
        component.iter().for_each(|&vertex| best[vertex] = from[problem.colour(vertex)]);
    }
    let most = problem.ends(End::Start).map(|start| best[start]).fold(IMPOSSIBLE, i64::max);
    Ok(u32::try_from(most - REQUIRED * i64::from(problem.required()) - 1).ok())
}

/// A number, and the remainder that it leaves of every route's steps. On a grid of one-way streets it is 4. It is 0 if
/// all routes are equally long.
///
/// A route's length is its door's distance from the start, plus what each step wastes.
pub(crate) fn period(problem: &Problem, budget: &mut Budget) -> Result<(u32, u32), Stop> {
    let ways = problem.toward(End::Door);
    let apart = distances(&ways, problem.ends(End::Start), budget)?;
    budget.spend(4 * problem.len())?;
    let is_reached = |vertex: &Vertex| apart[*vertex] != FAR;
    let leaving =
        problem.vertices().filter(is_reached).filter(|&vertex| problem.sole(End::Door) != Some(vertex));
    let steps = leaving.flat_map(|from| ways.neighbours(from).map(move |to| (from, to)));
    let wastes = steps
        .filter(|&(_, to)| problem.sole(End::Start) != Some(to))
        .map(|(from, to)| apart[from] + 1 - apart[to]);
    let doors = problem.ends(End::Door).filter(is_reached).map(|door| apart[door]);
    let nearest = doors.clone().min().unwrap_or(0);
    let period = wastes.chain(doors.map(|steps| steps - nearest)).fold(0, gcd);
    Ok((period, nearest.checked_rem(period).unwrap_or(nearest)))
}

/// The vertices a component at a time, with no step leading to an earlier one, and the number of each one's
/// component. This is Kosaraju's algorithm.
fn components(problem: &Problem, budget: &mut Budget) -> Result<(Vec<Vertex>, Vec<u32>), Stop> {
    const UNSEEN: u32 = u32::MAX;
    const SEEN: u32 = u32::MAX - 1;
    let (mut components, mut finished) = (budget.filled(problem.len(), UNSEEN)?, reserved(problem.len())?);
    let mut stack = Vec::new();
    for root in problem.vertices() {
        stack.try_extend(Some(root).filter(|&root| components[root] == UNSEEN))?;
        while let Some(&vertex) = stack.last() {
            budget.spend(3)?;
            components[vertex] = SEEN;
            match problem.toward(End::Door).neighbours(vertex).find(|&next| components[next] == UNSEEN) {
                Some(next) => stack.try_push(next)?,
                None => finished.extend(stack.pop()),
            }
        }
    }
    let mut members = reserved(problem.len())?;
    for (&root, number) in finished.iter().rev().zip(0..) {
        stack.try_push(root)?;
        while let Some(vertex) = stack.pop() {
            budget.spend(2)?;
            if components[vertex] == SEEN {
                components[vertex] = number;
                members.push(vertex);
                stack.try_extend(problem.toward(End::Start).neighbours(vertex))?;
            }
        }
    }
    Ok((members, components))
}
