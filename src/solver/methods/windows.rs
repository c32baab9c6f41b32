//! Lengthens the best route by laying it again in one small window after another.

use super::prelude::*;
use crate::engines::window::Slider;

/// A window must hold a few strands, and their shadows must fit a word.
pub(super) const MOST_CLEARANCE: u32 = 4;
pub(super) const VERTEX_BYTES: u64 = 64;

#[derive(Default)]
pub(in crate::solver) struct Windows(Option<Slider>);

impl Method for Windows {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, At, NoTouching, OneWay, Clearance];

    fn is_useful(problem: &Problem) -> bool {
        problem.has_side_rules() && problem.clearance() <= MOST_CLEARANCE
    }

    fn share(task: &Task) -> Option<u64> {
        (task.is_above_best() && task.known.best() > 0 && task.room as u64 >= task.per_vertex(VERTEX_BYTES))
            .then(|| task.per_vertex(4096))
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
        let result = slider.lengthen(task.problem, task.aim.target, task.work, task.random, budget);
        // What it has gained is kept whatever the time.
        if slider.steps() >= task.known.best() {
            let own = &mut Budget::default();
            task.offer(slider.route(task.problem, own)?, own)?;
        }
        result.map(|()| Status::Working)
    }
}
