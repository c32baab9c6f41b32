//! Dynamic programming over small cuts: every length, the longest, or the counts, in one sweep of a block.
//!
//! Junctions are taken one at a time. All that the rest of the block needs to know of the part already swept
//! is which frontier junctions are used and how its strands pair them up. So the cost is exponential in the
//! frontier, which `order` keeps small, and only linear in the block. What is carried for each state is a
//! `Tally`.

mod counts;
mod layer;
mod order;
mod plan;
mod skeleton;
mod state;
mod tally;
mod trace;

pub(crate) use counts::Counts;
pub(crate) use plan::{Plan, plan_bytes};
pub(crate) use tally::{Longest, Tally, Times};

use crate::graph::{Graph, Route};
use crate::{Budget, Stop};
use layer::{Layer, Sweeper};
use state::{Packed, Sparse, State};

/// Why a sweep gave up. Another method may do better.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    OutOfWork,
    TooWide,
    Stopped(Stop),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    /// Longer routes may be ignored, which can shrink the sweep a great deal.
    pub steps: u32,
    pub work: u64,
    pub bytes: usize,
    /// Whether to move the progress bar on by the block's cells.
    pub reports: bool,
}

impl Plan {
    /// The tally of the block's routes. There must be one within `allowance.steps`.
    pub fn tally<T: Tally>(&self, allowance: Allowance, budget: &mut Budget) -> Result<T::Total, Halt> {
        fn run<S: State, T: Tally>(
            plan: &Plan,
            allowance: Allowance,
            budget: &mut Budget,
        ) -> Result<T::Total, Halt> {
            let mut sweeper = Sweeper::<S, T>::new(plan, allowance, budget);
            let mut layer = Layer::first();
            for index in 0..plan.stages.len() {
                sweeper.advance(&mut layer, index, budget)?;
            }
            Ok(layer.total())
        }
        if self.slots <= Packed::SLOTS {
            run::<Packed, T>(self, allowance, budget)
        } else {
            run::<Sparse, T>(self, allowance, budget)
        }
    }

    /// The total, and a route of the length that `choose` picks from it, if it picks one.
    pub fn trace<T: tally::Traceable>(
        &self,
        graph: &Graph,
        allowance: Allowance,
        choose: impl FnOnce(&T::Total) -> Option<u32>,
        budget: &mut Budget,
    ) -> Result<(T::Total, Option<Route>), Halt> {
        if self.slots <= Packed::SLOTS {
            trace::run::<Packed, T>(self, graph, allowance, choose, budget)
        } else {
            trace::run::<Sparse, T>(self, graph, allowance, choose, budget)
        }
    }
}
