//! Where prizes are few, takes them for waypoints: the best haul is a bound, and negotiation drafts routes through some.

use super::prelude::*;
use crate::bounds::dead_ends::narrowed;
use crate::bounds::prizes::{Haul, best_hauls, stops};
use crate::engines::negotiation::{attempt_work, draft};

/// The work for each vertex of measuring the ways from one stop.
const WAYS_WORK: usize = 32;

/// With the hauls that it has yet to try, once it has looked for them.
#[derive(Default)]
pub(in crate::solver) struct Prizes(Option<Vec<Haul>>);

impl Method for Prizes {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, NoTouching, OneWay, Clearance];
    const SETUP: u64 = 64;

    fn prospect(task: &Task) -> Option<Prospect> {
        task.known.scoring().is_ok_and(|scoring| !scoring.prizes.is_empty()).then_some(Fair)
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let (quota, most) =
            (budget.work.quota(task.share.work), task.known.contenders()?.last().unwrap_or(0));
        if self.0.is_none()
            && let Some(stops) = stops(task.problem, &task.known.scoring()?.gains)?
        {
            if !task.share.covers((WAYS_WORK * stops.len() * task.problem.len()) as f64) {
                return Ok(Status::Working);
            }
            let hauls = best_hauls(task.problem, &task.known.scoring()?.gains, &stops, most, budget)?;
            task.known.cap_score(hauls.last().map_or(task.known.scoring()?.bar, |haul| haul.at_most))?;
            self.0 = Some(hauls);
        }
        while !(task.aim.is_met(task.known) || budget.work.has_used(quota)) {
            let bar = task.known.scoring()?.bar;
            if let Some(haul) = self.0.get_or_insert_default().pop().filter(|haul| haul.at_most > bar) {
                draft_through(task, &haul.stops, haul.steps, budget)?;
                continue;
            }
            // Most of the prizes that the best route has, and some of the others.
            let (scoring, random) = (task.known.scoring()?, &mut *task.random);
            let (count, odds) = (scoring.prizes.len(), random.at_any_scale(scoring.prizes.len()));
            budget.spend(64 + count * scoring.best.len() / 8)?;
            let is_chosen = |prize: &Vertex| match scoring.best.contains(prize) {
                true => random.below(2 * count) > 0,
                false => random.below(odds) == 0,
            };
            let chosen = collected(scoring.prizes.iter().copied().filter(is_chosen))?;
            draft_through(task, &chosen, most, budget)?;
        }
        Ok(Status::Working)
    }
}

fn draft_through(task: &mut Task, prizes: &[Vertex], target: u32, budget: &mut Budget) -> Result<(), Stop> {
    let Some(problem) = task.problem.requiring(prizes, budget)? else { return Ok(()) };
    let Some(problem) = narrowed(problem, budget)? else { return Ok(()) };
    let (gains, scale) = (&task.known.scoring()?.gains, 2.0 * task.random.at_any_scale(32) as f64);
    // What every step costs is no reason to go round, and how far is too far is left to chance.
    let costs = || gains.iter().filter(|&&gain| gain <= 0).map(|&gain| -gain as f64);
    let least = costs().fold(f64::MAX, f64::min);
    let next = costs().filter(|&cost| cost > least).fold(f64::MAX, f64::min);
    let toll =
        |&gain: &i64| (scale * (-gain as f64 - least) / (next - least).max(next / 2.0)).min(1e6) as u32;
    budget.spend(4 * gains.len())?;
    let (tolls, quota) = (collected(gains.iter().map(toll))?, budget.work.quota(attempt_work(&problem) / 4));
    let Some(route) = draft(&problem, &tolls, target, quota, task.random, budget)? else { return Ok(()) };
    task.offer(copied(&route)?, budget)?;
    task.known.scoring_mut()?.suggest(route);
    Ok(())
}
