//! Turns a route into another of the same length, which looks designed and differs with the seed.
//!
//! This is a pipeline, not a contest. Each stage takes the route from the one before, for so much work a step. A route
//! with room is drawn anew and polished. A dense one cannot be led round the map, and is stirred in place.

use super::shuffle::{FEW_TURNS, LARGE, shuffle};
use crate::base::random::Random;
use crate::base::tables::copied;
use crate::base::{Budget, Stop};
use crate::engines::local_search::{
    self, Cooling, Growth, WANDERING_HEAT, anneal, anneal_bytes, can_flip_freely,
};
use crate::engines::negotiation::{attempt_work, draft};
use crate::engines::reroute::{Rerouter, can_move};
use crate::problem::{Problem, Role, Route, Vertex, steps};

pub(crate) struct Variation<'a> {
    pub problem: &'a Problem,
    /// After a `Stop` it is the latest one.
    pub route: Route,
    /// A wish for the share of steps that are turns.
    pub turns: Option<f64>,
    /// The work that the first route took to find.
    pub search_work: u64,
    /// For any one stage.
    pub most_work: u64,
    pub random: Random,
}

impl Variation<'_> {
    pub fn run(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let (first, has_wish) = (copied(&self.route)?, self.turns.is_some());
        self.redraft(budget)?;
        self.stir(budget)?;
        if self.is_dense() || self.route == first {
            self.wander(if has_wish || self.route == first { 700 } else { 280 }, budget)?;
        }
        if has_wish || !self.is_dense() {
            self.polish(false, budget)?;
        }
        // A route with no steps to spare loses its looks on the way back to its length.
        if self.miss(&self.route) > 0.0 && !self.is_crowded() {
            self.polish(true, budget)?;
        }
        // A short route has no looks to lose, and flips draw more evenly from its few shapes.
        if self.steps() < 32 && !has_wish { self.wander(340, budget) } else { Ok(()) }
    }

    fn steps(&self) -> u32 {
        steps(&self.route)
    }

    fn is_crowded(&self) -> bool {
        self.problem.is_crowded_by(self.steps())
    }

    fn is_dense(&self) -> bool {
        can_flip_freely(self.problem) && self.is_crowded()
    }

    fn can_flip(&self, budget: &Budget) -> bool {
        self.problem.constraints().are_among(local_search::HONOURS)
            && budget.memory.has_room(anneal_bytes(self.problem))
    }

    /// So much for each step, but for a huge route hardly more than it costs to read the maze.
    fn per_step(&self, work: u64) -> u64 {
        (work * u64::from(self.steps() + 8))
            .min((work << 13) + 16 * self.problem.len() as u64)
            .min(self.most_work)
            .max(1)
    }

    /// How far a route's share of turns is from the wish, beyond what nobody would notice. 0 if there is no wish.
    fn miss(&self, route: &[Vertex]) -> f64 {
        const UNNOTICED: f64 = 0.01;
        self.turns.map_or(0.0, |wish| {
            let share = self.problem.turns_along(route.iter().copied()) as f64 / route.len() as f64;
            ((share - wish).abs() - UNNOTICED).max(0.0)
        })
    }

    /// Takes a route of the same length that obeys the rules, and if it `must_suit`, is no further from the wish. The check
    /// is not cut short, so that what a stage has gained is kept whatever the time.
    fn take(&mut self, route: Option<Route>, must_suit: bool) -> Result<bool, Stop> {
        let Some(route) = route.filter(|route| route.len() == self.route.len()) else { return Ok(false) };
        let is_taken = !(must_suit && self.miss(&route) > self.miss(&self.route))
            && self.problem.accepts(&route, &mut Budget::default())?;
        if is_taken {
            self.route = route;
        }
        Ok(is_taken)
    }

    /// Replaces the route with one that owes nothing to it, if a few attempts reach its length.
    fn redraft(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let (quota, work) = (budget.work.quota(1 << 22), self.per_step(500) + 2 * self.search_work);
        let is_worthwhile = can_move(self.problem) && attempt_work(self.problem) <= work.max(1 << 24);
        for _ in 0..if is_worthwhile { 8 } else { 0 } {
            let route =
                self.lead_round_the_map(work, budget)?.filter(|route| route.len() == self.route.len());
            if route.is_some() || budget.work.has_used(quota) {
                // With little room, nothing might lead the draft back to the wish.
                return self.take(route, self.is_crowded()).map(drop);
            }
        }
        Ok(())
    }

    /// A new draft, led all over the map, and then brought as near to the length as `work` allows.
    fn lead_round_the_map(&mut self, work: u64, budget: &mut Budget) -> Result<Option<Route>, Stop> {
        let (problem, target, is_dense) = (self.problem, self.steps(), self.is_dense());
        let sketching = self.per_step(2000) + (1 << 18);
        let Some(draft) = draft(problem, &[], target, budget.work.quota(work), &mut self.random, budget)?
        else {
            return Ok(None);
        };
        let mut rerouter = Rerouter::to_length(problem, &draft, target, &mut self.random, budget)?;
        if is_dense {
            // It will be all over the map anyway. A rough sketch is enough to move the cells that it leaves out.
            rerouter.sketch(40 + target / 8, sketching, budget)?;
        } else {
            rerouter.mind_looks(self.turns, budget)?;
            rerouter.sketch(60 + target * 3 / 2, sketching, budget)?;
            rerouter.fit(if can_flip_freely(problem) { work.min(1 << 18) } else { work }, budget)?;
        }
        let route = match rerouter.into_best() {
            Some(route) if steps(&route) != target && self.can_flip(budget) => route,
            other => return Ok(other),
        };
        let ways = problem.two_way();
        let mut growth = Growth::new(&ways, &route, Some(&mut self.random), budget)?;
        let grown =
            growth.up_to(target, |vertex| problem.role(vertex).is(Role::REQUIRED), |_| Ok(()), budget)?;
        let work = if is_dense { work } else { work.min(2 * self.search_work) };
        let cooling = Cooling { target, heat: WANDERING_HEAT, work, wander: false, turns: None };
        anneal(problem, &grown, cooling, &mut self.random, budget).map(Some)
    }

    /// Shuffles a crowded route.
    fn stir(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let problem = self.problem;
        let work = match self.turns {
            Some(..=FEW_TURNS) => self.per_step(8000) + 100 * problem.len() as u64,
            Some(_) => self.per_step(1000),
            None => self.per_step(200),
        };
        // Annealing toward a wish can end in a poor pattern, so there are several attempts, each with a part of the
        // work. A large block gains more from one long attempt. The first is quick, in case time is short.
        let parts: &[u64] = match self.turns {
            _ if !(self.is_crowded() && problem.constraints().are_among(local_search::HONOURS)) => &[],
            None => &[1],
            Some(_) if problem.len() < LARGE => &[16, 5, 5, 5, 5, 5, 5],
            Some(_) => &[16, 4, 1],
        };
        for part in parts {
            // The shuffle gets only the one-way steps that the route takes. It may turn one round, and is then not taken.
            let taken = self.route.windows(2).map(|pair| [pair[0], pair[1]]);
            let two_way =
                problem.has_one_way().then(|| problem.two_way_part(taken, budget)).transpose()?.flatten();
            let relaxed = two_way.as_ref().unwrap_or(problem);
            let shuffled = shuffle(relaxed, &self.route, self.turns, work / part, &mut self.random, budget)?;
            if self.take(shuffled, true)? && self.miss(&self.route) == 0.0 {
                break;
            }
        }
        Ok(())
    }

    /// Flips faces at random.
    fn wander(&mut self, work: u64, budget: &mut Budget) -> Result<(), Stop> {
        if self.can_flip(budget) {
            let (target, work, turns) = (self.steps(), self.per_step(work), self.turns);
            let cooling = Cooling { target, heat: WANDERING_HEAT, work, wander: true, turns };
            let route = anneal(self.problem, &self.route, cooling, &mut self.random, budget)?;
            self.take(Some(route), true)?;
        }
        Ok(())
    }

    /// Cuts and reroutes for the looks.
    fn polish(&mut self, holds_length: bool, budget: &mut Budget) -> Result<(), Stop> {
        if !can_move(self.problem) {
            return Ok(());
        }
        let (target, turns) = (self.steps(), self.turns);
        let work = self.per_step((600 + 2 * u64::from(target)).min(2000) << u32::from(turns.is_some()));
        let mut rerouter = Rerouter::to_length(self.problem, &self.route, target, &mut self.random, budget)?;
        let result =
            rerouter.mind_looks(turns, budget).and_then(|()| rerouter.polish(holds_length, work, budget));
        let polished = rerouter.into_best();
        self.take(polished, true).and(result)
    }
}
