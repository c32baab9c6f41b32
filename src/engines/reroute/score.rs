//! The objective of a score.
//!
//! A route that kept its length could hardly move. So each step has a price instead, which rises while the route is too
//! long and falls while it is too short: an augmented Lagrangian. The best route that had a wanted length is kept.

use super::gather::{Detour, Gatherer};
use super::greedy::Greedy;
use super::looks::Looks;
use super::strand::{Gap, Strand};
use super::wiggle::wiggle;
use super::{Merit, Move, Objective, Rerouter};
use crate::base::id::Id;
use crate::base::random::Random;
use crate::base::tables::collected;
use crate::base::{Budget, Stop};
use crate::problem::{Lengths, Problem, Vertex};

/// A run has so many stages, each at one heat and one price.
const STAGES: u32 = 256;
/// Heat is in units of the gains' spread. A fresh run begins at the second, and any other between the first two.
const HEAT: [f32; 3] = [0.1, 0.45, 0.035];
/// The part of a run in which a short route grows to its length.
const GROWTH: f32 = 0.15;
/// How far the length may stray: at first by this share of it, and at last by so many steps.
const STRAY: [f32; 2] = [0.1, 1.5];
/// How far the price follows the length in one stage.
const RESPONSE: f32 = 0.3;
const LARGEST_FLOOD: usize = 8000;

pub(crate) struct ToScore<'a> {
    gatherer: Gatherer,
    lengths: &'a Lengths,
    /// By vertex, its points, and the same in units of their spread with a little noise to break ties.
    points: &'a [i64],
    gains: Vec<f32>,
    mean_gain: f32,
    score: i64,
    heat: f32,
    length_cost: LengthCost,
}

#[derive(Clone, Copy, Default)]
struct LengthCost {
    /// The fewest and the most steps that are of interest.
    range: [f32; 2],
    /// Of a step at the end of that range, and what each step beyond adds to it.
    price: f32,
    stiffness: f32,
}

impl LengthCost {
    /// The price that keeps a route from being too short is never positive, and the other never negative.
    #[inline]
    fn prices_at(self, steps: u32) -> [f32; 2] {
        let [short, long] = self.range.map(|end| self.price + self.stiffness * (steps as f32 - end));
        [short.min(0.0), long.max(0.0)]
    }

    #[inline]
    fn price_at(self, steps: u32) -> f32 {
        self.prices_at(steps).into_iter().sum()
    }

    /// The sum of the prices from one length to another, by Simpson's rule.
    #[inline]
    fn between(self, from: u32, to: u32) -> f32 {
        let sum = self.price_at(from) + 4.0 * self.price_at(from.midpoint(to)) + self.price_at(to);
        sum / 6.0 * (to as f32 - from as f32)
    }
}

impl Objective for ToScore<'_> {
    const LONGEST_CUT: usize = 32;
    const LARGE_SHARE: f64 = 0.8;
    const SEEKS_ROOM: bool = false;

    #[inline]
    fn lay_small(&mut self, Move { strand, gap, allowance, random, .. }: Move) -> (bool, usize) {
        let price = self.length_cost.price_at(strand.steps());
        let (mut guide, mut most) =
            (Greedy::new(strand, &self.gains, [price, self.heat, allowance as f32]), strand.old.len());
        match strand.is_timed(gap) {
            true => guide.fewest = most,
            false => most += 2 * random.below(7),
        }
        wiggle(strand, gap, most, guide, random)
    }

    fn lay_large(
        &mut self,
        Move { strand, gap, random, .. }: Move,
        reach: usize,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let (problem, size, price) =
            (strand.ground.problem, strand.old.len(), self.length_cost.price_at(strand.steps()));
        let direct = gap.to.if_any().map_or(size as u32, |to| problem.direct_steps(gap.from, to));
        let steps = direct + 2 * random.at_any_scale(24 + size / 2) as u32;
        // The way on from the waypoint is likely to gain more than the mean, and less than the price.
        let loss = (price - self.mean_gain).max(0.0) / 2.0;
        let promise =
            |_, gain, [steps, to_come]: [u32; 2]| gain - price * steps as f32 - loss * to_come as f32;
        let draws = if random.below(2) == 0 { reach } else { random.at_any_scale(64) };
        self.gatherer.bridge(
            (strand, gap),
            &self.gains,
            Detour { steps, reach, promise, draws },
            random,
            budget,
        )
    }

    #[inline]
    fn loss(&self, strand: &Strand, gap: Gap) -> f64 {
        if strand.gain() != 0 && strand.is_timed(gap) {
            return f64::INFINITY;
        }
        let [old, new] = [&strand.old, &strand.new]
            .map(|piece| piece.iter().map(|&vertex| self.gains[vertex]).sum::<f32>());
        let steps = strand.steps().wrapping_add_signed(strand.gain() as i32);
        f64::from(old - new + self.length_cost.between(strand.steps(), steps))
    }

    #[inline]
    fn keep(&mut self, strand: &Strand) {
        let [old, new] = [&strand.old, &strand.new]
            .map(|piece| piece.iter().map(|&vertex| self.points[vertex]).sum::<i64>());
        self.score += new - old;
    }

    #[inline]
    fn merit(&self, strand: &Strand, _: Option<&Looks>) -> Option<Merit> {
        self.lengths.contains(strand.steps()).then_some((self.score, -i64::from(strand.steps())))
    }
}

