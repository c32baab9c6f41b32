//! The cover search's turn. The search is kept from round to round, with what it has learned.

use super::Turn;
use crate::base::{Budget, Stop};
use crate::engines::Outcome;
use crate::engines::cover::{Cover, cover_bytes};

impl Turn<'_> {
    /// Looks for a longer route, or a proof that none reaches the window.
    pub(super) fn cover(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let mut cover = match self.bench.cover.take() {
            Some(cover) => cover,
            None if budget.memory.has_room(2 * cover_bytes(self.problem)) => {
                Cover::new(self.problem, |budget| Ok(self.largest_flow(budget)?.links), budget)?
            }
            None => return Ok(()),
        };
        let quota = budget.work.quota(self.work);
        loop {
            let least = (self.known.best() + 1).max(*self.aim.window.start());
            let needs = [self.known.open(), self.known.found()].map(|lengths| lengths.ceiling(least));
            let Some(need) = needs.into_iter().flatten().min() else { return Ok(()) };
            cover.raise_need(need);
            let best = self.known.longest().map_or(&[][..], |route| route);
            let outcome = cover.advance(self.problem, best, quota, budget);
            self.known.rule_out_above(cover.at_most())?;
            match outcome? {
                Outcome::Found(route) => self.known.offer(route)?,
                Outcome::Exhausted => return Ok(()),
                Outcome::NotYet => break,
            }
            if self.known.best() >= self.aim.target {
                break;
            }
        }
        self.bench.cover = Some(cover);
        Ok(())
    }
}
