//! Changes a thin route at large scale, by sending a stretch of it through a random waypoint.

use crate::budget::{copied, reserved};
use crate::direction::Direction;
use crate::graph::{Graph, NONE, Route, Vertex};
use crate::random::Random;
use crate::terrain::Terrain;
use crate::{Budget, Stop};

pub(super) struct Router<'a> {
    graph: &'a Graph,
    /// Where the flood came from, `BLOCKED`, or `NONE`.
    parents: Vec<Vertex>,
    flood: Vec<Vertex>,
}

const BLOCKED: Vertex = NONE - 1;

impl<'a> Router<'a> {
    pub fn new(graph: &'a Graph, budget: &mut Budget) -> Result<Self, Stop> {
        Ok(Self { graph, parents: budget.filled(graph.len(), NONE)?, flood: reserved(graph.len())? })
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

    fn mark(&mut self, vertices: &[Vertex], mark: Vertex) {
        vertices.iter().for_each(|&vertex| self.parents[vertex as usize] = mark);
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
        let (kept, mut done) = (route.len(), 0);
        let (first_direction, turn) = (Direction::nth(random.below(4)), 1 + 2 * random.below(2));
        self.flood.push(route[kept - 1]);
        while done < self.flood.len().min(reach) && self.flood[done] != goal {
            budget.spend(3)?;
            for quarter in 0..4 {
                let next = self.graph.neighbour(self.flood[done], first_direction.turned(quarter * turn));
                if self.parents.get(next as usize) == Some(&NONE) {
                    self.parents[next as usize] = self.flood[done];
                    self.flood.push(next);
                }
            }
            done += 1;
        }
        let end = if goal == NONE { self.flood[random.below(self.flood.len())] } else { goal };
        let reached = self.parents[end as usize] != NONE;
        let mut vertex = end;
        while reached && vertex != route[kept - 1] {
            route.push(vertex);
            vertex = self.parents[vertex as usize];
        }
        route[kept..].reverse();
        self.flood.drain(..).skip(1).for_each(|vertex| self.parents[vertex as usize] = NONE);
        Ok(reached)
    }
}
