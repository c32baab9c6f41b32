//! Conflict-based search: the shortest route through the waypoints, which rules out every length below.

use super::prelude::*;
use crate::engines::conflicts::{ConflictSearch, MOST_STOPS, Router};

#[derive(Default)]
pub(in crate::solver) struct Conflicts(Option<ConflictSearch>);

impl Method for Conflicts {
    /// Its route is kept only if that happens to obey every rule.
    const RELAXES: &[Constraint] = Constraint::ALL;
    const SETUP: u64 = 64;

    fn is_useful(problem: &Problem) -> bool {
        problem.has_waypoints() && problem.required() <= MOST_STOPS
    }

    fn prospect(task: &Task) -> Option<Prospect> {
        let found = task.known.found();
        found.floor(task.aim.target).is_none().then_some(if found.is_empty() { Fair } else { Strong })
    }

    fn bytes(&self) -> usize {
        self.0.as_ref().map_or(0, |search| search.bytes)
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        // A unit of its work takes up to four bytes.
        let quota = budget.work.quota(task.share.work.min(task.room.saturating_sub(self.bytes()) as u64 / 4));
        let router = &mut Router { problem: task.problem, quota, budget };
        let mut search = || {
            let search = self.0.take().map_or_else(|| ConflictSearch::new(router), Ok)?;
            let search = self.0.insert(search);
            while search.least() <= task.aim.target && !router.budget.work.has_used(quota) {
                if let Some(route) = search.advance(router)? {
                    return Ok(task.known.offer(task.problem, route, router.budget).map(|_| Status::Done)?);
                }
            }
            Ok(Status::Working)
        };
        let status = search().or_else(Status::after);
        let least = self.0.as_ref().map_or(0, ConflictSearch::least);
        task.known.rule_out_unless(|length| length >= least).and(status)
    }
}
