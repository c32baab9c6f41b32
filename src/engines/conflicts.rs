//! The shortest route through waypoints, by conflict-based search (Sharon and others, 2015).
//!
//! Each leg takes its shortest way as if it were alone, and their sum is a bound. Where they make no route, the search
//! branches on which leg takes in a required vertex, or on which of two legs gives way. The lowest bound goes first.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap, hash_map::Entry};
use std::iter::successors;
use std::sync::Arc;

use super::Halt;
use crate::base::Budget;
use crate::base::budget::Quota;
use crate::problem::{End, FAR, Problem, Role, Route, Vertex, steps};
use Demand::{Avoid, Wind};

/// With more required vertices it would seldom finish, and a set of legs would not fit a word.
pub(crate) const MOST_STOPS: u32 = 16;
/// Of about so many conflicts, the one whose branches raise the bound most is taken.
const CONFLICTS_TRIED: usize = 12;

#[derive(Clone, Copy, PartialEq)]
enum Demand {
    Avoid(Vertex),
    /// To cross the rays above another leg's ends an odd number of times, or an even one.
    Wind([Vertex; 2], bool),
}

struct Leg {
    ends: [Vertex; 2],
    demands: Vec<Demand>,
    way: Route,
}

impl Leg {
    fn may_meet(&self, demand: Demand) -> bool {
        match demand {
            Avoid(vertex) => !self.ends.contains(&vertex),
            Wind(round, is_odd) => !self.demands.contains(&Wind(round, !is_odd)),
        }
    }
}

/// The first has no steps, so that leg i ends at stop i.
type Legs = Vec<Arc<Leg>>;

#[derive(Default)]
pub(crate) struct ConflictSearch {
    /// By their bound, and of equals the latest last.
    open: BTreeMap<u32, Vec<Legs>>,
    required: Vec<Vertex>,
    /// The legs with no demands, by their ends.
    free_legs: HashMap<[Vertex; 2], Option<Arc<Leg>>>,
    pub bytes: usize,
}

/// What a search may draw on.
pub(crate) struct Router<'a, 'b> {
    pub problem: &'a Problem,
    pub quota: Quota,
    pub budget: &'a mut Budget<'b>,
}

impl ConflictSearch {
    /// A free end is left out, so the route may yet have to be led there.
    pub fn new(router: &mut Router) -> Result<Self, Halt> {
        let (problem, mut search) = (router.problem, Self::default());
        search.required.extend(problem.vertices().filter(|&vertex| problem.role(vertex).is(Role::REQUIRED)));
        let [starts, doors] = End::BOTH
            .map(|end| if problem.is_free(end) { vec![None] } else { problem.ends(end).map(Some).collect() });
        for (&start, &door) in starts.iter().flat_map(|start| doors.iter().map(move |door| (start, door))) {
            let mut stops = Vec::from_iter(start.into_iter().chain(problem.side().via.clone()).chain(door));
            stops.dedup();
            stops.extend(search.required.first().filter(|_| stops.is_empty()));
            search.through(&stops, router)?.into_iter().for_each(|legs| search.add(legs));
        }
        Ok(search)
    }

    fn add(&mut self, legs: Legs) {
        self.bytes += 512 + 2 * length(&legs) as usize;
        self.open.entry(length(&legs)).or_default().push(legs);
    }

    /// No route has fewer steps.
    pub fn least(&self) -> u32 {
        self.open.keys().next().copied().unwrap_or(FAR)
    }

