//! The order in which a route might take its waypoints, and ends to go with it. It is built by cheapest
//! insertion and shortened by 2-opt and Or-opt moves, as a travelling salesman's tour often is.

use std::ops::RangeInclusive;

use crate::base::random::Random;
use crate::base::tables::{Growing, collected, copied};
use crate::base::{Budget, Stop};
use crate::problem::{End, FAR, Problem, Role, Vertex, distances};

/// The numbers that stand for the ends among those of the waypoints.
const START: usize = 0;
const DOOR: usize = 1;

/// Whether `via` and the ends leave nothing to choose. Then no distances are needed, each of which takes a whole search.
pub(super) fn is_order_given(problem: &Problem) -> bool {
    let has_sole_ends = End::BOTH.into_iter().all(|end| problem.sole(end).is_some());
    has_sole_ends && problem.required() as usize == problem.side().via.len() + 2
}

/// The required vertices other than the ends, and the distances between them.
pub(super) struct Waypoints {
    /// Ascending. Their numbers begin at 2.
    vertices: Vec<Vertex>,
    /// From each number to each. Empty where the order is given.
    steps: Vec<Vec<u32>>,
}

impl Waypoints {
    /// `None` if there are too many for the memory limit.
    pub fn new(problem: &Problem, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        let is_waypoint = |&v: &Vertex| problem.role(v).is(Role::REQUIRED) && !problem.is_sole_end(v);
        let vertices = collected(problem.vertices().filter(is_waypoint))?;
        if is_order_given(problem) {
            return Ok(Some(Self { vertices, steps: Vec::new() }));
        } else if vertices.len().saturating_pow(2) > budget.memory.room() / size_of::<u32>() {
            return Ok(None);
        }
        let mut steps = collected([Vec::new(), Vec::new()])?;
        if !vertices.is_empty() {
            let apart = distances(&problem.toward(End::Door), problem.ends(End::Start), budget)?;
            // With no waypoint between them, the ends cost nothing.
            steps[START] = collected([0, 0].into_iter().chain(vertices.iter().map(|&other| apart[other])))?;
        }
        for &vertex in &vertices {
            let apart = distances(&problem.toward(End::Door), [vertex], budget)?;
            let to_door = problem.ends(End::Door).map(|door| apart[door]).min().unwrap_or(FAR);
            steps.try_push(collected(
                [FAR, to_door].into_iter().chain(vertices.iter().map(|&other| apart[other])),
            )?)?;
        }
        Ok(Some(Self { vertices, steps }))
    }

    fn number(&self, vertex: Vertex) -> usize {
        2 + self.vertices.partition_point(|&other| other < vertex)
    }

    fn apart(&self, one: usize, other: usize) -> u64 {
        self.steps.get(one).and_then(|row| row.get(other)).map_or(0, |&steps| steps.into())
    }

