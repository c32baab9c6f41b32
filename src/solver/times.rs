//! Every feasible time: the sums of one time from each block.
//!
//! A narrow block is swept. In a wide one, the longest route is proved, local search finds nearly every
//! length below it, and each length that is left is decided on its own.

use super::decide::decide;
use super::part::Part;
use super::round::Round;
use crate::bounds::screen;
use crate::engines::walk;
use crate::graph::{Route, steps};
use crate::lengths::Lengths;
use crate::{Budget, Maze, Stop};

/// Every t for which `solve` is true, ascending.
pub fn feasible_times(maze: &Maze, budget: &mut Budget) -> Result<Vec<u32>, Stop> {
    let Some(chain) = screen::survey_all(maze, budget)? else { return Ok(Vec::new()) };
    let mut sums = Lengths::run(chain.fixed_steps(), chain.fixed_steps());
    let mut parts = Part::each(&chain.blocks, budget)?;
    let range = |part: &Part| (part.at_most - steps(part.shortest)) as usize / 2 + 1;
    let (mut done, total) = (0, parts.iter().map(range).sum());
    while let Some(mut part) = parts.pop() {
        let report = |found, budget: &mut Budget| budget.report(done + found, total);
        let range = range(&part);
        let times = budget.releasing(|budget| times_of(&mut part, report, budget))?;
        sums = sums.plus(&times, budget)?;
        done += range;
    }
    Ok(sums.iter().collect())
}

fn times_of(
    part: &mut Part,
    report: impl Fn(usize, &mut Budget),
    budget: &mut Budget,
) -> Result<Lengths, Stop> {
    let (graph, shortest) = (part.graph, steps(part.shortest));
    let mut found = Lengths::run(shortest, steps(&part.fit(part.at_most, budget)?));
    report(found.len(), budget);
    part.bound_by_flow(budget)?;
    let mut round = Round(0);
    while !part.best_is_longest() && part.times.is_none() {
        part.sweep_times(u32::MAX, round, budget)?;
        if part.times.is_none() {
            part.lengthen(round, budget)?;
        }
        round.0 += 1;
    }
    for length in (shortest..=part.at_most).step_by(2) {
        budget.spend(1)?;
        if part.times.is_some() || found.contains(length) {
            continue;
        }
        report(found.len(), budget);
        if let Some(route) = route_of(part, length, &mut round, budget)? {
            found.insert_run(length, steps(&walk::fit(graph, &route, part.at_most, budget)?));
        }
    }
    Ok(part.times.take().unwrap_or(found))
}

/// `None` if there is no such route, or if a sweep has just settled all the part's times.
fn route_of(
    part: &mut Part,
    length: u32,
    round: &mut Round,
    budget: &mut Budget,
) -> Result<Option<Route>, Stop> {
    /// From this round, sweeping the whole block costs more than deciding its gaps one by one.
    const TOO_LATE_TO_SWEEP: u32 = 5;
    loop {
        let route = part.steer(length, Round(0), budget)?;
        if steps(&route) == length {
            return Ok(Some(route));
        } else if round.0 >= TOO_LATE_TO_SWEEP {
            let path = decide(part.graph, length.into(), budget)?;
            return path.map(|path| part.graph.route_from(&path.cells, budget)).transpose();
        }
        part.sweep_times(u32::MAX, *round, budget)?;
        round.0 += 1;
        if part.times.is_some() {
            return Ok(None);
        }
    }
}
