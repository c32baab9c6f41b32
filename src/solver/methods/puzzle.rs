//! Clause learning, for puzzles such as Zip and Numbrix: every vertex is required, and clues or arrows give an order.

use std::sync::Arc;

use super::enumeration::Enumeration;
use super::prelude::*;
use crate::base::pausable::PausableJob;
use crate::engines::puzzle::Solutions;
use crate::solver::listing::Catalogue;

/// The model of a larger puzzle would cost more to build than it could save.
const MOST_VERTICES: usize = 1 << 12;

#[derive(Default)]
pub(in crate::solver) struct PuzzleSearch {
    solutions: Solutions,
    job: PausableJob<Result<Vec<Route>, Halt>>,
}

impl Method for PuzzleSearch {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, At, OneWay];

    fn is_useful(problem: &Problem) -> bool {
        (problem.has_order() || problem.has_one_way()) && problem.is_fill() && problem.len() <= MOST_VERTICES
    }

    fn share(task: &Task) -> Option<u64> {
        Some(match task.aim.goal {
            Goal::Count(_) => task.per_vertex(16384),
            Goal::List => 1 << 19,
            _ => task.per_vertex(2048).max(task.per_vertex(16384).min(1 << 20)),
        })
    }

    fn bytes(&self) -> usize {
        self.solutions.bytes()
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let (chain, work) = (Arc::clone(task.chain), task.work);
        let all = move |budget: &mut Budget| {
            Halt::unless_stopped(Solutions::default().find(
                &chain.blocks[0].problem,
                usize::MAX,
                work,
                budget,
            ))
        };
        let found = match task.aim.goal {
            Goal::One | Goal::Longest | Goal::Every => self.solutions.find(task.problem, 1, work, budget),
            Goal::Count(_) => self.solutions.find(task.problem, usize::MAX, work, budget),
            Goal::List => self.job.run(all, budget)?,
            Goal::Vary(_) | Goal::Best => return Ok(Status::Done),
        };
        match (found, task.aim.goal) {
            (Err(halt), _) => return Status::after(halt),
            (Ok(routes), Goal::Count(statistic)) => {
                let mut enumeration = Enumeration::new(statistic, task, budget)?;
                routes.iter().try_for_each(|route| enumeration.add(route))?;
                enumeration.finish(task, budget)?;
            }
            (Ok(routes), Goal::List) => task.listing()?.catalogue = Some(Catalogue::Routes(routes, 0)),
            (Ok(mut routes), _) => match routes.pop() {
                Some(route) => drop(task.offer(route, budget)?),
                None => task.known.rule_out_above(0)?,
            },
        }
        Ok(Status::Done)
    }
}
