//! Every feasible time: the sums of one time from each block.
//!
//! A narrow block is swept. In a wide one, the longest route is proved, local search finds nearly every
//! length below it, and each length that is left is decided on its own.

use super::decide::decide;
use super::part::{Part, Round};
use crate::bounds::screen;
use crate::engines::walk;
use crate::graph::steps;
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
    if part.best_is_longest() {
        return Ok(found);
    }
    part.bound_by_flow(budget)?;
    let mut rounds = Round::all();
    let mut length = shortest;
    while length <= part.at_most {
        if found.contains(length) {
            length += 2;
            continue;
        }
        report(found.len(), budget);
        if part.best_is_longest() {
            let mut route = part.steer(length, Round(0), budget)?;
            if steps(&route) != length
                && let Some(round) = rounds.next().filter(|round| round.0 < LAST_SWEEP_ROUND)
            {
                part.sweep_times(u32::MAX, round, budget)?;
            } else if steps(&route) != length {
                let Some(path) = decide(graph, length.into(), budget)? else {
                    length += 2;
                    continue;
                };
                route = graph.route_from(&path.cells, budget)?;
            }
            found.insert_run(steps(&route), steps(&walk::fit(graph, &route, part.at_most, budget)?));
        } else if let Some(round) = rounds.next() {
            part.sweep_times(u32::MAX, round, budget)?;
            if part.times.is_none() {
                part.lengthen(round, budget)?;
            }
        }
        if let Some(times) = part.times.take() {
            return Ok(times);
        }
    }
    Ok(found)
}

/// Past this round, sweeping the whole block costs more than deciding its gaps one by one.
const LAST_SWEEP_ROUND: u32 = 5;
