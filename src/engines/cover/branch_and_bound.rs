//! Branch and bound with clause learning. The bound is the largest cover that obeys the decisions so far.
//!
//! For each loop that cannot be spliced, it forces an edge out of the loop's region, and repairs the
//! matching. When the cover becomes too small, the matching's duals say which decisions caused that, and a
//! clause is learned from them. So one tight corner of the maze is not solved again for every choice in
//! another.
//!
//! To backtrack, it rewinds the matching to a snapshot. Repairing it instead would leave duals that depend on
//! more decisions, and so give weaker clauses.

use super::bottleneck::Bottlenecks;
use super::factor::Factor;
use super::matching::Snapshot;
use super::net::{Edge, Net};
use super::regions::{Region, Regions};
use super::splice::RouteAndLoops;
use crate::base::budget::Quota;
use crate::base::clauses::{Clauses, Literal, Variable};
use crate::base::id::Id;
use crate::base::tables::Growing;
use crate::base::{Budget, Stop};
use crate::engines::Outcome;
use crate::problem::Role;

/// The conflicts between two restarts.
const RESTART_INTERVAL: u32 = 100;

/// After a `Stop` it must not be used again.
pub(super) struct BranchAndBound {
    /// Edge `e` of the factor is variable `e` of the clauses.
    factor: Factor,
    clauses: Clauses,
    /// The first literals of the trail, which have been enforced on the factor.
    enforced: Vec<Literal>,
    /// Perfect matchings to go back to, each with the number of literals that were enforced on it.
    snapshots: Vec<(usize, Snapshot)>,
    bottlenecks: Bottlenecks,
    regions: Regions,
    /// The regions round the last cover's loops that have not been branched on yet.
    closed: Vec<usize>,
    /// The fewest steps wanted. The learned clauses hold only for such routes, so it must never fall.
    need: u32,
    /// No route of `need` steps or more has more than this.
    bound: u32,
}

impl BranchAndBound {
    pub fn new(net: &Net, factor: Factor, budget: &mut Budget) -> Result<Self, Stop> {
        let mut clauses = Clauses::restarting_every(RESTART_INTERVAL);
        for _ in 0..factor.edge_count() {
            budget.spend(8)?;
            clauses.new_variable()?;
        }
        let (enforced, snapshots, regions, closed) = Default::default();
        let bottlenecks = Bottlenecks::new(net, budget)?;
        Ok(Self {
            factor,
            clauses,
            enforced,
            snapshots,
            bottlenecks,
            regions,
            closed,
            need: 1,
            bound: u32::MAX,
        })
    }

    /// The bytes that it has gained since it was made.
    pub fn bytes(&self) -> usize {
        self.regions.bytes() + self.clauses.bytes() + self.factor.matching.undo_bytes()
    }

    /// Gives up on routes of fewer steps, for good.
    pub fn raise_need(&mut self, steps: u32) {
        self.need = self.need.max(steps);
    }

    /// A proved upper bound on the steps of any route.
    pub fn at_most(&self) -> u32 {
        if self.clauses.is_refuted() { self.need - 1 } else { self.bound.max(self.need - 1) }
    }

    /// Works on the largest cover, before any `advance`. It is `Exhausted` if that has too few steps.
    pub fn largest_cover(
        &mut self,
        net: &Net,
        quota: Quota,
        budget: &mut Budget,
    ) -> Result<Outcome<RouteAndLoops>, Stop> {
        let cap = self.factor.cost_of(self.need);
        while self.factor.matching.bound <= cap {
            budget.spend(4 + std::mem::take(&mut self.factor.matching.work))?;
            self.bound = self.factor.most_steps();
            if budget.work.has_used(quota) {
                return Ok(Outcome::NotYet);
            } else if !self.factor.matching.improve(cap, budget)? {
                self.bound = self.factor.most_steps();
                return self.factor.cover(net, budget).map(Outcome::Found);
            }
        }
        Ok(Outcome::Exhausted)
    }

    /// Looks for a route of the steps needed or more, until the quota is used or it holds `bytes`. On the way
    /// it returns any route longer than `known`, with its steps.
    pub fn advance(
        &mut self,
        net: &Net,
        known: u32,
        quota: Quota,
        bytes: usize,
        budget: &mut Budget,
    ) -> Result<Outcome<(RouteAndLoops, u32)>, Stop> {
        let cap = self.factor.cost_of(self.need);
        while !self.clauses.is_refuted() {
            budget.spend(
                4 + std::mem::take(&mut self.clauses.work) + std::mem::take(&mut self.factor.matching.work),
            )?;
            if budget.work.has_used(quota) || self.bytes() > bytes {
                return Ok(Outcome::NotYet);
            }
            if !self.clauses.propagate()? {
                continue;
            }
            self.follow_trail(budget)?;
            if self.factor.matching.bound > cap {
                let conflict = self.explain_bound(budget)?;
                self.clauses.learn(&conflict)?;
            } else if self.factor.matching.improve(cap, budget)? {
                continue;
            } else if let Some(literal) = self.next_decision()? {
                self.clauses.decide(literal);
            } else if let Some(found) = self.inspect(net, known, budget)? {
                return Ok(Outcome::Found(found));
            }
        }
        Ok(Outcome::Exhausted)
    }

    /// `None` for a region's variable.
    fn edge_of(&self, literal: Literal) -> Option<Edge> {
        Some(Edge(literal.variable().0)).filter(|edge| edge.index() < self.factor.edge_count())
    }

