//! What is known of one block, and the turns that each method takes at it.

mod covering;
mod sweeping;

use super::round::Round;
use crate::bounds::blocks::Block;
use crate::bounds::flow::Flow;
use crate::bounds::screen::colour_bound;
use crate::budget::{copied, reserved};
use crate::engines::cover::Cover;
use crate::engines::sweep::Plan;
use crate::engines::walk::{self, Schedule};
use crate::engines::{Outcome, backtrack};
use crate::graph::{Graph, Route, steps};
use crate::lengths::Lengths;
use crate::random::Random;
use crate::{Budget, Stop};

/// Annealing's heat, by turns: rooms want more of it than open floor does.
const HEATS: [f64; 3] = [0.5, 1.0, 0.35];
/// On a block this large the exact methods take seconds to begin, so annealing gets a larger share.
const LARGE: usize = 1 << 14;

pub(super) struct Part<'a> {
    pub graph: &'a Graph,
    pub shortest: &'a Route,
    /// The longest route found.
    pub best: Route,
    /// Proved.
    pub at_most: u32,
    /// Every length up to the limit that they were swept with.
    pub times: Option<Lengths>,
    plan: Option<Plan>,
    /// Whether a sweep by `plan` has run out of memory.
    too_wide: bool,
    cover: Option<Box<Cover>>,
    random: Random,
}

impl<'a> Part<'a> {
    pub fn each(blocks: &'a [Block], budget: &mut Budget) -> Result<Vec<Self>, Stop> {
        let mut parts = reserved(blocks.len())?;
        for Block { graph, shortest, .. } in blocks {
            budget.spend(16 + graph.len() / 4)?;
            let other = graph.vertices().map(|vertex| graph.colour(vertex) as u32).sum::<u32>();
            let at_most = colour_bound([graph.len() as u32 - other, other], steps(shortest));
            let (best, random) = (copied(shortest)?, Random::new(0));
            parts.push(Self {
                graph,
                shortest,
                best,
                at_most,
                times: None,
                plan: None,
                too_wide: false,
                cover: None,
                random,
            });
        }
        Ok(parts)
    }

    pub fn best_is_longest(&self) -> bool {
        steps(&self.best) == self.at_most
    }

    fn offer(&mut self, route: &Route) -> Result<(), Stop> {
        if route.len() > self.best.len() {
            self.best = copied(route)?;
        }
        Ok(())
    }

    /// A route as near to `target` steps as detours bring the best one, or else the shortest.
    pub fn fit(&mut self, target: u32, budget: &mut Budget) -> Result<Route, Stop> {
        let mut route = walk::fit(self.graph, &self.best, target, budget)?;
        if steps(&route) > target {
            let grown = walk::fit(self.graph, self.shortest, target, budget)?;
            route = nearer(target, route, grown);
        }
        self.offer(&route)?;
        Ok(route)
    }

    /// A route as near to `target` steps as local search finds.
    pub fn steer(&mut self, target: u32, round: Round, budget: &mut Budget) -> Result<Route, Stop> {
        let target = target.clamp(steps(self.shortest), self.at_most);
        let route = self.fit(target, budget)?;
        if steps(&route) == target || !budget.has_room(walk::anneal_bytes(self.graph)) {
            return Ok(route);
        }
        let schedule = Schedule {
            target,
            heat: HEATS[round.0 as usize % HEATS.len()],
            work: round.effort(self.graph) * if self.graph.len() < LARGE { 1 } else { 3 },
            wander: false,
        };
        let route = walk::anneal(self.graph, &route, schedule, &mut self.random, budget)?;
        self.offer(&route)?;
        Ok(route)
    }

    pub fn bound_by_flow(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        if !self.best_is_longest() {
            self.at_most =
                self.at_most.min(Flow::maximum(self.graph, &self.best, budget)?.at_most(self.graph));
        }
        Ok(())
    }

    /// One round of every method, toward the longest route.
    pub fn lengthen(&mut self, round: Round, budget: &mut Budget) -> Result<(), Stop> {
        self.steer(self.at_most, round, budget)?;
        self.prove(0, round, budget)?;
        self.backtrack(round, budget)
    }

    /// Tries the bound itself by depth-first search, which needs no tables and so is always possible.
    fn backtrack(&mut self, round: Round, budget: &mut Budget) -> Result<(), Stop> {
        let until = budget.after(round.effort(self.graph) / 16);
        while !self.best_is_longest() && self.cover.is_none() {
            let mut search = backtrack::Search::new(self.graph, self.at_most, budget)?;
            match search.advance(self.graph, until.saturating_sub(budget.spent()), budget)? {
                Outcome::Found(()) => self.offer(search.route())?,
                Outcome::Exhausted => self.at_most -= 2,
                Outcome::NotYet => break,
            }
        }
        Ok(())
    }

    /// Works on the longest route. Those shorter than `need` are of no interest.
    pub fn prove(&mut self, need: u32, round: Round, budget: &mut Budget) -> Result<(), Stop> {
        if !self.best_is_longest() {
            self.sweep_longest(round, budget)?;
        }
        if !self.best_is_longest() {
            self.cover(need, round, budget)?;
        }
        if self.best_is_longest()
            && let Some(cover) = self.cover.take()
        {
            budget.release(cover.bytes());
        }
        Ok(())
    }
}

fn nearer(target: u32, one: Route, other: Route) -> Route {
    if steps(&other).abs_diff(target) < steps(&one).abs_diff(target) { other } else { one }
}
