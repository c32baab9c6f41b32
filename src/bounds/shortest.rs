//! A shortest path from a start to a door, which obeys `one_way` and no other rule.

use std::collections::VecDeque;

use crate::base::id::Id;
use crate::base::{Budget, Stop};
use crate::problem::{End, FAR, Problem, Role, Route, Vertex, shortest_route};

pub(crate) fn shortest(problem: &Problem, budget: &mut Budget) -> Result<Option<Route>, Stop> {
    let ends = match problem.fixed_ends() {
        Some(ends) => Some(ends),
        None => nearest_ends(problem, budget)?,
    };
    ends.map_or(Ok(None), |ends| shortest_route(&problem.toward(End::Start), ends, FAR, budget))
}

/// A start can be a door too, though not of the same path. So each vertex hears from its two nearest doors.
fn nearest_ends(problem: &Problem, budget: &mut Budget) -> Result<Option<[Vertex; 2]>, Stop> {
    let (mut heard, mut queue) = (budget.filled(problem.len(), [Vertex::NONE; 2])?, VecDeque::new());
    for door in problem.ends(End::Door) {
        budget.spend(1)?;
        heard[door][0] = door;
        queue.try_reserve(1)?;
        queue.push_back((door, door));
    }
    while let Some((vertex, door)) = queue.pop_front() {
        budget.spend(4)?;
        for next in problem.toward(End::Start).neighbours(vertex) {
            if next != door && problem.role(next).is(Role::START) {
                return Ok(Some([next, door]));
            }
            if let Some(vacant) =
                heard[next].iter_mut().take_while(|known| **known != door).find(|known| !known.exists())
            {
                *vacant = door;
                queue.try_reserve(1)?;
                queue.push_back((next, door));
            }
        }
    }
    Ok(None)
}
