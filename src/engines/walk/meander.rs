//! Changes a thin route at large scale, by sending a stretch of it through a random waypoint.

use crate::base::id::Id;
use crate::base::random::Random;
use crate::base::tables::{Growing, copied, reserved};
use crate::base::{Budget, Stop};
use crate::problem::{FAR, Graph, Route, Vertex, steps};

/// A random thin route between the ends of `shortest`, of at most `t` steps and usually most of them.
pub(crate) fn meander(
    graph: &Graph,
    shortest: &[Vertex],
    t: u32,
    random: &mut Random,
    budget: &mut Budget,
) -> Result<Route, Stop> {
    let changes = 150 + t / 4;
    let mut router = Router::new(graph, budget)?;
    let mut route = copied(shortest)?;
    let quota = budget.work.quota((1 << 22) + 16 * graph.len() as u64);
    for _ in 0..changes {
        if budget.work.has_used(quota) {
            break;
        }
        let acceptable = steps(&route).min(t - t / 8)..=t;
        route = router
            .reroute(&route, random, budget)?
            .filter(|new| acceptable.contains(&steps(new)))
            .unwrap_or(route);
    }
    Ok(route)
}

struct Router<'a> {
    graph: &'a Graph,
    /// Steps from where the flood began, `BLOCKED`, or `FAR`.
    depths: Vec<u32>,
    flood: Vec<Vertex>,
}

const BLOCKED: u32 = FAR - 1;

impl<'a> Router<'a> {
    fn new(graph: &'a Graph, budget: &mut Budget) -> Result<Self, Stop> {
        Ok(Self { graph, depths: budget.filled(graph.len(), FAR)?, flood: reserved(graph.len())? })
    }

    /// A random change, at a random scale. `None` if the waypoint has no way back to the route.
    fn reroute(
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
        self.extend(&mut changed, Vertex::NONE, reach, random, budget)?;
        self.mark(&changed[from..], BLOCKED);
        self.mark(&tail[..1], FAR);
        let joined = self.extend(&mut changed, tail[0], 8 * reach + 16 * span, random, budget)?;
        self.mark(&changed, FAR);
        self.mark(tail, FAR);
        changed.try_reserve(tail.len())?;
        changed.extend(&tail[1..]);
        Ok(joined.then_some(changed))
    }

    fn mark(&mut self, vertices: &[Vertex], mark: u32) {
        vertices.iter().for_each(|&vertex| self.depths[vertex] = mark);
    }

    /// Floods at most `reach` vertices from the route's head, and extends the route to `goal` if that is
    /// among them, or to a random one of them if the goal is none.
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
        self.depths[head] = 0;
        let mut done = 0;
        while done < self.flood.len().min(reach) && self.flood[done] != goal {
            budget.spend(3)?;
            for next in self.graph.neighbours(self.flood[done]) {
                if self.depths[next] == FAR {
                    self.depths[next] = self.depths[self.flood[done]] + 1;
                    self.flood.push(next);
                }
            }
            done += 1;
        }
        let mut vertex = if goal == Vertex::NONE { self.flood[random.below(self.flood.len())] } else { goal };
        let reached = self.depths[vertex] != FAR;
        while reached && vertex != head {
            budget.spend(4)?;
            route.try_push(vertex)?;
            let is_nearer = |&next: &Vertex| self.depths[next] < self.depths[vertex];
            vertex =
                self.graph.neighbours(vertex).filter(is_nearer).min_by_key(|_| random.word()).unwrap_or(head);
        }
        route[kept..].reverse();
        self.flood.drain(..).for_each(|vertex| self.depths[vertex] = FAR);
        Ok(reached)
    }
}
