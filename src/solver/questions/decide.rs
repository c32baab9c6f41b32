//! One path of a wanted length: a route from each block such that the lengths add up, or a proof that none do.

use std::ops::RangeInclusive;

use super::at_once::{find_path_at_once, grown, solve_at_once};
use crate::base::random::Random;
use crate::base::tables::collected;
use crate::base::{Budget, Stop};
use crate::engines::Outcome;
use crate::maze::{Cell, Maze, Path, Steps};
use crate::presolve::Presolved;
use crate::problem::{Lengths, Problem, Route, Sums};
use crate::solver::instance::Instance;
use crate::solver::knowledge::Knowledge;
use crate::solver::question::{Aim, Goal, Job, Question};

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
    search_within(maze, t, u64::MAX, budget)?.settled().ok_or(Stop::Fault)
}

/// Looks for a path for about `work`.
pub(super) fn search_within(
    maze: &Maze,
    t: Steps,
    work: u64,
    budget: &mut Budget,
) -> Result<Outcome<Path>, Stop> {
    if maze.is_plain() {
        let outcome = cells_within(maze, t, work, budget)?;
        return outcome.try_map(|cells| Path::found(maze, cells, t, budget));
    }
    let Some(simplest) = Presolved::new(maze, t, budget)? else { return Ok(Outcome::Exhausted) };
    search_presolved(&simplest, work, budget)?.try_map(|cells| simplest.path(cells, maze, t, budget))
}

pub(super) fn search_presolved(
    simplest: &Presolved,
    work: u64,
    budget: &mut Budget,
) -> Result<Outcome<Vec<Cell>>, Stop> {
    match simplest.t.sole().and_then(|t| find_path_at_once(&simplest.maze, t)) {
        Some(path) => Ok(path.map_or(Outcome::Exhausted, |path| Outcome::Found(path.into_cells()))),
        None => cells_within(&simplest.maze, simplest.t, work, budget),
    }
}

fn cells_within(maze: &Maze, t: Steps, work: u64, budget: &mut Budget) -> Result<Outcome<Vec<Cell>>, Stop> {
    match grown(maze, t, budget)? {
        Some(cells) => Ok(Outcome::Found(cells)),
        None => through_blocks(Instance::new(maze, t, budget)?, t, work, budget),
    }
}

fn through_blocks(
    instance: Option<Instance>,
    t: Steps,
    work: u64,
    budget: &mut Budget,
) -> Result<Outcome<Vec<Cell>>, Stop> {
    let Some(mut instance) = instance else { return Ok(Outcome::Exhausted) };
    let mut question = Decide::new(&instance, t);
    if !instance.answer_within(&mut question, budget.work.quota(work), budget)? {
        return Ok(Outcome::NotYet);
    }
    let Phase::Collecting(lengths) = question.phase else { return Ok(Outcome::Exhausted) };
    let routes = instance.known.iter().zip(&lengths).filter_map(|(known, &length)| known.route_of(length));
    instance.chain.join(routes).map(Outcome::Found)
}

/// `solve`, or `None` if about `work` is not enough.
pub(crate) fn solve_within(
    maze: &Maze,
    t: Steps,
    work: u64,
    budget: &mut Budget,
) -> Result<Option<bool>, Stop> {
    Ok(search_within(maze, t, work, budget)?.settled().map(|found| found.is_some()))
}

/// Looks for a route of a problem for about `work`.
pub(in crate::solver) fn route_within(
    problem: &Problem,
    length: u32,
    work: u64,
    budget: &mut Budget,
) -> Result<Outcome<Route>, Stop> {
    let instance = Instance::of_problem(problem, length.into(), budget)?;
    through_blocks(instance, u64::from(length).into(), work, budget)?
        .try_map(|cells| problem.route_along(&cells, budget))
}

pub(super) struct Decide {
    wanted: Steps,
    /// The steps outside the blocks.
    fixed: u32,
    phase: Phase,
}

enum Phase {
    Unstarted,
    Fitting(Fit),
    /// These lengths are found and add up. What remains is to get a route of each in hand.
    Collecting(Vec<u32>),
    Refuted,
}

/// A length for each block. The blocks, one after another, try to make up what these lack of the wanted total.
struct Fit {
    lengths: Vec<u32>,
    total: u32,
    wanted_total: u32,
    ranges: Vec<RangeInclusive<u32>>,
    /// Whether every one of the lengths is found.
    is_found: bool,
}

