//! The puzzle search solves puzzles such as Zip and Numbrix, where every vertex is required and `via` or `at` says
//! in what order. Under other rules it finds what the vertices near the waypoints force, and so their contradictions.
//!
//! A search that extends a path learns too late that it has left a cell behind. This one decides edges
//! anywhere, lets the degrees force the others, and learns a clause from each conflict. It finds each route
//! once, so it can prove that a solution is unique.
//!
//! It is a SAT solver with lazy clause generation: the clauses against loops and wrongly joined checkpoints
//! are too many to list, so each is added when a strand calls for it. The model is linear in the vertices, or
//! up to quadratic with `at`. The search is exponential at worst.

mod model;
mod strands;
mod timing;
mod tips;

use super::{Halt, Outcome};
use crate::base::budget::Quota;
use crate::base::clauses::Clauses;
use crate::base::tables::{Growing, collected};
use crate::base::{Budget, Stop};
use crate::problem::{Problem, Route};
use model::Model;
use strands::Strands;
use tips::{Choice, Tips};

/// A search that can be resumed. After a `Stop` it must not be used again.
pub(crate) struct Puzzle {
    clauses: Clauses,
    model: Model,
    strands: Strands,
    tips: Tips,
}

impl Puzzle {
    /// `None` if the model would hold more than `bytes`.
    pub fn new(problem: &Problem, bytes: usize, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        let mut clauses = Clauses::restarting_every(20);
        let Some(model) = Model::new(problem, &mut clauses, bytes, budget)? else { return Ok(None) };
        Ok(Some(Self { clauses, model, strands: Strands::new(problem, budget)?, tips: Tips::default() }))
    }

    pub fn bytes(&self) -> usize {
        self.clauses.bytes()
    }

    /// Looks for a route that it has not yet found.
    pub fn advance(
        &mut self,
        problem: &Problem,
        quota: Quota,
        budget: &mut Budget,
    ) -> Result<Outcome<Route>, Stop> {
        while !self.clauses.is_refuted() {
            budget.spend(4 + std::mem::take(&mut self.clauses.work))?;
            if budget.work.has_used(quota) {
                return Ok(Outcome::NotYet);
            }
            if !self.clauses.propagate()?
                || !self.strands.are_sound(problem, &self.model, &mut self.clauses)?
            {
                continue;
            }
            let choice = match problem.is_fill() {
                true => self.model.most_active(&self.clauses).map_or(Choice::Whole, Choice::Way),
                false => self.tips.choose(problem, &self.model, &self.strands, &mut self.clauses, budget)?,
            };
            match choice {
                Choice::Way(variable) => self.clauses.decide(variable.is(true)),
                Choice::Conflict => {}
                Choice::Whole => {
                    let route = self.model.route(problem, &self.clauses, budget)?;
                    // The decisions imply all the rest, so this rules out just the one route.
                    self.clauses.require(collected(self.clauses.decisions().map(|decision| !decision))?)?;
                    // `Timing` does not see that a free start comes too soon.
                    if problem.accepts(&route, budget)? {
                        return Ok(Outcome::Found(route));
                    }
                }
            }
        }
        Ok(Outcome::Exhausted)
    }
}

/// A search that gathers routes over several calls.
#[derive(Default)]
pub(crate) struct Solutions {
    puzzle: Option<Puzzle>,
    routes: Vec<Route>,
}

impl Solutions {
    pub fn bytes(&self) -> usize {
        self.puzzle.as_ref().map_or(0, Puzzle::bytes)
            + self.routes.len() * self.routes.first().map_or(0, Vec::bytes)
    }

    /// The routes, once it has `wanted` of them or all that there are.
    pub fn find(
        &mut self,
        problem: &Problem,
        wanted: usize,
        work: u64,
        budget: &mut Budget,
    ) -> Result<Vec<Route>, Halt> {
        /// Each route leaves a clause behind, so for more than this other engines are faster.
        const MOST_ROUTES: usize = 1 << 12;
        // To make a byte of the model takes about a quarter of a unit of work.
        let (affordable, room) =
            (usize::try_from(work.saturating_mul(4)).unwrap_or(usize::MAX), budget.memory.room());
        if self.puzzle.is_none() {
            self.puzzle = Puzzle::new(problem, affordable.min(room / 4), budget)?;
        }
        let quota = budget.work.quota(work);
        while self.routes.len() < wanted {
            let has_room = self.routes.len() < MOST_ROUTES && self.bytes() <= room / 2;
            match &mut self.puzzle {
                None if affordable < room / 4 => return Err(Halt::OutOfWork),
                Some(puzzle) if has_room => match puzzle.advance(problem, quota, budget)? {
                    Outcome::Found(route) => self.routes.try_push(route)?,
                    Outcome::Exhausted => break,
                    Outcome::NotYet => return Err(Halt::OutOfWork),
                },
                _ => return Err(Halt::TOO_WIDE),
            }
        }
        Ok(std::mem::take(&mut self.routes))
    }
}
