//! A problem that a method derives from its own, and has the same schedule solve. How the two are related says what
//! the answer proves.

use super::prelude::*;
use crate::solver::questions::{longest_route, route_within};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Relation {
    /// It has the same routes and more, so only a NO carries over.
    Relaxed,
    /// It has only some of them, so only a route does.
    Restricted,
}

impl Task<'_> {
    /// Spends the share on a route of the target's length, or with any other goal on the longest. Returns a relaxed
    /// problem's route, which is not yet one of this problem.
    pub(super) fn consult(
        &mut self,
        derived: &Problem,
        relation: Relation,
        goal: Goal,
        budget: &mut Budget,
    ) -> Result<Option<Route>, Stop> {
        let target = self.aim.target;
        let outcome = match goal {
            Goal::One => route_within(derived, target, self.share.work, budget)?,
            _ => longest_route(derived, self.share.work, budget)?
                .0
                .map_or(Outcome::NotYet, Outcome::Found)
                .try_map(|cells| derived.route_along(&cells, budget))?,
        };
        match (outcome, relation) {
            (Outcome::Found(route), Relation::Relaxed) => return Ok(Some(route)),
            // A restriction may be loose at a free end, so a route that breaks a rule is dropped.
            (Outcome::Found(route), _) => {
                let own = self.problem.route_along(&derived.cells_of(&route)?, budget)?;
                self.known.offer(self.problem, own, budget)?;
            }
            (Outcome::Exhausted, Relation::Relaxed) => {
                self.known.rule_out_unless(|length| length != target)?
            }
            (Outcome::Exhausted | Outcome::NotYet, _) => {}
        }
        Ok(None)
    }
}
