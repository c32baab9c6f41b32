//! A sweep that decides every length up to a limit, finds the longest route, or finds a route of a known length.

use super::{Frontier, may_be_lucky};
use crate::engines::frontier::planner::outward_plan;
use crate::engines::frontier::{Longest, Plan, Sweep, Times, plan_bytes};
use crate::solver::methods::prelude::*;

impl Frontier {
    pub(super) fn decide(&mut self, task: &mut Task, budget: &mut Budget) -> Result<(), Halt> {
        if !budget.memory.has_room(plan_bytes(task.problem)) {
            return Ok(());
        }
        let (planner, undecided, target) = (&mut self.planner, task.known.undecided(), task.aim.target);
        let limit = match task.aim.goal == Goal::One {
            true if task.known.found().contains(target) => target,
            true => undecided.floor(*task.aim.range.end()).unwrap_or(target),
            false => undecided.last().unwrap_or(target),
        };
        planner
            .improve(task.problem, task.share.work, task.share.planning(), task.random, budget)
            .map_err(Halt::Stopped)?;
        let may_fit = planner.outgrown_at.is_none_or(|outgrown_at| limit < outgrown_at / 2);
        let Some(plan) = planner.narrowest.as_ref().filter(|_| may_fit) else { return Ok(()) };
        match sweep(task, plan, limit, budget) {
            // A better plan or a lower limit may still fit.
            Err(Halt::TooLarge(_)) => planner.outgrown_at = Some(limit),
            result => result?,
        }
        Ok(())
    }
}

fn sweep(task: &mut Task, narrow: &Plan, limit: u32, budget: &mut Budget) -> Result<(), Halt> {
    let (problem, target, longest) = (task.problem, task.aim.target, task.known.longest_steps());
    // A free end about doubles the states.
    let cost = narrow.work() * f64::from(1 << problem.free_ends());
    let quota = task.share.afford_or_gamble(cost, may_be_lucky(task, narrow, limit), budget)?;
    let outward = outward_plan(problem, narrow, limit, budget)?;
    let (plan, is_one) = (outward.as_ref().unwrap_or(narrow), task.aim.goal == Goal::One);
    if is_one && task.known.found().contains(target) {
        let (_, route) = plan.recover_route::<Times>(problem, target, |_| Some(target), quota, budget)?;
        task.offer(route.ok_or(Stop::Fault)?, budget)?;
    } else if task.aim.goal == Goal::Longest
        || (is_one && (1..target).contains(&longest) && !plan.prunes(limit))
    {
        let if_longer = |&steps: &u32| (steps > longest).then_some(steps);
        let (swept, route) = plan.recover_route::<Longest>(problem, u32::MAX, if_longer, quota, budget)?;
        route.map(|route| task.offer(route, budget)).transpose()?;
        task.known.rule_out_above(swept.total.unwrap_or(0))?;
    } else {
        let swept = Sweep::<Times>::new(plan, limit)?.finish(plan, quota, budget)?;
        task.known.settle(swept.total.unwrap_or_default(), 0..=swept.holds_to)?;
    }
    Ok(())
}
