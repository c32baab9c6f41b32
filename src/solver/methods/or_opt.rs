//! Finds a route that ignores `via`, `at` and `one_way`, and then moves its pieces about until it obeys them.

use super::prelude::*;
use super::shuffle::shuffle;
use crate::engines::or_opt::OrOpt;
use crate::solver::questions::route_within;

/// Each move looks at them all.
const MOST_BARRED_STEPS: usize = 256;

/// The problem without its order, and a route of it.
#[derive(Default)]
pub(in crate::solver) struct Rearranging(Option<(Problem, Route)>);

impl Method for Rearranging {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, At, OneWay];

    fn is_useful(problem: &Problem) -> bool {
        let has_clues = problem.has_order() && (problem.is_fill() || !problem.side().at.is_empty());
        (has_clues || problem.has_one_way()) && problem.barred_steps().nth(MOST_BARRED_STEPS).is_none()
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let (problem, target) = (task.problem, task.aim.target);
        if self.0.as_ref().is_none_or(|(_, route)| steps(route) != target) {
            let Some(relaxed) = problem.without_order(budget)? else { return Ok(Status::Done) };
            match route_within(&relaxed, target, task.work, budget)? {
                Outcome::Found(route) => self.0 = Some((relaxed, route)),
                Outcome::Exhausted => {
                    return task.known.rule_out_unless(|length| length != target).map(|()| Status::Working);
                }
                Outcome::NotYet => return Ok(Status::Working),
            }
        }
        let ((relaxed, route), quota) = (self.0.as_ref().ok_or(Stop::Fault)?, budget.work.quota(task.work));
        let work = task.work.min(task.per_vertex(1024) << (task.round / 2).min(16));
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
