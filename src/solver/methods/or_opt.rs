//! Finds a route that ignores `via`, `at` and `one_way`, and then moves its pieces about until it obeys them.

use super::derived::Relation;
use super::prelude::*;
use crate::engines::or_opt::OrOpt;
use crate::looks::shuffle;

/// Each move looks at them all.
const MOST_BARRED_STEPS: usize = 256;

/// The problem without its order, and a route of it.
#[derive(Default)]
pub(in crate::solver) struct OrOptAnnealing(Option<(Problem, Route)>);

impl Method for OrOptAnnealing {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, At, OneWay];
    const SETUP: u64 = 1024;

    fn is_useful(problem: &Problem) -> bool {
        let has_clues = problem.has_order() && (problem.is_fill() || !problem.side().at.is_empty());
        (has_clues || problem.has_one_way()) && problem.barred_steps().nth(MOST_BARRED_STEPS).is_none()
    }

    fn prospect(task: &Task) -> Option<Prospect> {
        let (is_crowded, has_order) = (task.is_crowded(), task.problem.has_order());
        (is_crowded || has_order)
            .then_some(Prospect::fair_if(is_crowded && (has_order || task.problem.is_fill())))
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let (problem, target) = (task.problem, task.aim.target);
        if self.0.as_ref().is_none_or(|(_, route)| steps(route) != target) {
            let Some(relaxed) = problem.without_order(budget)? else { return Ok(Status::Done) };
            let Some(route) = task.consult(&relaxed, Relation::Relaxed, Goal::One, budget)? else {
                return Ok(Status::Working);
            };
            self.0 = Some((relaxed, route));
        }
        let ((relaxed, route), quota) =
            (self.0.as_ref().ok_or(Stop::Fault)?, budget.work.quota(task.share.work));
        let work = task.attempt_work(Self::SETUP);
        while !budget.work.has_used(quota) {
            // No move changes how a dense route winds round the walls, so each attempt begins with a new deal.
            let dealt = shuffle(relaxed, route, None, 0, task.random, budget)?;
            let annealer = OrOpt::new(problem, dealt.as_ref().unwrap_or(route), target, budget)?;
            if let Some(route) = annealer.anneal(problem, work, task.random, budget)? {
                task.offer(route, budget)?;
                break;
            }
        }
        Ok(Status::Working)
    }
}
