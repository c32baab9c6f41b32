//! Keeps only some rows and columns, further apart than the clearance. Any path along those keeps it, so the methods for
//! plain mazes can find a long one.

use super::derived::Relation;
use super::prelude::*;
use crate::maze::Direction;
use crate::problem::End;

#[derive(Default)]
pub(in crate::solver) struct Lanes;

impl Method for Lanes {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, At, NoTouching, OneWay, Clearance];
    const SETUP: u64 = 64;

    fn is_useful(problem: &Problem) -> bool {
        problem.side().clearance.is_some() && problem.side().at.is_empty()
    }

    fn prospect(task: &Task) -> Option<Prospect> {
        let pitch = u64::from(task.problem.clearance()) + 1;
        // It is for a route that needs most of the room that the lanes have.
        let is_dense = 4 * pitch * u64::from(task.aim.target) > 3 * task.problem.len() as u64;
        task.is_above_longest().then_some(Prospect::fair_if(is_dense))
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let (problem, corners) = (task.problem, task.problem.corners(budget)?);
        let pitch = problem.side().clearance.map_or(1, |clearance| clearance.cells + 1);
        let ends = End::BOTH.into_iter().filter_map(|end| problem.sole(end));
        let required = problem.vertices().filter(|&vertex| problem.role(vertex).is(Role::REQUIRED));
        let places = ends.clone().chain(required).map(|vertex| problem.coordinates(vertex));
        let places =
            collected(problem.loop_start().map(|start| problem.place_of(start)).into_iter().chain(places))?;
        let mut along = |axis: usize| {
            lanes(places.iter().map(|place| place[axis]), corners[1][axis] + 2, pitch, task.random, budget)
        };
        let lanes = [along(0)?, along(1)?];
        let on_lanes =
            |vertex| (0..2).filter(|&axis| lanes[axis][problem.coordinates(vertex)[axis] as usize]).count();
        let mut is_kept = collected(problem.vertices().map(|vertex| on_lanes(vertex) > 0))?;
        // An end between two crossings must keep clear of the one that it leaves behind.
        for end in ends.filter(|&end| on_lanes(end) == 1) {
            let first = task.random.below(4);
            let is_open = |way: &Direction| problem.beside(end, *way).is_some_and(|next| is_kept[next]);
            let link = (first..first + 4).map(Direction::nth).find(is_open).map_or(0, Direction::bit);
            problem.shadow(end, link).for_each(|vertex| is_kept[vertex] = false);
        }
        let part = problem.part(|vertex| is_kept[vertex], budget)?;
        if let Some(part) = part.map(|part| part.without_shadows(budget)).transpose()?.flatten() {
            task.consult(&part, Relation::Restricted, Goal::Longest, budget)?;
        }
        Ok(Status::Working)
    }
}

/// Whether each of so many rows is a lane. They pass through as many of the `anchors` as their pitch allows, the first
/// ones first.
fn lanes(
    anchors: impl Iterator<Item = u32>,
    rows: u32,
    pitch: u32,
    random: &mut Random,
    budget: &mut Budget,
) -> Result<Vec<bool>, Stop> {
    let (mut is_lane, mut is_near) =
        (budget.filled(rows as usize, false)?, budget.filled(rows as usize, false)?);
    let is_upward = random.below(2) == 0;
    for row in anchors.chain((0..rows - 1).map(|row| if is_upward { rows - 2 - row } else { row })) {
        if !is_near[row as usize] {
            is_lane[row as usize] = true;
            is_near[(row + 1).saturating_sub(pitch) as usize..(row + pitch).min(rows) as usize].fill(true);
        }
    }
    Ok(is_lane)
}
