//! Splices the loops of a cover into the route and into each other, at no loss of steps.
//!
//! Where two of them run along opposite sides of a square, taking the other two sides joins them. A free end
//! beside a loop can also step into it and go round.

use super::net::{Edge, Leaf, Net, Passage};
use crate::base::id::Id;
use crate::base::tables::{Growing, collected};
use crate::base::union_find::UnionFind;
use crate::base::{Budget, Stop};
use crate::problem::skeleton::Junction;
use crate::problem::{End, Links, Problem, Route, Vertex};

/// One route, which may have no step, and any number of loops.
pub(super) struct RouteAndLoops {
    /// Whether each edge is in the cover.
    pub used: Vec<bool>,
    /// The route's start and door.
    pub ends: [Junction; 2],
    /// A set for the route and for each loop.
    components: UnionFind<Junction>,
}

impl RouteAndLoops {
    pub fn new(net: &Net, used: Vec<bool>, ends: [Junction; 2], budget: &mut Budget) -> Result<Self, Stop> {
        let mut cover = Self { used, ends, components: UnionFind::new(net.junctions.len())? };
        for (edge, entry) in net.edges.iter().enumerate() {
            budget.spend(2)?;
            if cover.used[edge] {
                cover.components.join(entry.ends[0], entry.ends[1]);
            }
        }
        Ok(cover)
    }

    #[inline]
    pub fn component(&mut self, junction: Junction) -> Junction {
        self.components.leader(junction)
    }

    pub fn splice(&mut self, net: &Net, budget: &mut Budget) -> Result<(), Stop> {
        for square in &net.squares {
            budget.spend(2)?;
            let [north, east, south, west] = square.map(|edge| self.used[edge]);
            let [one, other] = net.edges[square[usize::from(north)]].ends;
            if (north == south) & (east == west) & (north != east) && self.components.join(one, other) {
                square.iter().for_each(|&edge| self.used[edge] ^= true);
            }
        }
        for end in End::BOTH {
            while self.take_in_loop(net, end) {
                budget.spend(8)?;
            }
        }
        Ok(())
    }

    /// Steps from an end into a loop and goes round it, if the route may end there.
    fn take_in_loop(&mut self, net: &Net, end: End) -> bool {
        let tip = self.ends[end as usize];
        for (inward, entry) in net.exits(tip).filter(|&(_, entry)| !net.junctions[entry].pocket.exists()) {
            let may_end = |&(back, last): &(Edge, Junction)| {
                self.used[back] && net.is_free_end(last, end) && net.steps(back) == net.steps(inward)
            };
            if let Some((back, last)) = net.exits(entry).find(may_end)
                && self.components.join(tip, entry)
            {
                (self.used[inward], self.used[back], self.ends[end as usize]) = (true, false, last);
                return true;
            }
        }
        false
    }

    /// The junctions of each loop, ascending.
    pub fn loops(&mut self, net: &Net, budget: &mut Budget) -> Result<Vec<Vec<Junction>>, Stop> {
        let (route, mut members) = (self.component(self.ends[0]), Vec::new());
        for junction in net.junction_ids() {
            budget.spend(1)?;
            let component = self.component(junction);
            if component != route && net.exits(junction).any(|(edge, _)| self.used[edge]) {
                members.try_push((component, junction))?;
            }
        }
        budget.spend(8 * members.len())?;
        members.sort_unstable();
        let mut loops = Vec::new();
        for ring in members.chunk_by(|one, other| one.0 == other.0) {
            loops.try_push(collected(ring.iter().map(|member| member.1))?)?;
        }
        Ok(loops)
    }

    /// The route's junctions after its start, each with the edge to it and the way through the junction
    /// before.
    pub fn walk<'a>(&'a self, net: &'a Net) -> impl Iterator<Item = (Junction, Edge, Passage)> {
        let onward = move |&(junction, came, _): &(Junction, Edge, Passage)| {
            let (edge, next) = net.exits(junction).find(|&(edge, _)| edge != came && self.used[edge])?;
            Some((next, edge, net.through(junction, [came, edge])))
        };
        std::iter::successors(Some((self.ends[0], Edge::NONE, Passage::EMPTY)), onward).skip(1)
    }

    /// The steps of the loop through these junctions.
    pub fn steps_of(&self, net: &Net, junctions: &[Junction]) -> u32 {
        let twice = junctions.iter().map(|&junction| {
            let mut used = net.exits(junction).map(|exit| exit.0).filter(|&edge| self.used[edge]);
            let pair = [(); 2].map(|()| used.next().unwrap_or(Edge::NONE));
            2 * net.through(junction, pair).steps + pair.map(|edge| net.steps(edge)).iter().sum::<u32>()
        });
        twice.sum::<u32>() / 2
    }

    /// The steps of the route, without the loops.
    pub fn steps(&self, net: &Net, budget: &mut Budget) -> Result<u32, Stop> {
        self.walk(net).map(|(_, edge, before)| budget.spend(3).map(|()| before.steps + net.steps(edge))).sum()
    }

    /// The leaves that the route is made of, and its steps.
    pub fn leaves(&self, net: &Net, budget: &mut Budget) -> Result<(Vec<Leaf>, u32), Stop> {
        let (mut leaves, mut steps) = (Vec::new(), 0);
        for passage in self.walk(net).flat_map(|(_, edge, before)| [before, net.edges[edge].passage]) {
            net.leaves(passage, &mut leaves, budget)?;
            steps += passage.steps;
        }
        Ok((leaves, steps))
    }

    pub fn route(&self, net: &Net, problem: &Problem, budget: &mut Budget) -> Result<Route, Stop> {
        let (mut links, (leaves, steps)) =
            (Links::along(&problem.graph, &[], budget)?, self.leaves(net, budget)?);
        for (came, vertex) in
            leaves.into_iter().map(Leaf::step).flat_map(|(from, way)| problem.corridor(from, way))
        {
            budget.spend(2)?;
            links.toggle(&problem.graph, vertex, came.reversed());
        }
        links.route(&problem.graph, net.junctions[self.ends[0]].vertex, steps, budget)
    }

    /// Carries a route over to the net. It then takes the longest way through each pocket that it crosses.
    pub fn of_route(
        net: &Net,
        problem: &Problem,
        route: &[Vertex],
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let links = Links::along(&problem.graph, route, budget)?;
        let used =
            collected(net.edges.iter().map(|edge| edge.leaf.step()).map(|(from, way)| links.has(from, way)))?;
        let junction_at =
            |vertex| Junction::at(net.junctions.partition_point(|junction| junction.vertex < vertex));
        Self::new(net, used, [route[0], route[route.len() - 1]].map(junction_at), budget)
    }
}
