//! Lengthens the best route by laying it again in one small window after another.

use super::prelude::*;
use crate::engines::window::{MOST_CLEARANCE, Slider, window_bytes};

#[derive(Default)]
pub(in crate::solver) struct Windows(Option<Slider>);

impl Method for Windows {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, At, NoTouching, OneWay, Clearance];
    const PACE: Pace = Pace::Anytime;
    const SETUP: u64 = 64;

    fn is_useful(problem: &Problem) -> bool {
        problem.has_side_rules() && problem.clearance() <= MOST_CLEARANCE
    }

    fn prospect(task: &Task) -> Option<Prospect> {
        (task.is_above_longest() && task.known.longest().is_some() && task.room >= window_bytes(task.problem))
            .then_some(Fair)
    }

    fn bytes(&self) -> usize {
        self.0.as_ref().map_or(0, Slider::bytes)
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        if self.0.is_none() {
            self.0 = Slider::new(task.problem, budget)?;
        }
        let (Some(slider), Some(route)) = (&mut self.0, task.known.longest()) else {
            return Ok(Status::Done);
        };
        slider.begin_with(task.problem, route, budget)?;
        let result = slider.lengthen(task.problem, task.aim.target, task.share.work, task.random, budget);
        // What it has gained is kept whatever the time.
        if slider.steps() >= task.known.longest_steps() {
            let own = &mut Budget::default();
            task.offer(slider.route(task.problem, own)?, own)?;
        }
        result.map(|()| Status::Working)
    }
}
