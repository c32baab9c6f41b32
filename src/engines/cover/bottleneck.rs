//! The narrowest cut between a loop and the route.
//!
//! A lemma about a loop's own vertices is easily dodged by a slightly different loop. One about everything
//! behind the bottleneck holds for them all, and has fewer exits to try.

use crate::direction::Direction;
use crate::graph::{Graph, NONE, Vertex};
use crate::links::Links;
use crate::terrain::Terrain;
use crate::{Budget, Stop};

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
    pub fn new(graph: &'a Graph, links: &'a Links, budget: &mut Budget) -> Result<Self, Stop> {
        let mut on_route = budget.filled(graph.len(), false)?;
        for vertex in links.strand(graph, graph.start) {
            budget.spend(2)?;
            on_route[vertex as usize] = true;
        }
        Ok(Self {
            graph,
            links,
            on_route,
            parents: budget.filled(graph.len(), NONE)?,
            flow: budget.filled(graph.len(), [0; 4])?,
        })
    }

    /// The vertices on the loop's side of a smallest cut that no link crosses, sorted.
    pub fn behind(&mut self, ring: Vec<Vertex>, budget: &mut Budget) -> Result<Vec<Vertex>, Stop> {
        let (mut region, mut carriers) = (None, Vec::new());
        for _ in 0..WIDEST {
            let mut flood = ring.clone();
            let reached = self.flood(&mut flood, budget)?;
            let mut vertex = reached.unwrap_or(ring[0]);
            while self.parents[vertex as usize] != vertex {
                let parent = self.parents[vertex as usize];
                let direction = self.graph.direction(parent, vertex);
                self.flow[parent as usize][direction.index()] += 1;
                self.flow[vertex as usize][direction.reversed().index()] -= 1;
                carriers.extend([parent, vertex]);
                vertex = parent;
            }
            flood.iter().for_each(|&vertex| self.parents[vertex as usize] = NONE);
            if reached.is_none() {
                flood.sort_unstable();
                region = Some(flood);
                break;
            }
        }
        carriers.iter().for_each(|&vertex| self.flow[vertex as usize] = [0; 4]);
        Ok(region.unwrap_or(ring))
    }

    /// Extends `flood` along edges with room, until it meets the route.
    fn flood(&mut self, flood: &mut Vec<Vertex>, budget: &mut Budget) -> Result<Option<Vertex>, Stop> {
        flood.iter().for_each(|&vertex| self.parents[vertex as usize] = vertex);
        let mut done = 0;
        while let Some(&vertex) = flood.get(done) {
            done += 1;
            budget.spend(3)?;
            let has_room = |direction: Direction| {
                self.links.has(vertex, direction) || self.flow[vertex as usize][direction.index()] < 1
            };
            for (_, next) in self.graph.exits(vertex).filter(|&(direction, _)| has_room(direction)) {
                if self.parents[next as usize] == NONE {
                    self.parents[next as usize] = vertex;
                    flood.push(next);
                    if self.on_route[next as usize] {
                        return Ok(Some(next));
                    }
                }
            }
        }
        Ok(None)
    }
}
