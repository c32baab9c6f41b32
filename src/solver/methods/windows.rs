//! Lengthens the best route by laying it again in one small window after another.

use super::parts::Part;
use super::prelude::*;
use crate::engines::window::{MOST_CLEARANCE, Slider, window_bytes};

/// With a slider for each half of the map.
#[derive(Default)]
pub(in crate::solver) struct Windows(Vec<Slider>);

impl Method for Windows {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, At, NoTouching, OneWay, Clearance];
    const SETUP: u64 = 64;

    fn is_useful(problem: &Problem) -> bool {
        problem.has_side_rules() && problem.clearance() <= MOST_CLEARANCE
    }

    fn prospect(task: &Task) -> Option<Prospect> {
        (task.is_above_longest() && task.known.longest().is_some() && task.room >= window_bytes(task.problem))
            .then_some(Fair)
    }

    fn bytes(&self) -> usize {
        self.0.iter().map(Slider::bytes).sum()
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let (problem, parts) = (task.problem, 1 + usize::from(task.can_halve()));
        while self.0.len() < parts {
            let Some(slider) = Slider::new(problem, budget)? else { return Ok(Status::Done) };
            self.0.push(slider);
        }
        let route = copied(task.known.longest().ok_or(Stop::Fault)?)?;
        task.in_parts(route, &mut self.0[..parts], task.share.work, budget, |slider, part, route, budget| {
            let Part { has, target, work, mut random } = part;
            slider.begin_with(problem, route, has, budget)?;
            let result = slider.lengthen(problem, target, work, &mut random, budget);
            if slider.steps() >= steps(route) {
                *route = slider.route(problem, &mut Budget::default())?;
            }
            result
        })
    }
}