    /// Branches once. Returns the best legs, joined, if they have no conflict. After a `Halt` it is as it was.
    pub fn advance(&mut self, router: &mut Router) -> Result<Option<Route>, Halt> {
        let least = self.least();
        let Some(legs) = self.open.get(&least).and_then(|all| all.last().cloned()) else { return Ok(None) };
        let (stops, mut choices) = (Vec::from_iter(legs.iter().map(|leg| leg.ends[1])), Vec::new());
        let [before, after] = End::BOTH.map(|end| usize::from(!router.problem.is_free(end)));
        for vertex in self.required.clone().into_iter().filter(|vertex| !stops.contains(vertex)) {
            let insert =
                |at| self.through(&[&stops[..at], &[vertex], &stops[at..]].concat(), router).transpose();
            choices.push((before..=stops.len() - after).filter_map(insert).collect::<Result<_, _>>()?);
        }
        let choices = if choices.is_empty() { router.ways_out(&legs, &stops)? } else { choices };
        let rise = |branches: &Vec<Legs>| {
            let level = branches.iter().filter(|branch| length(branch) == least).count();
            (branches.iter().map(length).min().unwrap_or(FAR), Reverse(level))
        };
        let Some(branches) = choices.into_iter().rev().max_by_key(rise) else {
            let onward = legs.iter().flat_map(|leg| &leg.way[1..]);
            return Ok(Some([stops[0]].iter().chain(onward).copied().collect()));
        };
        if self.open.get_mut(&least).is_some_and(|all| all.pop().is_some() && all.is_empty()) {
            self.open.pop_first();
        }
        branches.into_iter().for_each(|legs| self.add(legs));
        Ok(None)
    }

    fn through(&mut self, stops: &[Vertex], router: &mut Router) -> Result<Option<Legs>, Halt> {
        router.budget.spend(16 * stops.len())?;
        let leg = |(&from, &to): (&Vertex, &Vertex)| {
            if let Entry::Vacant(entry) = self.free_legs.entry([from, to]) {
                entry.insert(router.lay([from, to], Vec::new(), |_| Some(0))?);
            }
            Ok(self.free_legs[&[from, to]].clone())
        };
        stops.iter().take(1).chain(stops).zip(stops).map(leg).collect()
    }
}

fn length(legs: &Legs) -> u32 {
    legs.iter().map(|leg| steps(&leg.way)).sum()
}

/// If two legs cross an odd number of times, the demands of which one must be met. Vertex by vertex, that would take for ever.
///
/// Close each leg with rays upward from its ends, joined above the map. Two closed curves cross an even number of times. So the
/// legs cross as oddly as each leg crosses the other's rays, and the lower join crosses the rays that lie between its own.
fn crossing(problem: &Problem, one: &Leg, other: &Leg) -> Option<[Demand; 2]> {
    let winds = [(one, other.ends), (other, one.ends)].map(|(leg, ends)| {
        leg.way
            .windows(2)
            .fold(false, |is_odd, step| is_odd ^ passes_above(problem, [step[0], step[1]], ends))
    });
    // In one column, the ray from the lower end passes to the right of the other.
    let [own, theirs] = [one, other].map(|leg| leg.ends.map(|end| (problem.coordinates(end)[1], end)));
    let [first, last] = theirs.map(|end| (end < own[0]) != (end < own[1]));
    (winds[0] ^ winds[1] ^ first ^ last).then_some([Wind(other.ends, !winds[0]), Wind(one.ends, !winds[1])])
}

/// Whether a step crosses just one of the rays that go up from two vertices, a little to their right.
fn passes_above(problem: &Problem, step: [Vertex; 2], ends: [Vertex; 2]) -> bool {
    let [[from, to], ends] = [step, ends].map(|pair| pair.map(|vertex| problem.coordinates(vertex)));
    let [first, last] = ends.map(|[row, col]| from[0] < row && from[1].min(to[1]) == col);
    from[0] == to[0] && first != last
}