impl Fit {
    /// The length with which a block would bring the total to the wanted one.
    fn ideal(&self, block: usize) -> u32 {
        (self.lengths[block] + self.wanted_total).saturating_sub(self.total)
    }
}

impl Decide {
    pub fn new(instance: &Instance, wanted: Steps) -> Self {
        Self { wanted, fixed: instance.chain.fixed_steps(), phase: Phase::Unstarted }
    }

    /// As soon as it is known, which may be before the path is in hand.
    pub fn answer(&self) -> Option<bool> {
        match self.phase {
            Phase::Collecting(_) => Some(true),
            Phase::Refuted => Some(false),
            _ => None,
        }
    }

    fn take_stock(&self, known: &[Knowledge], round: u32, budget: &mut Budget) -> Result<Phase, Stop> {
        let possible = Sums::of(known.iter().map(Knowledge::possible), budget)?;
        let totals = possible.totals_for(self.wanted, self.fixed)?;
        let (Some(least), Some(most)) = (totals.first(), totals.last()) else { return Ok(Phase::Refuted) };
        let ranges = possible.ranges(least..=most)?;
        drop(possible);
        let found = Sums::of(known.iter().map(|known| known.found().try_clone()), budget)?;
        if let Some(total) = found.totals_for(self.wanted, self.fixed)?.first() {
            return Ok(Phase::Collecting(found.parts(total, budget)?));
        }
        let wanted_total = choose_total(&totals, found.totals(), round);
        let nearest = found.totals().nearest(wanted_total, &(0..=u32::MAX));
        let lengths = match nearest {
            Some(total) => found.parts(total, budget)?,
            None => collected(
                known.iter().map(|known| known.found().first().or(known.undecided().first()).unwrap_or(0)),
            )?,
        };
        Ok(Phase::Fitting(Fit {
            total: lengths.iter().sum(),
            lengths,
            wanted_total,
            ranges,
            is_found: nearest.is_some(),
        }))
    }
}

/// Of several totals that would do, the one nearest to those found, and in every second round any, in case
/// that one is hard.
fn choose_total(totals: &Lengths, found: &Lengths, round: u32) -> u32 {
    let (least, most) = (totals.first().unwrap_or(0), totals.last().unwrap_or(0));
    let near = match round % 2 {
        0 => found.nearest(least, &(0..=u32::MAX)).unwrap_or(least),
        _ => least + Random::new(round.into()).below((most - least) as usize + 1) as u32,
    };
    totals.nearest(near, &(least..=most)).unwrap_or(least)
}

impl Question for Decide {
    const JOBS: &[Job] = &[Job::Decide];

    fn is_answered(&mut self, known: &[Knowledge], round: u32, budget: &mut Budget) -> Result<bool, Stop> {
        if self.answer().is_none() {
            self.phase = self.take_stock(known, round, budget)?;
        }
        Ok(match &self.phase {
            Phase::Collecting(lengths) => {
                known.iter().zip(lengths).all(|(known, &length)| known.route_of(length).is_some())
            }
            _ => self.answer().is_some(),
        })
    }

    fn aim(&self, block: usize, known: &Knowledge, _: Job) -> Option<Aim> {
        let (target, range) = match &self.phase {
            Phase::Fitting(fit) => {
                (known.undecided().nearest(fit.ideal(block), &fit.ranges[block])?, fit.ranges[block].clone())
            }
            Phase::Collecting(lengths) if known.route_of(lengths[block]).is_none() => {
                (lengths[block], lengths[block]..=lengths[block])
            }
            _ => return None,
        };
        Some(Aim::new(Goal::One, target, range))
    }

    fn after_run(&mut self, block: usize, known: &Knowledge, _: &mut Budget) -> bool {
        let Phase::Fitting(fit) = &mut self.phase else { return false };
        if let Some(length) = known.found().nearest(fit.ideal(block), &(0..=u32::MAX)) {
            fit.total = fit.total - std::mem::replace(&mut fit.lengths[block], length) + length;
        }
        if fit.is_found && self.wanted.contains(u64::from(fit.total + self.fixed)) {
            self.phase = Phase::Collecting(std::mem::take(&mut fit.lengths));
        }
        false
    }
}
