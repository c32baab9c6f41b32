//! Cover and splice: finds a route of at least so many steps, or proves that there is none.
//!
//! The largest cover by one route and some loops is a matching problem, and among scattered walls it is
//! nearly always within a few steps of the longest route. Loops that run beside the route are spliced in. For
//! each loop that resists, the search forces an edge out of it, and mends the matching. When the cover becomes
//! too small, the matching's duals say which decisions are to blame, and a clause is learned from them, so
//! that one tight corner is not solved again for every choice in another.

mod blossoms;
mod bottleneck;
mod clauses;
mod factor;
mod matching;
mod splice;

use std::collections::HashMap;

use super::Outcome;
use crate::graph::{Graph, Route, Vertex};
use crate::links::Links;
use crate::{Budget, Stop};
use bottleneck::Bottlenecks;
use clauses::{Clauses, Literal, Variable};
use factor::Factor;

/// About what a new search holds.
pub(crate) fn cover_bytes(graph: &Graph) -> usize {
    1200 * graph.len()
}

/// What lies behind the bottleneck of a loop that could not be spliced. It holds neither end, so a route that
/// has an edge inside has an edge out too.
struct Region {
    entered: Variable,
    exits: Vec<Variable>,
}

/// A search that can be resumed, and asked for ever longer routes.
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
    /// The most steps that have been asked for. Asking for fewer would make what was learned untrue.
    pub need: u32,
    /// No route of `need` steps or more has more than this.
    pub at_most: u32,
}

impl Cover {
    /// `links` is a flow, the larger the better.
    pub fn new(graph: &Graph, links: &Links, budget: &mut Budget) -> Result<Self, Stop> {
        let factor = Factor::new(graph, links, budget)?;
        let mut clauses = Clauses::default();
        for _ in &factor.edges {
            budget.spend(8)?;
            clauses.new_variable();
        }
        let (enforced, regions, region_numbers, closed) = Default::default();
        let fixed_bytes = cover_bytes(graph) - clauses.bytes();
        Ok(Self {
            factor,
            clauses,
            enforced,
            regions,
            region_numbers,
            closed,
            fixed_bytes,
            need: 0,
            at_most: u32::MAX,
        })
    }

    pub fn bytes(&self) -> usize {
        self.fixed_bytes + self.clauses.bytes()
    }

    /// Looks for a route of `need` steps or more, until the work is spent or it holds `bytes`. On the way it
    /// returns any route longer than `known`. After a `Stop` it cannot be resumed.
    pub fn advance(
        &mut self,
        graph: &Graph,
        known: u32,
        work: u64,
        bytes: usize,
        budget: &mut Budget,
    ) -> Result<Outcome<Route>, Stop> {
        let (until, cap) = (budget.after(work), self.factor.cost_of(self.need));
        while !self.clauses.refuted {
            budget.spend(
                4 + std::mem::take(&mut self.clauses.work) + std::mem::take(&mut self.factor.matching.work),
            )?;
            if budget.spent() > until || self.bytes() > bytes {
                return Ok(Outcome::NotYet);
            }
            if let Err(conflict) = self.clauses.propagate() {
                self.clauses.learn(&conflict);
                continue;
            }
            self.follow_trail(budget)?;
            if self.factor.matching.bound > cap {
                let conflict = self.explain_bound(budget)?;
                self.clauses.learn(&conflict);
            } else if self.factor.matching.improve(cap, budget)? {
                continue;
            } else if let Some(literal) = self.next_decision() {
                self.clauses.decide(literal);
            } else if let Some(route) = self.inspect(graph, known, budget)? {
                return Ok(Outcome::Found(route));
            }
        }
        Ok(Outcome::Exhausted)
    }

