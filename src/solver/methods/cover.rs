//! The cover search: looks for a longer route, or a proof that none reaches the wanted lengths.

use super::prelude::*;
use crate::bounds::flow::maximum_flow;
use crate::engines::cover::{Cover, cover_bytes};
use crate::problem::Links;

/// The search is kept from round to round, with what it has learned.
#[derive(Default)]
pub(in crate::solver) struct CoverSearch(Option<Cover>);

impl CoverSearch {
    /// Whether it improves the best route by large-neighbourhood search, which beats annealing at that.
    pub fn can_lengthen(task: &Task) -> bool {
        task.problem.constraints().are_among(Self::HONOURS) && Self::has_room(task)
    }

    fn has_room(task: &Task) -> bool {
        task.room >= 2 * cover_bytes(task.problem)
    }
}

impl Method for CoverSearch {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit];

    /// Under the others, its engine returns a route only if that happens to obey them.
    const RELAXES: &[Constraint] = Constraint::ALL;

    fn share(task: &Task) -> Option<u64> {
        (task.is_above_best() && (task.is_open() || task.aim.goal == Goal::One))
            .then(|| task.per_vertex(if task.is_large() { 2048 } else { 1024 }))
    }

    fn bytes(&self) -> usize {
        self.0.as_ref().map_or(0, Cover::bytes)
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let problem = task.problem;
        let mut cover = match self.0.take() {
            Some(cover) => cover,
            None if Self::has_room(task) => {
                let flow = |budget: &mut Budget| match task.known.flow.take() {
                    Some(links) => Ok(links),
                    None => maximum_flow(problem, budget)?
                        .map_or_else(|| Links::none(problem.len(), budget), |flow| Ok(flow.0)),
                };
                Cover::new(problem, flow, budget)?
            }
            None => return Ok(Status::Working),
        };
        let quota = budget.work.quota(task.work);
        while task.known.best() < task.aim.target {
            let least = (task.known.best() + 1).max(*task.aim.range.start());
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
