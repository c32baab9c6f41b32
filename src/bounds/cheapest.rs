//! No route scores more than all the gains there are, less the costs of the cheapest way through the waypoints. Where
//! there are only costs, that way is mostly the best route. Each leg is one search by Dijkstra's algorithm.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::base::id::Id;
use crate::base::tables::{Growing, collected};
use crate::base::{Budget, Stop};
use crate::problem::{End, Problem, Role, Route, Vertex};

/// The bound, and the way. That may break a rule, or cross itself. There must be a route.
pub(crate) fn cheapest_way(
    problem: &Problem,
    gains: &[i64],
    budget: &mut Budget,
) -> Result<(i64, Route), Stop> {
    let [via, at] = problem.ordered_waypoints()?;
    let mut waypoints = if via.len() >= at.len() { via } else { at };
    if waypoints.is_empty() {
        waypoints.try_extend(
            problem
                .vertices()
                .find(|&vertex| problem.role(vertex).is(Role::REQUIRED) && !problem.is_sole_end(vertex)),
        )?;
    }
    waypoints.retain(|&vertex| !problem.is_sole_end(vertex));
    let (mut legs, mut way) = (Legs { problem, gains, costs: Vec::new(), parents: Vec::new() }, Route::new());
    let (mut origins, mut cost) = (collected(problem.ends(End::Start))?, 0i64);
    // A route has a step, but with a waypoint that need not be in the first leg or the last.
    let may_stay = !waypoints.is_empty();
    for goal in waypoints.into_iter().map(Some).chain([None]) {
        let is_goal =
            |vertex| goal.map_or_else(|| problem.role(vertex).is(Role::DOOR), |goal| goal == vertex);
        let leg = legs.cheapest(&origins, is_goal, may_stay, budget)?;
        let new = leg.get(usize::from(!way.is_empty())..).ok_or(Stop::Fault)?;
        cost = new.iter().fold(cost, |cost, &vertex| cost.saturating_add(legs.cost(vertex)));
        way.try_extend(new.iter().copied())?;
        origins = collected(goal)?;
    }
    Ok((gains.iter().filter(|&&gain| gain > 0).sum::<i64>() - cost, way))
}

/// By vertex, the least that a way there from one of the origins costs, with both its ends.
pub(super) fn least_costs(
    problem: &Problem,
    gains: &[i64],
    origins: &[Vertex],
    budget: &mut Budget,
) -> Result<Vec<i64>, Stop> {
    if gains.iter().all(|&gain| gain >= 0) {
        return budget.filled(problem.len(), 0);
    }
    let mut legs = Legs { problem, gains, costs: Vec::new(), parents: Vec::new() };
    legs.cheapest(origins, |_| false, false, budget)?;
    origins.iter().for_each(|&origin| legs.costs[origin] = legs.cost(origin));
    Ok(legs.costs)
}

struct Legs<'a> {
    problem: &'a Problem,
    gains: &'a [i64],
    /// By vertex, the least cost of coming there in a step or more, and the vertex before it, with whether that is
    /// the origin.
    costs: Vec<i64>,
    parents: Vec<(Vertex, bool)>,
}

impl Legs<'_> {
    fn cost(&self, vertex: Vertex) -> i64 {
        (-self.gains[vertex]).max(0)
    }

    /// Empty if it comes to no goal.
    fn cheapest(
        &mut self,
        origins: &[Vertex],
        is_goal: impl Fn(Vertex) -> bool,
        may_stay: bool,
        budget: &mut Budget,
    ) -> Result<Route, Stop> {
        if let Some(&both) = origins.iter().find(|&&origin| may_stay && is_goal(origin)) {
            return collected([both]);
        }
        budget.refill(&mut self.costs, self.problem.len(), i64::MAX)?;
        budget.refill(&mut self.parents, self.problem.len(), (Vertex::NONE, false))?;
        // Of equally cheap ways it takes the shortest, which cannot touch itself.
        let entries = origins.iter().map(|&origin| Reverse((self.cost(origin), 0u32, origin)));
        let mut queue = BinaryHeap::from(collected(entries)?);
        while let Some(Reverse((cost, steps, vertex))) = queue.pop() {
            budget.spend(24)?;
            if steps > 0 && is_goal(vertex) {
                let back = std::iter::successors(Some((vertex, false)), |&(vertex, is_origin)| {
                    (!is_origin).then(|| self.parents[vertex])
                });
                let mut leg = collected(back.map(|(vertex, _)| vertex))?;
                leg.reverse();
                return Ok(leg);
            } else if steps > 0 && cost > self.costs[vertex] {
                continue;
            }
            queue.try_reserve(4)?;
            for next in self.problem.toward(End::Door).neighbours(vertex) {
                let cost = cost.saturating_add(self.cost(next));
                if cost < self.costs[next] {
                    (self.costs[next], self.parents[next]) = (cost, (vertex, steps == 0));
                    queue.push(Reverse((cost, steps + 1, next)));
                }
            }
        }
        Ok(Route::new())
    }
}
