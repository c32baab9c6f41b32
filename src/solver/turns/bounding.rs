//! The turns of the bounds, which are taken once.

use super::Turn;
use crate::base::{Budget, Stop};
use crate::bounds::flow::Flow;
use crate::bounds::residues::Residues;

impl Turn<'_> {
    pub(super) fn residues(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let Some(residues) = Residues::of(self.problem, budget)? else { return Ok(()) };
        self.known.rule_out_unless(|length| residues.allows(length.into()))
    }

    pub(super) fn flow(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let flow = self.largest_flow(budget)?;
        self.known.rule_out_above(flow.edges)
    }

    pub(super) fn largest_flow(&self, budget: &mut Budget) -> Result<Flow, Stop> {
        Flow::maximum(self.problem, self.known.longest().map_or(&[], |route| route), budget)
    }
}
