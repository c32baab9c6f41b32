//! A sweep that decides every length up to a limit, finds the longest route, or finds a route of a known length.

use super::Frontier;
use crate::engines::frontier::planner::outward_plan;
use crate::engines::frontier::{Longest, Plan, Sweep, Times, plan_bytes};
use crate::solver::methods::prelude::*;

/// The parts of its share for finding a cheaper order, and for a sweep whose cost cannot be foreseen.
const PLANNING_PART: u64 = 8;
const GAMBLING_PART: u64 = 8;
/// How many times its share a sweep may use that was foreseen to fit it.
const OVERRUN: u64 = 4;
/// How many times its share a sweep may be foreseen to cost, where it is the only likely proof.
const EAGERNESS: f64 = 16.0;

impl Frontier {
    pub(super) fn decide(&mut self, task: &mut Task, budget: &mut Budget) -> Result<(), Halt> {
        if !budget.memory.has_room(plan_bytes(task.problem)) {
            return Ok(());
        }
        let (planner, open, target) = (&mut self.planner, task.known.open(), task.aim.target);
        let limit = match task.aim.goal == Goal::One {
            true if task.known.found().contains(target) => target,
            true => open.floor(*task.aim.range.end()).unwrap_or(target),
            false => open.last().unwrap_or(target),
        };
        planner
            .improve(task.problem, task.work, task.work / PLANNING_PART, task.random, budget)
            .map_err(Halt::Stopped)?;
        let may_fit = planner.outgrown_at.is_none_or(|outgrown_at| limit < outgrown_at / 2);
        let Some(plan) = planner.narrowest.as_ref().filter(|_| may_fit) else { return Ok(()) };
        // A free end about doubles the states, and each sweep that overran shows how much else the rules add.
        let free_ends = task.problem.open_ends() as u32;
        let cost = plan.work() * 2f64.powi((free_ends + 2 * self.overruns) as i32);
        // Under side rules no other method is likely to prove the longest route, so there is less reason to wait.
        let is_needed = task.problem.has_side_rules() && task.aim.goal != Goal::One;
        let is_due = cost <= (task.work as f64) * if is_needed { EAGERNESS } else { 1.0 };
        match sweep(task, plan, limit, is_due.then_some(cost as u64), budget) {
            // A better plan or a lower limit may still fit.
            Err(Halt::TooLarge(_)) => planner.outgrown_at = Some(limit),
            Err(Halt::OutOfWork) if is_due => self.overruns += 1,
            result => result?,
        }
        Ok(())
    }
}

/// `cost` is foreseen, and is given if the round can pay for it.
fn sweep(
    task: &mut Task,
    narrow: &Plan,
    limit: u32,
    cost: Option<u64>,
    budget: &mut Budget,
) -> Result<(), Halt> {
    let (problem, target, best) = (task.problem, task.aim.target, task.known.best());
    // A limit on steps, or rules, can leave far fewer states than the plan's estimate.
    let may_be_lucky =
        narrow.prunes(limit) || (!problem.is_plain() && narrow.work() < 1e4 * task.work as f64);
    let work = match cost {
        Some(cost) => OVERRUN * task.work.max(cost),
        // The schedule sees no failure in so small a part of a share, so a gamble that keeps losing is cut here.
        None if may_be_lucky && task.aim.goal == Goal::One => {
            (task.work / GAMBLING_PART) >> task.round.saturating_sub(4).min(3)
        }
        None if may_be_lucky => task.work / GAMBLING_PART,
        None => return Err(Halt::OutOfWork),
    };
    let outward = outward_plan(problem, narrow, limit, budget)?;
    let (plan, quota, is_one) =
        (outward.as_ref().unwrap_or(narrow), budget.work.quota(work), task.aim.goal == Goal::One);
    if is_one && task.known.found().contains(target) {
        let (_, route) = plan.recover_route::<Times>(problem, target, |_| Some(target), quota, budget)?;
        task.offer(route.ok_or(Stop::Fault)?, budget)?;
    } else if task.aim.goal == Goal::Longest || (is_one && best > 0 && target > best && !plan.prunes(limit)) {
        let if_better = |&longest: &u32| (longest > best).then_some(longest);
        let (swept, route) = plan.recover_route::<Longest>(problem, u32::MAX, if_better, quota, budget)?;
        route.map(|route| task.offer(route, budget)).transpose()?;
        task.known.rule_out_above(swept.total.unwrap_or(0))?;
    } else {
        let swept = Sweep::<Times>::new(plan, limit)?.finish(plan, quota, budget)?;
        task.known.settle(swept.total.unwrap_or_default(), 0..=swept.holds_to)?;
    }
    Ok(())
}
