//! The cheapest way, as a bound on the score and as a route.

use super::prelude::*;
use crate::base::tables::Growing;
use crate::bounds::cheapest::cheapest_way;

#[derive(Default)]
pub(in crate::solver) struct Cheapest;

impl Method for Cheapest {
    const HONOURS: &[Constraint] = &[];
    /// Its way is kept only if that happens to obey them.
    const RELAXES: &[Constraint] = Constraint::ALL;
    const PACE: Pace = Pace::Linear;

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let gains = &task.known.scoring()?.gains;
        if gains.iter().any(|&gain| gain < 0) {
            let (bound, way) = cheapest_way(task.problem, gains, budget)?;
            task.known.cap_score(bound)?;
            if task.known.offer(task.problem, copied(&way)?, budget)? {
                task.known.scoring_mut()?.drafts.try_push(way)?;
            }
        }
        Ok(Status::Done)
    }
}
