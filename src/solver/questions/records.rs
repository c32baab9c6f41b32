//! Which methods a question's work went to, for the benchmarks.

use super::count::Count;
use super::decide::Decide;
use super::longest::Longest;
use crate::base::{Budget, Stop};
use crate::maze::{Maze, Steps};
use crate::presolve::Presolved;
use crate::solver::instance::Instance;
use crate::solver::schedule::TABLE;

/// Each method's name, its work, and the aims that it met.
///
/// For the longest path if there is no `t`, and otherwise for a path of `t` steps or for their number. What
/// `solve` tries before it poses a problem is left out. A timeout ends the work, and is no error.
pub fn work_by_method(
    maze: &Maze,
    t: Option<Steps>,
    counts: bool,
    budget: &mut Budget,
) -> Result<Vec<(&'static str, u64, u64)>, Stop> {
    let presolve = if counts { Presolved::for_counting } else { Presolved::new };
    let Some(simplest) = presolve(maze, t.unwrap_or(Steps::ANY), budget)? else { return Ok(Vec::new()) };
    let Some(mut instance) = Instance::new(&simplest.maze, simplest.t, budget)? else {
        return Ok(Vec::new());
    };
    let result = match t.map(|_| simplest.t) {
        None => instance.answer(&mut Longest::new(instance.chain.fixed_steps()), budget),
        Some(t) if counts => Count::new(&instance, t, false, budget)?
            .map_or(Ok(()), |mut count| instance.answer(&mut count, budget)),
        Some(t) => instance.answer(&mut Decide::new(&instance, t), budget),
    };
    result.or_else(|stop| if stop == Stop::Timeout { Ok(()) } else { Err(stop) })?;
    Ok(TABLE.iter().zip(instance.schedule.totals).map(|(row, (work, wins))| (row.name, work, wins)).collect())
}
