//! Another path of the same length that looks different.
//!
//! A thin route is sent through random waypoints until it has most of the length, and random detours add the
//! rest. A route so long that this falls short fills its maze anyway, and is stirred in place instead.

use super::decide::find_path;
use crate::base::random::Random;
use crate::base::tables::copied;
use crate::base::{Budget, Stop};
use crate::bounds::chain::Chain;
use crate::engines::walk::{self, Growth, Schedule};
use crate::maze::{Cell, Maze, Path, Steps};
use crate::problem::{pose, steps};

/// A path of `t` steps that wanders in a way of the seed's own.
pub fn find_varied_path(maze: &Maze, t: Steps, seed: u64, budget: &mut Budget) -> Result<Option<Path>, Stop> {
    let Some(path) = find_path(maze, t, budget)? else { return Ok(None) };
    let (length, random) = (path.steps() as u32, &mut Random::new(seed));
    let chain = Chain::new(maze, length.into(), budget)?.ok_or(Stop::Fault)?;
    let cells = wandering(maze, &chain, length, random, budget)?.map_or_else(|| copied(path.cells()), Ok)?;
    let mut routes = chain.routes(&cells, budget)?;
    for (block, route) in chain.blocks.iter().zip(&mut routes) {
        let problem = &block.problem;
        if walk::takes(problem) && budget.memory.has_room(walk::anneal_bytes(problem)) {
            let work = (1200 * problem.len() as u64).min(8 * problem.len() as u64 + (1 << 22));
            let schedule = Schedule { target: steps(route), heat: 0.6, work, wander: true };
            *route = walk::anneal(problem, route, schedule, random, budget)?;
        }
    }
    Path::found(maze, chain.join(routes.iter())?, t, budget).map(Some)
}

fn wandering(
    maze: &Maze,
    chain: &Chain,
    t: u32,
    random: &mut Random,
    budget: &mut Budget,
) -> Result<Option<Vec<Cell>>, Stop> {
    const ATTEMPTS: usize = 12;
    let Some(problem) =
        pose(maze, t.into(), budget)?.filter(|problem| problem.is_plain() && maze.rules().hinge().is_none())
    else {
        return Ok(None);
    };
    let (shortest, quota) = (problem.route_along(&chain.spine, budget)?, budget.work.quota(1 << 23));
    for _ in 0..ATTEMPTS {
        let thin = walk::meander(&problem, &shortest, t, random, budget)?;
        let route = Growth::new(&problem.graph, &thin, Some(random), budget)?.up_to(
            t,
            |_| false,
            |_| Ok(()),
            budget,
        )?;
        if steps(&route) == t {
            return problem.cells_of(&route).map(Some);
        } else if budget.work.has_used(quota) {
            break;
        }
    }
    Ok(None)
}
