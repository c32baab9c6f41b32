//! No route scores more than the best *walk*, which may come to a vertex again but never turns straight back. Dynamic
//! programming finds that in time proportional to the vertices times the spare steps.
//!
//! A walk would circle round the best vertices, so each vertex has a price. A walk pays it on every visit and is given it
//! once, which costs a route nothing. Subgradient steps tune the prices: a Lagrangian relaxation.

use crate::base::id::Id;
use crate::base::tables::{Growing, collected};
use crate::base::{Budget, Stop};
use crate::problem::{End, FAR, Lengths, Problem, Role, Route, Terrain, Vertex};

/// Below any sum of gains and prices, even after more are added to it.
const NO_WALK: i64 = -(1 << 62);
const LARGEST_SUM: i64 = 1 << 57;
/// Prices are in parts of a point, so many if the sums leave room.
const FINEST: i64 = 1 << 10;
/// The part of their last move that the prices repeat, which keeps them from swinging.
const MOMENTUM: f32 = 0.6;
pub(crate) const ENTRY_BYTES: usize = size_of::<[i64; 2]>() + 1;

pub(crate) struct PricedWalks {
    lengths: Lengths,
    /// By vertex, the fewest steps from a start. A walk is there so many times `stride` steps later: its *delay*.
    earliest: Vec<u32>,
    stride: u32,
    /// The vertices with the most delay that each allows, the farthest from a start first.
    order: Vec<(Vertex, u32)>,
    delays: usize,
    parts: i64,
    /// By vertex, in parts of a point.
    gains: Vec<i64>,
    prices: Vec<i64>,
    /// By delay and vertex, what the best walk on from there is worth and its direction, and what the best is worth
    /// that leaves in another.
    worths: Vec<[i64; 2]>,
    ways: Vec<u8>,
    /// The gains less the prices, and the sum of the prices, as they were when the table was made.
    net_gains: Vec<i64>,
    refund: i64,
    /// The direction in which the prices last moved, and the share of Polyak's step that they take.
    drift: Vec<f32>,
    boldness: f64,
    lowest: i64,
}

