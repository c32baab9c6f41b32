//! A set of a graph's edges: a path, or a path with loops and loose pieces beside it.

use std::ops::Index;

use crate::budget::reserved;
use crate::direction::Direction;
use crate::graph::{Graph, Route, Vertex};
use crate::{Budget, Stop};

/// For each vertex, the set of directions in which it is linked.
#[derive(Clone)]
pub(crate) struct Links(Vec<u8>);

impl Links {
    pub fn along(graph: &Graph, route: &[Vertex], budget: &mut Budget) -> Result<Self, Stop> {
        let mut links = Self(budget.filled(graph.len(), 0)?);
        for pair in route.windows(2) {
            budget.spend(1)?;
            links.toggle(graph, pair[0], graph.direction(pair[0], pair[1]));
        }
        Ok(links)
    }

    #[inline]
    pub fn has(&self, vertex: Vertex, direction: Direction) -> bool {
        self[vertex] & direction.bit() != 0
    }

    #[inline]
    pub fn degree(&self, vertex: Vertex) -> u8 {
        (0x4332_3221_3221_2110u64 >> (4 * self[vertex]) & 7) as u8
    }

    #[inline]
    pub fn toggle(&mut self, graph: &Graph, vertex: Vertex, direction: Direction) {
        self.toggle_at(vertex, direction.bit());
        self.toggle_at(graph.neighbour(vertex, direction), direction.reversed().bit());
    }

    /// Changes one end of some edges. The caller sees to their other ends.
    #[inline]
    pub fn toggle_at(&mut self, vertex: Vertex, directions: u8) {
        self.0[vertex as usize] ^= directions;
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.0.copy_from_slice(&other.0);
    }

    /// The vertices from `first` along its strand, to the strand's end or for ever round a loop.
    pub fn strand<'a>(&'a self, graph: &'a Graph, first: Vertex) -> impl Iterator<Item = Vertex> + 'a {
        let onward = move |&(vertex, came_from): &(Vertex, u8)| {
            let direction = Direction::each_in(self[vertex] & !came_from).next()?;
            Some((graph.neighbour(vertex, direction), direction.reversed().bit()))
        };
        std::iter::successors(Some((first, 0)), onward).map(|(vertex, _)| vertex)
    }

    /// The strand from the start, which has at most `steps` steps.
    pub fn route(&self, graph: &Graph, steps: u32, budget: &mut Budget) -> Result<Route, Stop> {
        let mut route = reserved(steps as usize + 1)?;
        for vertex in self.strand(graph, graph.start) {
            budget.spend(1)?;
            route.push(vertex);
        }
        Ok(route)
    }
}

impl Index<Vertex> for Links {
    type Output = u8;

    #[inline]
    fn index(&self, vertex: Vertex) -> &u8 {
        &self.0[vertex as usize]
    }
}
