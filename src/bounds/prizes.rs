//! Where few vertices gain anything, they are the prizes of a small orienteering problem.
//!
//! A route takes some of them in some order. It has at least the steps of the shortest ways between them, and pays at least
//! the costs of the cheapest. Held and Karp's dynamic programming tries every set and order.

use super::cheapest::least_costs;
use super::dead_ends::DeadEnds;
use crate::base::bits::ones;
use crate::base::tables::{Growing, collected};
use crate::base::{Budget, Stop};
use crate::problem::{End, Problem, Role, Vertex, distances};

const MOST_STOPS: usize = 12;
const MOST_HAULS: usize = 16;
const NO_WAY: [i64; 2] = [i64::MAX / 2; 2];

pub(crate) struct Haul {
    /// No route that takes just these prizes scores more.
    pub at_most: i64,
    /// The vertices that would give that score, and the fewest steps past them.
    pub stops: Vec<Vertex>,
    pub steps: u32,
}

/// The prizes and the waypoints, unless they are too many.
pub(crate) fn stops(problem: &Problem, gains: &[i64]) -> Result<Option<Vec<Vertex>>, Stop> {
    let is_stop = |&vertex: &Vertex| {
        (gains[vertex] > 0 || problem.role(vertex).is(Role::REQUIRED)) && !problem.is_sole_end(vertex)
    };
    let stops = collected(problem.vertices().filter(is_stop).take(MOST_STOPS + 1))?;
    Ok(Some(stops).filter(|stops| stops.len() <= MOST_STOPS))
}

/// The best few of at most `most` steps, with the best last. No route scores more than that.
pub(crate) fn best_hauls(
    problem: &Problem,
    gains: &[i64],
    stops: &[Vertex],
    most: u32,
    budget: &mut Budget,
) -> Result<Vec<Haul>, Stop> {
    // From each stop and last from a start, to each stop and last to a door: the fewest steps, and the least cost.
    let (count, mut legs) = (stops.len(), Vec::new());
    let dead_ends = DeadEnds::new(problem, budget)?;
    for from in stops.iter().map(Some).chain([None]) {
        let origins = from.map_or_else(|| collected(problem.ends(End::Start)), |&stop| collected([stop]))?;
        let steps = distances(&problem.toward(End::Door), origins.iter().copied(), budget)?;
        let costs = least_costs(problem, gains, &origins, budget)?;
        let paid = from.map_or(0, |&stop| costs[stop]);
        let to = |vertex: Vertex| match dead_ends.as_ref().zip(from) {
            Some((dead_ends, &from)) if !dead_ends.allows(from, vertex) => NO_WAY,
            _ => [steps[vertex].into(), costs[vertex].min(NO_WAY[1]) - paid],
        };
        let to_door = problem.ends(End::Door).map(to).fold(NO_WAY, least_of_each);
        legs.try_push(collected(stops.iter().map(|&stop| to(stop)).chain([to_door]))?)?;
    }
    let prize = |vertex: Vertex| gains[vertex].max(0);
    let at_ends: i64 = End::BOTH.into_iter().filter_map(|end| problem.sole(end)).map(prize).sum();
    let required: u64 =
        (0..count).map(|stop| u64::from(problem.role(stops[stop]).is(Role::REQUIRED)) << stop).sum();
    // For each set of stops and each that could be its last, the same two numbers from a start.
    let (mut tours, mut best) = (budget.filled(count << count, NO_WAY)?, Vec::new());
    for set in 0..1u64 << count {
        budget.spend(count * count)?;
        let onward = |tours: &[[i64; 2]], before: u64, next: usize| {
            let by = |last: usize| {
                [0, 1]
                    .map(|n| (tours[before as usize * count + last][n] + legs[last][next][n]).min(NO_WAY[n]))
            };
            ones(before).map(by).reduce(least_of_each).unwrap_or(legs[count][next])
        };
        for last in ones(set) {
            tours[set as usize * count + last] = onward(&tours, set ^ 1 << last, last);
        }
        let [steps, cost] = onward(&tours, set, count);
        if set & required == required && steps <= most.into() {
            best.try_push((ones(set).map(|stop| prize(stops[stop])).sum::<i64>() - cost, -steps, set))?;
        }
    }
    let haul = |(score, steps, set): (i64, i64, u64)| {
        Ok(Haul {
            at_most: at_ends + score,
            stops: collected(ones(set).map(|stop| stops[stop]))?,
            steps: -steps as u32,
        })
    };
    best.sort_unstable();
    best.drain(best.len().saturating_sub(MOST_HAULS)..).map(haul).collect()
}

fn least_of_each(one: [i64; 2], other: [i64; 2]) -> [i64; 2] {
    [one[0].min(other[0]), one[1].min(other[1])]
}
