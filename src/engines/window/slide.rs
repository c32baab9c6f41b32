//! Large-neighbourhood search: the route is laid again inside one window after another, in the best way that fits what
//! it does outside. That moves many strands at once, which a tightly packed route needs. It never says NO.
//!
//! A short stretch outside that comes back to the window is a *wire*, and may be taken at another time than before. A
//! long one, or one with a checkpoint, stays in its place in the order. So a window costs the same on any map.

use std::ops::Range;

use super::grid::Grid;
use super::sweep::{ANCHORS, Label, Outside, Ports, Surroundings, Sweep, UNIT, UPSTREAM, placed};
use super::{MOST_CLEARANCE, window_bytes};
use crate::base::id::Id;
use crate::base::random::{Random, scramble};
use crate::base::tables::{Growing, collected};
use crate::base::{Budget, Stop};
use crate::engines::Halt;
use crate::maze::Direction;
use crate::problem::{End, Gains, LengthCost, Lengths, Links, Problem, Route, Terrain, Vertex, steps};

const LONGEST_WIRE: usize = 512;
const LEAST_NOISE: i32 = UNIT / 50;
/// For a score, in units of the gains' spread: the noise that fades and the noise that stays, and what each step beyond the
/// wanted lengths adds to the price of a step. That price then follows by a part after each window.
const HEAT: [f32; 2] = [0.1, 0.01];
const STIFFNESS: f32 = 0.002;
const RESPONSE: f32 = 0.1;

pub(crate) struct Slider {
    grid: Grid,
    sweep: Sweep,
    window: Vec<Vertex>,
    /// How many lines of vertices a window has across it. This follows the states that the sweeps had.
    breadth: f64,
    links: Links,
    /// By vertex, the link toward the door, as a set.
    onward: Vec<u8>,
    /// The vertices that no window takes in, such as the checkpoints, and all that come before the last of `at`.
    is_fixed: Vec<bool>,
    ends: [Vertex; 2],
    steps: u32,
    /// Each link that leaves the window, ascending, with what lies beyond it.
    exits: Vec<((Vertex, usize), Outside)>,
}

struct Window<'a> {
    problem: &'a Problem,
    links: &'a Links,
    exits: &'a [((Vertex, usize), Outside)],
    /// The anchor of each end that is inside.
    ends: [Option<(Vertex, Label)>; 2],
    worth: Worth<'a>,
}

/// What the sweep of a window is to make the most of.
#[derive(Clone, Copy)]
struct Worth<'a> {
    /// By vertex, with the prices of a step and of a turn. Without them, each vertex is worth a `UNIT`.
    gains: Option<(&'a [f32], f32, f32)>,
    /// Chance adds up to so much to each gain, so that the route keeps moving.
    noise: i32,
    salt: u64,
}

/// Whether a vertex with these ports is a turn.
fn is_turn(ports: Ports) -> bool {
    ports & 0b0101 != 0 && ports & 0b1010 != 0
}

impl Surroundings for Window<'_> {
    fn is_directed(&self) -> bool {
        self.problem.has_one_way()
    }

    fn outside(&self, vertex: Vertex, port: usize) -> Outside {
        match port.checked_sub(4).map(|end| (End::BOTH[end], self.ends[end])) {
            Some((end, Some((_, label)))) if self.problem.role(vertex).is(end.role()) => {
                Outside::Optional(label, placed(end))
            }
            None if self.links[vertex] >> port & 1 == 1 => {
                self.exits[self.exits.partition_point(|exit| exit.0 < (vertex, port))].1
            }
            _ => Outside::Nothing,
        }
    }

    #[inline]
    fn is_sure(&self, vertex: Vertex, is_inside: bool) -> bool {
        self.links[vertex] != 0 && !is_inside
    }

    #[inline]
    fn gain(&self, vertex: Vertex, ports: Ports) -> i32 {
        let Worth { gains, noise, salt } = self.worth;
        let dice = scramble(salt ^ u64::from(vertex.0) << 8 ^ u64::from(ports)) as u16;
        let gain = gains.map_or(1.0, |(gains, price, turn_price)| {
            (gains[vertex] - price - if is_turn(ports) { turn_price } else { 0.0 }).clamp(-64.0, 64.0)
        });
        (gain * UNIT as f32) as i32 + ((i32::from(dice as i16) * noise) >> 15)
    }

    fn pace(&self, vertex: Vertex) -> i32 {
        let is_end = |end: usize| u8::from(self.ends[end].is_some_and(|own| own.0 == vertex)) << (4 + end);
        let ports = self.links[vertex] | is_end(0) | is_end(1);
        if ports == 0 { 0 } else { self.gain(vertex, ports) }
    }
}