impl Router<'_, '_> {
    /// For some conflicts, the branches that mend each. Every route that meets the legs' demands meets those of a branch.
    fn ways_out(&mut self, legs: &Legs, stops: &[Vertex]) -> Result<Vec<Vec<Legs>>, Halt> {
        // By vertex, the legs on it, as bits.
        let (problem, mut users) = (self.problem, HashMap::<Vertex, u32>::new());
        let (mut crossings, mut meetings, mut choices) = (Vec::new(), Vec::new(), Vec::new());
        for (later, leg) in legs.iter().enumerate() {
            self.budget.spend((16 + later) * leg.way.len())?;
            for (earlier, other) in legs[..later.saturating_sub(1)].iter().enumerate() {
                crossings.extend(crossing(problem, other, leg).map(|[a, b]| [(earlier, a), (later, b)]));
            }
            let may_not_touch = |&near: &Vertex| problem.side().no_touching && near != leg.ends[0];
            for &vertex in &leg.way[1..] {
                for near in problem.neighbours(vertex).filter(may_not_touch).chain([vertex]) {
                    let earlier = users.get(&near).map(|legs| legs.trailing_zeros() as usize);
                    meetings.extend(earlier.map(|earlier| [(earlier, Avoid(near)), (later, Avoid(vertex))]));
                }
            }
            leg.way.iter().for_each(|&vertex| *users.entry(vertex).or_default() |= 1 << later);
        }
        for conflict in crossings.iter().chain(meetings.iter().step_by(meetings.len() / CONFLICTS_TRIED + 1))
        {
            let mut branches = Vec::new();
            for &(own, demand) in conflict.iter().filter(|&&(own, demand)| legs[own].may_meet(demand)) {
                let Leg { ends, demands, .. } = &*legs[own];
                let toll = |vertex| {
                    let is_shared = users.get(&vertex).is_some_and(|legs| legs & !(1 << own) != 0);
                    (ends.contains(&vertex) || !stops.contains(&vertex)).then_some(is_shared.into())
                };
                let leg = self.lay(*ends, [demands, &[demand][..]].concat(), toll)?;
                branches.extend(leg.map(|leg| [&legs[..own], &[leg], &legs[own + 1..]].concat()));
            }
            // One that raises the bound whichever leg gives way is good enough.
            if branches.iter().all(|branch| length(branch) > length(legs)) {
                return Ok(vec![branches]);
            }
            choices.push(branches);
        }
        Ok(choices)
    }

    /// The shortest way that meets some demands, by A*, and of equals that of the least toll. It keeps off a toll of `None`.
    fn lay(
        &mut self,
        ends: [Vertex; 2],
        demands: Vec<Demand>,
        toll: impl Fn(Vertex) -> Option<u32>,
    ) -> Result<Option<Arc<Leg>>, Halt> {
        // A state is a vertex, and as bits the demands to wind that the way there does not meet.
        let bits = |is_set: &dyn Fn([Vertex; 2], bool) -> bool| {
            demands.iter().fold(0u32, |bits, demand| match *demand {
                Wind(round, is_odd) => bits << 1 | u32::from(is_set(round, is_odd)),
                Avoid(_) => bits,
            })
        };
        let (problem, first, mut came_from) = (self.problem, (ends[0], bits(&|_, odd| odd)), HashMap::new());
        let mut queue = BinaryHeap::from([(Reverse((0, 0)), 0, first, first)]);
        while let Some((Reverse((_, paid)), steps, state @ (vertex, unmet), before)) = queue.pop() {
            self.budget.spend(32 + 2 * demands.len())?;
            if self.budget.work.has_used(self.quota)
                || came_from.try_reserve(1).and(queue.try_reserve(4)).is_err()
            {
                return Err(Halt::OutOfWork);
            } else if demands.contains(&Avoid(vertex)) || came_from.contains_key(&state) {
                continue;
            }
            came_from.insert(state, before);
            if state == (ends[1], 0) {
                let back = successors(Some(state), |state| (*state != first).then(|| came_from[state]));
                let way = Vec::from_iter(back.map(|state| state.0)).into_iter().rev().collect();
                return Ok(Some(Arc::new(Leg { ends, demands, way })));
            }
            let is_onward = |&next: &Vertex| next != ends[0] && vertex != ends[1];
            for next in problem.toward(End::Door).neighbours(vertex).filter(is_onward) {
                let least = steps + 1 + problem.direct_steps(next, ends[1]);
                let after = (next, unmet ^ bits(&|round, _| passes_above(problem, [vertex, next], round)));
                queue.extend(toll(next).map(|toll| (Reverse((least, paid + toll)), steps + 1, after, state)));
            }
        }
        Ok(None)
    }
}
