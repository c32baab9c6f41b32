//! Cover and splice: finds a route of at least so many steps, or proves that there is none.
//!
//! The largest cover by one route and some loops is a matching problem, and among scattered walls it is
//! nearly always within a few steps of the longest route. Loops that run beside the route are spliced in. For
//! each loop that resists, the search forces an edge out of it, and mends the matching. When the cover becomes
//! too small, the matching's duals say which decisions are to blame, and a clause is learned from them, so
//! that one tight corner is not solved again for every choice in another.
//!
//! It honours free ends and required vertices. It bounds a problem with side rules as if it had none.

mod blossoms;
mod bottleneck;
mod factor;
mod matching;
#[cfg(test)]
mod matching_tests;
mod splice;

use std::collections::HashMap;

use super::Outcome;
use crate::base::budget::Quota;
use crate::base::clauses::{Clauses, Literal, Variable};
use crate::base::tables::Growing;
use crate::base::{Budget, Stop};
use crate::problem::{Links, Problem, Route, Vertex};
use bottleneck::Bottlenecks;
use factor::Factor;

/// About what a new search holds.
pub(crate) fn cover_bytes(problem: &Problem) -> usize {
    problem.len() * if problem.fixed_ends().is_some() { 1200 } else { 2800 }
}

/// What lies behind the bottleneck of a loop that could not be spliced. A route that has an edge inside has an
/// edge out too, or else a free end there.
struct Region {
    entered: Variable,
    exits: Vec<Variable>,
}

/// A search that can be resumed, and asked for ever longer routes. After a `Stop` it must not be used again.
pub(crate) struct Cover {
    factor: Factor,
    clauses: Clauses,
    /// The start of the trail, as the factor has it.
    enforced: Vec<Literal>,
    regions: Vec<Region>,
    region_numbers: HashMap<Vec<Vertex>, usize>,
    /// The regions of the last cover's loops that are still to be opened.
    closed: Vec<usize>,
    fixed_bytes: usize,
    /// What was learned is true only of routes with so many steps or more, so it can only rise.
    need: u32,
    /// No route of `need` steps or more has more than this.
    bound: u32,
    /// The most steps of a route that breaks only side rules. No proof can get below that.
    relaxed_best: u32,
}

impl Cover {
    /// `links` is a flow, the larger the better.
    pub fn new(problem: &Problem, links: &Links, budget: &mut Budget) -> Result<Self, Stop> {
        let factor = Factor::new(problem, links, budget)?;
        let mut clauses = Clauses::default();
        for _ in &factor.edges {
            budget.spend(8)?;
            clauses.new_variable()?;
        }
        let (enforced, regions, region_numbers, closed) = Default::default();
        let fixed_bytes = cover_bytes(problem).saturating_sub(clauses.bytes());
        Ok(Self {
            factor,
            clauses,
            enforced,
            regions,
            region_numbers,
            closed,
            fixed_bytes,
            need: 1,
            bound: u32::MAX,
            relaxed_best: 0,
        })
    }

    pub fn bytes(&self) -> usize {
        self.fixed_bytes + self.clauses.bytes()
    }

    /// Gives up on routes of fewer steps, for good.
    pub fn raise_need(&mut self, steps: u32) {
        self.need = self.need.max(steps);
    }

    /// Proved: no route has more steps.
    pub fn at_most(&self) -> u32 {
        if self.clauses.is_refuted() { self.need - 1 } else { self.bound.max(self.need - 1) }
    }

    /// Looks for a route of the steps needed or more, until the quota is used or it holds `bytes`. On the way
    /// it returns any route longer than `known`.
    pub fn advance(
        &mut self,
        problem: &Problem,
        known: u32,
        quota: Quota,
        bytes: usize,
        budget: &mut Budget,
    ) -> Result<Outcome<Route>, Stop> {
        let cap = self.factor.cost_of(self.need);
        while !self.clauses.is_refuted() {
            budget.spend(
                4 + std::mem::take(&mut self.clauses.work) + std::mem::take(&mut self.factor.matching.work),
            )?;
            if budget.work.has_used(quota) || self.bytes() > bytes || self.relaxed_best >= self.need {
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
            } else if let Some(literal) = self.next_decision() {
                self.clauses.decide(literal);
            } else if let Some(route) = self.inspect(problem, known, budget)? {
                return Ok(Outcome::Found(route));
            }
        }
        Ok(Outcome::Exhausted)
    }

    fn follow_trail(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let unchanged = self.clauses.take_unchanged();
        if unchanged < self.enforced.len() {
            self.closed.clear();
        }
        for literal in self.enforced.drain(unchanged..).rev() {
            self.factor.retract(literal);
            budget.spend(8 + std::mem::take(&mut self.factor.matching.work))?;
        }
        for &literal in &self.clauses.trail()[self.enforced.len()..] {
            self.factor.enforce(literal);
            self.enforced.try_push(literal)?;
            budget.spend(8 + std::mem::take(&mut self.factor.matching.work))?;
        }
        Ok(())
    }