impl Slider {
    /// `None` if the vertices are spread too thinly, the clearance is too wide, or memory is short.
    pub fn new(problem: &Problem, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        let fits = problem.clearance() <= MOST_CLEARANCE && budget.memory.has_room(window_bytes(problem));
        let Some(grid) = fits.then(|| Grid::new(problem, budget)).transpose()?.flatten() else {
            return Ok(None);
        };
        let (sweep, window, onward, is_fixed, exits) = Default::default();
        let (links, ends) = (Links::none(0, budget)?, [Vertex::NONE; 2]);
        Ok(Some(Self { grid, sweep, window, breadth: 5.0, links, onward, is_fixed, ends, steps: 0, exits }))
    }

    pub fn bytes(&self) -> usize {
        self.sweep.bytes() + self.grid.vertices.bytes() + 8 * self.onward.len()
    }

    pub fn steps(&self) -> u32 {
        self.steps
    }

    /// The route may change only at the vertices that it `may_change`.
    pub fn begin_with(
        &mut self,
        problem: &Problem,
        route: &[Vertex],
        may_change: impl Fn(Vertex) -> bool,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        budget.refill(&mut self.onward, problem.len(), 0)?;
        self.is_fixed = collected(problem.vertices().map(|vertex| !may_change(vertex)))?;
        self.links = Links::along(&problem.graph, route, budget)?;
        route.windows(2).for_each(|pair| self.onward[pair[0]] = problem.direction(pair[0], pair[1]).bit());
        let timed = problem.side().at.last().map_or(0, |&(step, _)| step as usize + 1);
        route[..timed].iter().chain(&problem.side().via).for_each(|&vertex| self.is_fixed[vertex] = true);
        (self.ends, self.steps) = ([route[0], route[route.len() - 1]], steps(route));
        Ok(())
    }

    pub fn route(&self, problem: &Problem, budget: &mut Budget) -> Result<Route, Stop> {
        self.links.route(&problem.graph, self.ends[0], self.steps, budget)
    }

    /// Slides for about `work`, or until the route has `target` steps. It never has more. After a `Stop` it is whole.
    pub fn lengthen(
        &mut self,
        problem: &Problem,
        target: u32,
        work: u64,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let quota = budget.work.quota(work);
        // With more work for each vertex, the windows are larger and chance counts for more at first.
        let thoroughness =
            work as f64 / self.is_fixed.iter().filter(|&&is_fixed| !is_fixed).count().max(1) as f64;
        while self.steps < target && !budget.work.has_used(quota) {
            let heat = (thoroughness / 128.0).min(256.0) * budget.work.left_of(quota) as f64 / work as f64;
            let worth = Worth { gains: None, noise: LEAST_NOISE + heat as i32, salt: random.word() };
            if self.sweep_somewhere(problem, worth, thoroughness, random, budget)?
                && self.steps_if_relaid() <= target
            {
                self.relay(problem);
            }
        }
        Ok(())
    }

    /// Slides for about `work`, and leaves in `best`, where it begins, the route of the highest merit that had one of the `lengths`.
    pub fn enrich(
        &mut self,
        problem: &Problem,
        (gains, lengths): (&Gains, &Lengths),
        best: &mut Route,
        work: u64,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        self.begin_with(problem, best, |_| true, budget)?;
        let (quota, thoroughness) = (budget.work.quota(work), work as f64 / best.len() as f64 / 16.0);
        let range = [lengths.first(), lengths.last()].map(|end| end.unwrap_or(0) as f32);
        let (price, stiffness) = (gains.first_price(best, lengths)?, gains.coolness() * STIFFNESS);
        let mut length_cost = LengthCost { range, price, stiffness };
        let (mut score, mut turns) = (gains.score_of(best), problem.turns_along(best.iter().copied()));
        let mut best_merit = gains.merit(score, turns, self.steps);
        while !budget.work.has_used(quota) {
            let (price, turn_price) =
                (length_cost.price_at(self.steps), gains.price_of_turn(turns, self.steps));
            let heat =
                gains.coolness() * (HEAT[1] + HEAT[0] * budget.work.left_of(quota) as f32 / work as f32);
            let (noise, salt) = ((heat * UNIT as f32) as i32, random.word());
            let worth = Worth { gains: Some((&gains.units, price, turn_price)), noise, salt };
            length_cost.price += (price - length_cost.price) * RESPONSE;
            if !self.sweep_somewhere(problem, worth, thoroughness, random, budget)? {
                continue;
            }
            for (&vertex, &ports) in self.window.iter().zip(&self.sweep.chosen) {
                score += gains.points[vertex] * (i64::from(ports != 0) - i64::from(self.links[vertex] != 0));
                turns += i64::from(is_turn(ports)) - i64::from(is_turn(self.links[vertex]));
            }
            self.relay(problem);
            if lengths.contains(self.steps) && gains.merit(score, turns, self.steps) > best_merit {
                (best_merit, *best) = (gains.merit(score, turns, self.steps), self.route(problem, budget)?);
            }
        }
        Ok(())
    }

