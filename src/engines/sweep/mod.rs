//! Dynamic programming over small cuts: every length, the longest, or the counts, in one sweep of a problem.
//!
//! Junctions are taken one at a time. All that the rest of the graph needs to know of the part already swept
//! is which frontier junctions are used and how its strands pair them up. So the cost is exponential in the
//! frontier, which `order` keeps small, and only linear in the graph. What is carried for each state is a
//! `Tally`. It honours every rule but pins.

mod counts;
mod diagram;
mod halt;
mod layer;
mod lookahead;
mod moves;
mod order;
mod plan;
mod stage;
mod state;
mod sweeper;
mod tally;
mod trace;

pub(crate) use counts::Counts;
pub use counts::CountsByTime;
pub(crate) use diagram::Diagram;
pub(crate) use halt::Halt;
pub(crate) use plan::{Plan, plan_bytes};
pub(crate) use tally::{Longest, Tally, Times};

use crate::base::Budget;
use crate::base::budget::Quota;
use crate::problem::{Problem, Route};
use state::{Packed, Sparse};
use sweeper::Sweeper;

/// What a finished sweep knows.
pub(crate) struct Swept<Total> {
    /// `None` if there is no route.
    pub total: Option<Total>,
    /// Longer routes may have been ignored.
    pub holds_to: u32,
}

/// A sweep that can be resumed after it ran out of work, with the plan that it began with.
pub(crate) enum Sweep<T> {
    Packed(Sweeper<Packed, T>),
    Sparse(Sweeper<Sparse, T>),
}

impl<T: Tally> Sweep<T> {
    /// Routes of more than `limit` steps may be ignored, which can shrink the sweep a great deal.
    pub fn new(plan: &Plan, limit: u32) -> Result<Self, Halt> {
        Ok(match plan.fits_packed() {
            true => Self::Packed(Sweeper::new(plan, limit)?),
            false => Self::Sparse(Sweeper::new(plan, limit)?),
        })
    }

    pub fn finish(
        &mut self,
        plan: &Plan,
        quota: Quota,
        budget: &mut Budget,
    ) -> Result<Swept<T::Total>, Halt> {
        match self {
            Self::Packed(sweeper) => sweeper.finish(plan, quota, budget),
            Self::Sparse(sweeper) => sweeper.finish(plan, quota, budget),
        }
    }

    /// The stages that are done, and the bytes that it holds.
    pub fn extent(&self) -> (usize, usize) {
        match self {
            Self::Packed(sweeper) => (sweeper.stage, sweeper.bytes()),
            Self::Sparse(sweeper) => (sweeper.stage, sweeper.bytes()),
        }
    }
}

impl Plan {
    /// A whole sweep, and a route of the length that `choose` picks from its total, if it picks one.
    pub fn trace<T: tally::Traceable>(
        &self,
        problem: &Problem,
        limit: u32,
        choose: impl FnOnce(&T::Total) -> Option<u32>,
        quota: Quota,
        budget: &mut Budget,
    ) -> Result<(Swept<T::Total>, Option<Route>), Halt> {
        match Sweep::<T>::new(self, limit)? {
            Sweep::Packed(sweeper) => trace::run(sweeper, self, problem, choose, quota, budget),
            Sweep::Sparse(sweeper) => trace::run(sweeper, self, problem, choose, quota, budget),
        }
    }

    /// A whole sweep with all its layers kept, from which to list routes of up to `limit` steps.
    pub fn diagram(self, limit: u32, quota: Quota, budget: &mut Budget) -> Result<Diagram, Halt> {
        match Sweep::new(&self, limit)? {
            Sweep::Packed(sweeper) => Diagram::new(sweeper, self, quota, budget),
            Sweep::Sparse(sweeper) => Diagram::new(sweeper, self, quota, budget),
        }
    }
}
