//! The cheapest way, as a bound on the score and as a route.

use super::prelude::*;
use crate::bounds::cheapest::cheapest_way;

#[derive(Default)]
pub(in crate::solver) struct Cheapest;

impl Method for Cheapest {
    /// Its way is kept only if that happens to obey them.
    const RELAXES: &[Constraint] = Constraint::ALL;
    const PACE: Pace = Pace::Linear;
    const SETUP: u64 = 32;

    /// Beside gains it says little.
    fn prospect(task: &Task) -> Option<Prospect> {
        Some(Prospect::fair_if(task.known.scoring().ok()?.gains.iter().all(|&gain| gain <= 0)))
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let gains = &task.known.scoring()?.gains;
        if gains.iter().any(|&gain| gain < 0) {
            let (bound, way) = cheapest_way(task.problem, gains, budget)?;
            task.known.cap_score(bound)?;
            if task.known.offer(task.problem, copied(&way)?, budget)? {
                // Of equally cheap ways it takes the shortest.
                let scoring = task.known.scoring_mut()?;
                scoring.is_shortest = scoring.score == bound
                    && scoring.best == way
                    && scoring.gains.iter().all(|&gain| gain <= 0);
                scoring.suggest(way);
            }
        }
        Ok(Status::Done)
    }
}
