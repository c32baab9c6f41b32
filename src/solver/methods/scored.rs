//! Cut-and-reroute annealing for the score. Some runs begin afresh, since a route seldom moves to another part of the
//! map. The others warm up one of the best routes so far. Where most vertices are required, windows make the moves.

use std::cmp::Reverse;

use super::prelude::*;
use crate::engines::reroute::{Rerouter, can_move};
use crate::engines::window::Slider;
use crate::problem::Gains;

/// So many runs go side by side, whatever the number of threads.
const RUNS: usize = 2;
/// A run that is not fresh begins at a heat between these.
const WARM: [f32; 2] = [0.1, 0.45];
const POOL: usize = 3;
/// One run in so many is fresh.
const RUNS_PER_FRESH: usize = 3;
/// The work of a run for each step, which grows with the root of the share. The first few runs get far less, so that there
/// is a good route soon.
const STEP_WORK: u64 = 8000;
const FIRST_STEP_WORK: u64 = 200;

#[derive(Default)]
pub(in crate::solver) struct ScoredReroute {
    /// The best routes, each from another fresh run, with their scores. The best comes first.
    pool: Vec<(i64, Route)>,
    batches: u32,
}

struct Run {
    route: Route,
    /// Its place in the pool, unless it is fresh.
    parent: Option<usize>,
    /// `None` for a run that begins afresh.
    heat: Option<f32>,
    random: Random,
}

impl Method for ScoredReroute {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, At, NoTouching, OneWay, Clearance];
    const SETUP: u64 = 32;

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let steps = u64::from(task.known.contenders()?.last().unwrap_or(0));
        let most = STEP_WORK * (task.share.work / task.problem.len() as u64 / 512).isqrt().max(1);
        let mut left = task.share.work / RUNS as u64;
        let scoring = task.known.scoring()?;
        if self.pool.first().is_none_or(|first| first.0 < scoring.score) {
            self.pool.try_push((scoring.score, copied(&scoring.best)?))?;
            self.pool.rotate_right(1);
        }
        while left > 0 && !task.aim.is_met(task.known) {
            let wanted = 16 * task.problem.len() as u64
                + steps * most.min(FIRST_STEP_WORK << (2 * self.batches).min(30));
            let work = left / (left / wanted).max(1);
            self.run_batch(task, work, budget)?;
            (left, self.batches) = (left - work, self.batches.saturating_add(1));
        }
        Ok(Status::Working)
    }
}

impl ScoredReroute {
    fn next_run(&self, task: &mut Task, is_fresh: bool, work: u64, budget: &mut Budget) -> Result<Run, Stop> {
        let (size, random) = (self.pool.len(), Random::new(task.random.word()));
        if let Some(route) = task.known.scoring_mut()?.draft.take() {
            return Ok(Run { route, parent: None, heat: Some(WARM[0]), random });
        } else if !is_fresh {
            let parent = task.random.below(size).min(task.random.below(size));
            let heat = Some(WARM[0] + (WARM[1] - WARM[0]) * task.random.below(100) as f32 / 100.0);
            return Ok(Run { route: copied(&self.pool[parent].1)?, parent: Some(parent), heat, random });
        }
        // A new draft would not keep the steps of `at`.
        let draft = task.problem.side().at.is_empty().then(|| task.draft(work / 8, budget)).transpose()?;
        let route = draft.flatten().map_or_else(|| copied(&self.pool[0].1), Ok)?;
        Ok(Run { route, parent: None, heat: None, random })
    }

    fn run_batch(&mut self, task: &mut Task, work: u64, budget: &mut Budget) -> Result<(), Stop> {
        let mut runs = Vec::new();
        for run in 0..RUNS {
            let is_fresh =
                if self.pool.len() < POOL { run == 0 } else { task.random.below(RUNS_PER_FRESH) == 0 };
            runs.try_push(self.next_run(task, is_fresh, work, budget)?)?;
        }
        let (problem, scoring, lengths) = (task.problem, task.known.scoring()?, task.known.contenders()?);
        let gains = Gains::new(&scoring.gains, budget)?;
        let anneal = |Run { route, heat, random, .. }: &mut Run, budget: &mut Budget| {
            if !can_move(problem)
                && let Some(mut slider) = Slider::new(problem, budget)?
            {
                return slider.enrich(problem, (&gains, &lengths), route, work, random, budget);
            }
            let mut rerouter = Rerouter::to_score(problem, route, &gains, &lengths, random, budget)?;
            let result = rerouter.anneal(*heat, work, budget);
            *route = rerouter.into_best().unwrap_or_default();
            result
        };
        budget.work.foresee(2 * work);
        let result = budget.side_by_side(&mut runs, 0, anneal);
        // What they have found is kept whatever the time. A run that met no wanted length has no route.
        for Run { route, parent, .. } in runs {
            if task.known.offer(problem, copied(&route)?, &mut Budget::default())? {
                let score = task.known.scoring()?.score_of(&route);
                match parent {
                    Some(parent) if score >= self.pool[parent].0 => self.pool[parent] = (score, route),
                    Some(_) => {}
                    None => self.pool.try_push((score, route))?,
                }
            }
        }
        self.pool.sort_by_key(|entry| Reverse(entry.0));
        self.pool.truncate(POOL);
        result.map(drop)
    }
}
