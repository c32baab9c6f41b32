//! Where the paths go: uniform samples of them, and how many use each cell.

use num_bigint::BigUint;

use super::decide::solve;
use crate::base::tables::reserved;
use crate::base::{Budget, Stop};
use crate::maze::{Maze, Path, Steps};
use crate::presolve::Presolved;
use crate::solver::instance::Instance;
use crate::solver::knowledge::Counted;
use crate::solver::question::{Aim, Goal, Statistic};

/// `count` paths of `t` steps, each drawn uniformly and on its own. None if there is no path.
pub fn sample_paths(
    maze: &Maze,
    t: Steps,
    count: usize,
    seed: u64,
    budget: &mut Budget,
) -> Result<Vec<Path>, Stop> {
    let Some((simplest, instance, counted)) = gather(maze, t, Statistic::Samples { count, seed }, budget)?
    else {
        return Ok(Vec::new());
    };
    let Counted::Samples(routes) = counted else { return Err(Stop::Fault) };
    let mut paths = reserved(routes.len())?;
    for route in routes {
        paths.push(simplest.path(instance.chain.join([&route].into_iter())?, maze, t, budget)?);
    }
    Ok(paths)
}

/// For each cell in reading order, how many paths of `t` steps use it.
pub fn count_by_cell(maze: &Maze, t: Steps, budget: &mut Budget) -> Result<Vec<BigUint>, Stop> {
    let (rows, cols) = maze.shape();
    let mut counts = budget.filled(rows * cols, BigUint::ZERO)?;
    let Some((simplest, instance, counted)) = gather(maze, t, Statistic::ByVertex, budget)? else {
        return Ok(counts);
    };
    let Counted::ByVertex(total, by_vertex) = counted else { return Err(Stop::Fault) };
    let cells = instance.chain.blocks[0].problem.cells().iter().copied();
    let on_every_path = simplest.taken().chain(maze.rules().loop_start()).map(|cell| (cell, total.clone()));
    for (cell, count) in cells.zip(by_vertex).chain(on_every_path) {
        let (row, col) = maze.floor.position(cell);
        counts[row * cols + col] = count;
    }
    Ok(counts)
}

/// `None` if there is no path, which the blocks of a divided maze may prove long before any count could.
fn gather(
    maze: &Maze,
    t: Steps,
    statistic: Statistic,
    budget: &mut Budget,
) -> Result<Option<(Presolved, Instance, Counted)>, Stop> {
    if !solve(maze, t, budget)? {
        return Ok(None);
    }
    let simplest = Presolved::for_counting(maze, t, budget)?.ok_or(Stop::Fault)?;
    let (t, mut instance) = (simplest.t, Instance::undivided(&simplest.maze, simplest.t, budget)?);
    instance.answer(&mut Aim::at_all(Goal::Count(statistic), t, instance.chain.fixed_steps()), budget)?;
    Ok(instance.known[0].counted.take().map(|counted| (simplest, instance, counted)))
}
