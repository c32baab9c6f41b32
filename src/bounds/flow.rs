//! The flow bound: no path has more steps than the most edges that can be chosen with at most two at any
//! cell and one at each end that is fixed.
//!
//! Every edge joins the two colours, so this is one bipartite max-flow. It starts from a known route and
//! grows a forest of alternating paths, augmenting once for each tree, until a pass finds nothing. On open
//! floor it is usually the exact length of the longest path.

use crate::base::id::Id;
use crate::base::tables::reserved;
use crate::base::{Budget, Stop};
use crate::problem::{Links, Problem, Terrain, Vertex};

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
        let mut flow = Self {
            links: Links::along(&problem.graph, route, budget)?,
            edges: route.len().saturating_sub(1) as u32,
        };
        let (mut trail, mut queue) = (Vec::new(), reserved(problem.len())?);
        loop {
            let before = flow.edges;
            budget.refill(&mut trail, problem.len(), Trail { parent: Vertex::NONE, root: Vertex::NONE })?;
            flow.augment(problem, &mut trail, &mut queue, budget)?;
            if flow.edges == before {
                return Ok(flow);
            }
        }
    }

    fn has_room(&self, problem: &Problem, vertex: Vertex) -> bool {
        self.links.degree(vertex) < capacity(problem, vertex)
    }

    fn augment(
        &mut self,
        problem: &Problem,
        trail: &mut [Trail],
        queue: &mut Vec<Vertex>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        queue.clear();
        for root in problem.vertices() {
            budget.spend(1)?;
            if problem.colour(root) == 0 && self.has_room(problem, root) {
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
            let outward = problem.colour(vertex) == 0;
            if !outward && self.has_room(problem, vertex) {
                let mut here = vertex;
                while here != root {
                    let parent = trail[here].parent;
                    self.links.toggle(&problem.graph, here, problem.direction(here, parent));
                    here = parent;
                }
                self.edges += 1;
                // The tree's other paths may have changed, so it rests until the next pass.
                trail[root].root = Vertex::NONE;
                continue;
            }
            for (direction, next) in problem.exits(vertex) {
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
