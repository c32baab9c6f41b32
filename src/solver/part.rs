//! What is known of one block, and the turns that each method takes at it.
//!
//! Methods take turns in rounds, and each round doubles their allowance. So the method that suits a block
//! wins within a small factor of its time alone, and nobody has to know beforehand which one that is.

use crate::bounds::blocks::Block;
use crate::bounds::flow::Flow;
use crate::bounds::screen::colour_bound;
use crate::budget::copied;
use crate::engines::cover::{Cover, cover_bytes};
use crate::engines::sweep::{Allowance, Halt, Longest, Plan, Times, plan_bytes};
use crate::engines::walk::{self, Schedule};
use crate::engines::{Outcome, backtrack};
use crate::graph::{Graph, Route, steps};
use crate::lengths::Lengths;
use crate::random::Random;
use crate::{Budget, Stop};

/// Annealing's heat, by turns: rooms want more of it than open floor does.
const HEATS: [f64; 3] = [0.5, 1.0, 0.35];
/// Shares of a round, in efforts. Annealing and planning have one each.
const COVER_SHARE: u64 = 4;
const SWEEP_SHARE: u64 = 8;

#[derive(Clone, Copy)]
pub(super) struct Round(pub u32);

impl Round {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..).map(Self)
    }

    /// One method's share of work on a graph.
    pub fn effort(self, graph: &Graph) -> u64 {
        (graph.len() as u64) << (7 + self.0).min(34)
    }
}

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
        let mut parts = crate::budget::reserved(blocks.len())?;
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
            work: round.effort(self.graph),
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

    fn cover(&mut self, need: u32, round: Round, budget: &mut Budget) -> Result<(), Stop> {
        let mut cover = match self.cover.take() {
            Some(cover) => {
                budget.release(cover.bytes());
                cover
            }
            None if budget.has_room(4 * cover_bytes(self.graph)) => Box::new(Cover::new(
                self.graph,
                &Flow::maximum(self.graph, &self.best, budget)?.links,
                budget,
            )?),
            None => return Ok(()),
        };
        let until = budget.after(COVER_SHARE * round.effort(self.graph));
        // Half of the room is left for the other methods.
        let bytes = budget.room() / 2;
        loop {
            cover.need = need.max(cover.need).max(steps(&self.best) + 2);
            if cover.need > self.at_most {
                return Ok(());
            }
            let outcome = cover.advance(
                self.graph,
                steps(&self.best),
                until.saturating_sub(budget.spent()),
                bytes,
                budget,
            )?;
            self.at_most = self.at_most.min(cover.at_most);
            match outcome {
                Outcome::Found(route) => self.offer(&route)?,
                Outcome::Exhausted => self.at_most = cover.need - 2,
                Outcome::NotYet => break,
            }
        }
        if cover.bytes() <= bytes {
            budget.hold(cover.bytes());
            self.cover = Some(cover);
        }
        Ok(())
    }

    /// Improves the plan if need be, and says what a sweep may use this round, if one is worth starting.
    fn allowance(
        &mut self,
        limit: u32,
        round: Round,
        budget: &mut Budget,
    ) -> Result<Option<Allowance>, Stop> {
        let effort = round.effort(self.graph);
        let affordable = |plan: &Plan| plan.work() <= (SWEEP_SHARE * effort) as f64;
        if !budget.has_room(2 * plan_bytes(self.graph)) {
            return Ok(None);
        }
        if !self.plan.as_ref().is_some_and(|plan| affordable(plan) && !self.too_wide) {
            // No order will make up for a plan that is so far out of reach.
            let is_hopeless = self.plan.as_ref().is_some_and(|plan| plan.work() > effort as f64 * 1e8);
            let plan = Plan::new(
                self.graph,
                if is_hopeless { effort / 8 } else { effort },
                &mut self.random,
                budget,
            )?;
            if self.plan.as_ref().is_none_or(|old| plan.work() < old.work()) {
                (self.plan, self.too_wide) = (Some(plan), false);
            }
        }
        let Some(plan) = self.plan.as_ref().filter(|_| !self.too_wide) else { return Ok(None) };
        let work = if affordable(plan) {
            4 * SWEEP_SHARE * effort
        } else if plan.prunes(limit) {
            effort
        } else {
            return Ok(None);
        };
        Ok(Some(Allowance {
            steps: limit,
            work,
            bytes: budget.room() - plan_bytes(self.graph),
            reports: false,
        }))
    }

    /// The result of a sweep, if it was worth starting and came to its end.
    fn sweep<T>(
        &mut self,
        limit: u32,
        round: Round,
        budget: &mut Budget,
        run: impl FnOnce(&Plan, Allowance, &mut Budget) -> Result<T, Halt>,
    ) -> Result<Option<T>, Stop> {
        let (Some(allowance), Some(plan)) = (self.allowance(limit, round, budget)?, &self.plan) else {
            return Ok(None);
        };
        match run(plan, allowance, budget) {
            Ok(result) => return Ok(Some(result)),
            Err(Halt::OutOfWork) => {}
            Err(Halt::TooWide | Halt::Stopped(Stop::OutOfMemory)) => self.too_wide = true,
            Err(Halt::Stopped(stop)) => return Err(stop),
        }
        Ok(None)
    }

    fn sweep_longest(&mut self, round: Round, budget: &mut Budget) -> Result<(), Stop> {
        let (graph, known) = (self.graph, steps(&self.best));
        let if_better = |&longest: &u32| (longest > known).then_some(longest);
        let swept = self.sweep(u32::MAX, round, budget, |plan, allowance, budget| {
            plan.trace::<Longest>(graph, allowance, if_better, budget)
        })?;
        if let Some((longest, route)) = swept {
            self.at_most = longest;
            route.map_or(Ok(()), |route| self.offer(&route))?;
        }
        Ok(())
    }

    /// Tries to learn every length up to `limit`.
    pub fn sweep_times(&mut self, limit: u32, round: Round, budget: &mut Budget) -> Result<(), Stop> {
        if self.times.is_none() {
            self.times = self.sweep(limit, round, budget, Plan::tally::<Times>)?;
        }
        Ok(())
    }

    /// A route of a length in `times`, unless memory is too short to trace it.
    pub fn route_of(
        &mut self,
        length: u32,
        round: Round,
        budget: &mut Budget,
    ) -> Result<Option<Route>, Stop> {
        let (graph, route) = (self.graph, self.fit(length, budget)?);
        if steps(&route) == length {
            return Ok(Some(route));
        }
        let traced = self.sweep(length, round, budget, |plan, allowance, budget| {
            plan.trace::<Times>(graph, allowance, |_| Some(length), budget)
        })?;
        match traced {
            Some((_, route)) => Ok(route),
            None => Ok(Some(self.steer(length, round, budget)?).filter(|route| steps(route) == length)),
        }
    }
}

fn nearer(target: u32, one: Route, other: Route) -> Route {
    if steps(&other).abs_diff(target) < steps(&one).abs_diff(target) { other } else { one }
}
