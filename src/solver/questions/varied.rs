//! A path that looks designed, and different for each seed.

use super::decide::{find_path, search_within};
use super::longest::{Unfinished, longest_path};
use crate::base::random::Random;
use crate::base::tables::copied;
use crate::base::{Budget, Stop};
use crate::engines::Outcome;
use crate::maze::{Maze, Path, Steps};
use crate::presolve::Presolved;
use crate::problem::{Route, steps};
use crate::solver::instance::Instance;
use crate::solver::knowledge::Knowledge;
use crate::solver::question::{Aim, Goal, Job, Question, Variation};

const DRAWS: usize = 8;

/// Wishes about a path. They never change whether there is one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub seed: Option<u64>,
    /// The share of its steps that should be turns.
    pub turns: Option<f64>,
}

/// A path of `t` steps that wanders in a way of the seed's own. In a range, the seed chooses its length too.
pub fn find_varied_path(
    maze: &Maze,
    t: Steps,
    style: Style,
    budget: &mut Budget,
) -> Result<Option<Path>, Stop> {
    let mut began = budget.work.spent();
    let Some(mut path) = find_path(maze, t, budget)? else { return Ok(None) };
    let mut effort = budget.work.spent() - began;
    if let Some(seed) = style.seed.filter(|_| t != Steps::ANY) {
        let (mut random, work) = (Random::new(!seed), 2 * effort + 4096 * maze.floor.open.len() as u64);
        let mut most = t.most().min(maze.floor.open.len() as u64);
        // Nobody knows how long a path can be found, so after a length that fails the next is drawn from below it.
        for _ in 0..DRAWS {
            let Some(least) = drawn_above(maze, &path, t, most, &mut random) else { break };
            began = budget.work.spent();
            if let Outcome::Found(longer) = search_within(maze, t.at_least(least), work, budget)? {
                (path, effort) = (longer, budget.work.spent() - began);
                break;
            }
            most = least - 1;
        }
    }
    vary(maze, &mut path, style, effort, budget).map(|()| Some(path))
}

/// Draws one of the lengths of `t` from the path's own to `most`. `None` for its own.
fn drawn_above(maze: &Maze, path: &Path, t: Steps, most: u64, random: &mut Random) -> Option<u64> {
    let (own, rules) = (path.steps() as u64, maze.rules());
    let has_one_parity = rules.start.is_of_one_colour() && rules.door.is_of_one_colour();
    let (_, last, stride) = if has_one_parity { t.of_parity(own % 2) } else { t }.parts();
    let choices = most.min(last).saturating_sub(own) / stride + 1;
    Some(own + stride * random.below(choices as usize) as u64).filter(|&drawn| drawn > own)
}

/// `longest_path`, with a wish for its turns. The search leaves a quarter of the time for that, so that the best
/// path of an unfinished one heeds the wish too.
pub fn longest_varied_path(maze: &Maze, turns: f64, budget: &mut Budget) -> Result<Option<Path>, Unfinished> {
    let style = Style { seed: None, turns: Some(turns) };
    match budget.with_share_of_time(0.75, |budget| longest_path(maze, budget)) {
        Ok(Some(mut path)) => match vary(maze, &mut path, style, 0, budget) {
            Ok(()) => Ok(Some(path)),
            Err(stop) => Err(Unfinished { stop, at_most: path.steps(), best: Some(path) }),
        },
        Err(Unfinished { stop: Stop::Timeout, best: Some(mut path), at_most }) => {
            let stop = vary(maze, &mut path, style, 0, budget).err().unwrap_or(Stop::Timeout);
            Err(Unfinished { stop, best: Some(path), at_most })
        }
        other => other,
    }
}

/// Replaces a path that took `effort` to find with another of its length. After a `Stop` it is the latest one.
fn vary(maze: &Maze, path: &mut Path, style: Style, effort: u64, budget: &mut Budget) -> Result<(), Stop> {
    let t = (path.steps() as u64).into();
    let simplest = Presolved::new(maze, t, budget)?.ok_or(Stop::Fault)?;
    let mut instance = Instance::undivided(&simplest.maze, simplest.t, budget)?;
    let first = instance.chain.route_of(simplest.inner(path), budget)?;
    instance.known[0].offer(&instance.chain.blocks[0].problem, copied(&first)?, budget)?;
    instance.schedule.random = Random::new(style.seed.unwrap_or(0));
    let (length, variation) = (steps(&first), Variation { turns: style.turns, effort, is_unchanged: true });
    let result = instance.answer(&mut Vary { first, variation }, budget);
    let cells = instance.chain.join(instance.known[0].route_of(length).into_iter())?;
    *path = simplest.path(cells, maze, t, &mut Budget::default())?;
    result
}

struct Vary {
    first: Route,
    variation: Variation,
}

impl Question for Vary {
    const JOBS: &[Job] = &[Job::Vary];

    fn is_answered(&mut self, known: &[Knowledge], round: u32, _: &mut Budget) -> Result<bool, Stop> {
        self.variation.is_unchanged = known[0].route_of(steps(&self.first)) == Some(&self.first);
        Ok(round > 0)
    }

    fn aim(&self, _: usize, _: &Knowledge, _: Job) -> Option<Aim> {
        let length = steps(&self.first);
        Some(Aim::new(Goal::Vary(self.variation), length, length..=length))
    }
}
