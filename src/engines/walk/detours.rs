//! The two cheap changes: a step pushed aside into two free cells, and a short cut across a detour.

use crate::budget::copied;
use crate::direction::Direction;
use crate::graph::{Graph, NONE, Route, Vertex, steps};
use crate::links::Links;
use crate::random::Random;
use crate::{Budget, Stop};

/// Brings a route as near to `target` steps as detours can. Growth passes through every length on the way.
pub(crate) fn fit(graph: &Graph, route: &[Vertex], target: u32, budget: &mut Budget) -> Result<Route, Stop> {
    if steps(route) <= target {
        grow(graph, route, target, None, budget)
    } else {
        trim(graph, route, target, budget)
    }
}

/// Without `random`, the newest detour grows first, which packs tightly and stays in the cache.
pub(super) fn grow(
    graph: &Graph,
    route: &[Vertex],
    target: u32,
    mut random: Option<&mut Random>,
    budget: &mut Budget,
) -> Result<Route, Stop> {
    let mut links = Links::along(graph, route, budget)?;
    let (mut length, mut pending) = (steps(route), copied(route)?);
    while length < target && !pending.is_empty() {
        budget.spend(6)?;
        let (index, turn) = match &mut random {
            Some(random) => (random.below(pending.len()), 1 + 2 * random.below(2)),
            None => (pending.len() - 1, 1),
        };
        let from = pending.swap_remove(index);
        let free = |vertex: Vertex| vertex != NONE && links[vertex] == 0;
        let mut ways =
            Direction::each_in(links[from]).flat_map(|d| [(d, d.turned(turn)), (d, d.turned(4 - turn))]);
        let has_room = |&(ahead, aside): &(Direction, Direction)| {
            free(graph.neighbour(from, aside)) && free(graph.neighbour(graph.neighbour(from, ahead), aside))
        };
        if let Some((ahead, aside)) = ways.find(has_room) {
            let (to, first) = (graph.neighbour(from, ahead), graph.neighbour(from, aside));
            for (vertex, direction) in [(from, ahead), (from, aside), (first, ahead), (to, aside)] {
                links.toggle(graph, vertex, direction);
            }
            pending.try_reserve(3)?;
            pending.extend([from, graph.neighbour(to, aside), first]);
            length += 2;
        }
    }
    links.route(graph, length, budget)
}

/// Takes short cuts that do not overshoot.
fn trim(graph: &Graph, route: &[Vertex], target: u32, budget: &mut Budget) -> Result<Route, Stop> {
    let mut route = copied(route)?;
    let mut places = Vec::new();
    while steps(&route) > target {
        budget.refill(&mut places, graph.len(), 0)?;
        for (place, &vertex) in route.iter().enumerate() {
            budget.spend(1)?;
            places[vertex as usize] = place as u32;
        }
        let (mut excess, mut kept, mut place) = (steps(&route) - target, 0, 0);
        while let Some(&vertex) = route.get(place as usize) {
            budget.spend(2)?;
            route[kept] = vertex;
            kept += 1;
            let savings =
                graph.neighbours(vertex).map(|next| places[next as usize].saturating_sub(place + 1));
            let saving = savings.filter(|&saving| saving <= excess).max().unwrap_or(0);
            excess -= saving;
            place += saving + 1;
        }
        if kept == route.len() {
            break;
        }
        route.truncate(kept);
    }
    Ok(route)
}