    /// Rewinds to the latest snapshot that has at most `kept` literals enforced.
    fn go_back(&mut self, kept: usize, budget: &mut Budget) -> Result<(), Stop> {
        self.closed.clear();
        while self.snapshots.pop_if(|snapshot| snapshot.0 > kept).is_some() {}
        let &(enforced, snapshot) = self.snapshots.last().ok_or(Stop::Fault)?;
        while let Some(literal) = (self.enforced.len() > enforced).then(|| self.enforced.pop()).flatten() {
            budget.spend(8)?;
            self.edge_of(literal).inspect(|&edge| self.factor.retract(edge, literal.value()));
        }
        self.factor.matching.rewind(snapshot)
    }

    /// Brings the factor up to date with what the clauses have undone and assigned.
    fn follow_trail(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let unchanged = self.clauses.take_unchanged();
        if unchanged < self.enforced.len() {
            self.go_back(unchanged, budget)?;
        }
        // The largest cover comes first, so that there is always a snapshot to go back to.
        let due = if self.snapshots.is_empty() { 0 } else { self.clauses.trail().len() };
        for place in self.enforced.len()..due {
            let literal = self.clauses.trail()[place];
            self.edge_of(literal).inspect(|&edge| self.factor.enforce(edge, literal.value()));
            self.enforced.try_push(literal)?;
            budget.spend(8 + std::mem::take(&mut self.factor.matching.work))?;
        }
        Ok(())
    }

    /// The conflict clause for a cover that is too small: one of the literals that the bound rests on must be
    /// false.
    fn explain_bound(&mut self, budget: &mut Budget) -> Result<Vec<Literal>, Stop> {
        #[cfg(test)]
        assert!(self.factor.matching.bound_is_proved());
        let mut clause = Vec::new();
        for place in self.clauses.settled()..self.enforced.len() {
            budget.spend(4 + std::mem::take(&mut self.factor.matching.work))?;
            let literal = self.enforced[place];
            let edge =
                self.edge_of(literal).filter(|&edge| self.factor.bound_rests_on(edge, literal.value()));
            clause.try_extend(edge.map(|_| !literal))?;
        }
        Ok(clause)
    }

    /// Decides that a closed region is entered, and then by which exit: the cheapest, and among those the
    /// most active in conflicts. Putting a free end in the region comes last, since a route has only two. The
    /// matching must be perfect.
    fn next_decision(&mut self) -> Result<Option<Literal>, Stop> {
        let is_new = self.snapshots.last().is_none_or(|last| last.0 < self.enforced.len());
        if is_new && self.factor.matching.has_room_for_a_snapshot() {
            self.snapshots.try_push((self.enforced.len(), self.factor.matching.snapshot()?))?;
        }
        while let Some(&region) = self.closed.last() {
            let Region { entered, exits, .. } = &self.regions[region];
            self.clauses.work += 4 * exits.len();
            let value = |variable: Variable| self.clauses.value(variable.is(true));
            if value(*entered).is_none() {
                return Ok(Some(entered.is(true)));
            }
            self.closed.pop();
            if value(*entered) == Some(true) && !exits.iter().any(|&exit| self.factor.uses(Edge(exit.0))) {
                let open = exits.iter().filter(|&&exit| value(exit).is_none());
                let best = open.min_by_key(|&&exit| {
                    let edge = Edge(exit.0);
                    (
                        self.factor.is_hub_edge(edge),
                        self.factor.price(edge),
                        !self.clauses.activity(exit),
                        exit,
                    )
                });
                return Ok(best.map(|exit| exit.is(true)));
            }
        }
        Ok(None)
    }

    /// Splices the cover. Returns it if its route is longer than `known`, and notes the loops left.
    fn inspect(
        &mut self,
        net: &Net,
        known: u32,
        budget: &mut Budget,
    ) -> Result<Option<(RouteAndLoops, u32)>, Stop> {
        if self.clauses.decisions().len() == 0 {
            self.bound = self.bound.min(self.factor.most_steps());
        }
        let mut cover = self.factor.cover(net, budget)?;
        cover.splice(net, budget)?;
        let (mut steps, mut has_required) = (self.factor.most_steps(), true);
        for junctions in cover.loops(net, budget)? {
            steps -= cover.steps_of(net, &junctions);
            has_required &=
                !junctions.iter().any(|&junction| net.junctions[junction].role.is(Role::REQUIRED));
            let junctions = self.bottlenecks.behind(net, &mut cover, junctions, budget)?;
            self.closed.try_push(self.regions.find_or_add(
                junctions,
                net,
                &self.factor,
                &mut self.clauses,
                budget,
            )?)?;
        }
        self.closed
            .sort_unstable_by_key(|&region| (self.clauses.activity(self.regions[region].entered), region));
        Ok((steps > known && has_required).then_some((cover, steps)))
    }
}

#[cfg(test)]
impl BranchAndBound {
    /// Checks every later clause against this route, which has the steps needed. The search must be new.
    pub fn expect(&mut self, route: &RouteAndLoops) {
        let hubs = self.factor.hubs().map(|(_, junction, end)| route.ends[end as usize] == junction);
        self.clauses.audit.solution = route.used.iter().copied().chain(hubs).collect();
    }

    pub fn clauses_learned(&self) -> usize {
        self.clauses.audit.learned
    }
}