    /// Finds the best way through some window. Returns false if that was too wide, or the route does not pass it.
    fn sweep_somewhere(
        &mut self,
        problem: &Problem,
        worth: Worth,
        thoroughness: f64,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let states = (4.0 * thoroughness.sqrt()).clamp(128.0, 4096.0) as u16;
        // A longer route is to be had round a vertex that it lacks, and a better one beside it.
        self.choose_window(problem, worth.gains.is_some(), random, budget)?;
        if self.window.iter().all(|&vertex| self.links[vertex] == 0) {
            return Ok(false);
        }
        let result = Halt::unless_stopped(self.sweep_window(problem, worth, 8 * states, budget))?;
        let is_wide = result.is_err() || self.sweep.widest > states.into();
        self.breadth = (self.breadth * if is_wide { 0.97 } else { 1.03 }).clamp(2.0, 40.0);
        Ok(result.is_ok())
    }

    /// Round a vertex that is on the route, or round one that is not.
    fn choose_window(
        &mut self,
        problem: &Problem,
        is_on_route: bool,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let first = random.below(problem.len());
        let mut draws = std::iter::repeat_with(|| Vertex::at(random.below(problem.len()))).take(256);
        let centre = draws
            .find(|&vertex| (self.links[vertex] != 0) == is_on_route && !self.is_fixed[vertex])
            .unwrap_or(Vertex::at(first));
        let (axis, breadth) = (random.below(2), (self.breadth + random.below(256) as f64 / 256.0) as usize);
        let length = breadth + random.below(5 * breadth);
        let area = [0, 1].map(|along| {
            let (side, Range { start, end }) =
                (if along == axis { length } else { breadth }, self.grid.spans[along].clone());
            let first = self
                .grid
                .along(along, centre)
                .saturating_sub(random.below(side))
                .min(end.saturating_sub(side))
                .max(start);
            first..end.min(first + side)
        });
        let mut window = collected(self.grid.within(axis, area).filter(|&vertex| !self.is_fixed[vertex]))?;
        if random.below(2) == 0 {
            window.reverse();
        }
        self.sweep.aim_at(problem, [&self.window, &window], budget)?;
        self.window = window;
        budget.spend(256)
    }

    fn sweep_window(
        &mut self,
        problem: &Problem,
        worth: Worth,
        most: u16,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let ends = self.find_exits(problem, budget)?;
        let around = Window { problem, links: &self.links, exits: &self.exits, ends, worth };
        let placed = End::BOTH.into_iter().filter(|&end| ends[end as usize].is_some()).map(placed).sum();
        self.sweep.run((problem, &self.grid), &self.window, &around, most, budget)?;
        Ok(self.sweep.trace_back(placed, budget)?)
    }

    fn steps_if_relaid(&self) -> u32 {
        let used = self.window.iter().filter(|&&vertex| self.links[vertex] != 0).count();
        self.steps + self.sweep.chosen.iter().filter(|&&ports| ports != 0).count() as u32 - used as u32
    }

    /// Lays the route through the window as the sweep chose.
    fn relay(&mut self, problem: &Problem) {
        self.steps = self.steps_if_relaid();
        for (&vertex, &ports) in self.window.iter().zip(&self.sweep.chosen) {
            self.links.toggle_at(vertex, self.links[vertex] ^ ports & 0xF);
            (0..2).filter(|end| ports >> (4 + end) & 1 == 1).for_each(|end| self.ends[end] = vertex);
        }
        let is_entry =
            |outside| matches!(outside, Outside::Anchor(flow) | Outside::Wire(_, flow) if flow >= UPSTREAM);
        let entries =
            self.exits.iter().filter(|exit| is_entry(exit.1)).map(|&((vertex, port), _)| (vertex, 1 << port));
        for (mut vertex, mut back) in entries.chain([(self.ends[0], 0)]) {
            while self.sweep.has(vertex) {
                self.onward[vertex] = self.links[vertex] & !back;
                let Some(way) = Direction::each_in(self.onward[vertex]).next() else { break };
                (vertex, back) = (problem.step(vertex, way), way.reversed().bit());
            }
        }
    }