    fn follow_trail(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        if self.clauses.unchanged < self.enforced.len() {
            self.closed.clear();
        }
        for literal in self.enforced.drain(self.clauses.unchanged..).rev() {
            self.factor.retract(literal);
            budget.spend(8 + std::mem::take(&mut self.factor.matching.work))?;
        }
        for &literal in &self.clauses.trail[self.enforced.len()..] {
            self.factor.enforce(literal);
            self.enforced.push(literal);
            budget.spend(8 + std::mem::take(&mut self.factor.matching.work))?;
        }
        self.clauses.unchanged = self.enforced.len();
        Ok(())
    }

    /// A clause that the decisions break: one of those that the bound rests on must go.
    fn explain_bound(&mut self, budget: &mut Budget) -> Result<Vec<Literal>, Stop> {
        debug_assert!(self.factor.matching.bound_is_proved());
        let mut clause = Vec::new();
        for &literal in &self.enforced {
            budget.spend(4 + std::mem::take(&mut self.factor.matching.work))?;
            clause.extend(self.factor.bound_rests_on(literal).then_some(!literal));
        }
        Ok(clause)
    }

    /// The way out of a closed region that is cheapest, and then has been the most trouble.
    fn next_decision(&mut self) -> Option<Literal> {
        while let Some(&region) = self.closed.last() {
            let Region { entered, exits } = &self.regions[region];
            self.clauses.work += 4 * exits.len();
            let value = |variable| self.clauses.value(Literal::new(variable, true));
            if value(*entered).is_none() {
                return Some(Literal::new(*entered, true));
            }
            self.closed.pop();
            if value(*entered) == Some(true) && !exits.iter().any(|&exit| self.factor.uses(exit)) {
                let open = exits.iter().filter(|&&exit| value(exit).is_none());
                let best = open.min_by_key(|&&exit| {
                    (self.factor.price(exit), !self.clauses.activity[exit as usize].to_bits())
                });
                return best.map(|&exit| Literal::new(exit, true));
            }
        }
        None
    }

    /// Splices the cover. Returns its route if that is longer than `known`, and notes the loops left over.
    fn inspect(&mut self, graph: &Graph, known: u32, budget: &mut Budget) -> Result<Option<Route>, Stop> {
        if self.clauses.depth() == 0 {
            self.at_most = self.at_most.min(self.factor.steps());
        }
        let mut links = self.factor.links(graph, budget)?;
        let loops = splice::splice(graph, &mut links, budget)?;
        let steps = self.factor.steps() - loops.iter().map(Vec::len).sum::<usize>() as u32;
        let mut bottlenecks = Bottlenecks::new(graph, &links, budget)?;
        for vertices in loops {
            let vertices = bottlenecks.behind(vertices, budget)?;
            budget.spend(4 * vertices.len())?;
            let known = self.region_numbers.get(&vertices).copied();
            let region = known.map_or_else(|| self.new_region(graph, vertices, budget), Ok)?;
            self.closed.push(region);
        }
        let activity = |region: usize| self.clauses.activity[self.regions[region].entered as usize].to_bits();
        self.closed.sort_by_key(|&region| activity(region));
        (steps > known).then(|| links.route(graph, steps, budget)).transpose()
    }

    fn new_region(
        &mut self,
        graph: &Graph,
        vertices: Vec<Vertex>,
        budget: &mut Budget,
    ) -> Result<usize, Stop> {
        let (entered, mut exits) = (self.clauses.new_variable(), Vec::new());
        for &vertex in &vertices {
            budget.spend(100)?;
            for (direction, next) in graph.exits(vertex) {
                let edge = self.factor.edge(vertex, direction);
                if vertices.binary_search(&next).is_err() {
                    exits.push(edge);
                } else if next > vertex {
                    self.clauses.require(vec![Literal::new(edge, false), Literal::new(entered, true)]);
                }
            }
        }
        let ways_out = exits.iter().map(|&exit| Literal::new(exit, true));
        self.clauses.require(ways_out.chain([Literal::new(entered, false)]).collect());
        self.fixed_bytes += 128 + 8 * (vertices.len() + exits.len());
        self.region_numbers.insert(vertices, self.regions.len());
        self.regions.push(Region { entered, exits });
        Ok(self.regions.len() - 1)
    }
}
