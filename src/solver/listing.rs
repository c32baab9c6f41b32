//! How far a listing of a block's routes has come.
//!
//! A depth-first search lists them lazily, and needs no tables. Where it is slow, variants of the first route may
//! come ahead of it, or a catalogue of all the routes may take over and list those that are left.

use std::collections::HashSet;

use crate::base::tables::copied;
use crate::base::{Budget, Stop};
use crate::engines::frontier::Diagram;
use crate::engines::{Outcome, depth_first};
use crate::problem::{Lengths, Problem, Route};

pub(super) struct Listing {
    /// Stands at the latest route that it found.
    pub search: depth_first::Search,
    pub catalogue: Option<Catalogue>,
    /// `Found` while the search, or else the catalogue, stands at a route that has not been handed out.
    pub next: Outcome<()>,
    pub first: Route,
    /// The variant that comes next, and those listed that the search has not yet reached.
    pub variant: Option<Route>,
    pub variants: HashSet<Route>,
}

#[expect(clippy::large_enum_variant, reason = "there is one for a whole listing")]
pub(super) enum Catalogue {
    Diagram(Diagram),
    /// With how many of them it has moved on to.
    Routes(Vec<Route>, usize),
}

impl Listing {
    pub fn new(problem: &Problem, first: Route, lengths: Lengths, budget: &mut Budget) -> Result<Self, Stop> {
        let mut search = depth_first::Search::new(problem, lengths, budget)?;
        search.begin_with(problem, &first, budget)?;
        Ok(Self {
            search,
            catalogue: None,
            next: Outcome::Found(()),
            first,
            variant: None,
            variants: HashSet::new(),
        })
    }

    pub fn is_ready(&self) -> bool {
        self.next != Outcome::NotYet || self.catalogue.is_some() || self.variant.is_some()
    }

    pub fn was_listed(&self, problem: &Problem, route: &Route) -> bool {
        self.search.has_passed(problem, route) || self.variants.contains(route)
    }

    /// The route that comes next, until `move_on` is called. The listing must be ready.
    pub fn peek(&mut self, problem: &Problem, budget: &mut Budget) -> Result<Option<Route>, Stop> {
        while let Some(catalogue) = &mut self.catalogue {
            if self.next == Outcome::NotYet {
                self.next = if catalogue.advance() { Outcome::Found(()) } else { Outcome::Exhausted };
            }
            if self.next == Outcome::Exhausted {
                return Ok(None);
            }
            // This is linear, and is not cut short, so that even the shortest timeout gets past it.
            let route = catalogue.route(problem, &mut Budget::default())?;
            if !self.was_listed(problem, &route) {
                return Ok(Some(route));
            }
            self.next = Outcome::NotYet;
            budget.spend(4 * problem.len())?;
        }
        let found = (self.next == Outcome::Found(())).then(|| self.search.route());
        self.variant.as_ref().or(found).map(|route| copied(route)).transpose()
    }

    pub fn move_on(&mut self) {
        self.next = Outcome::NotYet;
        self.variants.extend(self.variant.take());
    }
}

impl Catalogue {
    /// Moves on to the next route, and returns false if there is none.
    fn advance(&mut self) -> bool {
        match self {
            Self::Diagram(diagram) => diagram.advance(),
            Self::Routes(routes, reached) => {
                *reached += 1;
                *reached <= routes.len()
            }
        }
    }

    fn route(&self, problem: &Problem, budget: &mut Budget) -> Result<Route, Stop> {
        match self {
            Self::Diagram(diagram) => diagram.route(problem, budget),
            Self::Routes(routes, reached) => copied(&routes[reached - 1]),
        }
    }
}
