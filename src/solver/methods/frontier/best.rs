//! A sweep that finds the route with the best score.

use super::Frontier;
use crate::engines::frontier::planner::outward_plan;
use crate::solver::methods::prelude::*;

/// The parts of its share for finding a cheaper order, and for a sweep whose cost cannot be foreseen.
const PLANNING_PART: u64 = 32;
const GAMBLING_PART: u64 = 16;
/// How many times its share a sweep may be foreseen to cost, since it is the likeliest proof, and how far it may
/// overrun that.
const EAGERNESS: f64 = 16.0;
const OVERRUN: f64 = 16.0;
/// In steps more than the shortest route has.
const TIGHT: u32 = 32;

impl Frontier {
    pub(super) fn find_best(&mut self, task: &mut Task, budget: &mut Budget) -> Result<(), Halt> {
        if budget.memory.room() == 0 {
            return Err(Halt::TOO_WIDE);
        }
        let (problem, planner) = (task.problem, &mut self.planner);
        planner.improve(problem, task.work, task.work / PLANNING_PART, task.random, budget)?;
        let Some(narrow) = planner.narrowest.as_mut() else { return Ok(()) };
        let (scoring, mut lengths) = (task.known.scoring()?, task.known.contenders()?);
        let (limit, possible) = (lengths.last().unwrap_or(0), task.known.possible()?);
        // Where every length would do, one number a state is enough.
        let is_merged =
            possible.iter().all(|length| scoring.wanted.contains(length)) && !narrow.prunes(limit);
        let words = if is_merged {
            1.0
        } else {
            1.0 + f64::from(limit.min(problem.len() as u32 - lengths.first().unwrap_or(0))) / 64.0
        };
        let cost = narrow.work() * words * 2f64.powi((problem.open_ends() as u32 + 2 * self.overruns) as i32);
        let is_due = cost <= EAGERNESS * task.work as f64;
        // A tight limit on steps, or rules, can leave far fewer states than the plan's estimate.
        let is_tight = narrow.prunes(limit) && narrow.slack(limit) <= TIGHT;
        if !(is_due || is_tight || !problem.is_plain() && narrow.work() < 1e3 * task.work as f64) {
            return Ok(());
        }
        let work = if is_due { (OVERRUN * cost) as u64 + task.work } else { task.work / GAMBLING_PART };
        let mut outward = outward_plan(problem, narrow, limit, budget)?;
        let plan = outward.as_mut().unwrap_or(narrow);
        plan.set_gains(problem, &scoring.gains)?;
        if is_merged {
            plan.merge_lengths();
            lengths = possible;
        }
        let result = plan.best_route(problem, &lengths, budget.work.quota(work), budget);
        planner.narrowest.take_if(|_| is_merged);
        self.overruns += u32::from(is_due && result == Err(Halt::OutOfWork));
        if let Some(route) = result? {
            task.offer(route, budget)?;
        }
        Ok(task.known.cap_score(i64::MIN)?)
    }
}
