//! Frontier-based search. Its cost can mostly be foreseen, and until its share covers that, it looks for a cheaper order.

mod best;
mod count;
mod decide;

use std::sync::Arc;

use crate::base::pausable::PausableJob;
use crate::engines::frontier::planner::{Planner, diagram};
use crate::engines::frontier::{Counts, Diagram, Plan, Sweep, plan_bytes};
use crate::solver::listing::Catalogue;
use crate::solver::methods::prelude::*;

#[derive(Default)]
pub(in crate::solver) struct Frontier {
    planner: Planner,
    /// A count that is under way.
    counting: Option<(Plan, Sweep<Counts>)>,
    job: PausableJob<Result<Diagram, Halt>>,
}

impl Method for Frontier {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, At, NoTouching, OneWay, Clearance];
    const PACE: Pace = Pace::Foreseen;
    const SETUP: u64 = 128;

    /// On a wide floor, a sweep is within reach only under a tight limit.
    fn prospect(task: &Task) -> Option<Prospect> {
        let is_wide = task.problem.breadth() > 48 && !task.problem.is_sparse();
        Some(Prospect::fair_if(!is_wide || matches!(task.aim.goal, Goal::Count(_))))
    }

    fn bytes(&self) -> usize {
        self.counting.as_ref().map_or(0, |(_, sweep)| sweep.extent().1)
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let goal = task.aim.goal;
        let result = budget.within(budget.memory.beside(plan_bytes(task.problem)), |budget| match goal {
            Goal::One | Goal::Longest | Goal::Every => self.decide(task, budget),
            Goal::Count(statistic) => self.count(statistic, task, budget),
            Goal::List => self.list(task, budget),
            Goal::Best => self.find_best(task, budget),
        });
        match result {
            Ok(()) => Ok(Status::Working),
            Err(Halt::TooLarge(Stop::TooWide)) if is_strip(task.problem) => Ok(Status::GaveUp(Stop::TooLong)),
            Err(halt) => Status::after(halt),
        }
    }
}

impl Frontier {
    fn list(&mut self, task: &mut Task, budget: &mut Budget) -> Result<(), Halt> {
        let (chain, work) = (Arc::clone(task.chain), task.share.work);
        let listing = task.listing()?;
        let lengths = Arc::new(listing.search.lengths().try_clone()?);
        let job = move |budget: &mut Budget| {
            Halt::unless_stopped(diagram(&chain.blocks[0].problem, &lengths, work, budget))
        };
        listing.catalogue = Some(Catalogue::Diagram(self.job.run(job, budget).map_err(Halt::Stopped)??));
        Ok(())
    }
}

/// A limit on steps, or rules, can leave far fewer states than a plan's estimate.
fn may_be_lucky(task: &Task, plan: &Plan, limit: u32) -> bool {
    plan.prunes(limit) || !task.problem.is_plain() && task.share.covers(plan.work() / 1e4)
}

/// Whether it is narrow enough for any sweep, so that only its length can make one too large.
fn is_strip(problem: &Problem) -> bool {
    problem.breadth() <= 10 && problem.len() > 16 * problem.breadth().pow(2)
}
