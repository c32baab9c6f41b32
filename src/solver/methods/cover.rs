//! The cover search: looks for a longer route, or a proof that none reaches the wanted lengths.

use super::prelude::*;
use crate::base::budget::Quota;
use crate::bounds::flow::maximum_flow;
use crate::engines::cover::{Cover, cover_bytes};
use crate::problem::Links;

/// The search is kept from run to run, with what it has learned.
#[derive(Default)]
pub(in crate::solver) struct CoverSearch<const FROM_TOP: bool = false>(Option<Cover>);

/// Looks only for a route as long as the bound. That is far easier to refute than one just above the best, so it lowers
/// the bound a step at a time, and starts anew for each.
pub(in crate::solver) type CoverFromTop = CoverSearch<true>;

impl<const FROM_TOP: bool> Method for CoverSearch<FROM_TOP> {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit];

    /// Under the others, its engine returns a route only if that happens to obey them.
    const RELAXES: &[Constraint] = Constraint::ALL;
    const PACE: Pace = Pace::Anytime;
    const SETUP: u64 = 128;

    fn prospect(task: &Task) -> Option<Prospect> {
        let is_wanted = match FROM_TOP {
            true => {
                task.aim.goal == Goal::Longest
                    && task.problem.is_plain()
                    && task.aim.target > task.known.longest_steps() + 2
            }
            false => task.is_above_longest() && (task.is_undecided() || task.aim.goal == Goal::One),
        };
        is_wanted.then_some(Prospect::fair_if(!FROM_TOP))
    }

    fn bytes(&self) -> usize {
        self.0.as_ref().map_or(0, Cover::bytes)
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let quota = budget.work.quota(task.share.work);
        while self.search(task, quota, budget)?
            && FROM_TOP
            && task.known.at_most() > Some(task.known.longest_steps() + 2)
        {}
        Ok(Status::Working)
    }
}

impl<const FROM_TOP: bool> CoverSearch<FROM_TOP> {
    /// Returns whether it has refuted what it looked for.
    fn search(&mut self, task: &mut Task, quota: Quota, budget: &mut Budget) -> Result<bool, Stop> {
        let problem = task.problem;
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
            None => return Ok(false),
        };
        cover.improves = !FROM_TOP;
        while task.known.longest_steps() < task.aim.target {
            let least = (task.known.longest_steps() + 1).max(if FROM_TOP {
                task.known.at_most().unwrap_or(0)
            } else {
                *task.aim.range.start()
            });
            let Some(need) = task.known.possible()?.ceiling(least) else { return Ok(false) };
            cover.raise_need(need);
            let outcome =
                cover.advance(problem, task.known.longest().map_or(&[], |route| route), quota, budget);
            task.known.rule_out_above(cover.at_most())?;
            match outcome? {
                Outcome::Found(route) => task.offer(route, budget)?,
                Outcome::Exhausted => return Ok(true),
                Outcome::NotYet => break,
            };
        }
        self.0 = Some(cover);
        Ok(false)
    }
}
