//! The two cheap changes: a step pushed aside into two free cells, and a short cut across a detour.

use crate::budget::copied;
use crate::direction::Direction;
use crate::graph::{Graph, NONE, Route, Vertex, steps};
use crate::links::Links;
use crate::random::Random;
use crate::terrain::Terrain;
use crate::{Budget, Maze, Path, Stop};

/// Brings a route as near to `target` steps as detours can. Growth passes through every length on the way.
pub(crate) fn fit(graph: &Graph, route: &[Vertex], target: u32, budget: &mut Budget) -> Result<Route, Stop> {
    if steps(route) <= target {
        grow(graph, route, target, None, budget)
    } else {
        trim(graph, route, target, budget)
    }
}

/// A shortest path grown to `t` steps, if that is all it takes. It works on the maze itself, at a byte a
/// cell, which keeps a large map in the cache.
pub(crate) fn grow_shortest(maze: &Maze, t: u32, budget: &mut Budget) -> Result<Option<Path>, Stop> {
    let Some(shortest) = shortest_within(maze, t, budget)? else { return Ok(None) };
    let cells = grow(maze, &shortest, t, None, budget)?;
    Ok((steps(&cells) == t).then_some(Path { cells }))
}

fn shortest_within(maze: &Maze, t: u32, budget: &mut Budget) -> Result<Option<Route>, Stop> {
    // For each cell reached, the direction toward the door, as a set.
    let mut onward = budget.filled(maze.size(), 0u8)?;
    onward[maze.door as usize] = u8::MAX;
    let (mut ring, mut next_ring, mut distance) = (vec![maze.door], Vec::new(), 0);
    while onward[maze.start as usize] == 0 {
        if ring.is_empty() || distance == t {
            return Ok(None);
        }
        for cell in ring.drain(..) {
            budget.spend(3)?;
            for direction in Direction::ALL {
                let next = maze.step(cell, direction);
                if onward.get(next as usize) == Some(&0) && maze.open.contains(next) {
                    onward[next as usize] = direction.reversed().bit();
                    next_ring.push(next);
                }
            }
        }
        (ring, next_ring, distance) = (next_ring, ring, distance + 1);
    }
    let mut route = budget.filled(distance as usize + 1, maze.start)?;
    for step in 1..route.len() {
        budget.spend(1)?;
        let direction = Direction::nth(onward[route[step - 1] as usize].trailing_zeros() as usize);
        route[step] = maze.step(route[step - 1], direction);
    }
    Ok(Some(route))
}

/// Without `random`, the newest detour grows first, which packs tightly and stays in the cache.
pub(super) fn grow(
    terrain: &impl Terrain,
    route: &[Vertex],
    target: u32,
    mut random: Option<&mut Random>,
    budget: &mut Budget,
) -> Result<Route, Stop> {
    let mut links = Links::along(terrain, route, budget)?;
    let (mut length, mut pending) = (steps(route), copied(route)?);
    while length < target && !pending.is_empty() {
        budget.spend(6)?;
        let (index, turn) = match &mut random {
            Some(random) => (random.below(pending.len()), 1 + 2 * random.below(2)),
            None => (pending.len() - 1, 1),
        };
        let from = pending.swap_remove(index);
        let is_free = |vertex: Vertex| vertex != NONE && links[vertex] == 0;
        let detour = Direction::each_in(links[from]).find_map(|ahead| {
            let to = terrain.step(from, ahead);
            let has_room =
                |&aside: &Direction| [from, to].into_iter().all(|end| is_free(terrain.neighbour(end, aside)));
            [ahead.turned(turn), ahead.turned(4 - turn)]
                .into_iter()
                .find(has_room)
                .map(|aside| (to, ahead, aside))
        });
        if let Some((to, ahead, aside)) = detour {
            links.flip_square(terrain, from, ahead, aside);
            pending.try_reserve(3)?;
            pending.extend([from, terrain.step(to, aside), terrain.step(from, aside)]);
            length += 2;
        }
    }
    links.route(terrain, length, budget)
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
