//! The objective of a score. Each step has a price, and the best route that had a wanted length is kept.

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
use crate::problem::{End, FAR, Gains, LengthCost, Lengths, Problem, Role, Vertex};

/// A run has so many stages, each at one heat and one price.
const STAGES: u32 = 256;
/// The heat at the beginning of a fresh run, and at the end of any, in units of the gains' spread.
const HOT: f32 = 0.45;
const COLD: f32 = 0.035;
/// Gains that differ by less than this may be equal but for their noise.
const TIE: f32 = 0.03;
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
    gains: &'a Gains<'a>,
    /// Their units, with a little noise to break ties.
    noisy: Vec<f32>,
    /// Whether the score may not fall, nor the steps rise unless it does too.
    is_level: bool,
    score: i64,
    heat: f32,
    length_cost: LengthCost,
}

impl Objective for ToScore<'_> {
    const LONGEST_CUT: usize = 32;
    const LARGE_SHARE: f64 = 0.8;
    const SEEKS_ROOM: bool = false;

    #[inline]
    fn lay_small(&mut self, Move { strand, gap, looks, allowance, random }: Move) -> (bool, usize) {
        let (price, turn_price) = self.prices(strand, looks);
        let allowance = if self.is_level { TIE } else { allowance as f32 + 2.0 * turn_price.abs() };
        let (mut guide, mut most) =
            (Greedy::new(strand, &self.noisy, [price, turn_price, self.heat, allowance]), strand.old.len());
        match strand.is_timed(gap) {
            true => guide.fewest = most,
            false => most += 2 * random.below(7),
        }
        wiggle(strand, gap, most, guide, random)
    }

    fn lay_large(
        &mut self,
        Move { strand, gap, looks, random, .. }: Move,
        reach: usize,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let (problem, size, (price, turn_price)) =
            (strand.ground.problem, strand.old.len(), self.prices(strand, looks));
        self.gatherer.turn_price = turn_price;
        let direct = gap.to.if_any().map_or(size as u32, |to| problem.direct_steps(gap.from, to));
        let steps = direct + 2 * random.at_any_scale(24 + size / 2) as u32;
        // The way on from the waypoint is likely to gain more than the mean, and less than the price.
        let loss = if self.is_level { price } else { (price - self.gains.mean).max(0.0) / 2.0 };
        let promise =
            |_, gain, [steps, to_come]: [u32; 2]| gain - price * steps as f32 - loss * to_come as f32;
        let draws = if random.below(2) == 0 { reach } else { random.at_any_scale(64) };
        self.gatherer.bridge(
            (strand, gap),
            &self.noisy,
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
        let steps = strand.steps().wrapping_add_signed(strand.gain() as i32);
        if self.is_level {
            let change = (self.gains.score_of(&strand.new), -strand.gain())
                .cmp(&(self.gains.score_of(&strand.old), 0));
            return if self.lengths.contains(steps) { -1e9 * f64::from(change as i8) } else { f64::INFINITY };
        }
        let [old, new] = [&strand.old, &strand.new]
            .map(|piece| piece.iter().map(|&vertex| self.noisy[vertex]).sum::<f32>());
        f64::from(old - new + self.length_cost.between(strand.steps(), steps))
    }

    #[inline]
    fn keep(&mut self, strand: &Strand) {
        self.score += self.gains.score_of(&strand.new) - self.gains.score_of(&strand.old);
    }

    #[inline]
    fn merit(&self, strand: &Strand, looks: Option<&Looks>) -> Option<Merit> {
        let (steps, turns) = (strand.steps(), looks.map_or(0, |looks| looks.turns));
        self.lengths.contains(steps).then(|| self.gains.merit(self.score, turns, steps))
    }
}

impl ToScore<'_> {
    /// Of one more step, and of one more turn.
    #[inline]
    fn prices(&self, strand: &Strand, looks: Option<&Looks>) -> (f32, f32) {
        let turn_price = looks.map_or(0.0, |looks| match self.is_level {
            true => TIE / 16.0 * if looks.turning(strand.steps()) < 128 { 1.0 } else { -1.0 },
            false => self.gains.price_of_turn(looks.turns, strand.steps()),
        });
        (self.length_cost.price_at(strand.steps()), turn_price)
    }
}

