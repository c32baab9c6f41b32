//! Branch and bound on the whole net, which is what proves an upper bound.

use super::SEARCH_BYTES;
use super::branch_and_bound::BranchAndBound;
use super::factor::Factor;
use super::net::Net;
use super::patch::patch_net;
use super::splice::RouteAndLoops;
use crate::base::{Budget, Stop};
use crate::problem::{Links, Role};

/// On so small a net, branching is as quick as patching.
const FEW_JUNCTIONS: usize = 256;

pub(super) struct Prover {
    search: BranchAndBound,
    /// Whether the largest cover is still to be found and patched.
    is_to_patch: bool,
}

impl Prover {
    pub fn first_bytes(net: &Net) -> usize {
        net.junctions.len() * SEARCH_BYTES * if net.sole.contains(&None) { 2 } else { 1 }
    }

    pub fn new(net: &Net, flow: &Links, budget: &mut Budget) -> Result<Self, Stop> {
        let mut factor = Factor::new(net, budget)?;
        factor.start_from(
            |edge| {
                let (from, way) = net.edges[edge].leaf.step();
                flow.has(from, way)
            },
            budget,
        )?;
        Ok(Self {
            search: BranchAndBound::new(net, factor, budget)?,
            is_to_patch: net.junctions.len() > FEW_JUNCTIONS,
        })
    }

    pub fn bytes(&self, net: &Net) -> usize {
        Self::first_bytes(net) + self.search.bytes()
    }

    /// The bytes that it may still gain. A quarter of the room is left for the other methods.
    pub fn spare_bytes(&self, net: &Net, budget: &Budget) -> usize {
        (budget.memory.room() / 4 * 3).saturating_sub(net.bytes() + self.bytes(net))
    }

    pub fn at_most(&self) -> u32 {
        self.search.at_most()
    }

    /// Looks for a route of `need` steps for about `work`. Returns any that is longer than `known`, with its steps.
    pub fn advance(
        &mut self,
        net: &Net,
        need: u32,
        known: u32,
        work: u64,
        budget: &mut Budget,
    ) -> Result<Option<(RouteAndLoops, u32)>, Stop> {
        let bytes = self.search.bytes() + self.spare_bytes(net, budget) / 2 + 1;
        self.search.raise_need(need);
        let quota = budget.work.quota(work);
        if self.is_to_patch {
            let Some(cover) = self.search.largest_cover(net, quota, budget)?.settled() else {
                return Ok(None);
            };
            self.is_to_patch = false;
            if let Some(mut cover) = cover.filter(|cover| cover.ends[0] != cover.ends[1]) {
                cover.splice(net, budget)?;
                let mut cover = patch_net(net, cover, budget)?;
                let (steps, left_out) = (cover.steps(net, budget)?, cover.loops(net, budget)?);
                if steps > known
                    && !left_out
                        .iter()
                        .flatten()
                        .any(|&junction| net.junctions[junction].role.is(Role::REQUIRED))
                {
                    return Ok(Some((cover, steps)));
                }
            }
        }
        Ok(self.search.advance(net, known, quota, bytes, budget)?.settled().flatten())
    }
}
