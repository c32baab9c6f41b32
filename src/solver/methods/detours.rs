//! Brings a route in hand to the target by adding detours or by cutting them short, in linear time.

use super::prelude::*;
use crate::engines::local_search::{self, Growth};

/// With the number of routes that had been offered after its last run, and its target then.
#[derive(Default)]
pub(in crate::solver) struct Detours(Option<(u64, u32)>);

impl Method for Detours {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, At, OneWay];
    const PACE: Pace = Pace::Linear;

    fn prospect(task: &Task) -> Option<Prospect> {
        task.known.longest().filter(|_| !task.known.is_grown).map(|_| Fair)
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let (target, offers) = (task.aim.target, task.known.offers());
        if self.0 == Some((offers, target)) {
            return Ok(Status::Working);
        }
        // Where every length is wanted, a route is good for all those that it can grow to.
        let top = task.known.undecided().last().filter(|_| task.aim.goal == Goal::Every).unwrap_or(target);
        let latest = task.known.latest_steps().filter(|_| self.0.is_none_or(|(seen, _)| seen != offers));
        grow(task, latest, top, budget)?;
        let is_wanted =
            |task: &Task| !task.has_route() && (task.is_undecided() || task.aim.goal == Goal::One);
        if is_wanted(task) && self.0.is_none_or(|last| last.1 != target) {
            grow(
                task,
                nearest(task, |length| length < target).filter(|&from| Some(from) != latest),
                top,
                budget,
            )?;
        }
        if let Some(longer) = nearest(task, |length| length > target).filter(|_| is_wanted(task)) {
            let route = task.known.route_of(longer).ok_or(Stop::Fault)?;
            task.offer(local_search::trim(task.problem, route, target, budget)?, budget)?;
            grow(task, task.known.latest_steps(), top, budget)?;
        }
        // A length that is found but has no route was passed by an earlier growth, which can be done again.
        if is_wanted(task) && task.known.found().contains(target) {
            grow(task, task.known.found().first(), target, budget)?;
        }
        self.0 = Some((task.known.offers(), target));
        Ok(Status::Working)
    }
}

/// The steps of the nearest route in hand that has the target's parity and is `usable`.
fn nearest(task: &Task, usable: impl Fn(u32) -> bool) -> Option<u32> {
    task.nearest_route(|length| usable(length) && task.has_targets_parity(length)).map(|route| steps(route))
}

/// Grows the route in hand of `from` steps, if there is one. The lengths on the way are found too, once the route that
/// they led to has been accepted.
fn grow(task: &mut Task, from: Option<u32>, to: u32, budget: &mut Budget) -> Result<(), Stop> {
    let Some(route) = from.filter(|from| from + 2 <= to).and_then(|from| task.known.route_of(from)) else {
        return Ok(());
    };
    let (problem, mut passed) = (task.problem, Lengths::empty_from(steps(route)));
    let is_required = |vertex| problem.role(vertex).is(Role::REQUIRED);
    let ways = problem.two_way();
    let mut growth = Growth::new(&ways, route, None, budget)?;
    if let Some(&(step, _)) = problem.side().at.last() {
        growth.keep_first(route, step as usize);
    }
    let grown = growth.up_to(to, is_required, |length| passed.insert(length), budget)?;
    if task.offer(grown, budget)? { task.known.confirm_all(&passed) } else { Ok(()) }
}
