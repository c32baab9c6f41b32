//! A first route through the waypoints, by negotiated-congestion routing, as in McMurchie and Ebeling's
//! PathFinder for the wires of a chip.
//!
//! A leg is the way between two waypoints, and legs that are laid one after another cut each other off. So a leg
//! may cross another, at a cost. The present cost of a crossing rises with each pass, and a vertex that has been
//! shared keeps a history cost, until one of the two legs goes round. A pass is one A* search for each leg. It
//! never says NO.

mod audit;
mod stops;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::base::budget::Quota;
use crate::base::id::Id;
use crate::base::random::Random;
use crate::base::tables::{Growing, collected, reserved};
use crate::base::{Budget, Stop};
use crate::problem::{End, Problem, Role, Route, Terrain, Vertex, distances, steps, ways_nearer};

const PASSES: u32 = 40;
/// An attempt may outrun its quota by so many times its expected cost.
const OVERRUN: u64 = 32;
/// The price of a step on uncontested floor.
const STEP: u64 = 4;
/// By attempt, the distance that a leg likes to keep from the others, so that later ones can pass between.
const MARGINS: [u32; 4] = [0, 3, 6, 12];

/// Under a very large clearance, the rest is left to the audit.
const MOST_LOOKED_BACK: usize = 32;

/// About what one attempt costs: a search of the whole graph from each waypoint. Where their order is given, only
/// the legs are searched for, and together they cost no more than a few such searches.
pub(crate) fn attempt_work(problem: &Problem) -> u64 {
    const FEW: u32 = 4;
    let searches = problem.required().min(if stops::is_order_given(problem) { FEW } else { u32::MAX });
    8 * (u64::from(searches) + 2) * problem.len() as u64
}

/// A path that obeys every rule but the steps of `at`. Where it can, it has `target`'s parity and no more
/// steps. It makes one attempt, and more while the quota lasts. `tolls` is empty, or adds to the price of each vertex.
pub(crate) fn draft(
    problem: &Problem,
    tolls: &[u32],
    target: u32,
    quota: Quota,
    random: &mut Random,
    budget: &mut Budget,
) -> Result<Option<Route>, Stop> {
    let Some(waypoints) = stops::Waypoints::new(problem, budget)? else { return Ok(None) };
    let (mut router, mut best) = (Router::new(problem, tolls, budget)?, None::<Route>);
    for attempt in 0.. {
        budget.spend(16)?;
        // Many legs can cost far more than was expected, and must not hold up the other methods.
        let limit =
            budget.work.quota(budget.work.left_of(quota).saturating_add(OVERRUN * attempt_work(problem)));
        if let Some(stops) = waypoints.in_order(problem, target, attempt, random, budget)?
            && let Some(route) =
                router.negotiate(&stops, MARGINS[attempt % MARGINS.len()], limit, random, budget)?
            && best.as_ref().is_none_or(|best| route.len() < best.len())
        {
            best = Some(route);
        }
        if best.as_ref().is_some_and(|best| steps(best) <= target) || budget.work.has_used(quota) {
            break;
        }
    }
    Ok(best)
}

#[derive(Clone, Copy)]
struct Place {
    /// How many legs' footprints it lies in.
    claims: u32,
    history_cost: u32,
    /// How many stops' footprints it lies in.
    stops: u8,
    /// The cheapest way to it that the A* search under way has found.
    price: u64,
    came_from: Vertex,
}

const UNTOUCHED: Place =
    Place { claims: 0, history_cost: 0, stops: 0, price: u64::MAX, came_from: Vertex::NONE };

struct Router<'a> {
    problem: &'a Problem,
    tolls: &'a [u32],
    places: Vec<Place>,
    reached: Vec<Vertex>,
    queue: BinaryHeap<Reverse<(u64, Vertex)>>,
}

impl<'a> Router<'a> {
    fn new(problem: &'a Problem, tolls: &'a [u32], budget: &mut Budget) -> Result<Self, Stop> {
        budget.spend(16)?;
        Ok(Self {
            problem,
            tolls,
            places: Vec::new(),
            reached: reserved(problem.len())?,
            queue: BinaryHeap::new(),
        })
    }

