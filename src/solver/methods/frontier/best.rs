//! A sweep that finds the route with the best score.

use super::{Frontier, may_be_lucky};
use crate::engines::frontier::planner::outward_plan;
use crate::solver::methods::prelude::*;

impl Frontier {
    pub(super) fn find_best(&mut self, task: &mut Task, budget: &mut Budget) -> Result<(), Halt> {
        if budget.memory.room() == 0 {
            return Err(Halt::TOO_WIDE);
        }
        let (problem, planner) = (task.problem, &mut self.planner);
        planner.improve(problem, task.share.work, task.share.planning(), task.random, budget)?;
        let Some(narrow) = planner.narrowest.as_mut() else { return Ok(()) };
        let (scoring, mut lengths) = (task.known.scoring()?, task.known.contenders()?);
        let (limit, possible, bar) = (lengths.last().unwrap_or(0), task.known.possible()?, scoring.bar);
        // Where every length would do, one number a state is enough.
        let is_merged =
            possible.iter().all(|length| scoring.wanted.contains(length)) && !narrow.prunes(limit);
        let spread =
            if is_merged { 0 } else { limit.min(problem.len() as u32 - lengths.first().unwrap_or(0)) };
        let cost = narrow.work() * (1.0 + f64::from(spread) / 64.0) * f64::from(1 << problem.free_ends());
        let quota = task.share.afford_or_gamble(cost, may_be_lucky(task, narrow, limit), budget)?;
        let mut outward = outward_plan(problem, narrow, limit, budget)?;
        let plan = outward.as_mut().unwrap_or(narrow);
        // Where the sums leave room, a vertex costs a fraction of a point, so that the shortest of equals wins.
        let (parts, points) =
            (problem.len() as i64 + 1, scoring.gains.iter().map(|gain| gain.abs()).sum::<i64>());
        let breaks_ties = points < (1 << 61) / parts;
        let gains = scoring.gains.iter().map(|&gain| if breaks_ties { gain * parts - 1 } else { gain });
        plan.set_gains(problem, &collected(gains)?)?;
        if is_merged {
            plan.merge_lengths();
            lengths = possible;
        }
        let result = plan.best_route(problem, &lengths, quota, budget);
        planner.narrowest.take_if(|_| is_merged);
        let length =
            result?.map(|route| task.offer(copied(&route)?, budget).map(|_| steps(&route))).transpose()?;
        // By length, it takes the shortest of equals, but has left out those that could only match the old bar.
        let scoring = task.known.scoring_mut()?;
        let is_first_of_equals = if is_merged { breaks_ties } else { scoring.bar > bar };
        scoring.is_shortest = is_first_of_equals && length == Some(steps(&scoring.best));
        Ok(task.known.prove_best()?)
    }
}
