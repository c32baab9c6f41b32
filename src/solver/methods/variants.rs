//! Lists routes that local search makes from the first one, while depth-first search is lost in a dead end.

use super::prelude::*;
use crate::base::random::Random;
use crate::engines::local_search::{Cooling, WANDERING_HEAT, anneal, anneal_bytes, can_flip_freely};
use crate::engines::reroute::Rerouter;

#[derive(Default)]
pub(in crate::solver) struct Variants {
    attempts: u64,
    /// All the work that it has done, and the bytes of the routes that it has listed.
    spent: u64,
    bytes: usize,
}

impl Method for Variants {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, At, NoTouching, OneWay, Clearance];
    const PACE: Pace = Pace::Anytime;

    fn bytes(&self) -> usize {
        self.bytes
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let (problem, share, room, can_anneal) =
            (task.problem, task.share.work, task.room, can_flip_freely(task.problem));
        let listing = task.listing()?;
        while self.spent < share && !listing.is_ready() {
            if self.bytes + anneal_bytes(problem) > room / 4 {
                return Ok(Status::Done);
            }
            // A timeout never cuts an attempt short, so the clock cannot change what it finds.
            let (own, random) = (&mut Budget::default(), &mut Random::new(self.attempts));
            let (target, work) = (steps(&listing.first), (64 * problem.len() as u64).min(1 << 22));
            let variant = if can_anneal {
                let cooling = Cooling {
                    target,
                    heat: WANDERING_HEAT * (1 + self.attempts % 4) as f64,
                    work,
                    wander: true,
                    turns: None,
                };
                Some(anneal(problem, &listing.first, cooling, random, own)?)
            } else {
                let mut rerouter = Rerouter::to_length(problem, &listing.first, target, random, own)?;
                rerouter.polish(work, own)?;
                rerouter.into_best()
            };
            if let Some(variant) = variant.filter(|variant| steps(variant) == target) {
                self.bytes +=
                    usize::from(listing.add_variant(problem, variant, own)?) * (64 + 4 * target as usize);
            }
            (self.attempts, self.spent) = (self.attempts + 1, self.spent + own.work.spent());
            budget.spend(own.work.spent() as usize)?;
        }
        Ok(Status::Working)
    }
}
