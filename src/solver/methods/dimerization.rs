//! Draws samples one by one, where an end is free and most walks of that length have room.

use super::prelude::*;
use crate::engines::dimerization::Dimerizer;

/// No longer walk, and none from a wider range of lengths, would be drawn within a minute.
const MOST_STEPS: u32 = 1 << 12;
const WIDEST_RANGE: u32 = 128;
/// No memory would hold a sweep of this breadth, so the error names the limits of drawing instead.
const UNSWEEPABLE: usize = 32;

#[derive(Default)]
pub(in crate::solver) struct Dimerization {
    random: Option<Random>,
    routes: Vec<Route>,
}

impl Method for Dimerization {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, At, NoTouching, OneWay, Clearance];

    fn is_useful(problem: &Problem) -> bool {
        problem.free_ends() > 0
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let Goal::Count(Statistic::Samples { count, seed }) = task.aim.goal else { return Ok(Status::Done) };
        let cause = if task.problem.breadth() < UNSWEEPABLE { Stop::TooWide } else { Stop::TooSlowToDraw };
        let (wanted, quota) = (task.aim.wanted(task.known)?, budget.work.quota(task.share.work));
        let most = wanted.last().filter(|&most| wanted.first() >= Some(most.saturating_sub(WIDEST_RANGE)));
        let Some(most @ ..=MOST_STEPS) = most else { return Ok(Status::GaveUp(cause)) };
        // A sweep that takes over must not meet the same numbers.
        let random = self.random.get_or_insert_with(|| Random::new(!seed));
        let mut dimerizer = Dimerizer::new(task.problem, most, random, budget)?;
        while self.routes.len() < count {
            match dimerizer.draw(&wanted, quota, budget) {
                Ok(route) => self.routes.try_push(route)?,
                Err(Halt::OutOfWork) => {
                    let has_hope = task.share.has_hope(self.routes.len() as f64 / count as f64);
                    task.known.is_count_foreseen |= has_hope && !self.routes.is_empty();
                    task.known.is_count_foreseen &= has_hope;
                    return Ok(if has_hope { Status::Working } else { Status::GaveUp(cause) });
                }
                Err(halt) => return Status::after(halt),
            }
        }
        task.known.counted = Some(Counted::Samples(std::mem::take(&mut self.routes)));
        Ok(Status::Done)
    }
}