impl<'a> Rerouter<'a, ToScore<'a>> {
    /// The route must obey every rule.
    pub fn to_score(
        problem: &'a Problem,
        route: &[Vertex],
        gains: &'a Gains,
        lengths: &'a Lengths,
        random: &'a mut Random,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        budget.spend(problem.len())?;
        let noisy = collected(gains.units.iter().map(|gain| gain + random.below(1000) as f32 / 1e6))?;
        let (gatherer, score, length_cost) =
            (Gatherer::new(problem, budget)?, gains.score_of(route), LengthCost::default());
        let objective =
            ToScore { gatherer, lengths, gains, noisy, is_level: false, score, heat: 0.0, length_cost };
        let strand = Strand::new(problem, route, 0, budget)?;
        let looks = gains
            .wish
            .map(|_| Looks::new(&strand, strand.steps(), gains.wish, random, budget))
            .transpose()?;
        Self::with(
            strand,
            objective,
            looks.map(|looks| looks.beside_a_score(gains.turn_price)),
            random,
            budget,
        )
    }

    /// Chooses among the routes that score as much, by fewer steps and then by the looks, if those count.
    pub fn level(&mut self, minds_looks: bool, work: u64, budget: &mut Budget) -> Result<(), Stop> {
        let (strand, wish, quota) = (&self.strand, self.objective.gains.wish, budget.work.quota(work));
        self.looks =
            minds_looks.then(|| Looks::new(strand, strand.steps(), wish, self.random, budget)).transpose()?;
        self.objective.is_level = true;
        // This price only leads the moves toward fewer steps.
        self.objective.length_cost.price = TIE / 8.0;
        while !budget.work.has_used(quota) {
            self.heat = 0.1 + 0.4 * budget.work.left_of(quota) as f64 / work as f64;
            self.make_move(LARGEST_FLOOD, budget)?;
        }
        self.keep_if_best(true, budget)
    }

    /// Cools down from a heat. With none, it begins afresh.
    pub fn anneal(&mut self, heat: Option<f32>, work: u64, budget: &mut Budget) -> Result<(), Stop> {
        let ToScore { lengths, gains, .. } = self.objective;
        let Some((least, most)) = lengths.first().zip(lengths.last()) else { return Ok(()) };
        if heat.is_none() {
            self.sketch(most, work, budget)?;
        }
        let (hot, first, began) = (heat.unwrap_or(HOT), self.strand.steps() as f32, budget.work.spent());
        self.objective.length_cost.price = gains.first_price(&self.strand.members, lengths)?;
        for stage in 1..=STAGES {
            let done = stage as f32 / STAGES as f32;
            let (left, ToScore { heat, length_cost, .. }) =
                ((1.0 - done) * (1.0 - done), &mut self.objective);
            *heat = gains.coolness() * (COLD + (hot - COLD) * left);
            // A route that grows slowly takes the best places first.
            let grown = first + (most as f32 - first).max(0.0) * (done / GROWTH).min(1.0);
            length_cost.range = [least, most].map(|end| grown.min(end as f32));
            let stray =
                STRAY[1] + STRAY[0] * first.max(self.strand.steps() as f32) * left * (hot / HOT).min(1.0);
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
        let problem = self.strand.ground.problem;
        // First each leg becomes the best of its shortest ways. On a large map, moves would take long to get it there.
        let stops = self.strand.walk(self.strand.end(End::Start), End::Door);
        for from in collected(stops.filter(|&vertex| problem.role(vertex).is(Role::REQUIRED)).take(8))? {
            let Some(gap) = self.strand.cut(from, End::Door, usize::MAX) else { continue };
            let ToScore { gatherer, noisy, .. } = &mut self.objective;
            let is_laid =
                gap.to.exists() && gatherer.join((&mut self.strand, gap), noisy, FAR / 2, budget)?;
            budget.spend(self.settle(gap, is_laid, f64::MAX))?;
        }
        let wanted = self.random.below(most as usize * 7 / 10 + 1) as u32;
        for _ in 0..16 {
            let moves_end = self.random.below(2) == 0;
            let Some(gap) = (self.strand.steps() < wanted).then(|| self.cut(4, moves_end)).flatten() else {
                continue;
            };
            let ToScore { gatherer, noisy: gains, .. } = &mut self.objective;
            let promise = |vertex: Vertex, _, _| gains[vertex];
            let detour = Detour { steps: most / 2, reach: work as usize / 512, promise, draws: 32 };
            let is_laid = gatherer.bridge((&mut self.strand, gap), gains, detour, self.random, budget)?;
            let fits = i64::from(self.strand.steps()) + self.strand.gain() <= i64::from(most) * 3 / 4;
            budget.spend(self.settle(gap, is_laid && fits, f64::MAX))?;
        }
        Ok(())
    }
}
