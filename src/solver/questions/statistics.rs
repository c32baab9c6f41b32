//! Which methods a question's work went to, for the benchmarks.

use super::count::Count;
use super::decide::Decide;
use super::longest::Longest;
use crate::base::{Budget, Stop};
use crate::bounds::chain::Chain;
use crate::maze::{Maze, Steps};
use crate::solver::scheduler::{Record, Scheduler};

/// For the longest path if there is no `t`, and otherwise for a path of `t` steps or for their number. What
/// `solve` tries before it poses a problem is left out. A timeout ends the work, and is no error.
pub fn work_by_method(
    maze: &Maze,
    t: Option<Steps>,
    counts: bool,
    budget: &mut Budget,
) -> Result<Vec<Record>, Stop> {
    let Some(chain) = Chain::new(maze, t.map_or(u64::MAX, Steps::most), budget)? else {
        return Ok(Vec::new());
    };
    let mut scheduler = Scheduler::new(&chain, budget)?;
    let result = match t {
        None => scheduler.answer(&mut Longest { fixed: chain.fixed_steps() }, budget),
        Some(t) if counts => Count::new(&chain, &scheduler.known, t, false, budget)?
            .map_or(Ok(()), |mut count| scheduler.answer(&mut count, budget)),
        Some(t) => scheduler.answer(&mut Decide::new(&chain, t), budget),
    };
    match result {
        Ok(()) | Err(Stop::Timeout) => Ok(scheduler.records.to_vec()),
        Err(stop) => Err(stop),
    }
}
