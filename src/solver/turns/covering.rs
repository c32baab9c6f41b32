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
            None if budget.memory.has_room(3 * cover_bytes(self.problem)) => {
                Cover::new(self.problem, &self.largest_flow(budget)?.links, budget)?
            }
            None => return Ok(()),
        };
        // Half of the room is left for the other methods.
        let (quota, bytes) = (budget.work.quota(self.work), budget.memory.room() / 2);
        loop {
            let least = (self.known.best() + 1).max(*self.aim.window.start());
            let needs = [self.known.open(), self.known.found()].map(|lengths| lengths.ceiling(least));
            let Some(need) = needs.into_iter().flatten().min() else { return Ok(()) };
            cover.raise_need(need);
            let outcome = cover.advance(self.problem, self.known.best(), quota, bytes, budget)?;
            self.known.rule_out_above(cover.at_most())?;
            match outcome {
                Outcome::Found(route) => self.known.offer(route)?,
                Outcome::Exhausted => return Ok(()),
                Outcome::NotYet => break,
            }
            if self.known.best() >= self.aim.target {
                break;
            }
        }
        self.bench.cover = Some(cover).filter(|cover| cover.bytes() <= bytes);
        Ok(())
    }
}