    /// The vertices that no other leg may use, if one uses this. A clearance adds its shadow to them.
    fn footprint(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> + use<> {
        let no_touching = self.problem.side().no_touching;
        self.problem.neighbours(vertex).filter(move |_| no_touching).chain([vertex])
    }

    fn claim(&mut self, leg: &[Vertex], [from, to]: [Vertex; 2], change: i32) {
        let problem = self.problem;
        for (place, &vertex) in leg.iter().enumerate() {
            let links = problem.side().clearance.map(|_| {
                let beside =
                    [leg.get(place.wrapping_sub(1)).unwrap_or(&from), leg.get(place + 1).unwrap_or(&to)];
                beside.into_iter().map(|&other| problem.direction(vertex, other).bit()).sum()
            });
            self.add_claims(
                self.footprint(vertex)
                    .chain(links.into_iter().flat_map(|links| problem.shadow(vertex, links))),
                change,
            );
        }
    }

    /// A stop's links are not settled, so under a clearance it claims all that is near it.
    fn claim_around(&mut self, stops: &[Vertex], change: i32) {
        let problem = self.problem;
        let stops = stops.iter().filter(|_| problem.side().clearance.is_some());
        self.add_claims(stops.flat_map(|&stop| problem.shadow(stop, 0)), change);
    }

    fn add_claims(&mut self, vertices: impl Iterator<Item = Vertex>, change: i32) {
        vertices
            .for_each(|near| self.places[near].claims = self.places[near].claims.wrapping_add_signed(change));
    }

    fn negotiate(
        &mut self,
        stops: &[Vertex],
        mut margin: u32,
        limit: Quota,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Option<Route>, Stop> {
        budget.refill(&mut self.places, self.problem.len(), UNTOUCHED)?;
        for &stop in stops {
            self.footprint(stop).for_each(|near| self.places[near].stops += 1);
        }
        let is_crowded = |(index, &stop): (usize, &Vertex)| {
            let in_line = [index.wrapping_sub(1), index, index + 1].map(|index| stops.get(index).copied());
            usize::from(self.places[stop].stops)
                > self.footprint(stop).filter(|&near| in_line.contains(&Some(near))).count()
        };
        let is_dead_end = |&stop: &Vertex| self.problem.role(stop).is(Role::END_ONLY);
        if stops.iter().enumerate().any(is_crowded) || stops[1..stops.len() - 1].iter().any(is_dead_end) {
            return Ok(None);
        }
        self.claim_around(stops, 1);
        // Each holds the vertices between two stops.
        let mut legs = collected(stops[1..].iter().map(|_| Vec::new()))?;
        let (mut present_cost, mut is_settled, mut faults) = (2, false, Vec::new());
        let (problem, is_audited) = (self.problem, audit::is_needed(self.problem));
        for pass in 0..PASSES {
            let (first, mut is_clear) = (random.below(legs.len()), true);
            for index in (first..legs.len()).chain(0..first) {
                let (leg, ends) = (&mut legs[index], [stops[index], stops[index + 1]]);
                budget.spend((2 + leg.len()) * (2 + problem.shadow_work()))?;
                self.claim(leg, ends, -1);
                let is_faulty = |vertex: &Vertex| faults.binary_search(vertex).is_ok();
                if pass == 0
                    || is_settled
                    || if is_audited {
                        leg.iter().chain(&ends).any(is_faulty)
                    } else {
                        self.note_congestion(leg)
                    }
                {
                    is_clear = false;
                    self.claim_around(&ends, -1);
                    if budget.work.has_used(limit) || !self.lay(leg, ends, present_cost, margin, budget)? {
                        return Ok(None);
                    }
                    self.claim_around(&ends, 1);
                }
                self.claim(leg, ends, 1);
            }
            if is_settled || is_audited {
                let pieces = stops.iter().zip(&legs).flat_map(|(stop, leg)| std::iter::once(stop).chain(leg));
                let route = collected(pieces.chain(stops.last()).copied())?;
                faults = if is_audited { audit::faults(problem, &route, budget)? } else { Vec::new() };
                if faults.is_empty() {
                    return Ok(Some(route));
                }
                faults.iter().for_each(|&vertex| self.places[vertex].history_cost += 2 * STEP as u32);
            }
            if is_clear {
                // In one last pass each leg takes the shortest way that the others leave.
                self.places.iter_mut().for_each(|place| place.history_cost = 0);
                let dearest = 2 * STEP + self.tolls.iter().max().map_or(0, |&toll| u64::from(toll));
                (present_cost, margin, is_settled) = (dearest * self.problem.len() as u64, 0, true);
            } else {
                present_cost = (present_cost + present_cost / 2).min(1 << 16);
            }
        }
        Ok(None)
    }

    /// Whether a leg, whose own claims are withdrawn, is in another's way.
    fn note_congestion(&mut self, leg: &[Vertex]) -> bool {
        let mut is_congested = false;
        for &vertex in leg {
            let place = &mut self.places[vertex];
            place.history_cost += u32::from(place.claims > 0) * 2 * STEP as u32;
            is_congested |= place.claims > 0;
        }
        is_congested
    }

    /// The directions from a vertex that would break a clearance, by turning back too soon on the way that led there.
    fn turning_back(&self, from: Vertex, vertex: Vertex) -> u8 {
        let Some(clearance) = self.problem.side().clearance else { return 0 };
        let back = std::iter::successors(Some(vertex), |&vertex| {
            (vertex != from).then(|| self.places[vertex].came_from)
        });
        let (place, back) =
            (self.problem.coordinates(vertex), back.map(|other| self.problem.coordinates(other)));
        let near = back.take(MOST_LOOKED_BACK).take_while(|&other| clearance.are_near(place, other));
        near.fold(0, |barred, other| barred | ways_nearer(place, other))
    }

    /// The cheapest way between two stops, by A*. It touches itself only where the short cut is barred.
    fn lay(
        &mut self,
        leg: &mut Route,
        [from, to]: [Vertex; 2],
        present_cost: u64,
        margin: u32,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let problem = self.problem;
        let still_to_pay = |vertex| STEP * u64::from(problem.direct_steps(vertex, to));
        let own = collected(self.footprint(from).chain(self.footprint(to)))?;
        own.iter().for_each(|&near| self.places[near].stops -= 1);
        let is_taken = |&vertex: &Vertex| self.places[vertex].claims > 0 || self.places[vertex].stops > 0;
        let room = (margin > 0)
            .then(|| distances(&problem.graph, problem.vertices().filter(is_taken), budget))
            .transpose()?;
        let closeness = |vertex| {
            let at_wall = u32::from(problem.degree(vertex) < 4) * margin;
            room.as_ref().map_or(0, |room| u64::from(margin.saturating_sub(room[vertex]).pow(2) + at_wall))
        };
        self.places[from].price = 0;
        self.reached.push(from);
        let mut next_up = Some((still_to_pay(from), from));
        while let Some((estimate, vertex)) = next_up.filter(|&(_, vertex)| vertex != to) {
            budget.spend(16)?;
            let paid = self.places[vertex].price;
            let barred =
                if estimate == paid + still_to_pay(vertex) { self.turning_back(from, vertex) } else { 0xF };
            for (_, next) in
                problem.toward(End::Door).exits(vertex).filter(|(way, _)| barred & way.bit() == 0)
            {
                let place = &mut self.places[next];
                let price = paid
                    + (STEP + u64::from(place.history_cost)) * (1 + present_cost * u64::from(place.claims))
                    + closeness(next)
                    + self.tolls.get(next.index()).map_or(0, |&toll| u64::from(toll));
                if price < place.price
                    && (next == to || place.stops == 0 && !problem.role(next).is(Role::END_ONLY))
                {
                    self.reached.extend((place.price == u64::MAX).then_some(next));
                    (place.price, place.came_from) = (price, vertex);
                    self.queue.try_reserve(1)?;
                    self.queue.push(Reverse((price + still_to_pay(next), next)));
                }
            }
            next_up = self.queue.pop().map(|Reverse(entry)| entry);
        }
        leg.clear();
        let back = std::iter::successors(next_up.map(|_| to), |&vertex| Some(self.places[vertex].came_from));
        leg.try_extend(back.skip(1).take_while(|&vertex| vertex != from))?;
        leg.reverse();
        self.queue.clear();
        self.reached.drain(..).for_each(|vertex| self.places[vertex].price = u64::MAX);
        own.iter().for_each(|&near| self.places[near].stops += 1);
        Ok(next_up.is_some())
    }
}
