//! The ranked sweep: the exact length of the longest route, or the counts. It cannot be put down, but its cost
//! can be foreseen, so it starts in the first round that can pay for it.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::prelude::*;
use crate::base::tables::{Growing, collected};
use crate::engines::ranked::Ranked;
use crate::problem::End;

/// A loop from a cell with four neighbours can leave it and come back in so many ways, counting those by the
/// same neighbour. Frontier-based search takes any number at once.
const MOST_PAIRS: usize = 16;

/// A sweep for each pair of ends, with the number of directions in which a route may run between them.
#[derive(Default)]
pub(in crate::solver) struct RankedSweep(Vec<(Ranked, u8)>);

impl Method for RankedSweep {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit];

    /// Beyond this breadth, even a front that is twice as good as rows or columns would be too wide.
    fn is_useful(problem: &Problem) -> bool {
        problem.breadth() <= 48
            && End::BOTH.map(|end| problem.ends(end).count()).iter().product::<usize>() <= MOST_PAIRS
    }

    /// To foresee its cost is dear, so the first rounds are left to the others.
    fn share(task: &Task) -> Option<u64> {
        match task.aim.goal {
            Goal::Count(_) => (task.round > 0).then(|| task.per_vertex(2048)),
            _ => (task.round >= 2 && task.is_open() && task.is_above_best() && !task.is_large())
                .then(|| task.per_vertex(4096)),
        }
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let lengths = match task.aim.goal {
            Goal::One | Goal::Longest | Goal::Every | Goal::Count(Statistic::Total) => None,
            Goal::Count(Statistic::ByLength) => Some(task.aim.range.clone()),
            Goal::Count(Statistic::ByVertex | Statistic::Samples { .. }) | Goal::List | Goal::Vary(_) => {
                return Ok(Status::Done);
            }
        };
        for (ends, directions) in pairs_of_ends(task.problem)?.into_iter().skip(self.0.len()) {
            let Some(ranked) = Ranked::new(task.problem, ends, budget)? else {
                return Ok(Status::GaveUp(Stop::TooWide));
            };
            self.0.try_push((ranked, directions))?;
        }
        let costs = self.0.iter().map(|(ranked, _)| ranked.cost(lengths.as_ref()));
        let (work, bytes) = costs.fold((0.0, 0.0), |all, one| (all.0 + one.0, f64::max(all.1, one.1)));
        task.known.is_count_foreseen |= matches!(task.aim.goal, Goal::Count(_)) && bytes <= task.room as f64;
        if bytes > budget.memory.limit() as f64 {
            return Ok(Status::GaveUp(Stop::TooWide));
        } else if work > task.work as f64 || bytes > task.room as f64 {
            return Ok(Status::Working);
        }
        let (mut counts, mut total, mut longest) = (BTreeMap::<u32, BigUint>::new(), BigUint::ZERO, None);
        for (ranked, directions) in &self.0 {
            match &lengths {
                Some(lengths) => {
                    ranked.by_length(lengths, budget)?.into_iter().for_each(|(length, count)| {
                        *counts.entry(length).or_default() += count * directions;
                    })
                }
                None if matches!(task.aim.goal, Goal::Count(_)) => {
                    total += ranked.total(budget)? * directions
                }
                None => longest = longest.max(ranked.longest(budget)?),
            }
        }
        match lengths {
            Some(lengths) => task.known.set_counts(collected(counts)?, lengths)?,
            None if matches!(task.aim.goal, Goal::Count(_)) => task.known.set_total(total)?,
            None => task.known.rule_out_above(longest.unwrap_or(0))?,
        }
        Ok(Status::Done)
    }
}

/// Where a route may run either way between two ends, as a loop's does, one sweep counts both.
fn pairs_of_ends(problem: &Problem) -> Result<Vec<([Vertex; 2], u8)>, Stop> {
    let pairs =
        problem.ends(End::Start).flat_map(|start| problem.ends(End::Door).map(move |door| [start, door]));
    collected(pairs.filter_map(|[start, door]| {
        let is_reversible = problem.role(door).is(Role::START) && problem.role(start).is(Role::DOOR);
        (start < door || !is_reversible).then_some(([start, door], 1 + u8::from(is_reversible)))
    }))
}