    /// A start, every required vertex and a door. Later attempts stray further from the shortest order.
    pub fn in_order(
        &self,
        problem: &Problem,
        target: u32,
        attempt: usize,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Vertex>>, Stop> {
        let via = problem.side().via.iter().map(|&checkpoint| self.number(checkpoint));
        let order = collected([START].into_iter().chain(via).chain([DOOR]))?;
        let mut tour = Tour { problem, waypoints: self, order, noise: 1 + attempt % 4 * 6, random };
        // Each vertex of `at` goes after the one before it, and before the next that is a checkpoint too.
        let mut earliest = 1;
        for &(step, vertex) in problem.side().at.iter().filter(|entry| !problem.is_sole_end(entry.1)) {
            let last = tour.order.len() - 1;
            let latest = (earliest..last).find(|&place| tour.role(place).is(Role::TIMED)).unwrap_or(last);
            earliest = 1 + match problem.role(vertex).is(Role::CHECKPOINT) {
                true => latest,
                false => tour.insert(vertex, earliest..=latest, Some(step), budget)?,
            };
        }
        let mut unordered = copied(&self.vertices)?;
        unordered.retain(|&vertex| !is_ordered(problem.role(vertex)));
        let may_shorten = unordered.len() > 1 && attempt % 4 != 3;
        while !unordered.is_empty() {
            let vertex = unordered.swap_remove(tour.random.below(unordered.len()));
            tour.insert(vertex, 1..=tour.order.len() - 1, None, budget)?;
        }
        while may_shorten && tour.shorten(budget)? {}
        let mut stops = tour.with_ends(target, budget)?;
        if let Some(stops) = stops.as_mut().filter(|stops| stops.len() == 2 && attempt % 4 != 3) {
            budget.spend(problem.len())?;
            stops.try_extend(far_corner(problem, target, random))?;
            stops[1..].reverse();
        }
        Ok(stops)
    }
}

/// A stop that opens out a loop with a clearance. The shortest loop is a square of four cells, and the next must be
/// wider than the clearance, so no small change leads from one to the other.
fn far_corner(problem: &Problem, target: u32, random: &mut Random) -> Option<Vertex> {
    let (start, cells) = (problem.place_of(problem.loop_start()?), problem.side().clearance?.cells);
    let suits = |&vertex: &Vertex| {
        let [rows, cols] = [0, 1].map(|axis| problem.coordinates(vertex)[axis].abs_diff(start[axis]));
        rows.min(cols) > cells && rows + cols <= (target / 2 + 1).min(4 * cells + 4)
    };
    problem.vertices().filter(suits).min_by_key(|_| random.word())
}

fn is_ordered(role: Role) -> bool {
    role.is(Role::CHECKPOINT | Role::TIMED)
}

struct Tour<'a> {
    problem: &'a Problem,
    waypoints: &'a Waypoints,
    /// Numbers, from `START` to `DOOR`.
    order: Vec<usize>,
    noise: usize,
    random: &'a mut Random,
}