impl PricedWalks {
    /// `None` if the sums could overflow.
    pub fn new(
        problem: &Problem,
        gains: &[i64],
        lengths: Lengths,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Stop> {
        let largest = gains.iter().map(|gain| gain.abs()).max().unwrap_or(0).max(1);
        let parts = FINEST.min(LARGEST_SUM / largest / problem.len() as i64);
        let (Some(most), 1..) = (lengths.last(), parts) else { return Ok(None) };
        let [earliest, to_door] = problem.end_distances(budget)?;
        let stride = if problem.end_colours(End::Start) == [true; 2] { 1 } else { 2 };
        let spare = |vertex: Vertex| most.checked_sub(earliest[vertex])?.checked_sub(to_door[vertex]);
        let mut order =
            collected(problem.vertices().filter_map(|vertex| Some((vertex, spare(vertex)? / stride))))?;
        budget.spend(16 * order.len())?;
        order.sort_unstable_by_key(|&(vertex, _)| (FAR - earliest[vertex], vertex));
        // Where every step leads further from the start, no walk can be late.
        let is_onward = |from: Vertex| {
            problem
                .toward(End::Door)
                .neighbours(from)
                .all(|to| earliest[to] > earliest[from] || problem.is_sole_end(to) && earliest[to] == 0)
        };
        if problem.vertices().filter(|&from| problem.sole(End::Door) != Some(from)).all(is_onward) {
            order.iter_mut().for_each(|entry| entry.1 = 0);
        }
        let delays = order.iter().map(|entry| entry.1 as usize + 1).max().unwrap_or(0);
        let gains = collected(gains.iter().map(|gain| gain * parts))?;
        let prices = budget.filled(problem.len(), 0)?;
        let (drift, (worths, ways, net_gains)) = (budget.filled(problem.len(), 0.0)?, Default::default());
        Ok(Some(Self {
            lengths,
            earliest,
            stride,
            order,
            delays,
            parts,
            gains,
            prices,
            worths,
            ways,
            net_gains,
            refund: 0,
            drift,
            boldness: 1.0,
            lowest: i64::MAX,
        }))
    }

    pub fn entries(&self) -> usize {
        self.delays.saturating_mul(self.gains.len())
    }

    pub fn has_table(&self) -> bool {
        !self.ways.is_empty()
    }

    pub fn most_steps(&self) -> u32 {
        self.lengths.last().unwrap_or(0)
    }

    /// Whether more steps would hardly move the prices.
    pub fn is_settled(&self) -> bool {
        self.boldness < 0.004
    }

    #[inline]
    fn place(&self, vertex: Vertex, step: u32) -> usize {
        (step.wrapping_sub(self.earliest[vertex]) >> (self.stride - 1)) as usize * self.gains.len()
            + vertex.index()
    }

    /// What the best walk is worth from a vertex on, if it came there at a step from a direction.
    #[inline]
    fn worth(&self, vertex: Vertex, step: u32, back: u8) -> i64 {
        let place = self.place(vertex, step);
        self.worths.get(place).map_or(NO_WALK, |worths| worths[usize::from(self.ways[place] == back)])
    }

    /// The worth of each way on from a vertex, and last that of ending there.
    #[inline]
    fn choices(&self, problem: &Problem, vertex: Vertex, step: u32) -> [i64; 5] {
        let (role, mut choices) = (problem.role(vertex), [NO_WALK; 5]);
        if role.is(Role::DOOR) && self.lengths.contains(step) {
            choices[4] = 0;
        }
        if step == 0 || !role.is(Role::END_ONLY) {
            for (way, next) in problem.toward(End::Door).exits(vertex) {
                choices[way.index()] = self.worth(next, step + 1, way.reversed().index() as u8);
            }
        }
        choices
    }

    fn fill_table(&mut self, problem: &Problem, budget: &mut Budget) -> Result<(), Stop> {
        let (entries, at) = (self.entries(), &problem.side().at);
        budget.extend_to(&mut self.worths, entries, [NO_WALK; 2])?;
        budget.extend_to(&mut self.ways, entries, 0)?;
        self.net_gains = collected(self.gains.iter().zip(&self.prices).map(|(gain, price)| gain - price))?;
        self.refund = self.prices.iter().sum();
        for delay in (0..self.delays as u32).rev() {
            budget.spend(self.order.len() / 2)?;
            for index in 0..self.order.len() {
                let (vertex, most_delay) = self.order[index];
                if delay > most_delay {
                    continue;
                }
                budget.spend(3)?;
                let step = self.earliest[vertex] + delay * self.stride;
                let pinned = at.binary_search_by_key(&step, |pin| pin.0).ok().map(|pin| at[pin].1);
                if pinned.map_or(problem.role(vertex).is(Role::TIMED), |pinned| pinned != vertex) {
                    continue;
                }
                let (mut best, mut second, mut way) = (NO_WALK, NO_WALK, 0);
                for (worth, choice) in self.choices(problem, vertex, step).into_iter().zip(0..) {
                    way = if worth > best { choice } else { way };
                    (best, second) = (best.max(worth), second.max(best.min(worth)));
                }
                let place = self.place(vertex, step);
                (self.worths[place], self.ways[place]) =
                    ([best, second].map(|worth| worth + self.net_gains[vertex]), way);
            }
        }
        Ok(())
    }

    fn in_points(&self, worth: i64) -> i64 {
        if worth < NO_WALK / 2 { i64::MIN } else { (worth + self.refund).div_euclid(self.parts) }
    }

    /// Returns a bound and the walk that has it. Then it moves the prices, given the score of a route.
    pub fn tighten(
        &mut self,
        problem: &Problem,
        score: i64,
        budget: &mut Budget,
    ) -> Result<(i64, Route), Stop> {
        self.fill_table(problem, budget)?;
        let start = problem.ends(End::Start).map(|start| (self.worth(start, 0, u8::MAX), start)).max();
        let Some((worth, start)) = start.filter(|start| start.0 > NO_WALK / 2) else {
            return Ok((i64::MIN, Route::new()));
        };
        let (mut walk, mut back) = (collected([start])?, usize::MAX);
        loop {
            budget.spend(8)?;
            let (head, step) = (walk[walk.len() - 1], walk.len() as u32 - 1);
            let choices = self.choices(problem, head, step);
            let choice = (0..5).filter(|&way| way != back).max_by_key(|&way| choices[way]).unwrap_or(4);
            let Some(&next) = problem.around(head).get(choice) else { break };
            back = problem.direction(next, head).index();
            walk.try_push(next)?;
        }
        if self.lowest < i64::MAX || !self.level_prices(worth + self.refund, budget)? {
            self.move_prices(problem, &walk, worth + self.refund, score * self.parts, budget)?;
        }
        Ok((self.in_points(worth), walk))
    }

    /// The first walk pays nothing, and may circle very profitably. Then it is better to go on from prices that leave no vertex
    /// worth more than the worst of those that the best route could have. Returns whether it does.
    fn level_prices(&mut self, bound: i64, budget: &mut Budget) -> Result<bool, Stop> {
        budget.spend(4 * self.order.len())?;
        let (mut ranked, vertices) =
            (collected(self.order.iter().map(|entry| self.gains[entry.0]))?, self.most_steps() as usize + 1);
        let level = *ranked.select_nth_unstable(self.order.len().saturating_sub(vertices)).1;
        let level = if self.lengths.len() > 1 { level.max(0) } else { level };
        let is_better =
            ranked.iter().map(|gain| (gain - level).max(0)).sum::<i64>() + level * (vertices as i64) < bound;
        if is_better {
            self.order
                .iter()
                .for_each(|&(vertex, _)| self.prices[vertex] = (self.gains[vertex] - level).max(0));
            self.lowest = bound;
        }
        Ok(is_better)
    }

    fn move_prices(
        &mut self,
        problem: &Problem,
        walk: &[Vertex],
        bound: i64,
        score: i64,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        self.boldness = (self.boldness * if bound < self.lowest { 1.1 } else { 0.9 }).min(0.7);
        self.lowest = self.lowest.min(bound);
        self.order.iter().for_each(|&(vertex, _)| self.drift[vertex] = MOMENTUM * self.drift[vertex] - 1.0);
        walk.iter().for_each(|&vertex| self.drift[vertex] += 1.0);
        // Only a vertex that every route has may be paid for a visit.
        let has_floor = |vertex| !problem.role(vertex).is(Role::REQUIRED);
        let mut norm = 0.0;
        for &(vertex, _) in &self.order {
            if self.prices[vertex] == 0 && has_floor(vertex) {
                self.drift[vertex] = self.drift[vertex].max(0.0);
            }
            norm += f64::from(self.drift[vertex]).powi(2);
        }
        let (step, limit) =
            (self.boldness * (bound - score) as f64 / norm.max(1.0), 4 * LARGEST_SUM / problem.len() as i64);
        for &(vertex, _) in &self.order {
            let price = self.prices[vertex].saturating_add((step * f64::from(self.drift[vertex])) as i64);
            self.prices[vertex] = price.clamp(if has_floor(vertex) { 0 } else { -limit }, limit);
        }
        budget.spend(4 * self.order.len())
    }

    /// What a vertex adds to the `so_far` of `most_after`.
    #[inline]
    pub fn net_gain(&self, vertex: Vertex) -> i64 {
        self.net_gains[vertex]
    }

    /// The most that a route can score which begins with these vertices. `so_far` is for all of them but the last.
    #[inline]
    pub fn most_after(&self, problem: &Problem, route: &[Vertex], so_far: i64) -> i64 {
        let (head, step) = (route[route.len() - 1], route.len() - 1);
        let back = route
            .get(step.wrapping_sub(1))
            .map_or(u8::MAX, |&last| problem.direction(head, last).index() as u8);
        self.in_points(so_far + self.worth(head, step as u32, back))
    }
}
