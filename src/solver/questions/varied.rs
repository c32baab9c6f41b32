//! A path that looks designed, and different for each seed.

use super::decide::{find_path, search_within};
use crate::base::random::Random;
use crate::base::{Budget, Stop};
use crate::bounds::chain::Chain;
use crate::engines::Outcome;
use crate::looks::{Style, Variation};
use crate::maze::{Maze, Path, Steps};
use crate::presolve::Presolved;

const DRAWS: usize = 8;

/// A path of `t` steps that wanders in a way of the seed's own. In a range, the seed chooses its length too.
pub fn find_varied_path(
    maze: &Maze,
    t: Steps,
    style: Style,
    budget: &mut Budget,
) -> Result<Option<Path>, Stop> {
    let mut began = budget.work.spent();
    let Some(mut path) = find_path(maze, t, budget)? else { return Ok(None) };
    let mut search_work = budget.work.spent() - began;
    if let Some(seed) = style.seed.filter(|_| t != Steps::ANY) {
        let (mut random, work) = (Random::new(!seed), 2 * search_work + 4096 * maze.floor.open.len() as u64);
        let mut most = t.most().min(maze.floor.open.len() as u64);
        // Nobody knows how long a path can be found, so after a length that fails the next is drawn from below it.
        for _ in 0..DRAWS {
            let Some(least) = drawn_above(maze, &path, t, most, &mut random) else { break };
            began = budget.work.spent();
            if let Outcome::Found(longer) = search_within(maze, t.at_least(least), work, budget)? {
                (path, search_work) = (longer, budget.work.spent() - began);
                break;
            }
            most = least - 1;
        }
    }
    vary(maze, &mut path, style, [search_work, u64::MAX], budget).map(|()| Some(path))
}

/// Draws one of the lengths of `t` from the path's own to `most`. `None` for its own.
fn drawn_above(maze: &Maze, path: &Path, t: Steps, most: u64, random: &mut Random) -> Option<u64> {
    let (own, rules) = (path.steps() as u64, maze.rules());
    let has_one_parity = rules.start.is_of_one_colour() && rules.door.is_of_one_colour();
    let (_, last, stride) = if has_one_parity { t.of_parity(own % 2) } else { t }.parts();
    let choices = most.min(last).saturating_sub(own) / stride + 1;
    Some(own + stride * random.below(choices as usize) as u64).filter(|&drawn| drawn > own)
}

/// Replaces a path that took `search_work` to find with another of its length, for at most `most_work` a stage. After a `Stop` it is the latest one.
pub(super) fn vary(
    maze: &Maze,
    path: &mut Path,
    style: Style,
    [search_work, most_work]: [u64; 2],
    budget: &mut Budget,
) -> Result<(), Stop> {
    let t = (path.steps() as u64).into();
    let simplest = Presolved::new(maze, t, budget)?.ok_or(Stop::Fault)?;
    let chain = Chain::undivided(&simplest.maze, simplest.t.most(), budget)?.ok_or(Stop::Fault)?;
    let (problem, route) = (&chain.blocks[0].problem, chain.route_of(simplest.inner(path), budget)?);
    let random = Random::new(style.seed.unwrap_or(0));
    let mut variation = Variation { problem, route, turns: style.turns, search_work, most_work, random };
    let result = budget.booked("varying", |budget| variation.run(budget));
    *path = simplest.path(chain.join([&variation.route].into_iter())?, maze, t, &mut Budget::default())?;
    result
}
