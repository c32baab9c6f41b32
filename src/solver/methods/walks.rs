//! Counts short walks with a free end one by one.

use super::enumeration::Enumeration;
use super::prelude::*;
use crate::engines::walks::{MOST_STEPS, Walks};
use crate::solver::shares::is_within_reach;

#[derive(Default)]
pub(in crate::solver) struct ShortWalks;

impl Method for ShortWalks {
    const HONOURS: &[Constraint] = &[FreeEnd, NoTouching, OneWay];
    const PACE: Pace = Pace::Foreseen;

    fn is_useful(problem: &Problem) -> bool {
        problem.free_ends() > 0
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let wanted = task.aim.wanted(task.known)?;
        let (Goal::Count(statistic), Some(..=MOST_STEPS)) = (task.aim.goal, wanted.last()) else {
            return Ok(Status::Done);
        };
        let mut walks = Walks::new(task.problem, &wanted, budget)?;
        let cost = walks.estimate(task.random, budget)?;
        if !is_within_reach(cost) {
            return Ok(Status::GaveUp(Stop::TooWide));
        }
        let Ok(quota) = task.share.afford(cost, budget) else { return Ok(Status::Working) };
        let mut enumeration = Enumeration::new(statistic, task, budget)?;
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