impl Tour<'_> {
    fn role(&self, place: usize) -> Role {
        self.problem.role(self.waypoints.vertices[self.order[place] - 2])
    }

    /// Of a leg between two places. If a route may not touch itself, waypoints side by side must be consecutive.
    fn price(&self, one: usize, other: usize) -> u64 {
        let steps = self.waypoints.apart(self.order[one], self.order[other]);
        steps + 64 * u64::from(steps > 1 && self.problem.side().no_touching)
    }

    /// Puts a vertex at the one of `places` where it adds the fewest steps, and returns which that is. To come
    /// later than it is `due` costs much more.
    fn insert(
        &mut self,
        vertex: Vertex,
        places: RangeInclusive<usize>,
        due: Option<u32>,
        budget: &mut Budget,
    ) -> Result<usize, Stop> {
        budget.spend(4 * self.order.len())?;
        let (waypoints, number) = (self.waypoints, self.waypoints.number(vertex));
        let (mut best, mut elapsed) = ((u64::MAX, *places.start()), 0);
        for (leg, place) in self.order.windows(2).zip(1..) {
            let [to, on, direct] = [(leg[0], number), (number, leg[1]), (leg[0], leg[1])]
                .map(|(one, other)| waypoints.apart(one, other));
            let lateness = due.map_or(0, |due| (elapsed + to).saturating_sub(due.into()));
            if places.contains(&place) {
                let noise = self.random.below(self.noise) as u64;
                best = best.min(((to + on).saturating_sub(direct) + 16 * lateness + noise, place));
            }
            elapsed += direct;
        }
        self.order.try_push(number)?;
        self.order[best.1..].rotate_right(1);
        Ok(best.1)
    }

    /// Reverses or moves each stretch of unordered waypoints where that gains. Returns whether any did.
    fn shorten(&mut self, budget: &mut Budget) -> Result<bool, Stop> {
        let (mut has_gained, door) = (false, self.order.len() - 1);
        for first in 1..door {
            for last in first..door {
                if is_ordered(self.role(last)) {
                    break;
                }
                let (before, after) = (first - 1, last + 1);
                let joints = self.price(before, first) + self.price(last, after);
                // Under one-way steps, a stretch may be longer the other way round.
                if !self.problem.has_one_way() && self.price(before, last) + self.price(first, after) < joints
                {
                    self.order[first..=last].reverse();
                    has_gained = true;
                    continue;
                }
                let mut gaps = (0..before).chain(after..door).take_while(|_| last < first + 3);
                budget.spend(if last < first + 3 { 2 * door } else { 2 })?;
                let gains = |&gap: &usize| {
                    self.price(before, after) + self.price(gap, first) + self.price(last, gap + 1)
                        < joints + self.price(gap, gap + 1)
                };
                match gaps.find(gains) {
                    Some(gap) if gap < first => self.order[gap + 1..=last].rotate_right(after - first),
                    Some(gap) => self.order[first..=gap].rotate_left(after - first),
                    None => continue,
                }
                has_gained = true;
                break;
            }
        }
        Ok(has_gained)
    }

    /// The waypoints with a start before them and a door after them. The outermost may be an end itself.
    fn with_ends(mut self, target: u32, budget: &mut Budget) -> Result<Option<Vec<Vertex>>, Stop> {
        let legs = self.order.windows(2).map(|leg| self.waypoints.apart(leg[0], leg[1]));
        let mut spare = u64::from(target).saturating_sub(legs.sum());
        let inner = self.order[1..self.order.len() - 1].iter();
        let mut stops = collected(inner.map(|number| self.waypoints.vertices[number - 2]))?;
        for end in End::BOTH {
            // The list is reversed each time, so that this end goes last. Twice puts it back in order.
            stops.reverse();
            let chosen = match self.problem.sole(end) {
                Some(sole) => Some(sole),
                None => self.draw_end(end, &stops, target, &mut spare, budget)?,
            };
            if chosen.is_none() {
                return Ok(None);
            }
            stops.try_extend(chosen.filter(|chosen| stops.last() != Some(chosen)))?;
        }
        Ok(Some(stops).filter(|stops| stops.len() > 1))
    }

    /// Draws a free end to follow the last waypoint. It prefers one that gives the route the target's parity,
    /// and then one within a random part of the `spare` steps, from which it takes what it uses.
    fn draw_end(
        &mut self,
        end: End,
        stops: &[Vertex],
        target: u32,
        spare: &mut u64,
        budget: &mut Budget,
    ) -> Result<Option<Vertex>, Stop> {
        let problem = self.problem;
        let apart = match stops.last() {
            Some(&last) => distances(&problem.toward(end), [last], budget)?,
            None => distances(&problem.toward(end), problem.ends(End::Door), budget)?,
        };
        // The last stop itself will do, unless it is the start already.
        let is_free = |vertex: &Vertex| match stops.last() == Some(vertex) {
            true => end == End::Start || stops.len() > 1,
            false => !problem.role(*vertex).is(Role::REQUIRED) && stops.first() != Some(vertex),
        };
        let candidates = problem.ends(end).filter(|&vertex| apart[vertex] != FAR).filter(is_free);
        let nearest = candidates.clone().map(|vertex| u64::from(apart[vertex])).min().unwrap_or(0);
        let mut reach = nearest + *spare / 4 + self.random.below((*spare - *spare / 4) as usize + 1) as u64;
        if let (End::Start, Some(&(step, _))) = (end, problem.side().at.first()) {
            reach = reach.min(step.into());
        }
        let door_colours = problem.end_colours(End::Door);
        let has_parity = |vertex| match (end, stops.first()) {
            (End::Door, Some(&start)) => problem.direct_steps(start, vertex) % 2 == target % 2,
            _ => door_colours[problem.colour(vertex) ^ (target % 2) as usize],
        };
        budget.spend(2 * problem.len())?;
        let rank = |&vertex: &Vertex| {
            (!has_parity(vertex), u64::from(apart[vertex]).saturating_sub(reach), self.random.word())
        };
        let chosen = candidates.min_by_key(rank);
        *spare = spare.saturating_sub(chosen.map_or(0, |chosen| u64::from(apart[chosen]) - nearest));
        Ok(chosen)
    }
}
