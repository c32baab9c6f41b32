//! One run of a method on one block: what it is given, and how it reports a route.

use std::sync::Arc;

use super::prelude::*;
use crate::bounds::chain::Chain;
use crate::engines::negotiation::{attempt_work, draft};
use crate::solver::knowledge::Knowledge;
use crate::solver::listing::Listing;
use crate::solver::question::Aim;
use crate::solver::shares::Share;

pub(in crate::solver) struct Task<'a> {
    pub chain: &'a Arc<Chain>,
    pub problem: &'a Problem,
    pub known: &'a mut Knowledge,
    pub aim: Aim,
    pub share: Share,
    /// The bytes that the other methods leave it.
    pub room: usize,
    pub random: &'a mut Random,
}

impl Task<'_> {
    pub(super) fn is_crowded(&self) -> bool {
        self.problem.is_crowded_by(self.aim.target)
    }

    /// Whether the target is short enough that trying every route may do.
    pub(super) fn is_short(&self) -> bool {
        self.aim.target <= 64
    }

    pub(super) fn is_undecided(&self) -> bool {
        self.known.undecided().contains(self.aim.target)
    }

    /// Whether the target is longer than any route in hand.
    pub(super) fn is_above_longest(&self) -> bool {
        self.aim.target > self.known.longest_steps()
    }

    pub(super) fn has_route(&self) -> bool {
        self.known.route_of(self.aim.target).is_some()
    }

    /// Of the routes in hand whose steps are `usable`, the latest that is nearest to the target.
    pub(super) fn nearest_route(&self, usable: impl Fn(u32) -> bool) -> Option<&Route> {
        let routes = self.known.routes().rev().filter(|route| usable(steps(route)));
        routes.min_by_key(|route| steps(route).abs_diff(self.aim.target))
    }

    /// Local search keeps a route's ends, and so its parity.
    pub(super) fn has_targets_parity(&self, length: u32) -> bool {
        length % 2 == self.aim.target % 2
    }

    /// For one of several attempts, which needs so much for each vertex. A larger share buys both more and longer ones.
    pub(super) fn attempt_work(&self, least: u64) -> u64 {
        let (work, vertices) = (self.share.work, self.problem.len() as u64);
        work.min((work / vertices * (least / 8)).isqrt().max(least) * vertices)
    }

    /// A new route to start from, but for the steps of `at`. `None` if `work` does not pay for an attempt, or none succeeds.
    pub(super) fn draft(&mut self, work: u64, budget: &mut Budget) -> Result<Option<Route>, Stop> {
        if attempt_work(self.problem) > work {
            return Ok(None);
        }
        draft(self.problem, &[], self.aim.target, budget.work.quota(work), self.random, budget)
    }

    /// A route that breaks a rule is dropped, which costs time but never the answer. Test builds stop at it.
    pub(super) fn offer(&mut self, route: Route, budget: &mut Budget) -> Result<bool, Stop> {
        let is_kept = self.known.offer(self.problem, route, budget)?;
        debug_assert!(is_kept, "a method offered a route that breaks a rule");
        Ok(is_kept)
    }

    pub(super) fn listing(&mut self) -> Result<&mut Listing, Stop> {
        self.known.listing.as_deref_mut().ok_or(Stop::Fault)
    }
}
