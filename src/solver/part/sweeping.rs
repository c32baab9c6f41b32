//! The sweep's turn at a block. Its cost can be foreseen, so it starts only in a round that can pay for it,
//! and earlier rounds look for a cheaper order.

use super::{Part, Round};
use crate::engines::sweep::{Allowance, Halt, Longest, Plan, Times, plan_bytes};
use crate::graph::{Route, steps};
use crate::{Budget, Stop};

const SWEEP_SHARE: u64 = 8;

impl Part<'_> {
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
            let work = if is_hopeless { effort / 8 } else { effort };
            let plan = Plan::new(self.graph, work, &mut self.random, budget)?;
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
        let bytes = budget.room() - plan_bytes(self.graph);
        Ok(Some(Allowance { steps: limit, work, bytes, reports: false }))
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

    pub(super) fn sweep_longest(&mut self, round: Round, budget: &mut Budget) -> Result<(), Stop> {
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
