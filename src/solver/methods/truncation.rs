//! Shortens a route at its free ends. What is left of a route obeys every rule, so long as it keeps the waypoints.

use super::prelude::*;

#[derive(Default)]
pub(in crate::solver) struct Truncation;

impl Method for Truncation {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, At, NoTouching, OneWay, Clearance];
    const PACE: Pace = Pace::Linear;

    fn is_useful(problem: &Problem) -> bool {
        problem.fixed_ends().is_none()
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let (problem, target) = (task.problem, task.aim.target as usize);
        let Some(route) = task.known.longest().filter(|route| route.len() > target + 1) else {
            return Ok(Status::Working);
        };
        budget.spend(4 * route.len())?;
        let is = |place: usize, role| problem.role(route[place]).is(role);
        let last = route.len() - 1;
        // The part must begin no later than this, and `at` counts steps from the very first.
        let latest = (0..last)
            .find(|&place| is(place, Role::REQUIRED) || !problem.side().at.is_empty())
            .unwrap_or(last);
        let earliest = (0..=last).rfind(|&place| is(place, Role::REQUIRED)).unwrap_or(0);
        let is_part = |first: usize, end: usize| {
            first <= latest && end >= earliest && is(first, Role::START) && is(end, Role::DOOR)
        };
        let Some(first) = (0..=last - target).find(|&first| is_part(first, first + target)) else {
            return Ok(Status::Working);
        };
        let has_part = |&length: &usize| is_part(0, length) || is_part(last - length, last);
        let others = Lengths::of(
            (1..last).filter(|_| task.aim.goal == Goal::Every).filter(has_part).map(|length| length as u32),
        )?;
        if task.offer(copied(&route[first..=first + target])?, budget)? {
            task.known.confirm_all(&others)?;
        }
        Ok(Status::Working)
    }
}
