//! Somewhere to walk: a `Graph`, or a maze's `Floor` as it stands. And the breadth-first search over either.

use super::graph::{FAR, Graph, Vertex};
use crate::base::id::Id;
use crate::base::tables::{Growing, reserved};
use crate::base::{Budget, Stop};
use crate::maze::{Cell, Direction, Floor};

pub(crate) trait Terrain {
    type Place: Id;

    /// More than any place's index.
    fn size(&self) -> usize;
    /// `NONE` if there is no edge that way.
    fn neighbour(&self, place: Self::Place, direction: Direction) -> Self::Place;
    /// The two must be neighbours.
    fn direction(&self, from: Self::Place, to: Self::Place) -> Direction;

    /// A neighbour that is known to exist.
    #[inline]
    fn step(&self, place: Self::Place, direction: Direction) -> Self::Place {
        self.neighbour(place, direction)
    }
}

impl Terrain for Graph {
    type Place = Vertex;

    fn size(&self) -> usize {
        self.len()
    }

    #[inline]
    fn neighbour(&self, vertex: Vertex, direction: Direction) -> Vertex {
        self.around(vertex)[direction.index()]
    }

    #[inline]
    fn direction(&self, from: Vertex, to: Vertex) -> Direction {
        self.cell(from).direction_to(self.cell(to))
    }
}

impl Terrain for Floor {
    type Place = Cell;

    fn size(&self) -> usize {
        self.size()
    }

    #[inline]
    fn neighbour(&self, cell: Cell, direction: Direction) -> Cell {
        Some(self.beside(cell, direction)).filter(|&next| self.is_open(next)).unwrap_or(Cell::NONE)
    }

    #[inline]
    fn direction(&self, from: Cell, to: Cell) -> Direction {
        from.direction_to(to)
    }

    #[inline]
    fn step(&self, cell: Cell, direction: Direction) -> Cell {
        self.beside(cell, direction)
    }
}

/// Spreads from `ring` a step at a time, for as long as `go_on` allows the next distance. `reach` is told of
/// each step, with its distance, and says whether it has come to a new place.
#[inline]
pub(crate) fn breadth_first<T: Terrain, Marks>(
    terrain: &T,
    mut ring: Vec<T::Place>,
    marks: &mut Marks,
    go_on: impl Fn(&Marks, u32) -> bool,
    reach: impl Fn(&mut Marks, T::Place, Direction, u32) -> bool,
    budget: &mut Budget,
) -> Result<u32, Stop> {
    let (mut next_ring, mut distance) = (Vec::new(), 0);
    while !ring.is_empty() && go_on(marks, distance + 1) {
        distance += 1;
        for place in ring.drain(..) {
            budget.spend(3)?;
            for direction in Direction::ALL {
                let next = terrain.neighbour(place, direction);
                if next.exists() && reach(marks, next, direction, distance) {
                    next_ring.try_push(next)?;
                }
            }
        }
        std::mem::swap(&mut ring, &mut next_ring);
    }
    Ok(distance)
}

/// Steps from the nearest of `origins` to every vertex, or `FAR`.
pub(crate) fn distances(
    graph: &impl Terrain<Place = Vertex>,
    origins: impl IntoIterator<Item = Vertex>,
    budget: &mut Budget,
) -> Result<Vec<u32>, Stop> {
    let (mut distances, mut ring) = (budget.filled(graph.size(), FAR)?, Vec::new());
    for origin in origins {
        budget.spend(1)?;
        distances[origin] = 0;
        ring.try_push(origin)?;
    }
    let reach = |distances: &mut Vec<u32>, vertex: Vertex, _, distance| {
        let is_new = distances[vertex] == FAR;
        if is_new {
            distances[vertex] = distance;
        }
        is_new
    };
    breadth_first(graph, ring, &mut distances, |_, _| true, reach, budget)?;
    Ok(distances)
}

/// A shortest route, if it has at most `most` steps. It needs only a byte a place, which keeps a large map in
/// the cache. The search spreads from the door, so the terrain's edges must be those toward the start.
pub(crate) fn shortest_route<T: Terrain>(
    terrain: &T,
    [start, door]: [T::Place; 2],
    most: u32,
    budget: &mut Budget,
) -> Result<Option<Vec<T::Place>>, Stop> {
    // For each place reached, the direction toward the door, as a set.
    let (mut onward, mut ring) = (budget.filled(terrain.size(), 0u8)?, Vec::new());
    onward[door.index()] = u8::MAX;
    ring.try_push(door)?;
    let go_on = |onward: &Vec<u8>, distance| onward[start.index()] == 0 && distance <= most;
    let reach = |onward: &mut Vec<u8>, place: T::Place, came: Direction, _| {
        let is_new = onward[place.index()] == 0;
        if is_new {
            onward[place.index()] = came.reversed().bit();
        }
        is_new
    };
    let steps = breadth_first(terrain, ring, &mut onward, go_on, reach, budget)? as usize;
    if onward[start.index()] == 0 {
        return Ok(None);
    }
    let mut route = reserved(steps + 1)?;
    route.push(start);
    for step in 0..steps {
        budget.spend(1)?;
        let direction = Direction::nth(onward[route[step].index()].trailing_zeros() as usize);
        route.push(terrain.step(route[step], direction));
    }
    Ok(Some(route))
}