    /// The steps from a vertex along the route, beginning in one direction, each with the vertex that it comes to.
    fn follow(
        &self,
        problem: &Problem,
        from: Vertex,
        port: usize,
    ) -> impl Iterator<Item = (Direction, Vertex)> {
        let first = Direction::nth(port);
        std::iter::successors(Some((first, problem.step(from, first))), move |&(came, vertex)| {
            let way = Direction::each_in(self.links[vertex] & !came.reversed().bit()).next()?;
            Some((way, problem.step(vertex, way)))
        })
    }

    /// Says what lies beyond each link out of the window, and returns the anchors of the ends inside it.
    fn find_exits(
        &mut self,
        problem: &Problem,
        budget: &mut Budget,
    ) -> Result<[Option<(Vertex, Label)>; 2], Halt> {
        let mut exits = std::mem::take(&mut self.exits);
        exits.clear();
        for &vertex in &self.window {
            let leaving = Direction::each_in(self.links[vertex])
                .filter(|&way| !self.sweep.has(problem.step(vertex, way)));
            exits.try_extend(leaving.map(|way| ((vertex, way.index()), Outside::Nothing)))?;
        }
        exits.sort_unstable_by_key(|exit| exit.0);
        let place_of =
            |exits: &[((Vertex, usize), Outside)], link| exits.partition_point(|exit| exit.0 < link);
        let flow = |(vertex, port): (Vertex, usize)| {
            UPSTREAM * u8::from(problem.has_one_way() && self.onward[vertex] >> port & 1 == 0)
        };
        if exits.len() > 64 {
            return Err(Halt::TOO_WIDE);
        }
        let mut mates = [None; 64];
        for place in 0..exits.len() {
            let (link, mut work) = (exits[place].0, 0);
            let outside = self.follow(problem, link.0, link.1).take(if mates[place].is_some() {
                0
            } else {
                LONGEST_WIRE
            });
            let back = outside
                .inspect(|_| work += 2)
                .take_while(|step| !self.is_fixed[step.1])
                .find(|step| self.sweep.has(step.1));
            if let Some(other) =
                back.map(|(came, vertex)| place_of(&exits, (vertex, came.reversed().index())))
            {
                (mates[place], mates[other]) = (Some(other), Some(place));
                [place, other]
                    .into_iter()
                    .for_each(|end| exits[end].1 = Outside::Wire(place as u8, flow(exits[end].0)));
            }
            budget.spend(work)?;
        }
        // Each leg runs through the window and its wires, from one anchor or end to another that gets the same label.
        let (mut anchors, mut ends) = (ANCHORS, [None; 2]);
        let inner_ends =
            (0..2).filter(|&end| self.sweep.has(self.ends[end])).map(|end| (self.ends[end], 4 + end));
        for first in collected(inner_ends.chain(exits.iter().map(|exit| exit.0)))? {
            let is_new = match first.1.checked_sub(4) {
                Some(end) => ends[end].is_none(),
                None => exits[place_of(&exits, first)].1 == Outside::Nothing,
            };
            if !is_new {
                continue;
            }
            let (label, (mut vertex, mut port)) = (anchors.next().ok_or(Halt::TOO_WIDE)?, first);
            let last = loop {
                let Some(way) = Direction::each_in(self.links[vertex] & !(1 << port)).next() else {
                    break (vertex, 4 + usize::from(vertex == self.ends[1]));
                };
                (vertex, port) = match problem.step(vertex, way) {
                    next if self.sweep.has(next) => (next, way.reversed().index()),
                    _ => match mates[place_of(&exits, (vertex, way.index()))] {
                        Some(other) => exits[other].0,
                        None => break (vertex, way.index()),
                    },
                };
            };
            for link @ (vertex, port) in [first, last] {
                match port.checked_sub(4) {
                    Some(end) => {
                        ends[end] =
                            Some((vertex, label | (UPSTREAM * u8::from(problem.has_one_way() && end == 0))))
                    }
                    None => {
                        let place = place_of(&exits, link);
                        exits[place].1 = Outside::Anchor(label | flow(link))
                    }
                }
            }
        }
        self.exits = exits;
        Ok(ends)
    }
}
