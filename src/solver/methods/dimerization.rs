//! Draws samples one by one, where an end is free and most walks of that length have room.

use super::prelude::*;
use crate::base::random::Random;
use crate::base::tables::Growing;
use crate::engines::dimerization::Dimerizer;

/// No longer walk, and none from a wider range of lengths, would be drawn within a minute.
const MOST_STEPS: u32 = 1 << 12;
const WIDEST_RANGE: u32 = 128;
/// It gives up once it has done so much work, if all the samples would take some minutes.
const PATIENCE: u64 = 1 << 26;
const HOPELESS: f64 = 1e11;
/// Where a sweep would take seconds, it may go so far beyond its share for each step of a sample, so that none is begun.
const REWARD: u64 = 2048;
const WIDE: usize = 11;

#[derive(Default)]
pub(in crate::solver) struct Dimerization {
    random: Option<Random>,
    routes: Vec<Route>,
    spent: u64,
}

impl Method for Dimerization {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, At, NoTouching, OneWay, Clearance];

    fn is_useful(problem: &Problem) -> bool {
        problem.open_ends() > 0
    }

    fn share(task: &Task) -> Option<u64> {
        Some(task.per_vertex(1024))
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let (wanted, began) = (task.aim.wanted(task.known)?, budget.work.spent());
        let most = wanted.last().filter(|&most| wanted.first() >= Some(most.saturating_sub(WIDEST_RANGE)));
        let (Goal::Count(Statistic::Samples { count, seed }), Some(most @ ..=MOST_STEPS)) =
            (task.aim.goal, most)
        else {
            return Ok(Status::Done);
        };
        // A sweep that takes over must not meet the same numbers.
        let random = self.random.get_or_insert_with(|| Random::new(!seed));
        let (mut dimerizer, mut allowed) = (Dimerizer::new(task.problem, most, random, budget)?, task.work);
        while self.routes.len() < count {
            let quota = budget.work.quota(allowed.saturating_sub(budget.work.spent() - began));
            match dimerizer.draw(&wanted, quota, budget) {
                Ok(route) => self.routes.try_push(route)?,
                Err(Halt::OutOfWork) => {
                    self.spent += budget.work.spent() - began;
                    let has_hope = self.spent < PATIENCE
                        || self.spent as f64 * count as f64 <= HOPELESS * self.routes.len() as f64;
                    return Ok(if has_hope { Status::Working } else { Status::GaveUp(Stop::TooWide) });
                }
                Err(halt) => return Status::after(halt),
            }
            allowed += if task.problem.breadth() >= WIDE { REWARD * u64::from(most) } else { 0 };
        }
        task.known.counted = Some(Counted::Samples(std::mem::take(&mut self.routes)));
        Ok(Status::Done)
    }
}
