//! Gives the best route its looks, and takes out the steps that gain nothing.

use super::questions::Style;
use super::scoring::Scoring;
use crate::base::random::Random;
use crate::base::{Budget, Stop};
use crate::engines::reroute::{Rerouter, can_move};
use crate::engines::window::{MOST_CLEARANCE, Slider, window_bytes};
use crate::problem::{Gains, Problem, Route, steps};

/// The work for each step of choosing among equals, with a style and without.
const LEVELLING: [u64; 2] = [4000, 400];

/// With `work` to spend on a wish for turns, that may cost some score. Otherwise it only chooses among equals.
pub(super) fn restyle(
    problem: &Problem,
    scoring: &mut Scoring,
    style: Option<Style>,
    work: Option<u64>,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let may_shorten = !scoring.is_shortest && scoring.wanted.first() < Some(steps(&scoring.best));
    if style.is_none() && !may_shorten {
        return Ok(());
    }
    let (Style { seed, turns }, Scoring { best, gains: points, wanted, .. }) =
        (style.unwrap_or_default(), scoring);
    let random = &mut Random::new(seed.unwrap_or(0));
    let mut gains = Gains::new(points, budget)?;
    if let Some((wish, work)) = turns.zip(work) {
        gains.price_turns(wish, best);
        let anneal = |route: &mut Route, work, heat, random: &mut Random, budget: &mut Budget| {
            let mut rerouter = Rerouter::to_score(problem, route, &gains, wanted, random, budget)?;
            rerouter.anneal(heat, work, budget)?;
            Ok::<_, Stop>(rerouter.into_best().into_iter().for_each(|annealed| *route = annealed))
        };
        let fits = problem.clearance() <= MOST_CLEARANCE && budget.memory.has_room(window_bytes(problem));
        let (a, w) = (40, 50);
        let runs = 2;
        let mut routes = (0..2).map(|_| (best.clone(), Random::new(random.word()))).collect::<Vec<_>>();
        budget.work.foresee(work);
        budget.side_by_side(&mut routes, window_bytes(problem), |(route, random), budget| {
            for _ in 0..runs {
                anneal(route, work / 200 * a / runs, Some(0.2), random, budget)?;
            }
            if let Some(mut slider) = Slider::new(problem, budget)?.filter(|_| fits) {
                slider.begin_with(problem, route, budget)?;
                slider.enrich(problem, &gains, wanted, route, work / 200 * w, random, budget)?;
            }
            anneal(route, work / 200 * (100 - a - w), Some(0.04), random, budget)
        })?;
        routes
            .into_iter()
            .map(|run| run.0)
            .max_by_key(|route| gains.merit_of(problem, route))
            .into_iter()
            .for_each(|route| *best = route);
    }
    if can_move(problem) {
        let level_work = LEVELLING[usize::from(style.is_none())] * u64::from(steps(best) + 8).min(1 << 13);
        let gains = Gains::new(points, budget)?;
        let mut rerouter = Rerouter::to_score(problem, best, &gains, wanted, random, budget)?;
        let result = rerouter.level(
            style.map(|style| style.turns),
            level_work.min(work.unwrap_or(u64::MAX) / 8),
            budget,
        );
        rerouter.into_best().into_iter().for_each(|route| *best = route);
        result?;
    }
    Ok(())
}
