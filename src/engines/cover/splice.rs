//! Joins the loops of a cover to the route and to each other, wherever two run side by side, and takes a loop
//! in at a free end that lies beside it.

use super::net::{Edge, Fork, Leaf, Net, Passage};
use crate::base::id::Id;
use crate::base::tables::{Growing, collected};
use crate::base::{Budget, Stop};
use crate::problem::{End, Links, Problem, Route, Vertex};

/// One route, which may have no step, and any number of loops.
pub(super) struct Pieces {
    /// By edge.
    pub used: Vec<bool>,
    /// In the order of `End`.
    pub ends: [Fork; 2],
    /// Forks that are joined have the same leader.
    leaders: Vec<Fork>,
}

impl Pieces {
    pub fn new(net: &Net, used: Vec<bool>, ends: [Fork; 2], budget: &mut Budget) -> Result<Self, Stop> {
        let mut pieces = Self { used, ends, leaders: collected(net.fork_ids())? };
        for (edge, entry) in net.edges.iter().enumerate() {
            budget.spend(2)?;
            if pieces.used[edge] {
                pieces.join(entry.ends[0], entry.ends[1]);
            }
        }
        Ok(pieces)
    }

    #[inline]
    pub fn leader(&mut self, mut fork: Fork) -> Fork {
        while self.leaders[fork] != fork {
            self.leaders[fork] = self.leaders[self.leaders[fork]];
            fork = self.leaders[fork];
        }
        fork
    }

    /// Returns false if the two are joined already.
    #[inline]
    fn join(&mut self, one: Fork, other: Fork) -> bool {
        let (one, other) = (self.leader(one), self.leader(other));
        self.leaders[one.max(other)] = one.min(other);
        one != other
    }

    pub fn splice(&mut self, net: &Net, budget: &mut Budget) -> Result<(), Stop> {
        for square in &net.squares {
            budget.spend(2)?;
            let [north, east, south, west] = square.map(|edge| self.used[edge]);
            let [one, other] = net.edges[square[usize::from(north)]].ends;
            if (north == south) & (east == west) & (north != east) && self.join(one, other) {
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
        for (inward, entry) in net.exits(tip).filter(|&(_, entry)| !net.forks[entry].pocket.exists()) {
            let may_end = |&(back, last): &(Edge, Fork)| {
                self.used[back] && net.is_free_end(last, end) && net.steps(back) == net.steps(inward)
            };
            if let Some((back, last)) = net.exits(entry).find(may_end)
                && self.join(tip, entry)
            {
                (self.used[inward], self.used[back], self.ends[end as usize]) = (true, false, last);
                return true;
            }
        }
        false
    }

    /// The forks of each loop, ascending.
    pub fn loops(&mut self, net: &Net, budget: &mut Budget) -> Result<Vec<Vec<Fork>>, Stop> {
        let (route, mut members) = (self.leader(self.ends[0]), Vec::new());
        for fork in net.fork_ids() {
            budget.spend(1)?;
            let leader = self.leader(fork);
            if leader != route && net.exits(fork).any(|(edge, _)| self.used[edge]) {
                members.try_push((leader, fork))?;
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

    /// The route's forks after its start, each with the edge to it and the way through the fork before.
    pub fn walk<'a>(&'a self, net: &'a Net) -> impl Iterator<Item = (Fork, Edge, Passage)> {
        let onward = move |&(fork, came, _): &(Fork, Edge, Passage)| {
            let (edge, next) = net.exits(fork).find(|&(edge, _)| edge != came && self.used[edge])?;
            Some((next, edge, net.through(fork, [came, edge])))
        };
        std::iter::successors(Some((self.ends[0], Edge::NONE, Passage::EMPTY)), onward).skip(1)
    }

    /// The steps of some loops.
    pub fn steps_of(&self, net: &Net, forks: &[Fork]) -> u32 {
        let twice = forks.iter().map(|&fork| {
            let mut used = net.exits(fork).map(|exit| exit.0).filter(|&edge| self.used[edge]);
            let pair = [(); 2].map(|()| used.next().unwrap_or(Edge::NONE));
            2 * net.through(fork, pair).steps + pair.map(|edge| net.steps(edge)).iter().sum::<u32>()
        });
        twice.sum::<u32>() / 2
    }

    /// The route's.
    pub fn steps(&self, net: &Net, budget: &mut Budget) -> Result<u32, Stop> {
        self.walk(net).map(|(_, edge, before)| budget.spend(3).map(|()| before.steps + net.steps(edge))).sum()
    }

    /// What the route is made of, and its steps.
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
        links.route(&problem.graph, net.forks[self.ends[0]].vertex, steps, budget)
    }

    /// A route of the problem, with the longest way through each pocket that it crosses.
    pub fn of_route(
        net: &Net,
        problem: &Problem,
        route: &[Vertex],
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let links = Links::along(&problem.graph, route, budget)?;
        let used =
            collected(net.edges.iter().map(|edge| edge.gate.step()).map(|(from, way)| links.has(from, way)))?;
        let fork_at = |vertex| Fork::at(net.forks.partition_point(|fork| fork.vertex < vertex));
        Self::new(net, used, [route[0], route[route.len() - 1]].map(fork_at), budget)
    }
}
