//! Lengthens the best route by laying it again in one small window after another.

use super::halves::Half;
use super::prelude::*;
use crate::base::random::Random;
use crate::engines::window::{MOST_CLEARANCE, Slider, window_bytes};

/// With a slider for each half of the map.
#[derive(Default)]
pub(in crate::solver) struct Windows(Vec<Slider>);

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
        self.0.iter().map(Slider::bytes).sum()
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let problem = task.problem;
        while self.0.len() <= usize::from(task.can_halve()) {
            let Some(slider) = Slider::new(problem, budget)? else { return Ok(Status::Done) };
            self.0.push(slider);
        }
        let lengthen = |slider: &mut Slider,
                        Half { has, target, work, mut random, route }: Half,
                        budget: &mut Budget| {
            slider.begin_with(problem, route, has, budget)?;
            let result = slider.lengthen(problem, target, work, &mut random, budget);
            if slider.steps() >= steps(route) {
                *route = slider.route(problem, &mut Budget::default())?;
            }
            result
        };
        match &mut self.0[..] {
            [one, other] if task.can_halve() => task.in_halves([one, other], budget, lengthen)?,
            sliders => {
                let (route, random) =
                    (&mut copied(task.known.longest().ok_or(Stop::Fault)?)?, Random::new(task.random.word()));
                let whole =
                    Half { has: &|_| true, target: task.aim.target, work: task.share.work, random, route };
                let result = lengthen(&mut sliders[0], whole, budget);
                task.offer(std::mem::take(route), &mut Budget::default()).and(result)?
            }
        }
        Ok(Status::Working)
    }
}
