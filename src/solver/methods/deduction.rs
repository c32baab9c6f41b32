//! Clause learning under any rules. It knows nothing of lengths, so it finds a first route where the heuristics
//! have none, or proves that there are few routes or none.

use super::prelude::*;
use crate::engines::puzzle::Solutions;

/// With more routes than this, it could never meet them all.
const FEW: usize = 4;

#[derive(Default)]
pub(in crate::solver) struct Deduction {
    solutions: Solutions,
    lengths: Vec<u32>,
}

impl Method for Deduction {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, At, NoTouching, OneWay, Clearance];

    /// Each of its decisions looks at every vertex.
    fn is_useful(problem: &Problem) -> bool {
        let is_puzzle = super::takes::<super::puzzle::PuzzleSearch>(problem);
        !problem.is_plain() && problem.len() <= 1 << 17 && !is_puzzle
    }

    fn share(task: &Task) -> Option<u64> {
        (task.known.found().len() < 2).then(|| task.per_vertex(1024))
    }

    fn bytes(&self) -> usize {
        self.solutions.bytes()
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        match self.solutions.find(task.problem, 1, task.work, budget).map(|mut routes| routes.pop()) {
            Ok(Some(route)) => {
                self.lengths.push(steps(&route));
                task.offer(route, budget)?;
                Ok(if self.lengths.len() < FEW { Status::Working } else { Status::Done })
            }
            Ok(None) => {
                task.known.rule_out_unless(|length| self.lengths.contains(&length)).map(|()| Status::Done)
            }
            Err(halt) => Status::after(halt),
        }
    }
}
