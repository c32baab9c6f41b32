//! The same cuts, judged by the score.
//!
//! A route that kept its length could hardly move. So each step has a price instead, which rises while the route is too
//! long and falls while it is too short: an augmented Lagrangian. The best route that had a wanted length is kept.

use super::gather::{Detour, Gatherer};
use super::greedy::Greedy;
use super::strand::{Gap, Strand};
use super::wiggle::wiggle;
use crate::base::id::Id;
use crate::base::random::Random;
use crate::base::tables::{collected, reserved};
use crate::base::{Budget, Stop};
use crate::problem::{End, Lengths, Problem, Route, Vertex};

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
/// Small moves get one part of the work for so many of the large ones.
const LARGE_PARTS: u64 = 4;
/// The most vertices that a small move cuts out and a large one, and the most that a large one floods.
const LONGEST_CUTS: [usize; 2] = [32, 1000];
const LARGEST_FLOOD: usize = 8000;

pub(crate) struct ScoredRerouter<'a> {
    strand: Strand<'a>,
    gatherer: Gatherer,
    lengths: &'a Lengths,
    random: &'a mut Random,
    /// By vertex, its points, and the same in units of their spread with a little noise to break ties.
    points: &'a [i64],
    gains: Vec<f32>,
    mean_gain: f32,
    score: i64,
    best: Route,
    best_score: i64,
    /// The work before which `best` is not worth copying again.
    next_copy: u64,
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

impl<'a> ScoredRerouter<'a> {
    /// The route must obey every rule.
    pub fn new(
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
        Ok(Self {
            strand: Strand::new(problem, route, 0, budget)?,
            gatherer: Gatherer::new(problem, budget)?,
            lengths,
            points,
            gains: collected(gains)?,
            random,
            mean_gain: (mean / spread) as f32,
            score: route.iter().map(|&vertex| points[vertex]).sum(),
            best: reserved(problem.len())?,
            best_score: i64::MIN,
            next_copy: 0,
            heat: 0.0,
            length_cost: LengthCost::default(),
        })
    }

    /// Empty if no route had one of the lengths.
    pub fn into_best(self) -> Route {
        self.best
    }

    pub fn anneal(&mut self, is_fresh: bool, work: u64, budget: &mut Budget) -> Result<(), Stop> {
        let Some((least, most)) = self.lengths.first().zip(self.lengths.last()) else { return Ok(()) };
        let [warm, mut hot, cold] = HEAT;
        match is_fresh {
            true => self.sketch(most, work, budget)?,
            false => hot = warm + (hot - warm) * self.random.below(100) as f32 / 100.0,
        }
        let (first, began) = (self.strand.steps() as f32, budget.work.spent());
        // The first price is about what a vertex of the route gains, but for a huge cost that it cannot avoid.
        if least == most || self.mean_gain > 0.0 {
            self.length_cost.price = self
                .strand
                .members
                .iter()
                .map(|&vertex| self.gains[vertex].max(self.mean_gain - 4.0))
                .sum::<f32>()
                / (first + 1.0);
        }
        for stage in 1..=STAGES {
            let done = stage as f32 / STAGES as f32;
            let left = (1.0 - done) * (1.0 - done);
            self.heat = cold + (hot - cold) * left;
            // A route that grows slowly takes the best places first.
            let grown = first + (most as f32 - first).max(0.0) * (done / GROWTH).min(1.0);
            self.length_cost.range = [least, most].map(|end| grown.min(end as f32));
            let stray = STRAY[1] + STRAY[0] * first.max(self.strand.steps() as f32) * left;
            self.length_cost.stiffness = self.heat / (stray * stray);
            self.run_stage(began + work / u64::from(STAGES) * u64::from(stage), budget)?;
        }
        Ok(())
    }

