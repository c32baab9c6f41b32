//! The shortest route through waypoints, by conflict-based search (Sharon and others, 2015).
//!
//! Each leg takes its shortest way as if it were alone, and their sum is a bound. Where they make no route, the search
//! branches on which leg takes in a required vertex, or on which of two legs gives way. The lowest bound goes first.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap};
use std::sync::Arc;

use super::Halt;
use crate::base::Budget;
use crate::base::budget::Quota;
use crate::problem::{End, FAR, Problem, Role, Route, Vertex, steps};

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

/// The first only stands on the first stop.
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

impl ConflictSearch {
    /// A free end is left out, so the route may yet have to be led there.
    pub fn new(problem: &Problem, quota: Quota, budget: &mut Budget) -> Result<Self, Halt> {
        let required = problem.vertices().filter(|&vertex| problem.role(vertex).is(Role::REQUIRED)).collect();
        let mut search = Self { required, ..Self::default() };
        let [starts, doors] = End::BOTH
            .map(|end| if problem.is_free(end) { vec![None] } else { problem.ends(end).map(Some).collect() });
        for (&start, &door) in starts.iter().flat_map(|start| doors.iter().map(move |door| (start, door))) {
            let mut stops = Vec::from_iter(start.into_iter().chain(problem.side().via.clone()).chain(door));
            stops.dedup();
            stops.extend(search.required.first().filter(|_| stops.is_empty()));
            search.through(problem, &stops, quota, budget)?.into_iter().for_each(|legs| search.add(legs));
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
    pub fn advance(
        &mut self,
        problem: &Problem,
        quota: Quota,
        budget: &mut Budget,
    ) -> Result<Option<Route>, Halt> {
        let Some(legs) = self.open.values().next().and_then(|equals| equals.last().cloned()) else {
            return Ok(None);
        };
        let (stops, mut choices) = (Vec::from_iter(legs.iter().map(|leg| leg.ends[1])), Vec::new());
        let [before, after] = End::BOTH.map(|end| usize::from(!problem.is_free(end)));
        for vertex in self.required.clone().into_iter().filter(|vertex| !stops.contains(vertex)) {
            let orders =
                (before..=stops.len() - after).map(|at| [&stops[..at], &[vertex], &stops[at..]].concat());
            let branches =
                orders.filter_map(|stops| self.through(problem, &stops, quota, budget).transpose());
            choices.push(branches.collect::<Result<_, _>>()?);
        }
        if choices.is_empty() {
            choices = ways_out(problem, &legs, &stops, quota, budget)?;
        }
        let rise = |branches: &Vec<Legs>| {
            let lengths = branches.iter().map(length);
            (
                lengths.clone().min().unwrap_or(FAR),
                Reverse(lengths.filter(|&own| own == length(&legs)).count()),
            )
        };
        let Some(branches) = choices.into_iter().rev().max_by_key(rise) else {
            return Ok(Some(
                [stops[0]].iter().chain(legs.iter().flat_map(|leg| &leg.way[1..])).copied().collect(),
            ));
        };
        if self.open.values_mut().next().is_some_and(|equals| equals.pop().is_some() && equals.is_empty()) {
            self.open.pop_first();
        }
        branches.into_iter().for_each(|legs| self.add(legs));
        Ok(None)
    }

    fn through(
        &mut self,
        problem: &Problem,
        stops: &[Vertex],
        quota: Quota,
        budget: &mut Budget,
    ) -> Result<Option<Legs>, Halt> {
        budget.spend(8 * stops.len())?;
        let leg = |(&from, &to): (&Vertex, &Vertex)| {
            if !self.free_legs.contains_key(&[from, to]) {
                let leg = lay(problem, [from, to], Vec::new(), |_| Some(0), quota, budget)?;
                self.free_legs.insert([from, to], leg);
            }
            Ok(self.free_legs[&[from, to]].clone())
        };
        stops.iter().take(1).chain(stops).zip(stops).map(leg).collect()
    }
}

fn length(legs: &Legs) -> u32 {
    legs.iter().map(|leg| steps(&leg.way)).sum()
}

/// For some conflicts, the branches that mend each. Every route that meets the legs' demands meets those of a branch.
fn ways_out(
    problem: &Problem,
    legs: &Legs,
    stops: &[Vertex],
    quota: Quota,
    budget: &mut Budget,
) -> Result<Vec<Vec<Legs>>, Halt> {
    // By vertex, the legs on it, as bits.
    let (mut users, mut crossings, mut meetings) = (HashMap::<Vertex, u32>::new(), Vec::new(), Vec::new());
    for (later, leg) in legs.iter().enumerate() {
        budget.spend((16 + later) * leg.way.len())?;
        for (earlier, other) in legs[..later.saturating_sub(1)].iter().enumerate() {
            crossings.extend(crossing(problem, other, leg).map(|[one, two]| [(earlier, one), (later, two)]));
        }
        for &vertex in &leg.way[1..] {
            let beside =
                problem.neighbours(vertex).filter(|&near| problem.side().no_touching && near != leg.ends[0]);
            for near in beside.chain([vertex]) {
                let earlier = users.get(&near).map(|legs| legs.trailing_zeros() as usize);
                meetings.extend(
                    earlier.map(|earlier| [(earlier, Demand::Avoid(near)), (later, Demand::Avoid(vertex))]),
                );
            }
        }
        leg.way.iter().for_each(|&vertex| *users.entry(vertex).or_default() |= 1 << later);
    }
    let mut choices = Vec::<Vec<Legs>>::new();
    for conflict in crossings.iter().chain(meetings.iter().step_by(meetings.len() / CONFLICTS_TRIED + 1)) {
        let mut branches = Vec::new();
        for &(own, demand) in conflict {
            let Leg { ends, demands, .. } = &*legs[own];
            let is_opposed = matches!(demand, Demand::Wind(round, is_odd) if demands.contains(&Demand::Wind(round, !is_odd)));
            let toll = |vertex| {
                let is_shared = users.get(&vertex).is_some_and(|legs| legs & !(1 << own) != 0);
                (!is_opposed && (ends.contains(&vertex) || !stops.contains(&vertex)))
                    .then_some(is_shared.into())
            };
            let leg = lay(problem, *ends, [demands, &[demand][..]].concat(), toll, quota, budget)?;
            branches.extend(leg.map(|leg| [&legs[..own], &[leg], &legs[own + 1..]].concat()));
        }
        let is_cardinal = branches.iter().all(|branch| length(branch) > length(legs));
        choices.push(branches);
        if is_cardinal {
            break;
        }
    }
    Ok(choices)
}

/// If two legs cross an odd number of times, the demands of which one must be met. Vertex by vertex, that would take for ever.
///
/// Close each leg with rays upward from its ends. Two closed curves cross an even number of times, so the legs' own
/// crossings have the parity of all the others.
fn crossing(problem: &Problem, one: &Leg, other: &Leg) -> Option<[Demand; 2]> {
    let winds = [(one, other), (other, one)].map(|(leg, other)| {
        leg.way.windows(2).filter(|step| passes_above(problem, [step[0], step[1]], other.ends)).count() % 2
            == 1
    });
    let [own, theirs] = [one, other].map(|leg| leg.ends.map(|end| (problem.coordinates(end)[1], end)));
    let [first, last] = theirs.map(|end| (end < own[0]) != (end < own[1]));
    (winds[0] ^ winds[1] ^ first ^ last)
        .then_some([Demand::Wind(other.ends, !winds[0]), Demand::Wind(one.ends, !winds[1])])
}

/// Whether a step crosses just one of the rays that go up from two vertices, a little to their right.
fn passes_above(problem: &Problem, step: [Vertex; 2], ends: [Vertex; 2]) -> bool {
    let [[from, to], ends] = [step, ends].map(|pair| pair.map(|vertex| problem.coordinates(vertex)));
    let [first, last] = ends.map(|[row, col]| from[0] < row && from[1].min(to[1]) == col);
    from[0] == to[0] && first != last
}

/// The shortest way that meets some demands, by A*, and of equals that of the least toll. A vertex with none is shut.
fn lay(
    problem: &Problem,
    ends: [Vertex; 2],
    demands: Vec<Demand>,
    toll: impl Fn(Vertex) -> Option<u32>,
    quota: Quota,
    budget: &mut Budget,
) -> Result<Option<Arc<Leg>>, Halt> {
    // A state is a vertex, and as bits the demands to wind that the way there does not meet.
    let bits = |is_set: &dyn Fn([Vertex; 2], bool) -> bool| {
        let bit = |bits: u32, demand: &Demand| {
            if let Demand::Wind(round, is_odd) = *demand {
                bits << 1 | u32::from(is_set(round, is_odd))
            } else {
                bits
            }
        };
        demands.iter().fold(0, bit)
    };
    let (first, mut came_from) = ((ends[0], bits(&|_, is_odd| is_odd)), HashMap::new());
    let mut queue = BinaryHeap::from([(Reverse((0, 0)), 0, first, first)]);
    while let Some((Reverse((_, paid)), steps, state @ (vertex, unmet), before)) = queue.pop() {
        budget.spend(32 + 2 * demands.len())?;
        if budget.work.has_used(quota) || came_from.try_reserve(1).and(queue.try_reserve(4)).is_err() {
            return Err(Halt::OutOfWork);
        } else if demands.contains(&Demand::Avoid(vertex)) || came_from.contains_key(&state) {
            continue;
        }
        came_from.insert(state, before);
        if state == (ends[1], 0) {
            let back =
                std::iter::successors(Some(state), |state| (*state != first).then(|| came_from[state]));
            let way = Vec::from_iter(back.map(|state| state.0)).into_iter().rev().collect();
            return Ok(Some(Arc::new(Leg { ends, demands, way })));
        }
        for next in
            problem.toward(End::Door).neighbours(vertex).filter(|&next| next != ends[0] && vertex != ends[1])
        {
            let price = toll(next).map(|toll| (steps + 1 + problem.direct_steps(next, ends[1]), paid + toll));
            let unmet = unmet ^ bits(&|round, _| passes_above(problem, [vertex, next], round));
            queue.extend(price.map(|price| (Reverse(price), steps + 1, (next, unmet), state)));
        }
    }
    Ok(None)
}
