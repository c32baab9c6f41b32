//! Among rooms, a doorway takes one strand, so the longest route is the one through the most rooms. A full route can hardly
//! change its rooms, but a thin one can. So the middle of each room becomes a prize, and what annealing finds is then filled.

use super::prelude::*;
use crate::engines::local_search;
use crate::engines::reroute::{Rerouter, can_move};
use crate::maze::Direction;
use crate::problem::{Gains, distances};

const HEAT: f32 = 0.45;

/// With the best thin route so far, and the number of its runs.
#[derive(Default)]
pub(in crate::solver) struct Rooms(Route, u32);

impl Method for Rooms {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, NoTouching, OneWay, Clearance];
    const SETUP: u64 = 512;

    fn is_useful(problem: &Problem) -> bool {
        problem.has_side_rules() && can_move(problem)
    }

    fn prospect(task: &Task) -> Option<Prospect> {
        let is_near_top = task.aim.goal != Goal::One || task.is_crowded();
        (task.is_above_longest() && task.known.longest().is_some()).then_some(Prospect::fair_if(is_near_top))
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let problem = task.problem;
        let depths = distances(
            &problem.graph,
            problem.vertices().filter(|&vertex| problem.degree(vertex) < 4),
            budget,
        )?;
        let near =
            |at: Vertex| problem.neighbours(at).flat_map(|next| problem.neighbours(next).chain([next]));
        let is_middle =
            |at: Vertex| depths[at] > 0 && near(at).all(|next| (depths[next], next) <= (depths[at], at));
        budget.spend(32 * problem.len())?;
        let area =
            |vertex: Vertex| if is_middle(vertex) { i64::from(2 * depths[vertex] + 1).pow(2) } else { 0 };
        let points = collected(problem.vertices().map(|vertex| 4 * area(vertex) - 1))?;
        let rooms = || problem.vertices().map(area).filter(|&area| area > 9);
        // By Euler's formula, the walls that stand free. Scattered ones leave clearings, but no doorways.
        let islands = problem.vertices().map(|vertex| {
            let [right, down] = [Direction::RIGHT, Direction::DOWN].map(|way| problem.beside(vertex, way));
            let is_square =
                down.and(right).and_then(|right| problem.beside(right, Direction::DOWN)).is_some();
            i64::from(right.is_some()) + i64::from(down.is_some()) - i64::from(is_square) - 1
        });
        if (rooms().count() as i64) < (islands.sum::<i64>() / 2).max(4)
            || rooms().sum::<i64>() < problem.len() as i64 / 2
        {
            return Ok(Status::Done);
        }
        let (gains, lengths) = (Gains::new(&points, budget)?, task.known.possible()?);
        // Every other run starts afresh. Where detours cannot fill the rooms, half of the work goes to that.
        self.1 += 1;
        let must_fill = !problem.constraints().are_among(local_search::HONOURS);
        let (is_fresh, work) =
            (self.0.is_empty() || self.1.is_multiple_of(2), task.share.work >> u32::from(must_fill));
        let draft = if is_fresh { task.draft(task.share.work / 8, budget)? } else { Some(copied(&self.0)?) };
        let Some(route) = draft else { return Ok(Status::Working) };
        let mut rerouter = Rerouter::to_score(problem, &route, &gains, &lengths, task.random, budget)?;
        rerouter.anneal(Some(HEAT), work, budget)?;
        let Some(mut route) =
            rerouter.into_best().filter(|route| gains.score_of(route) > gains.score_of(&self.0))
        else {
            return Ok(Status::Working);
        };
        self.0 = copied(&route)?;
        if must_fill {
            let mut rerouter = Rerouter::to_length(problem, &route, task.aim.target, task.random, budget)?;
            rerouter.fit(work, budget)?;
            route = rerouter.into_best().unwrap_or(route);
        }
        task.offer(route, budget).map(|_| Status::Working)
    }
}
