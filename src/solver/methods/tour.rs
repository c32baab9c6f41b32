//! Rules out the lengths below the shortest tour of the waypoints.

use super::prelude::*;
use crate::bounds::tour::{shortest_tour, tour_work};

#[derive(Default)]
pub(in crate::solver) struct TourBound;

impl Method for TourBound {
    const RELAXES: &[Constraint] = Constraint::ALL;
    const PACE: Pace = Pace::Foreseen;

    fn is_useful(problem: &Problem) -> bool {
        problem.has_waypoints() && !problem.is_fill()
    }

    fn prospect(task: &Task) -> Option<Prospect> {
        task.known.found().floor(task.aim.target).is_none().then_some(Fair)
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        if !task.share.covers(tour_work(task.problem) as f64) {
            return Ok(Status::Working);
        }
        let least = shortest_tour(task.problem, budget)?.least;
        task.known.rule_out_unless(|length| length >= least).map(|()| Status::Done)
    }
}
