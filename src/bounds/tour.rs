//! The fewest steps in which a route can pass its waypoints, if it were allowed to cross itself.
//!
//! That is a travelling salesman's problem. It is solved exactly for a dozen waypoints that lie far apart, by
//! Held and Karp's dynamic programming, with their order and their steps. All the waypoints together give two
//! more bounds: the legs of `via`, and a minimum spanning tree.

use crate::base::bits::ones;
use crate::base::id::Id;
use crate::base::tables::{Growing, collected};
use crate::base::union_find::UnionFind;
use crate::base::{Budget, Stop};
use crate::problem::{End, FAR, Problem, Role, Vertex, distances, shortest_route, steps};

const MOST_STOPS: usize = 12;

pub(crate) struct Tour {
    /// No route has fewer steps. `FAR` if the waypoints cannot be reached by their steps at all.
    pub least: u32,
    /// The waypoints that show it.
    pub stops: Vec<Vertex>,
}

/// About what `shortest_tour` costs.
pub(crate) fn tour_work(problem: &Problem) -> usize {
    let stops = (problem.required() as usize).min(MOST_STOPS);
    (32 + 4 * stops) * problem.len() + ((stops * stops / 2) << stops)
}

/// The best of the bounds. Of equal ones, that which names the fewest waypoints.
pub(crate) fn shortest_tour(problem: &Problem, budget: &mut Budget) -> Result<Tour, Stop> {
    let ends = problem.end_distances(budget)?;
    let mut tours = collected([held_karp(problem, &ends, budget)?, along_via(problem, &ends, budget)?])?;
    tours.try_extend(along_at(problem, &ends[1], budget)?)?;
    tours.try_push(spanning_tree(problem, budget)?)?;
    tours.into_iter().min_by_key(|tour| (!tour.least, tour.stops.len())).ok_or(Stop::Fault)
}

fn distance(problem: &Problem, ends: [Vertex; 2], most: u32, budget: &mut Budget) -> Result<u32, Stop> {
    Ok(shortest_route(&problem.toward(End::Start), ends, most, budget)?.map_or(FAR, |route| steps(&route)))
}

fn along_via(problem: &Problem, ends: &[Vec<u32>; 2], budget: &mut Budget) -> Result<Tour, Stop> {
    let via = &problem.side().via;
    let mut least =
        via.first().zip(via.last()).map_or(0, |(&first, &last)| ends[0][first].saturating_add(ends[1][last]));
    for leg in via.windows(2) {
        least = least.saturating_add(distance(problem, [leg[0], leg[1]], FAR, budget)?);
    }
    Ok(Tour { least, stops: collected(via.iter().copied())? })
}

/// Two vertices of `at` that lie further apart than their steps, or else the way on from the last.
fn along_at(problem: &Problem, to_door: &[u32], budget: &mut Budget) -> Result<Option<Tour>, Stop> {
    for leg in problem.side().at.windows(2) {
        let ends = [leg[0].1, leg[1].1];
        if distance(problem, ends, leg[1].0 - leg[0].0, budget)? == FAR {
            return Ok(Some(Tour { least: FAR, stops: collected(ends)? }));
        }
    }
    let onward = |&(step, last): &(u32, Vertex)| {
        Ok(Tour { least: step.saturating_add(to_door[last.index()]), stops: collected([last])? })
    };
    problem.side().at.last().map(onward).transpose()
}

struct Stopover {
    vertex: Vertex,
    /// To it, from every vertex.
    distances: Vec<u32>,
    /// Its place in `via`, and its step in `at`.
    order: [Option<u32>; 2],
}

