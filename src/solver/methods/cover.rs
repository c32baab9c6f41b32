//! The cover search: looks for a longer route, or a proof that none reaches the wanted lengths.

use super::prelude::*;
use crate::bounds::flow::maximum_flow;
use crate::engines::cover::{Cover, cover_bytes};
use crate::problem::Links;

/// The search is kept from run to run, with what it has learned.
#[derive(Default)]
pub(in crate::solver) struct CoverSearch(Option<Cover>);

impl Method for CoverSearch {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit];

    /// Under the others, its engine returns a route only if that happens to obey them.
    const RELAXES: &[Constraint] = Constraint::ALL;
    const SETUP: u64 = 128;

    fn prospect(task: &Task) -> Option<Prospect> {
        // Under side rules it is only a bound, and that seldom reaches a length which leaves room.
        let is_low = task.problem.has_side_rules() && task.aim.goal == Goal::One && !task.is_crowded();
        (task.is_above_longest() && (task.is_undecided() || task.aim.goal == Goal::One))
            .then_some(Prospect::fair_if(!is_low))
    }

    fn bytes(&self) -> usize {
        self.0.as_ref().map_or(0, Cover::bytes)
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let (problem, quota) = (task.problem, budget.work.quota(task.share.work));
        let mut cover = match self.0.take() {
            Some(cover) => cover,
            None if task.room >= 2 * cover_bytes(problem) => {
                let flow = |budget: &mut Budget| match task.known.flow.take() {
                    Some(links) => Ok(links),
                    None => maximum_flow(problem, budget)?
                        .map_or_else(|| Links::none(problem.len(), budget), |flow| Ok(flow.0)),
                };
                Cover::new(problem, flow, budget)?
            }
            None => return Ok(Status::Working),
        };
        while task.known.longest_steps() < task.aim.target {
            let least = (task.known.longest_steps() + 1).max(*task.aim.range.start());
            let Some(need) = task.known.possible()?.ceiling(least) else { return Ok(Status::Working) };
            cover.raise_need(need);
            let outcome =
                cover.advance(problem, task.known.longest().map_or(&[], |route| route), quota, budget);
            task.known.rule_out_above(cover.at_most())?;
            match outcome? {
                Outcome::Found(route) => task.offer(route, budget)?,
                Outcome::Exhausted => return Ok(Status::Working),
                Outcome::NotYet => break,
            };
        }
        self.0 = Some(cover);
        Ok(Status::Working)
    }
}
