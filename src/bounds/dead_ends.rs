//! A route that passes a cut vertex cannot come back. If its far end is free, that end and all that is left lie beyond.

use std::ops::Range;

use super::low_points::{Rank, SOURCE, Tree};
use crate::base::id::Id;
use crate::base::tables::collected;
use crate::base::{Budget, Stop};
use crate::problem::{End, Problem, Role, Vertex};

pub(crate) struct DeadEnds {
    free_end: End,
    ranks: Vec<Rank>,
    /// By rank, the ranks of the smallest dead end that holds it, or all of them.
    beyond: Vec<Range<usize>>,
}

impl DeadEnds {
    /// `None` unless just one end is free.
    pub fn new(problem: &Problem, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        let is_only_free = |&end: &End| problem.is_free(end) && !problem.is_free(end.other());
        let Some(free_end) = End::BOTH.into_iter().find(is_only_free) else { return Ok(None) };
        let touches =
            |vertex| if problem.role(vertex).is(free_end.other().role()) { SOURCE } else { Rank::NONE };
        let Tree { visits, ranks } = Tree::from_source(problem, free_end.other(), |_| true, touches, budget)?;
        // The ranks of a subtree follow each other.
        let mut beyond = collected((0..visits.len()).map(|rank| rank..rank + 1))?;
        for (rank, visit) in visits.iter().enumerate().skip(2).rev() {
            budget.spend(1)?;
            beyond[visit.parent].end = beyond[visit.parent].end.max(beyond[rank].end);
        }
        // A subtree is a dead end only if its parent is its one way out.
        for (rank, visit) in visits.iter().enumerate().skip(2) {
            if visit.parent == SOURCE || visit.bypasses_parent() {
                beyond[rank] = beyond[visit.parent].clone();
            }
        }
        Ok(Some(Self { free_end, ranks, beyond }))
    }

    fn holding(&self, vertex: Vertex) -> Range<usize> {
        self.beyond.get(self.ranks[vertex].index()).cloned().unwrap_or_default()
    }

    /// False if no route has the two in this order.
    pub fn allows(&self, earlier: Vertex, later: Vertex) -> bool {
        let (near, far) = if self.free_end == End::Door { (earlier, later) } else { (later, earlier) };
        self.holding(near).contains(&self.ranks[far].index())
    }
}

/// The same problem, whose free end lies in every dead end that has a required vertex. `None` if it evidently has no route.
pub(crate) fn narrowed(problem: Problem, budget: &mut Budget) -> Result<Option<Problem>, Stop> {
    let dead_ends =
        if problem.has_waypoints() || problem.is_fill() { DeadEnds::new(&problem, budget)? } else { None };
    let Some(dead_ends) = dead_ends else { return Ok(Some(problem)) };
    let required = problem.vertices().filter(|&vertex| problem.role(vertex).is(Role::REQUIRED));
    let within = required
        .map(|vertex| dead_ends.holding(vertex))
        .fold(0..usize::MAX, |one, other| one.start.max(other.start)..one.end.min(other.end));
    problem.ending_only_at(
        dead_ends.free_end,
        |vertex| within.contains(&dead_ends.ranks[vertex].index()),
        budget,
    )
}
