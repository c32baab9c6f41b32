//! The turns of the bounds, which are taken once.

use super::Turn;
use crate::base::{Budget, Stop};
use crate::bounds::flow::Flow;
use crate::bounds::residues::Residues;
use crate::engines::ranked::Ranked;

impl Turn<'_> {
    pub(super) fn residues(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let Some(residues) = Residues::of(self.problem, budget)? else { return Ok(()) };
        self.known.rule_out_unless(|length| residues.allows(length.into()))
    }

    pub(super) fn flow(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let flow = self.largest_flow(budget)?;
        self.known.rule_out_above(flow.edges)
    }

    /// The exact length of the longest route, in the first round that can pay for it. Others find the route.
    pub(super) fn ranked(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        if self.bench.ranked.is_none() && self.work > 0 {
            self.bench.ranked = Some(Ranked::new(self.problem, budget)?);
        }
        let is_affordable = |ranked: &mut Ranked| {
            let (work, bytes) = ranked.cost(None);
            work <= self.work as f64 && bytes <= budget.memory.room() as f64
        };
        let Some(ranked) = self.bench.ranked.as_mut().and_then(|ranked| ranked.take_if(is_affordable)) else {
            return Ok(());
        };
        self.known.rule_out_above(ranked.longest(budget)?.unwrap_or(0))
    }

    pub(super) fn largest_flow(&self, budget: &mut Budget) -> Result<Flow, Stop> {
        Flow::maximum(self.problem, self.known.longest().map_or(&[], |route| route), budget)
    }
}
