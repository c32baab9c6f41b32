//! Brings a route in hand to the target by adding detours or by cutting them short, in linear time.

use super::patching::Patching;
use super::prelude::*;
use crate::engines::local_search::{self, Growth};

#[derive(Default)]
pub(in crate::solver) struct Detours;

impl Detours {
    /// False if the best route is too short, and yet leaves too few vertices free to pay for a pass.
    pub(super) fn has_room(task: &Task) -> bool {
        !(task.is_large()
            && task.is_above_best()
            && task.known.best() as usize > task.problem.len() / 16 * 15)
    }
}

impl Method for Detours {
    /// A detour puts cells side by side, and moves the later ones to other steps.
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, OneWay];

    fn share(task: &Task) -> Option<u64> {
        // The longest path of a large plain maze has had its detours already, and any other needs them to show soon.
        let waits = task.round == 0
            && match task.aim.goal {
                Goal::Longest if task.is_large() => task.problem.is_plain(),
                _ => task.is_above_best() && Patching::beats_detours(task) && task.suits::<Patching>(),
            };
        (Self::has_room(task) && !waits).then_some(TO_ITS_END)
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let target = task.aim.target;
        grow_nearest(task, target, budget)?;
        if !task.has_route()
            && let Some(longer) =
                task.nearest_route(|length| length > target && task.has_targets_parity(length))
        {
            task.offer(local_search::trim(task.problem, longer, target, budget)?, budget)?;
        }
        // A length that is found but has no route was passed by an earlier growth, which can be done again.
        if !task.has_route() && task.known.found().contains(target) {
            grow_nearest(task, task.known.found().first().unwrap_or(0), budget)?;
        }
        grow_past_target(task, budget).map(|()| Status::Working)
    }
}

/// Grows the longest route in hand of at most `most` steps to the target.
fn grow_nearest(task: &mut Task, most: u32, budget: &mut Budget) -> Result<(), Stop> {
    let route = task.nearest_route(|length| length <= most && task.has_targets_parity(length));
    route.map(|route| steps(route)).map_or(Ok(()), |from| grow(task, from, task.aim.target, budget))
}

/// Where every length is wanted, a new route is good for all those that it can grow to.
pub(super) fn grow_past_target(task: &mut Task, budget: &mut Budget) -> Result<(), Stop> {
    let top = task.known.open().last().filter(|_| task.aim.goal == Goal::Every);
    top.map_or(Ok(()), |top| grow(task, task.aim.target, top, budget))
}

/// Grows the route in hand of `from` steps, if there is one and the rules allow detours. The lengths on the way
/// are found too, once the route that they led to has been accepted.
pub(super) fn grow(task: &mut Task, from: u32, to: u32, budget: &mut Budget) -> Result<(), Stop> {
    let Some(route) = task.known.route_of(from).filter(|_| from + 2 <= to && task.suits::<Detours>()) else {
        return Ok(());
    };
    let (problem, mut passed) = (task.problem, Lengths::from(from));
    let is_required = |vertex| problem.role(vertex).is(Role::REQUIRED);
    let ways = problem.two_way();
    let mut growth = Growth::new(&ways, route, None, budget)?;
    let grown = growth.up_to(to, is_required, |length| passed.insert(length), budget)?;
    if task.offer(grown, budget)? { task.known.confirm_all(&passed) } else { Ok(()) }
}
