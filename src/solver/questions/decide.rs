//! One path of a wanted length: a route from each block such that the lengths add up, or a proof that none do.

use std::ops::RangeInclusive;

use super::at_once::{find_path_at_once, grown, solve_at_once};
use super::sums::Sums;
use crate::base::random::Random;
use crate::base::tables::collected;
use crate::base::{Budget, Stop};
use crate::bounds::chain::Chain;
use crate::maze::{Cell, Maze, Path, Steps};
use crate::problem::Lengths;
use crate::solver::knowledge::Knowledge;
use crate::solver::question::{Aim, Goal, Question};
use crate::solver::scheduler::Scheduler;
use crate::solver::shares::{Job, Round};

/// Whether there is a path of `t` steps.
pub fn solve(maze: &Maze, t: Steps, budget: &mut Budget) -> Result<bool, Stop> {
    match t.sole().and_then(|t| solve_at_once(maze, t)) {
        Some(answer) => Ok(answer),
        None => Ok(search(maze, t, budget)?.is_some()),
    }
}

/// A path of `t` steps.
pub fn find_path(maze: &Maze, t: Steps, budget: &mut Budget) -> Result<Option<Path>, Stop> {
    t.sole().and_then(|t| find_path_at_once(maze, t)).map_or_else(|| search(maze, t, budget), Ok)
}

fn search(maze: &Maze, t: Steps, budget: &mut Budget) -> Result<Option<Path>, Stop> {
    let cells = match grown(maze, t, budget)? {
        Some(cells) => Some(cells),
        None => Chain::new(maze, t.most(), budget)?.map_or(Ok(None), |chain| through(&chain, t, budget))?,
    };
    cells.map(|cells| Path::found(maze, cells, t, budget)).transpose()
}

fn through(chain: &Chain, t: Steps, budget: &mut Budget) -> Result<Option<Vec<Cell>>, Stop> {
    let (mut scheduler, mut question) = (Scheduler::new(chain, budget)?, Decide::new(chain, t));
    scheduler.answer(&mut question, budget)?;
    let Stage::Collecting(lengths) = question.stage else { return Ok(None) };
    let routes = scheduler.known.iter().zip(&lengths).filter_map(|(known, &length)| known.route_of(length));
    chain.join(routes).map(Some)
}

/// Whether about `work` is enough to find a path of `t` steps. False proves nothing.
pub(crate) fn has_path_within(maze: &Maze, t: Steps, work: u64, budget: &mut Budget) -> Result<bool, Stop> {
    let Some(chain) = Chain::new(maze, t.most(), budget)? else { return Ok(false) };
    let mut question = Decide::new(&chain, t);
    Scheduler::new(&chain, budget)?.answer_within(&mut question, budget.work.quota(work), budget)?;
    Ok(question.answer() == Some(true))
}

pub(super) struct Decide {
    wanted: Steps,
    /// The steps outside the blocks.
    fixed: u32,
    stage: Stage,
}

enum Stage {
    Unstarted,
    Fitting(Fit),
    /// These lengths are found and add up. What remains is to get a route of each in hand.
    Collecting(Vec<u32>),
    Refuted,
}

/// A length for each block. The blocks, one after another, try to make up what these lack of the goal.
struct Fit {
    lengths: Vec<u32>,
    total: u32,
    goal: u32,
    windows: Vec<RangeInclusive<u32>>,
    /// Whether every one of the lengths is found.
    is_found: bool,
}

impl Fit {
    /// The length with which a block would bring the total to the goal.
    fn ideal(&self, block: usize) -> u32 {
        (self.lengths[block] + self.goal).saturating_sub(self.total)
    }
}

impl Decide {
    pub fn new(chain: &Chain, wanted: Steps) -> Self {
        Self { wanted, fixed: chain.fixed_steps(), stage: Stage::Unstarted }
    }

    /// As soon as it is known, which may be before the path is in hand.
    pub fn answer(&self) -> Option<bool> {
        match self.stage {
            Stage::Collecting(_) => Some(true),
            Stage::Refuted => Some(false),
            _ => None,
        }
    }

    fn take_stock(&self, known: &[Knowledge], round: Round, budget: &mut Budget) -> Result<Stage, Stop> {
        let possible = Sums::of(known, Knowledge::possible, budget)?;
        let goals = possible.totals_for(self.wanted, self.fixed)?;
        let (Some(least), Some(most)) = (goals.first(), goals.last()) else { return Ok(Stage::Refuted) };
        let windows = possible.windows(least..=most)?;
        drop(possible);
        let found = Sums::of(known, |known| known.found().try_clone(), budget)?;
        if let Some(total) = found.totals_for(self.wanted, self.fixed)?.first() {
            return Ok(Stage::Collecting(found.parts(total, budget)?));
        }
        let goal = choose_goal(&goals, found.totals(), round);
        let nearest = found.totals().nearest(goal, &(0..=u32::MAX));
        let lengths = match nearest {
            Some(total) => found.parts(total, budget)?,
            None => collected(
                known.iter().map(|known| known.found().first().or(known.open().first()).unwrap_or(0)),
            )?,
        };
        Ok(Stage::Fitting(Fit {
            total: lengths.iter().sum(),
            lengths,
            goal,
            windows,
            is_found: nearest.is_some(),
        }))
    }
}

/// Of several totals that would do, the one nearest to those found, and in every second round any, in case
/// that one is hard.
fn choose_goal(goals: &Lengths, found: &Lengths, round: Round) -> u32 {
    let (least, most) = (goals.first().unwrap_or(0), goals.last().unwrap_or(0));
    let near = match round.0 % 2 {
        0 => found.nearest(least, &(0..=u32::MAX)).unwrap_or(least),
        _ => least + Random::new(round.0.into()).below((most - least) as usize + 1) as u32,
    };
    goals.nearest(near, &(least..=most)).unwrap_or(least)
}

impl Question for Decide {
    fn is_answered(&mut self, known: &[Knowledge], round: Round, budget: &mut Budget) -> Result<bool, Stop> {
        if self.answer().is_none() {
            self.stage = self.take_stock(known, round, budget)?;
        }
        Ok(match &self.stage {
            Stage::Collecting(lengths) => {
                known.iter().zip(lengths).all(|(known, &length)| known.route_of(length).is_some())
            }
            _ => self.answer().is_some(),
        })
    }

    fn aim(&self, block: usize, known: &Knowledge, job: Job) -> Option<Aim> {
        let (target, window) = match &self.stage {
            _ if job != Job::Decide => return None,
            Stage::Fitting(fit) => {
                (known.open().nearest(fit.ideal(block), &fit.windows[block])?, fit.windows[block].clone())
            }
            Stage::Collecting(lengths) if known.route_of(lengths[block]).is_none() => {
                (lengths[block], lengths[block]..=lengths[block])
            }
            _ => return None,
        };
        Some(Aim { goal: Goal::One, target, window })
    }

    fn after_turn(&mut self, block: usize, known: &Knowledge, _: &mut Budget) -> bool {
        let Stage::Fitting(fit) = &mut self.stage else { return false };
        if let Some(length) = known.found().nearest(fit.ideal(block), &(0..=u32::MAX)) {
            fit.total = fit.total - std::mem::replace(&mut fit.lengths[block], length) + length;
        }
        if fit.is_found && self.wanted.contains(u64::from(fit.total + self.fixed)) {
            self.stage = Stage::Collecting(std::mem::take(&mut fit.lengths));
        }
        false
    }
}
