//! Frontier-based search finds every length, the longest, or the counts, by dynamic programming over small
//! cuts.
//!
//! A sweep takes the junctions one at a time. The frontier is the unswept junctions that have a corridor to a
//! swept one. All that the rest of the graph needs to know of the swept part is which frontier junctions are
//! used, and how its strands pair them up. Partial routes that agree on that are merged into one state, which
//! carries a `Tally`.
//!
//! The cost is exponential in the frontier, which `order` keeps small, and the number of stages is linear in
//! the graph. The method is Knuth's Simpath (The Art of Computer Programming, section 7.1.4), which Kawahara,
//! Inoue, Iwashita and Minato generalised under this name. It honours every rule.

mod backward;
mod counts;
mod diagram;
mod layer;
mod lookahead;
mod marked;
mod moves;
mod order;
mod plan;
pub(crate) mod planner;
mod recover;
mod sample;
mod stage;
mod state;
mod sweeper;
mod tally;
mod timed;
mod vertex_counts;

pub(crate) use counts::Counts;
pub use counts::CountsByTime;
pub(crate) use diagram::Diagram;
pub(crate) use plan::{Plan, plan_bytes};
pub(crate) use tally::{Best, Longest, Tally, Times};

use crate::base::budget::Quota;
use crate::base::random::Random;
use crate::base::{Budget, Stop};
use crate::engines::Halt;
use crate::problem::{Lengths, Problem, Route};
use backward::BackwardPass;
use marked::Marked;
use num_bigint::BigUint;
use sample::Sampler;
use state::{Packed, Sparse};
use sweeper::Sweeper;
use timed::Timed;
use vertex_counts::VertexCounts;

/// What a finished sweep knows.
pub(crate) struct Swept<Total> {
    /// `None` if there is no route.
    pub total: Option<Total>,
    /// The total is complete for routes of up to so many steps. Longer ones may have been ignored.
    pub holds_to: u32,
}

/// A sweep that can be resumed after it ran out of work. Each call must pass the same plan.
pub(crate) enum Sweep<T> {
    Packed(Sweeper<Packed, T>),
    Sparse(Sweeper<Sparse, T>),
    Timed(Sweeper<Timed, T>),
    Marked(Sweeper<Marked<Packed>, T>),
    MarkedTimed(Sweeper<Marked<Timed>, T>),
}

/// Does the same with the sweeper of each kind of state.
macro_rules! with_sweeper {
    ($sweep:expr, $sweeper:ident => $action:expr) => {
        match $sweep {
            Sweep::Packed($sweeper) => $action,
            Sweep::Sparse($sweeper) => $action,
            Sweep::Timed($sweeper) => $action,
            Sweep::Marked($sweeper) => $action,
            Sweep::MarkedTimed($sweeper) => $action,
        }
    };
}

impl<T: Tally> Sweep<T> {
    /// Routes of more than `limit` steps may be ignored, which can shrink the sweep a great deal.
    pub fn new(plan: &Plan, limit: u32) -> Result<Self, Halt> {
        Self::between(plan, 0, limit)
    }

    /// Like `new`, but routes of fewer than `least` steps may be ignored too.
    pub fn between(plan: &Plan, least: u32, limit: u32) -> Result<Self, Halt> {
        Ok(match (plan.has_at, plan.has_marks) {
            _ if !plan.can_be_swept() => return Err(Halt::TooLarge(Stop::TooManyStrands)),
            _ if !plan.fits_packed() => Self::Sparse(Sweeper::new(plan, least, limit)?),
            (false, false) => Self::Packed(Sweeper::new(plan, least, limit)?),
            (true, false) => Self::Timed(Sweeper::new(plan, least, limit)?),
            (false, true) => Self::Marked(Sweeper::new(plan, least, limit)?),
            (true, true) => Self::MarkedTimed(Sweeper::new(plan, least, limit)?),
        })
    }

    pub fn finish(
        &mut self,
        plan: &Plan,
        quota: Quota,
        budget: &mut Budget,
    ) -> Result<Swept<T::Total>, Halt> {
        with_sweeper!(self, sweeper => sweeper.finish(plan, quota, budget))
    }

    /// The stages that are done, and the bytes that it holds.
    pub fn extent(&self) -> (usize, usize) {
        with_sweeper!(self, sweeper => (sweeper.stage, sweeper.bytes()))
    }
}

impl Plan {
    /// A whole sweep, and a route of the length that `choose` picks from its total, if it picks one.
    pub fn recover_route<T: tally::Recoverable>(
        &self,
        problem: &Problem,
        limit: u32,
        choose: impl FnOnce(&T::Total) -> Option<u32>,
        quota: Quota,
        budget: &mut Budget,
    ) -> Result<(Swept<T::Total>, Option<Route>), Halt> {
        with_sweeper!(Sweep::<T>::new(self, limit)?, sweeper => recover::run(sweeper, self, problem, choose, quota, budget))
    }

    /// The route with the best gain of all that have one of the lengths, or of all if lengths are merged.
    pub fn best_route(
        &self,
        problem: &Problem,
        lengths: &Lengths,
        quota: Quota,
        budget: &mut Budget,
    ) -> Result<Option<Route>, Halt> {
        let choose = |gains: &Vec<(u32, i64)>| {
            let wanted =
                gains.iter().filter(|entry| lengths.contains(entry.0) || !self.spacing.tells_lengths());
            wanted.rev().max_by_key(|entry| entry.1).map(|entry| entry.0)
        };
        let sweep = Sweep::<Best>::between(self, lengths.first().unwrap_or(0), lengths.last().unwrap_or(0))?;
        Ok(with_sweeper!(sweep, sweeper => recover::run(sweeper, self, problem, choose, quota, budget))?.1)
    }

    /// Draws `count` routes, uniformly from all that have one of the lengths. Empty if there is no such
    /// route.
    pub fn sample(
        &self,
        problem: &Problem,
        lengths: &Lengths,
        count: usize,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Vec<Route>, Halt> {
        let mut sampler = Sampler::new(self, lengths, count, random).map_err(Halt::Stopped)?;
        self.run_backward(lengths, &mut sampler, budget)?;
        sampler.routes(self, problem, budget).map_err(Halt::Stopped)
    }

    /// How many routes have some of the lengths, and how many of those use each vertex.
    pub fn vertex_counts(
        &self,
        problem: &Problem,
        lengths: &Lengths,
        budget: &mut Budget,
    ) -> Result<(BigUint, Vec<BigUint>), Halt> {
        let mut pass = VertexCounts::new(problem, lengths, self.spacing)?;
        self.run_backward(lengths, &mut pass, budget)?;
        Ok((pass.total, pass.counts))
    }

    fn run_backward(
        &self,
        lengths: &Lengths,
        pass: &mut impl BackwardPass,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        with_sweeper!(Sweep::between(self, lengths.first().unwrap_or(0), lengths.last().unwrap_or(0))?, sweeper => backward::run(sweeper, self, pass, budget))
    }

    /// A whole sweep with all its layers kept, from which to list routes of up to `limit` steps.
    pub fn diagram(self, limit: u32, quota: Quota, budget: &mut Budget) -> Result<Diagram, Halt> {
        with_sweeper!(Sweep::new(&self, limit)?, sweeper => Diagram::new(sweeper, self, quota, budget))
    }
}
