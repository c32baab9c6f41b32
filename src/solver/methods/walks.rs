//! Counts short walks with a free end one by one, in the first round that can pay for the foreseen work.

use super::enumeration::Enumeration;
use super::prelude::*;
use crate::engines::walks::{MOST_STEPS, Walks};

/// So many vertices take some minutes to enter.
const HOPELESS: f64 = 2e11;

#[derive(Default)]
pub(in crate::solver) struct ShortWalks;

impl Method for ShortWalks {
    const HONOURS: &[Constraint] = &[FreeEnd, NoTouching, OneWay];

    fn is_useful(problem: &Problem) -> bool {
        problem.open_ends() > 0
    }

    /// A sweep gains little on routes that could do no more than cross the block and come back.
    fn share(task: &Task) -> Option<u64> {
        let is_short = (*task.aim.range.end() as usize) / 2 <= task.problem.breadth();
        Some(task.per_vertex(if is_short { 65536 } else { 128 }))
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let wanted = task.aim.wanted(task.known)?;
        let (Goal::Count(statistic), Some(..=MOST_STEPS)) = (task.aim.goal, wanted.last()) else {
            return Ok(Status::Done);
        };
        let mut walks = Walks::new(task.problem, &wanted, budget)?;
        match walks.estimate(task.random, budget)? {
            work if work > HOPELESS => return Ok(Status::GaveUp(Stop::TooWide)),
            work if work > task.work as f64 => return Ok(Status::Working),
            _ => {}
        }
        let (mut enumeration, quota) =
            (Enumeration::new(statistic, task, budget)?, budget.work.quota(16 * task.work));
        let result = match statistic {
            Statistic::ByLength | Statistic::Total => walks
                .run::<true>(&mut |_| Ok(()), quota, budget)
                .map(|()| enumeration.add_counts(&walks.counts)),
            Statistic::ByVertex | Statistic::Samples { .. } => {
                walks.run::<false>(&mut |route| enumeration.add(route), quota, budget)
            }
        };
        result.map_or_else(Status::after, |()| enumeration.finish(task, budget).map(|()| Status::Done))
    }
}
