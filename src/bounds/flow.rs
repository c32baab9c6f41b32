//! The flow bound: no path has more steps than the most edges that can be chosen with at most two at any
//! cell and one at each end.
//!
//! Every edge joins the two colours, so this is one bipartite max-flow. It starts from a known route and
//! grows a forest of alternating paths, augmenting once for each tree, until a pass finds nothing. On open
//! floor it is usually the exact length of the longest path.

use crate::budget::reserved;
use crate::graph::{Graph, NONE, Vertex, steps};
use crate::links::Links;
use crate::terrain::Terrain;
use crate::{Budget, Stop};

pub(crate) struct Flow {
    pub links: Links,
    pub edges: u32,
}

pub(crate) fn capacity(graph: &Graph, vertex: Vertex) -> u8 {
    2 - u8::from(graph.is_end(vertex))
}

impl Flow {
    pub fn maximum(graph: &Graph, route: &[Vertex], budget: &mut Budget) -> Result<Self, Stop> {
        let mut flow = Self { links: Links::along(graph, route, budget)?, edges: steps(route) };
        let (mut trail, mut queue) = (Vec::new(), reserved(graph.len())?);
        loop {
            let before = flow.edges;
            budget.refill(&mut trail, graph.len(), Trail { parent: NONE, root: NONE })?;
            flow.augment(graph, &mut trail, &mut queue, budget)?;
            if flow.edges == before {
                return Ok(flow);
            }
        }
    }

    /// The bound, rounded down to the parity that paths have.
    pub fn at_most(&self, graph: &Graph) -> u32 {
        self.edges - (self.edges ^ graph.colour(graph.door) as u32) % 2
    }

    fn has_room(&self, graph: &Graph, vertex: Vertex) -> bool {
        self.links.degree(vertex) < capacity(graph, vertex)
    }

    fn augment(
        &mut self,
        graph: &Graph,
        trail: &mut [Trail],
        queue: &mut Vec<Vertex>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        queue.clear();
        for root in graph.vertices() {
            budget.spend(1)?;
            if graph.colour(root) == 0 && self.has_room(graph, root) {
                trail[root as usize] = Trail { parent: root, root };
                queue.push(root);
            }
        }
        let mut done = 0;
        while let Some(&vertex) = queue.get(done) {
            done += 1;
            budget.spend(3)?;
            let root = trail[vertex as usize].root;
            if root == NONE || trail[root as usize].root == NONE {
                continue;
            }
            let outward = graph.colour(vertex) == 0;
            if !outward && self.has_room(graph, vertex) {
                let mut here = vertex;
                while here != root {
                    let parent = trail[here as usize].parent;
                    self.links.toggle(graph, here, graph.direction(here, parent));
                    here = parent;
                }
                self.edges += 1;
                // The tree's other paths may have changed, so it rests until the next pass.
                trail[root as usize].root = NONE;
                continue;
            }
            for (direction, next) in graph.exits(vertex) {
                if self.links.has(vertex, direction) != outward && trail[next as usize].parent == NONE {
                    trail[next as usize] = Trail { parent: vertex, root };
                    queue.push(next);
                }
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Trail {
    parent: Vertex,
    root: Vertex,
}