impl<'a> Rerouter<'a, ToScore<'a>> {
    /// The route must obey every rule.
    pub fn to_score(
        problem: &'a Problem,
        route: &[Vertex],
        points: &'a [i64],
        lengths: &'a Lengths,
        random: &'a mut Random,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        budget.spend(4 * points.len())?;
        let (mean, spread) = mean_and_spread(points);
        let gains =
            points.iter().map(|&points| (points as f64 / spread) as f32 + random.below(1000) as f32 / 1e6);
        let objective = ToScore {
            gatherer: Gatherer::new(problem, budget)?,
            lengths,
            points,
            gains: collected(gains)?,
            mean_gain: (mean / spread) as f32,
            score: route.iter().map(|&vertex| points[vertex]).sum(),
            heat: 0.0,
            length_cost: LengthCost::default(),
        };
        Self::with(Strand::new(problem, route, 0, budget)?, objective, random, budget)
    }

    pub fn anneal(&mut self, is_fresh: bool, work: u64, budget: &mut Budget) -> Result<(), Stop> {
        let lengths = self.objective.lengths;
        let Some((least, most)) = lengths.first().zip(lengths.last()) else { return Ok(()) };
        let [warm, mut hot, cold] = HEAT;
        match is_fresh {
            true => self.sketch(most, work, budget)?,
            false => hot = warm + (hot - warm) * self.random.below(100) as f32 / 100.0,
        }
        let (first, began, ToScore { gains, mean_gain, length_cost, .. }) =
            (self.strand.steps() as f32, budget.work.spent(), &mut self.objective);
        // The first price is about what a vertex of the route gains, but for a huge cost that it cannot avoid.
        if least == most || *mean_gain > 0.0 {
            let own = self.strand.members.iter().map(|&vertex| gains[vertex].max(*mean_gain - 4.0));
            length_cost.price = own.sum::<f32>() / (first + 1.0);
        }
        for stage in 1..=STAGES {
            let done = stage as f32 / STAGES as f32;
            let (left, ToScore { heat, length_cost, .. }) =
                ((1.0 - done) * (1.0 - done), &mut self.objective);
            *heat = cold + (hot - cold) * left;
            // A route that grows slowly takes the best places first.
            let grown = first + (most as f32 - first).max(0.0) * (done / GROWTH).min(1.0);
            length_cost.range = [least, most].map(|end| grown.min(end as f32));
            let stray = STRAY[1] + STRAY[0] * first.max(self.strand.steps() as f32) * left;
            (length_cost.stiffness, self.heat) = (*heat / (stray * stray), f64::from(*heat));
            self.run_stage(began + work * u64::from(stage) / u64::from(STAGES), budget)?;
        }
        self.keep_if_best(true, budget)
    }

    /// Moves until the work spent comes to `end`, and then lets the price follow.
    fn run_stage(&mut self, end: u64, budget: &mut Budget) -> Result<(), Stop> {
        let (mut change, mut moves) = (0.0, 0.0);
        while budget.work.spent() < end {
            self.make_move(LARGEST_FLOOD, budget)?;
            let length_cost = self.objective.length_cost;
            change += length_cost.price_at(self.strand.steps()) - length_cost.price;
            moves += 1.0;
        }
        self.objective.length_cost.price += RESPONSE * change / f32::max(moves, 1.0);
        Ok(())
    }

    /// Leads the route past some good vertices wherever they lie, since no single move would pay for the way there.
    fn sketch(&mut self, most: u32, work: u64, budget: &mut Budget) -> Result<(), Stop> {
        let wanted = self.random.below(most as usize * 7 / 10 + 1) as u32;
        for _ in 0..16 {
            let moves_end = self.random.below(2) == 0;
            let Some(gap) = (self.strand.steps() < wanted).then(|| self.cut(4, moves_end)).flatten() else {
                continue;
            };
            let ToScore { gatherer, gains, .. } = &mut self.objective;
            let promise = |vertex: Vertex, _, _| gains[vertex];
            let detour = Detour { steps: most / 2, reach: work as usize / 512, promise, draws: 32 };
            let is_laid = gatherer.bridge((&mut self.strand, gap), gains, detour, self.random, budget)?;
            let fits = i64::from(self.strand.steps()) + self.strand.gain() <= i64::from(most) * 3 / 4;
            budget.spend(self.settle(gap, is_laid && fits, f64::MAX))?;
        }
        Ok(())
    }
}

/// This spread heeds rare treasure more than the standard deviation does. Costs that are far larger than the rest are
/// left out, since a good route keeps off them.
fn mean_and_spread(points: &[i64]) -> (f64, f64) {
    let moments = |floor: f64| {
        let counted = || points.iter().map(|&points| points as f64).filter(move |&points| points >= floor);
        let mean = counted().sum::<f64>() / counted().count() as f64;
        let squares = || counted().map(|points| (points - mean) * (points - mean));
        (
            mean,
            (squares().map(|square| square * square).sum::<f64>() / squares().sum::<f64>()).sqrt().max(1.0),
        )
    };
    let (lowest, highest) =
        points.iter().fold((0, 0), |(low, high), &points| (points.min(low), points.max(high)));
    let floor = lowest as f64 / 8.0;
    let largest_other = points
        .iter()
        .filter(|&&points| points as f64 >= floor)
        .fold(highest, |most, points| most.max(points.abs()));
    moments(if largest_other > 0 && 64 * i128::from(largest_other) < -i128::from(lowest) {
        floor
    } else {
        f64::MIN
    })
}
