//! Gives the best route its looks, and takes out the steps that gain nothing.

use super::Style;
use crate::base::random::Random;
use crate::base::tables::copied;
use crate::base::{Budget, Stop};
use crate::engines::reroute::{Rerouter, can_move};
use crate::engines::window::{Slider, window_bytes};
use crate::problem::{Gains, Lengths, Problem, Route, steps};

/// The work for each step of choosing among equals: by annealing and windows for a wish, and by level moves.
const STRAIGHTENING: u64 = 40_000;
const LEVELLING: u64 = 4000;
/// A longer route gets no more.
const LONG: u32 = 2000;
/// At which annealing for the looks begins.
const HEAT: f32 = 0.2;

pub(crate) struct Restyling<'a> {
    pub problem: &'a Problem,
    /// By vertex.
    pub points: &'a [i64],
    pub lengths: &'a Lengths,
    pub style: Option<Style>,
    /// Whether a wish for turns may cost some score, and take all the work.
    pub may_trade: bool,
    pub most_work: u64,
}

impl Restyling<'_> {
    /// After a `Stop` the route is the best so far.
    pub fn run(self, route: &mut Route, budget: &mut Budget) -> Result<(), Stop> {
        let Self { problem, points, lengths, style, may_trade, most_work } = self;
        let per_step = u64::from(steps(route).min(LONG) + 8);
        let Style { seed, turns } = style.unwrap_or_default();
        let (mut gains, random) = (Gains::new(points, budget)?, &mut Random::new(seed.unwrap_or(0)));
        if let Some(wish) = turns {
            let work = if may_trade { most_work } else { most_work.min(STRAIGHTENING * per_step) };
            gains.price_turns(wish, route, may_trade);
            let mut runs =
                [(copied(route)?, Random::new(random.word())), (copied(route)?, Random::new(random.word()))];
            budget.work.foresee(work);
            let result = budget.side_by_side(&mut runs, window_bytes(problem), |(route, random), budget| {
                trade_for_looks(problem, (&gains, lengths), route, work / 2, random, budget)
            });
            let [(one, _), (other, _)] = runs;
            *route = std::cmp::max_by_key(one, other, |route| gains.merit_of(problem, route));
            result?;
        }
        // Level moves take any gain, and so would undo a trade.
        if !can_move(problem) || may_trade && turns.is_some() {
            return Ok(());
        }
        let mut rerouter = Rerouter::to_score(problem, route, &gains, lengths, random, budget)?;
        let result = rerouter.level(style.is_some(), most_work.min(LEVELLING * per_step), budget);
        *route = rerouter.into_best().ok_or(Stop::Fault)?;
        result
    }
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
    let (quota, slider) = (budget.work.quota(work), Slider::new(problem, budget)?);
    if can_move(problem) {
        let mut rerouter = Rerouter::to_score(problem, route, gains, lengths, random, budget)?;
        rerouter.anneal(Some(HEAT), if slider.is_some() { work / 3 } else { work }, budget)?;
        *route = rerouter.into_best().ok_or(Stop::Fault)?;
    }
    let work = budget.work.left_of(quota);
    slider.map_or(Ok(()), |mut slider| slider.enrich(problem, (gains, lengths), route, work, random, budget))
}
