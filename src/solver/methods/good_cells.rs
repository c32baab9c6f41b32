//! Walls up the vertices that gain nothing, and has the methods for lengths find a long route of what is left.

use super::derived::Relation;
use super::prelude::*;

#[derive(Default)]
pub(in crate::solver) struct GoodCells;

impl Method for GoodCells {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, At, OneWay, NoTouching, Clearance];
    const SETUP: u64 = 64;

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let (problem, scoring) = (task.problem, task.known.scoring()?);
        let is_good = |vertex: Vertex| scoring.gains[vertex] > 0 || problem.role(vertex).is(Role::REQUIRED);
        // Where steps are few, a route cannot have all the good vertices, and which it takes is another question.
        let count = problem.vertices().filter(|&vertex| is_good(vertex)).count();
        let is_useful = count < problem.len() && count <= scoring.wanted.last().unwrap_or(0) as usize + 1;
        let Some(part) = is_useful.then(|| problem.part(is_good, budget)).transpose()?.flatten() else {
            return Ok(Status::Done);
        };
        let score = scoring.score;
        task.consult(&part, Relation::Restricted, Goal::Longest, budget)?;
        Ok(if task.known.scoring()?.score > score { Status::Working } else { Status::Done })
    }
}