    /// Moves until the work spent comes to `end`, and then lets the price follow.
    fn run_stage(&mut self, end: u64, budget: &mut Budget) -> Result<(), Stop> {
        let (mut change, mut moves, mut next_large) = (0.0, 0.0, 0);
        while budget.work.spent() < end {
            let before = budget.work.spent();
            if before >= next_large {
                self.large_move(budget)?;
                next_large = budget.work.spent() + (budget.work.spent() - before) / LARGE_PARTS;
            } else {
                self.small_move(budget)?;
            }
            self.keep_if_best(budget)?;
            change += self.length_cost.price_at(self.strand.steps()) - self.length_cost.price;
            moves += 1.0;
        }
        self.length_cost.price += RESPONSE * change / f32::max(moves, 1.0);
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
            let promise = |vertex: Vertex, _, _| self.gains[vertex];
            let detour = Detour { steps: most / 2, reach: work as usize / 512, promise, draws: 32 };
            let is_laid =
                self.gatherer.bridge((&mut self.strand, gap), &self.gains, detour, self.random, budget)?;
            let fits = i64::from(self.strand.steps()) + self.strand.gain() <= i64::from(most) * 3 / 4;
            budget.spend(self.settle(gap, is_laid && fits, f32::INFINITY))?;
        }
        Ok(())
    }

    #[inline]
    fn keep_if_best(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        if self.score > self.best_score
            && budget.work.spent() >= self.next_copy
            && self.lengths.contains(self.strand.steps())
        {
            self.best.clear();
            self.best.extend(self.strand.walk(self.strand.end(End::Start), End::Door));
            (self.best_score, self.next_copy) =
                (self.score, budget.work.spent() + 4 * self.best.len() as u64);
            budget.spend(self.best.len())?;
        }
        Ok(())
    }

    fn cut(&mut self, span: usize, moves_end: bool) -> Option<Gap> {
        let (members, toward) = (&self.strand.members, End::BOTH[self.random.below(2)]);
        match moves_end && self.strand.ground.problem.sole(toward).is_none() {
            true => self.strand.cut_end(toward, span),
            false => self.strand.cut(members[self.random.below(members.len())], toward, span),
        }
    }

    fn large_move(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let span = self.random.at_any_scale(self.strand.members.len().min(LONGEST_CUTS[1]));
        let (moves_end, price) = (self.random.below(4) == 0, self.length_cost.price_at(self.strand.steps()));
        budget.spend(24)?;
        let Some(gap) = self.cut(span, moves_end) else { return Ok(()) };
        let (problem, size) = (self.strand.ground.problem, self.strand.old.len());
        let direct = gap.to.if_any().map_or(size as u32, |to| problem.direct_steps(gap.from, to));
        let steps = direct + 2 * self.random.at_any_scale(24 + size / 2) as u32;
        // The way on from the waypoint is likely to gain more than the mean, and less than the price.
        let loss = (price - self.mean_gain).max(0.0) / 2.0;
        let promise =
            |_, gain, [steps, to_come]: [u32; 2]| gain - price * steps as f32 - loss * to_come as f32;
        let draws = if self.random.below(2) == 0 { LARGEST_FLOOD } else { self.random.at_any_scale(64) };
        let detour = Detour { steps, reach: LARGEST_FLOOD, promise, draws };
        let is_laid =
            self.gatherer.bridge((&mut self.strand, gap), &self.gains, detour, self.random, budget)?;
        let allowance = self.heat * self.random.exponential() as f32;
        budget.spend(self.settle(gap, is_laid, allowance))
    }

    fn small_move(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let span = self.random.below(LONGEST_CUTS[0]).min(self.random.below(LONGEST_CUTS[0]));
        budget.spend(16)?;
        let Some(gap) = self.cut(span, false) else { return Ok(()) };
        let (price, allowance) =
            (self.length_cost.price_at(self.strand.steps()), self.heat * self.random.exponential() as f32);
        let (mut guide, mut most) =
            (Greedy::new(&self.strand, &self.gains, [price, self.heat, allowance]), self.strand.old.len());
        match self.strand.is_timed(gap) {
            true => guide.fewest = most,
            false => most += 2 * self.random.below(7),
        }
        let (is_laid, tried) = if gap.to.exists() {
            wiggle(&mut self.strand, gap, most, guide, self.random)
        } else {
            (false, 0)
        };
        budget.spend(6 * tried + self.settle(gap, is_laid, allowance))
    }

    /// Keeps the new piece or restores the old one, and returns the work of the whole move.
    #[inline]
    fn settle(&mut self, gap: Gap, is_laid: bool, allowance: f32) -> usize {
        let strand = &mut self.strand;
        let (work, pieces) = (2 * (strand.old.len() + strand.new.len()), [&strand.old, &strand.new]);
        let is_kept = is_laid && (strand.gain() == 0 || !strand.is_timed(gap)) && {
            let [old, new] = pieces.map(|piece| piece.iter().map(|&vertex| self.gains[vertex]).sum::<f32>());
            let steps = strand.steps().wrapping_add_signed(strand.gain() as i32);
            old - new + self.length_cost.between(strand.steps(), steps) <= allowance
        };
        if is_kept {
            let [old, new] = pieces.map(|piece| piece.iter().map(|&vertex| self.points[vertex]).sum::<i64>());
            self.score += new - old;
            strand.splice(gap)
        } else {
            strand.restore(gap)
        }
        work + strand.take_work()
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
