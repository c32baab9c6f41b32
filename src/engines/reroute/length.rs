//! The objective of a length: each step that the route is off its target is a loss.

use super::flood::Flood;
use super::looks::Looks;
use super::strand::{Gap, Strand};
use super::wiggle::{AtRandom, wiggle};
use super::{Merit, Move, Objective, Rerouter};
use crate::base::random::Random;
use crate::base::{Budget, Stop};
use crate::problem::{Problem, Vertex};

/// Once a route is sketched, a flood beyond this is seldom kept.
const LARGEST_FLOOD: usize = 1000;

/// A phase of annealing, with the heat and the pull at its beginning and at its end.
#[derive(Clone, Copy)]
struct Phase {
    heat: [f64; 2],
    pull: [f64; 2],
    ends_on_target: bool,
}

const FITTING: Phase = Phase { heat: [1.5, 0.2], pull: [1.0, 1.0], ends_on_target: true };
const POLISHING: Phase = Phase { heat: [0.5, 0.15], pull: [0.8, 1.25], ends_on_target: false };
const RETURNING: Phase = Phase { heat: [0.25, 0.25], pull: [1.25, 12.0], ends_on_target: true };

pub(crate) struct ToLength {
    flood: Flood,
    target: u32,
    /// The loss for each step that the route is off its target.
    pull: f64,
    /// So many steps short of the target lose nothing.
    slack: i64,
}

impl Objective for ToLength {
    const LONGEST_CUT: usize = 44;
    const LARGE_SHARE: f64 = 1.0 / 3.0;
    const SEEKS_ROOM: bool = true;

    #[inline]
    fn lay_small(&mut self, change: Move) -> (bool, usize) {
        let (turning, Move { strand, gap, looks, allowance, random }) = (change.turning(), change);
        let (size, lack) = (strand.old.len() as i64, strand.lack(gap));
        let stray = if looks.is_some() { 2 * random.below(3) as i64 } else { allowance as i64 };
        let (fewest, most) = match lack {
            2.. => (size - stray, size + lack.min(2 + 2 * random.below(6) as i64)),
            ..=-2 => (size + lack - stray, size + stray - 2 * random.below(2) as i64),
            _ => (size - stray, size + stray),
        };
        wiggle(
            strand,
            gap,
            most.max(0) as usize,
            AtRandom { fewest: fewest.max(0) as usize, turning },
            random,
        )
    }

    fn lay_large(&mut self, change: Move, reach: usize, budget: &mut Budget) -> Result<bool, Stop> {
        let (turning, Move { strand, gap, random, .. }) = (change.turning(), change);
        let reach = random.at_any_scale(strand.ground.problem.len().min(reach));
        self.flood.bridge(strand, gap, reach, turning, random, budget)
    }

    #[inline]
    fn loss(&self, strand: &Strand, gap: Gap) -> f64 {
        let miss = |lack: i64| if lack < 0 { -lack } else { (lack - self.slack).max(0) };
        self.pull * (miss(strand.lack(gap) - strand.gain()) - miss(strand.lack(gap))) as f64
    }

    #[inline]
    fn merit(&self, strand: &Strand, _: Option<&Looks>) -> Option<Merit> {
        strand.obeys_at().then_some((-(strand.miss as i64), 0))
    }

    #[inline]
    fn needs_parity(&self, strand: &Strand) -> bool {
        strand.miss % 2 == 1
    }
}

impl<'a> Rerouter<'a, ToLength> {
    /// The route must obey every rule but the steps of `at`.
    pub fn to_length(
        problem: &'a Problem,
        route: &[Vertex],
        target: u32,
        random: &'a mut Random,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let objective = ToLength { flood: Flood::new(problem, budget)?, target, pull: 0.0, slack: 0 };
        Self::with(Strand::new(problem, route, target, budget)?, objective, None, random, budget)
    }

    /// From here on, the route changes only at the vertices that it `may_change`.
    pub fn confine(&mut self, may_change: impl Fn(Vertex) -> bool, budget: &mut Budget) -> Result<(), Stop> {
        let ground = &mut self.strand.ground;
        ground
            .problem
            .vertices()
            .filter(|&vertex| !may_change(vertex))
            .for_each(|vertex| ground.freeze(vertex));
        budget.spend(ground.problem.len())
    }

    /// From here on, moves are judged by the route's looks too.
    pub fn mind_looks(&mut self, turns: Option<f64>, budget: &mut Budget) -> Result<(), Stop> {
        self.looks = Some(Looks::new(&self.strand, self.objective.target, turns, self.random, budget)?);
        Ok(())
    }

    /// Large moves alone, which lead a thin route all over the map and give it most of its length.
    pub fn sketch(&mut self, moves: u32, work: u64, budget: &mut Budget) -> Result<(), Stop> {
        let (quota, has_pins) = (budget.work.quota(work), !self.strand.ground.problem.side().at.is_empty());
        let slack = if has_pins { 0 } else { self.objective.target / 16 };
        (self.heat, self.objective.pull) = if self.looks.is_some() { (1.0, 0.4) } else { (2.0, 1.0) };
        self.objective.slack = slack.into();
        for _ in 0..moves {
            if budget.work.has_used(quota) || (self.looks.is_none() && self.strand.miss <= slack.into()) {
                break;
            }
            self.large_move(usize::MAX, false, budget)?;
            if self.looks.is_none() {
                self.keep_if_best(false, budget)?;
            }
        }
        self.objective.slack = 0;
        self.keep_if_best(true, budget)
    }

    /// Anneals until the route has the target's length, or the work is done. Looks count only at first.
    pub fn fit(&mut self, work: u64, budget: &mut Budget) -> Result<(), Stop> {
        if self.looks.is_some() {
            self.anneal(RETURNING, work.min(500 * u64::from(self.objective.target)), budget)?;
        }
        self.looks = None;
        self.anneal(FITTING, work, budget)
    }

    /// Sketches a route, and fits it.
    pub fn reach(&mut self, work: u64, budget: &mut Budget) -> Result<(), Stop> {
        self.sketch(u32::MAX, work / 8, budget).and_then(|()| self.fit(work - work / 8, budget))
    }

    /// Improves the looks, and then returns to the target's length, unless it `holds` that length all along.
    pub fn polish(&mut self, holds: bool, work: u64, budget: &mut Budget) -> Result<(), Stop> {
        self.anneal(if holds { Phase { pull: [1e3; 2], ..POLISHING } } else { POLISHING }, work, budget)?;
        self.fit(work / 4, budget)
    }

    fn anneal(&mut self, phase: Phase, work: u64, budget: &mut Budget) -> Result<(), Stop> {
        let quota = budget.work.quota(work);
        while !(phase.ends_on_target && self.strand.miss == 0 || budget.work.has_used(quota)) {
            let left = budget.work.left_of(quota) as f64 / work as f64;
            [self.heat, self.objective.pull] =
                [phase.heat, phase.pull].map(|[first, last]| last + (first - last) * left);
            self.make_move(LARGEST_FLOOD, budget)?;
        }
        self.keep_if_best(true, budget)
    }
}