    /// A clause that the decisions break: one of those that the bound rests on must go.
    fn explain_bound(&mut self, budget: &mut Budget) -> Result<Vec<Literal>, Stop> {
        #[cfg(test)]
        assert!(self.factor.matching.bound_is_proved());
        let mut clause = Vec::new();
        for &literal in &self.enforced {
            budget.spend(4 + std::mem::take(&mut self.factor.matching.work))?;
            clause.try_extend(self.factor.bound_rests_on(literal).then_some(!literal))?;
        }
        Ok(clause)
    }

    /// The way out of a closed region that is cheapest, and then has been the most trouble. A route has only
    /// two ends to spend on that, so those come last.
    fn next_decision(&mut self) -> Option<Literal> {
        while let Some(&region) = self.closed.last() {
            let Region { entered, exits } = &self.regions[region];
            self.clauses.work += 4 * exits.len();
            let value = |variable: Variable| self.clauses.value(variable.is(true));
            if value(*entered).is_none() {
                return Some(entered.is(true));
            }
            self.closed.pop();
            if value(*entered) == Some(true) && !exits.iter().any(|&exit| self.factor.uses(exit)) {
                let open = exits.iter().filter(|&&exit| value(exit).is_none());
                let best = open.min_by_key(|&&exit| {
                    let is_end = matches!(self.factor.edges[exit].1, factor::Way::Hub(_));
                    (is_end, self.factor.price(exit), !self.clauses.activity(exit))
                });
                return best.map(|exit| exit.is(true));
            }
        }
        None
    }

    /// Splices the cover. Returns its route if that is one and longer than `known`, and notes the loops left.
    fn inspect(&mut self, problem: &Problem, known: u32, budget: &mut Budget) -> Result<Option<Route>, Stop> {
        if self.clauses.decisions().len() == 0 {
            self.bound = self.bound.min(self.factor.steps());
        }
        let mut pieces = self.factor.pieces(problem, budget)?;
        let loops = pieces.splice(problem, budget)?;
        let (start, is_whole) = (pieces.ends[0], loops.is_empty());
        let steps = self.factor.steps() - loops.iter().map(Vec::len).sum::<usize>() as u32;
        let mut bottlenecks = Bottlenecks::new(problem, &pieces.links, start, budget)?;
        for vertices in loops {
            let vertices = bottlenecks.behind(vertices, budget)?;
            budget.spend(4 * vertices.len())?;
            let known = self.region_numbers.get(&vertices).copied();
            let region = known.map_or_else(|| self.new_region(problem, vertices, budget), Ok)?;
            self.closed.try_push(region)?;
        }
        self.closed
            .sort_unstable_by_key(|&region| (self.clauses.activity(self.regions[region].entered), region));
        if steps > known {
            let route = pieces.links.route(&problem.graph, start, steps, budget)?;
            if problem.accepts(&route, budget)? {
                return Ok(Some(route));
            }
        }
        if is_whole {
            self.relaxed_best = self.relaxed_best.max(steps);
        }
        Ok(None)
    }

    fn new_region(
        &mut self,
        problem: &Problem,
        vertices: Vec<Vertex>,
        budget: &mut Budget,
    ) -> Result<usize, Stop> {
        let (entered, mut exits, mut inner) = (self.clauses.new_variable()?, Vec::new(), Vec::new());
        for &vertex in &vertices {
            budget.spend(100)?;
            for (edge, next) in self.factor.edges_at(problem, vertex) {
                if vertices.binary_search(&next).is_err() {
                    exits.try_push(edge)?;
                } else if next > vertex {
                    inner.try_push(edge)?;
                }
            }
        }
        #[cfg(test)]
        if let solution @ [_, ..] = &self.clauses.audit.solution[..] {
            let is_entered = inner.iter().any(|&edge| solution[edge]);
            self.clauses.audit.solution.push(is_entered);
        }
        inner.iter().try_for_each(|edge| self.clauses.require([edge.is(false), entered.is(true)]))?;
        self.clauses.require(exits.iter().map(|exit| exit.is(true)).chain([entered.is(false)]))?;
        self.fixed_bytes += 128 + 8 * (vertices.len() + exits.len());
        self.region_numbers.try_reserve(1)?;
        self.region_numbers.insert(vertices, self.regions.len());
        self.regions.try_push(Region { entered, exits })?;
        Ok(self.regions.len() - 1)
    }
}

#[cfg(test)]
impl Cover {
    /// Holds every clause from now on to a route of the steps needed. The search must be new.
    pub fn expect(&mut self, problem: &Problem, route: &[Vertex]) {
        let links = Links::along(&problem.graph, route, &mut Budget::default()).unwrap();
        let ends = [route[0], route[route.len() - 1]];
        let is_used = |&(vertex, way): &(Vertex, factor::Way)| match way {
            factor::Way::Along(direction) => links.has(vertex, direction),
            factor::Way::Hub(end) => ends[end as usize] == vertex,
        };
        self.clauses.audit.solution = self.factor.edges.iter().map(is_used).collect();
    }

    pub fn clauses_learned(&self) -> usize {
        self.clauses.audit.learned
    }
}
