//! Changes a thin route at large scale, by sending a stretch of it through a random waypoint.

use crate::budget::{copied, reserved};
use crate::graph::{Graph, NONE, Route, Vertex};
use crate::random::Random;
use crate::{Budget, Stop};

pub(super) struct Router<'a> {
    graph: &'a Graph,
    /// Steps from where the flood began, `BLOCKED`, or `NONE`.
    depths: Vec<u32>,
    flood: Vec<Vertex>,
}

const BLOCKED: u32 = NONE - 1;

impl<'a> Router<'a> {
    pub fn new(graph: &'a Graph, budget: &mut Budget) -> Result<Self, Stop> {
        Ok(Self { graph, depths: budget.filled(graph.len(), NONE)?, flood: reserved(graph.len())? })
    }

    /// A random change, at a random scale. `None` if the waypoint has no way back to the route.
    pub fn reroute(
        &mut self,
        route: &[Vertex],
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Option<Route>, Stop> {
        let span = random.at_any_scale(route.len() - 1);
        let from = random.below(route.len() - span);
        let tail = &route[from + span..];
        budget.spend(16 + route.len())?;
        let mut changed = copied(&route[..=from])?;
        self.mark(&changed, BLOCKED);
        self.mark(tail, BLOCKED);

        let reach = random.at_any_scale(self.graph.len());
        self.extend(&mut changed, NONE, reach, random, budget)?;
        self.mark(&changed[from..], BLOCKED);
        self.mark(&tail[..1], NONE);
        let joined = self.extend(&mut changed, tail[0], 8 * reach + 16 * span, random, budget)?;
        self.mark(&changed, NONE);
        self.mark(tail, NONE);
        changed.try_reserve(tail.len())?;
        changed.extend(&tail[1..]);
        Ok(joined.then_some(changed))
    }

    fn mark(&mut self, vertices: &[Vertex], mark: u32) {
        vertices.iter().for_each(|&vertex| self.depths[vertex as usize] = mark);
    }

    /// Floods at most `reach` vertices from the route's head, and extends the route to `goal` if that is
    /// among them, or to a random one of them if the goal is `NONE`.
    fn extend(
        &mut self,
        route: &mut Route,
        goal: Vertex,
        reach: usize,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let (kept, head) = (route.len(), route[route.len() - 1]);
        self.flood.push(head);
        self.depths[head as usize] = 0;
        let mut done = 0;
        while done < self.flood.len().min(reach) && self.flood[done] != goal {
            budget.spend(3)?;
            for next in self.graph.neighbours(self.flood[done]) {
                if self.depths[next as usize] == NONE {
                    self.depths[next as usize] = self.depths[self.flood[done] as usize] + 1;
                    self.flood.push(next);
                }
            }
            done += 1;
        }
        let mut vertex = if goal == NONE { self.flood[random.below(self.flood.len())] } else { goal };
        let reached = self.depths[vertex as usize] != NONE;
        while reached && vertex != head {
            budget.spend(4)?;
            route.push(vertex);
            let is_nearer = |&next: &Vertex| self.depths[next as usize] < self.depths[vertex as usize];
            vertex =
                self.graph.neighbours(vertex).filter(is_nearer).min_by_key(|_| random.word()).unwrap_or(head);
        }
        route[kept..].reverse();
        self.flood.drain(..).for_each(|vertex| self.depths[vertex as usize] = NONE);
        Ok(reached)
    }
}
