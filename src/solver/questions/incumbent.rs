//! What the searches for the longest path and for the best have in common: they may stop short of a proof.

use crate::base::budget::Quota;
use crate::base::{Budget, Stop};
use crate::looks::Style;
use crate::maze::{Path, Score};

/// The work of about a second on one ordinary core.
const WORK_PER_EFFORT: f64 = 2e8;

#[derive(Clone, Copy, Debug, Default)]
pub struct Wishes {
    pub style: Option<Style>,
    /// Counted work, in about seconds, after which the best path so far will do.
    pub effort: Option<f64>,
}

/// The best path so far. It is proved best if it meets the bound.
#[derive(Debug)]
pub struct Incumbent {
    /// `None` if there is no path, or if the search had to stop before it had one.
    pub path: Option<Path>,
    /// No path has more steps, or a higher score.
    pub at_most: Score,
}

/// What was known when a search had to stop.
#[derive(Debug)]
pub struct Unfinished {
    pub stop: Stop,
    pub so_far: Incumbent,
}

impl Incumbent {
    pub(super) fn after(self, result: Result<(), Stop>) -> Result<Self, Unfinished> {
        match result {
            Ok(()) => Ok(self),
            Err(stop) => Err(Unfinished { stop, so_far: self }),
        }
    }
}

impl Wishes {
    pub(super) fn work(self) -> u64 {
        self.effort.map_or(u64::MAX, |effort| (effort * WORK_PER_EFFORT) as u64)
    }

    pub(super) fn seed(self) -> u64 {
        self.style.and_then(|style| style.seed).unwrap_or(0)
    }

    /// Runs a search on the effort, or else on the time. A style leaves it only a `share` of that, so that the path of
    /// an unfinished search heeds the style too.
    pub(super) fn search(
        self,
        share: f64,
        budget: &mut Budget,
        search: impl FnOnce(Quota, &mut Budget) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let share = if self.style.is_some() { share } else { 1.0 };
        match self.effort {
            Some(_) => search(budget.work.quota((share * self.work() as f64) as u64), budget),
            None if share < 1.0 => budget.with_share_of_time(share, |budget| search(Quota::ENDLESS, budget)),
            None => search(Quota::ENDLESS, budget),
        }
    }
}
