//! Short cuts across a route's detours.

use crate::base::tables::copied;
use crate::base::{Budget, Stop};
use crate::problem::{End, Problem, Role, Route, Vertex, steps};

/// Takes the short cuts that neither go below `target` steps nor skip a required vertex, nor move a pin.
pub(crate) fn trim(
    problem: &Problem,
    route: &[Vertex],
    target: u32,
    budget: &mut Budget,
) -> Result<Route, Stop> {
    let mut route = copied(route)?;
    let (mut places, pinned) = (Vec::new(), problem.side().at.last().map_or(0, |pin| pin.0 as usize));
    while steps(&route) > target {
        budget.refill(&mut places, problem.len(), 0)?;
        for (place, &vertex) in route.iter().enumerate() {
            budget.spend(1)?;
            places[vertex] = place;
        }
        let (mut excess, mut kept, mut place, mut due) = ((steps(&route) - target) as usize, 0, 0, 0);
        while let Some(&vertex) = route.get(place) {
            budget.spend(2)?;
            // The next place that cannot be skipped.
            if due <= place {
                let ahead =
                    route[place + 1..].iter().position(|&later| problem.role(later).is(Role::REQUIRED));
                due = ahead.map_or(route.len(), |ahead| place + 1 + ahead);
            }
            route[kept] = vertex;
            kept += 1;
            let landings = problem
                .toward(End::Door)
                .neighbours(vertex)
                .map(|next| places[next])
                .filter(|&landing| landing <= due);
            let saving = landings
                .map(|landing| landing.saturating_sub(place + 1))
                .filter(|&saving| saving <= excess && place >= pinned)
                .max()
                .unwrap_or(0);
            excess -= saving;
            place += saving + 1;
        }
        if kept == route.len() {
            break;
        }
        route.truncate(kept);
    }
    Ok(route)
}
