//! The cover search's turn at a block. The search is kept from round to round, with what it has learned.

use super::{Part, Round};
use crate::bounds::flow::Flow;
use crate::engines::Outcome;
use crate::engines::cover::{Cover, cover_bytes};
use crate::graph::steps;
use crate::{Budget, Stop};

const COVER_SHARE: u64 = 4;

impl Part<'_> {
    /// Looks for a longer route, or a proof that none has `need` steps.
    pub(super) fn cover(&mut self, need: u32, round: Round, budget: &mut Budget) -> Result<(), Stop> {
        let mut cover = match self.cover.take() {
            Some(cover) => {
                budget.release(cover.bytes());
                cover
            }
            None if budget.has_room(3 * cover_bytes(self.graph)) => {
                let flow = Flow::maximum(self.graph, &self.best, budget)?;
                Box::new(Cover::new(self.graph, &flow.links, budget)?)
            }
            None => return Ok(()),
        };
        let until = budget.after(COVER_SHARE * round.effort(self.graph));
        // Half of the room is left for the other methods.
        let bytes = budget.room() / 2;
        loop {
            cover.need = need.max(cover.need).max(steps(&self.best) + 2);
            if cover.need > self.at_most {
                return Ok(());
            }
            let work = until.saturating_sub(budget.spent());
            let outcome = cover.advance(self.graph, steps(&self.best), work, bytes, budget)?;
            self.at_most = self.at_most.min(cover.at_most);
            match outcome {
                Outcome::Found(route) => self.offer(&route)?,
                Outcome::Exhausted => self.at_most = cover.need - 2,
                Outcome::NotYet => break,
            }
        }
        if cover.bytes() <= bytes {
            budget.hold(cover.bytes());
            self.cover = Some(cover);
        }
        Ok(())
    }
}
