//! Lists variations of the first route, while depth-first search is lost in a dead end.

use super::prelude::*;
use crate::engines::local_search::anneal_bytes;
use crate::looks::Variation;

/// With all the work that it has done, which also seeds the next attempt, and the bytes of the routes that it has listed.
#[derive(Default)]
pub(in crate::solver) struct Variants(u64, usize);

impl Method for Variants {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, At, NoTouching, OneWay, Clearance];

    fn bytes(&self) -> usize {
        self.1
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let (problem, most_work) = (task.problem, (16 * task.problem.len() as u64).min(1 << 20));
        while self.0 < task.share.work / 4 && self.1 + anneal_bytes(problem) < task.room / 4 {
            let Some(listing) = task.listing().ok().filter(|listing| !listing.is_ready()) else { break };
            // A timeout never cuts an attempt short, so the clock cannot change what it finds.
            let (own, route, random) = (&mut Budget::default(), copied(&listing.first)?, Random::new(self.0));
            let mut variation = Variation { problem, route, turns: None, search_work: 0, most_work, random };
            variation.run(own)?;
            (self.0, self.1) = (self.0 + 1 + own.work.spent(), self.1 + 64 + 4 * variation.route.len());
            listing.variant = Some(variation.route).filter(|route| !listing.was_listed(problem, route));
            budget.spend(own.work.spent() as usize)?;
        }
        Ok(Status::Working)
    }
}
