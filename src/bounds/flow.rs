//! The flow bound: no path has more steps than the most edges that can be chosen with at most two at any
//! cell and one at each end that is fixed.
//!
//! Every edge joins the two colours, so this is one bipartite max-flow. It starts from a known route and
//! grows a forest of alternating paths, augmenting once for each tree, until a pass finds nothing. On open
//! floor it is usually the exact length of the longest path.

use crate::base::id::Id;
use crate::base::tables::reserved;
use crate::base::{Budget, Stop};
use crate::problem::{Graph, Links, Problem, Terrain, Vertex};

pub(crate) struct Flow {
    pub links: Links,
    pub edges: u32,
}

pub(crate) fn capacity(problem: &Problem, vertex: Vertex) -> u8 {
    2 - u8::from(problem.is_sole_end(vertex))
}

impl Flow {
    /// `route` is only where it starts, and may be empty.
    pub fn maximum(problem: &Problem, route: &[Vertex], budget: &mut Budget) -> Result<Self, Stop> {
        let (links, edges) =
            (Links::along(&problem.graph, route, budget)?, route.len().saturating_sub(1) as u32);
        Self { links, edges }.filled(problem, |vertex| capacity(problem, vertex), budget)
    }

    /// With as many more edges as the capacities allow.
    pub fn filled(
        mut self,
        graph: &Graph,
        capacity: impl Fn(Vertex) -> u8,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let (mut trail, mut queue) = (Vec::new(), reserved(graph.len())?);
        loop {
            let before = self.edges;
            budget.refill(&mut trail, graph.len(), Trail { parent: Vertex::NONE, root: Vertex::NONE })?;
            self.augment(graph, &capacity, &mut trail, &mut queue, budget)?;
            if self.edges == before {
                return Ok(self);
            }
        }
    }

    fn augment(
        &mut self,
        graph: &Graph,
        capacity: impl Fn(Vertex) -> u8,
        trail: &mut [Trail],
        queue: &mut Vec<Vertex>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        queue.clear();
        for root in graph.vertices() {
            budget.spend(1)?;
            if graph.colour(root) == 0 && self.links.degree(root) < capacity(root) {
                trail[root] = Trail { parent: root, root };
                queue.push(root);
            }
        }
        let mut done = 0;
        while let Some(&vertex) = queue.get(done) {
            done += 1;
            budget.spend(3)?;
            let root = trail[vertex].root;
            if root == Vertex::NONE || trail[root].root == Vertex::NONE {
                continue;
            }
            let outward = graph.colour(vertex) == 0;
            if !outward && self.links.degree(vertex) < capacity(vertex) {
                let mut here = vertex;
                while here != root {
                    let parent = trail[here].parent;
                    self.links.toggle(graph, here, graph.direction(here, parent));
                    here = parent;
                }
                self.edges += 1;
                // The tree's other paths may have changed, so it rests until the next pass.
                trail[root].root = Vertex::NONE;
                continue;
            }
            for (direction, next) in graph.exits(vertex) {
                if self.links.has(vertex, direction) != outward && trail[next].parent == Vertex::NONE {
                    trail[next] = Trail { parent: vertex, root };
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