/// Waypoints, each as far as can be from the ends and from those before it.
fn spread_out(problem: &Problem, ends: &[Vec<u32>; 2], budget: &mut Budget) -> Result<Vec<Stopover>, Stop> {
    // Where every vertex is required, counting them already gives the length.
    let named = if problem.is_fill() { Role::CHECKPOINT | Role::TIMED } else { Role::REQUIRED };
    let waypoints = problem.vertices().filter(|&vertex| problem.role(vertex).is(named));
    let mut left =
        collected(waypoints.map(|vertex| (ends[0][vertex].saturating_add(ends[1][vertex]), vertex)))?;
    left.retain(|&(_, vertex)| problem.role(vertex).is(Role::TIMED) || !problem.is_sole_end(vertex));
    let (mut stops, side) = (Vec::new(), problem.side());
    while let Some(farthest) =
        (0..left.len()).max_by_key(|&place| left[place]).filter(|_| stops.len() < MOST_STOPS)
    {
        let vertex = left.swap_remove(farthest).1;
        let distances = distances(&problem.toward(End::Start), [vertex], budget)?;
        left.iter_mut().for_each(|(apart, other)| *apart = distances[*other].min(*apart));
        let place = side.via.iter().position(|&other| other == vertex).map(|place| place as u32);
        let step = side.at.iter().find(|entry| entry.1 == vertex).map(|entry| entry.0);
        stops.try_push(Stopover { vertex, distances, order: [place, step] })?;
    }
    Ok(stops)
}

fn held_karp(problem: &Problem, ends: &[Vec<u32>; 2], budget: &mut Budget) -> Result<Tour, Stop> {
    let stops = spread_out(problem, ends, budget)?;
    let count = stops.len();
    let precedes = |one: &Stopover, other: &Stopover| {
        (0..2).any(|rule| one.order[rule].is_some() && one.order[rule] < other.order[rule])
    };
    // For each set of stops, and each stop that could be the last of it, the earliest step there.
    let mut earliest = budget.filled(count << count, FAR)?;
    let mut best = (0, 0usize);
    for set in 1..1u64 << count {
        budget.spend(count * count / 2)?;
        let mut least = FAR;
        for last in ones(set) {
            let (stop, before) = (&stops[last], set ^ 1 << last);
            if ones(before).any(|other| precedes(stop, &stops[other])) {
                continue;
            }
            let after = |other: usize| {
                earliest[before as usize * count + other].saturating_add(stop.distances[stops[other].vertex])
            };
            let arrival = ones(before).map(after).min().unwrap_or(ends[0][stop.vertex]);
            let step = stop.order[1].map_or(arrival, |due| if arrival <= due { due } else { FAR });
            earliest[set as usize * count + last] = step;
            least = least.min(step.saturating_add(ends[1][stop.vertex]));
        }
        if least > best.0 || (least == best.0 && set.count_ones() < best.1.count_ones()) {
            best = (least, set as usize);
        }
    }
    Ok(Tour { least: best.0, stops: collected(ones(best.1 as u64).map(|stop| stops[stop].vertex))? })
}

/// A route joins its required vertices, so it is no shorter than the lightest tree that does. As Mehlhorn showed,
/// that tree needs only the pairs whose nearest vertices meet.
fn spanning_tree(problem: &Problem, budget: &mut Budget) -> Result<Tour, Stop> {
    let mut stops = collected(problem.vertices().filter(|&vertex| problem.role(vertex).is(Role::REQUIRED)))?;
    let mut nearest = budget.filled(problem.len(), (FAR, Vertex::NONE))?;
    stops.iter().for_each(|&stop| nearest[stop] = (0, stop));
    let (mut queue, mut done, mut pairs) = (collected(stops.iter().copied())?, 0, Vec::new());
    while let Some(&vertex) = queue.get(done) {
        budget.spend(8)?;
        done += 1;
        let (distance, stop) = nearest[vertex];
        for next in problem.neighbours(vertex) {
            match nearest[next] {
                (FAR, _) => (nearest[next], ()) = ((distance + 1, stop), queue.try_push(next)?),
                (further, other) if other != stop => pairs.try_push((distance + 1 + further, stop, other))?,
                _ => {}
            }
        }
    }
    budget.spend(8 * pairs.len())?;
    pairs.sort_unstable();
    let mut trees = UnionFind::new(problem.len())?;
    let least = pairs
        .into_iter()
        .filter(|&(_, one, other)| trees.join(one, other))
        .map(|pair| pair.0)
        .fold(0, u32::saturating_add);
    stops.retain(|&stop| !problem.is_sole_end(stop));
    Ok(Tour { least, stops })
}
