//! The narrowest cut between a loop and the route.
//!
//! A lemma about a loop's own vertices is easily dodged by a slightly different loop. One about everything
//! behind the bottleneck holds for them all, and has fewer exits to try.

use crate::base::id::Id;
use crate::base::tables::{Growing, copied};
use crate::base::{Budget, Stop};
use crate::maze::Direction;
use crate::problem::{Graph, Links, Terrain, Vertex};

/// A wider cut is no better than the loop's own.
const WIDEST: usize = 24;

pub(super) struct Bottlenecks<'a> {
    graph: &'a Graph,
    links: &'a Links,
    on_route: Vec<bool>,
    parents: Vec<Vertex>,
    /// The flow out of each vertex, by direction.
    flow: Vec<[i8; 4]>,
}

impl<'a> Bottlenecks<'a> {
    pub fn new(graph: &'a Graph, links: &'a Links, start: Vertex, budget: &mut Budget) -> Result<Self, Stop> {
        let mut on_route = budget.filled(graph.len(), false)?;
        for vertex in links.strand(graph, start) {
            budget.spend(2)?;
            on_route[vertex] = true;
        }
        Ok(Self {
            graph,
            links,
            on_route,
            parents: budget.filled(graph.len(), Vertex::NONE)?,
            flow: budget.filled(graph.len(), [0; 4])?,
        })
    }

    /// The vertices on the loop's side of a smallest cut that no link crosses, sorted.
    pub fn behind(&mut self, ring: Vec<Vertex>, budget: &mut Budget) -> Result<Vec<Vertex>, Stop> {
        let (mut region, mut carriers) = (None, Vec::new());
        for _ in 0..WIDEST {
            let mut flood = copied(&ring)?;
            let reached = self.flood(&mut flood, budget)?;
            let mut vertex = reached.unwrap_or(ring[0]);
            while self.parents[vertex] != vertex {
                let parent = self.parents[vertex];
                let direction = self.graph.direction(parent, vertex);
                self.flow[parent][direction.index()] += 1;
                self.flow[vertex][direction.reversed().index()] -= 1;
                carriers.try_extend([parent, vertex])?;
                vertex = parent;
            }
            flood.iter().for_each(|&vertex| self.parents[vertex] = Vertex::NONE);
            if reached.is_none() {
                flood.sort_unstable();
                region = Some(flood);
                break;
            }
        }
        carriers.iter().for_each(|&vertex| self.flow[vertex] = [0; 4]);
        Ok(region.unwrap_or(ring))
    }

    /// Extends `flood` along edges with room, until it meets the route.
    fn flood(&mut self, flood: &mut Vec<Vertex>, budget: &mut Budget) -> Result<Option<Vertex>, Stop> {
        flood.iter().for_each(|&vertex| self.parents[vertex] = vertex);
        let mut done = 0;
        while let Some(&vertex) = flood.get(done) {
            done += 1;
            budget.spend(3)?;
            let has_room = |direction: Direction| {
                self.links.has(vertex, direction) || self.flow[vertex][direction.index()] < 1
            };
            for (_, next) in self.graph.exits(vertex).filter(|&(direction, _)| has_room(direction)) {
                if self.parents[next] == Vertex::NONE {
                    self.parents[next] = vertex;
                    flood.try_push(next)?;
                    if self.on_route[next] {
                        return Ok(Some(next));
                    }
                }
            }
        }
        Ok(None)
    }
}
