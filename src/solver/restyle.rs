//! Gives the best route its looks, and takes out the steps that gain nothing.

use super::questions::Style;
use super::scoring::Scoring;
use crate::base::random::Random;
use crate::base::tables::copied;
use crate::base::{Budget, Stop};
use crate::engines::reroute::{Rerouter, can_move};
use crate::engines::window::{MOST_CLEARANCE, Slider, window_bytes};
use crate::problem::{Gains, Lengths, Problem, Route, steps};

/// The work for each step of choosing among equals, with a style and without.
const LEVELLING: [u64; 2] = [4000, 400];
/// At which annealing for the looks begins.
const HEAT: f32 = 0.2;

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
    if let Some((wish, work)) = turns.zip(work) {
        let mut gains = Gains::new(points, budget)?;
        gains.price_turns(wish, best);
        let mut runs =
            [(copied(best)?, Random::new(random.word())), (copied(best)?, Random::new(random.word()))];
        budget.work.foresee(work);
        let result = budget.side_by_side(&mut runs, window_bytes(problem), |(route, random), budget| {
            trade_for_looks(problem, (&gains, wanted), route, work / 2, random, budget)
        });
        let [(one, _), (other, _)] = runs;
        *best = std::cmp::max_by_key(one, other, |route| gains.merit_of(problem, route));
        result?;
    }
    if can_move(problem) {
        let levelling = LEVELLING[usize::from(style.is_none())] * u64::from(steps(best) + 8).min(1 << 13);
        let gains = Gains::new(points, budget)?;
        let mut rerouter = Rerouter::to_score(problem, best, &gains, wanted, random, budget)?;
        let result = rerouter.level(
            style.map(|style| style.turns),
            levelling.min(work.map_or(u64::MAX, |work| work / 4 + 1)),
            budget,
        );
        *best = rerouter.into_best().ok_or(Stop::Fault)?;
        result?;
    }
    Ok(())
}

/// Cutting and rerouting changes where the route goes, and windows then straighten strands that lie packed together.
fn trade_for_looks(
    problem: &Problem,
    (gains, lengths): (&Gains, &Lengths),
    route: &mut Route,
    work: u64,
    random: &mut Random,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let has_room = problem.clearance() <= MOST_CLEARANCE && budget.memory.has_room(window_bytes(problem));
    let (quota, slider) =
        (budget.work.quota(work), has_room.then(|| Slider::new(problem, budget)).transpose()?.flatten());
    let mut rerouter = Rerouter::to_score(problem, route, gains, lengths, random, budget)?;
    rerouter.anneal(Some(HEAT), if slider.is_some() { work / 3 } else { work }, budget)?;
    *route = rerouter.into_best().ok_or(Stop::Fault)?;
    let work = budget.work.left_of(quota);
    slider.map_or(Ok(()), |mut slider| slider.enrich(problem, (gains, lengths), route, work, random, budget))
}
