//! Clause learning. It solves puzzles such as Zip and Numbrix, where every vertex is required and clues or arrows give an
//! order. Elsewhere it knows nothing of lengths, so it finds a first route, or proves that there are few routes or none.

use std::sync::Arc;

use super::enumeration::Enumeration;
use super::prelude::*;
use crate::base::pausable::PausableJob;
use crate::engines::puzzle::Solutions;
use crate::solver::listing::Catalogue;

#[derive(Default)]
pub(in crate::solver) struct Deduction {
    solutions: Solutions,
    /// Of the routes that it has met.
    lengths: Vec<u32>,
    job: PausableJob<Result<Vec<Route>, Halt>>,
}

/// With more routes than this, it could never meet them all.
const FEW: usize = 4;
/// The vertices of a puzzle as people print them.
const SMALL: usize = 256;

fn is_puzzle(problem: &Problem) -> bool {
    (problem.has_order() || problem.has_one_way()) && problem.is_fill() && !problem.side().no_touching
}

impl Method for Deduction {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, At, NoTouching, OneWay, Clearance];
    const SETUP: u64 = 128;

    /// Each of its decisions looks at every vertex.
    fn is_useful(problem: &Problem) -> bool {
        !problem.is_plain() && problem.len() <= 1 << 17
    }

    fn prospect(task: &Task) -> Option<Prospect> {
        let (found, is_puzzle) = (task.known.found().len(), is_puzzle(task.problem));
        let is_own = is_puzzle && task.problem.len() <= SMALL;
        let prospect = if is_own { Strong } else { Prospect::fair_if(is_puzzle || found == 0) };
        (found < 2 || matches!(task.aim.goal, Goal::Count(_) | Goal::List)).then_some(prospect)
    }

    fn bytes(&self) -> usize {
        self.solutions.bytes()
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let (chain, work) = (Arc::clone(task.chain), task.share.work);
        let all = move |budget: &mut Budget| {
            let problem = &chain.blocks[0].problem;
            Halt::unless_stopped(Solutions::default().find(problem, usize::MAX, work, budget))
        };
        let found = match task.aim.goal {
            Goal::Count(_) | Goal::List if !is_puzzle(task.problem) => return Ok(Status::Done),
            Goal::Count(_) => self.solutions.find(task.problem, usize::MAX, work, budget),
            Goal::List => self.job.run(all, budget)?,
            _ => self.solutions.find(task.problem, 1, work, budget),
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
                Some(route) => {
                    self.lengths.push(steps(&route));
                    task.offer(route, budget)?;
                    return Ok(if self.lengths.len() < FEW { Status::Working } else { Status::Done });
                }
                None => task.known.rule_out_unless(|length| self.lengths.contains(&length))?,
            },
        }
        Ok(Status::Done)
    }
}
