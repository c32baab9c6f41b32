//! A score as local search sees it: what each vertex gains, and the prices of a step and of a turn.
//!
//! A route that kept its length could hardly move. So each step has a price instead, which rises while the route is too
//! long and falls while it is too short: an augmented Lagrangian.

use super::graph::{Graph, Vertex, steps};
use super::lengths::Lengths;
use crate::base::tables::collected;
use crate::base::{Budget, Stop};

/// The price of a turn, as a share of what a vertex of the route gains or costs. It is lower for a wish of hardly any turns,
/// which cannot be met, and so would go on costing score.
const TURN_PRICES: [f32; 2] = [0.4, 1.0];

pub(crate) struct Gains<'a> {
    /// By vertex, its points, and the same in units of their spread.
    pub points: &'a [i64],
    pub units: Vec<f32>,
    pub mean: f32,
    spread: f64,
    /// The share of steps that should be turns, and the price of each turn too many or too few.
    pub wish: Option<f64>,
    pub turn_price: f32,
    /// Whether a route may score less for its turns. If not, their price only guides the search.
    may_trade: bool,
}

impl<'a> Gains<'a> {
    pub fn new(points: &'a [i64], budget: &mut Budget) -> Result<Self, Stop> {
        budget.spend(4 * points.len())?;
        let (mean, spread) = mean_and_spread(points);
        let units = collected(points.iter().map(|&points| (points as f64 / spread) as f32))?;
        Ok(Self {
            points,
            units,
            mean: (mean / spread) as f32,
            spread,
            wish: None,
            turn_price: 0.0,
            may_trade: false,
        })
    }

    /// What a vertex of a route gains on average, but for a huge cost that it cannot avoid.
    fn typical(&self, route: &[Vertex], measure: fn(f32) -> f32) -> f32 {
        route.iter().map(|&vertex| measure(self.units[vertex].max(self.mean - 4.0))).sum::<f32>()
            / route.len() as f32
    }

    pub fn price_turns(&mut self, wish: f64, route: &[Vertex], may_trade: bool) {
        let most = if may_trade { 1.0 } else { (0.5 / self.spread) as f32 };
        self.turn_price =
            (TURN_PRICES[usize::from(wish >= 0.15)] * self.typical(route, f32::abs).min(most)).max(2e-3);
        (self.wish, self.may_trade) = (Some(wish), may_trade);
    }

    /// The factor on any heat. With a wish, a turn must count for more than chance does.
    pub fn coolness(&self) -> f32 {
        self.wish.map_or(1.0, |_| (10.0 * self.turn_price).min(1.0))
    }

    /// The first price of a step, if the route would rather be longer or must not be shorter: about what one of its vertices
    /// gains. One that is good already, and only to get its looks, would give up its poorer vertices first.
    pub fn first_price(&self, route: &[Vertex], lengths: &Lengths) -> Result<f32, Stop> {
        if lengths.first() != lengths.last() && self.mean <= 0.0 {
            return Ok(0.0);
        } else if self.wish.is_none() {
            return Ok(self.typical(route, |gain| gain));
        }
        let mut own = collected(route.iter().map(|&vertex| self.units[vertex].max(self.mean - 4.0)))?;
        Ok(*own.select_nth_unstable_by(route.len() / 4, f32::total_cmp).1)
    }

    /// What one more turn costs. It is negative for a route that has too few.
    #[inline]
    pub fn price_of_turn(&self, turns: i64, steps: u32) -> f32 {
        self.wish.map_or(0.0, |wish| {
            self.turn_price * ((turns as f64 - wish * f64::from(steps)) as f32 / 2.0).clamp(-1.0, 1.0)
        })
    }

    /// Ranks routes: by their score less the price of missing the wish, then by fewer steps, and last by the miss alone.
    #[inline]
    pub fn merit(&self, score: i64, turns: i64, steps: u32) -> (i64, i64) {
        let miss = self.wish.map_or(0.0, |wish| (turns as f64 - wish * f64::from(steps)).abs());
        let price = if self.may_trade { miss * f64::from(self.turn_price) * self.spread } else { 0.0 };
        (score.saturating_sub(price as i64), -(i64::from(steps) << 32) - miss as i64)
    }

    pub fn score_of(&self, route: &[Vertex]) -> i64 {
        route.iter().map(|&vertex| self.points[vertex]).sum()
    }

    pub fn merit_of(&self, graph: &Graph, route: &[Vertex]) -> (i64, i64) {
        self.merit(self.score_of(route), graph.turns_along(route.iter().copied()), steps(route))
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct LengthCost {
    /// The fewest and the most steps that are of interest.
    pub range: [f32; 2],
    /// Of a step at the end of that range, and what each step beyond adds to it.
    pub price: f32,
    pub stiffness: f32,
}

impl LengthCost {
    /// The price that keeps a route from being too short is never positive, and the other never negative.
    #[inline]
    fn prices_at(self, steps: u32) -> [f32; 2] {
        let [short, long] = self.range.map(|end| self.price + self.stiffness * (steps as f32 - end));
        [short.min(0.0), long.max(0.0)]
    }

    #[inline]
    pub fn price_at(self, steps: u32) -> f32 {
        self.prices_at(steps).into_iter().sum()
    }

    /// The sum of the prices from one length to another, by Simpson's rule.
    #[inline]
    pub fn between(self, from: u32, to: u32) -> f32 {
        let sum = self.price_at(from) + 4.0 * self.price_at(from.midpoint(to)) + self.price_at(to);
        sum / 6.0 * (to as f32 - from as f32)
    }
}

/// This spread heeds rare treasure more than the standard deviation does. Costs that are far larger than the rest are
/// left out, since a good route keeps off them.
fn mean_and_spread(points: &[i64]) -> (f64, f64) {
    let moments = |floor: f64| {
        let counted = || points.iter().map(|&points| points as f64).filter(move |&points| points >= floor);
        let mean = counted().sum::<f64>() / counted().count() as f64;
        let squares = || counted().map(|points| (points - mean) * (points - mean));
        (
            mean,
            (squares().map(|square| square * square).sum::<f64>() / squares().sum::<f64>()).sqrt().max(1.0),
        )
    };
    let (lowest, highest) =
        points.iter().fold((0, 0), |(low, high), &points| (points.min(low), points.max(high)));
    let floor = lowest as f64 / 8.0;
    let largest_other = points
        .iter()
        .filter(|&&points| points as f64 >= floor)
        .fold(highest, |most, points| most.max(points.abs()));
    moments(if largest_other > 0 && 64 * i128::from(largest_other) < -i128::from(lowest) {
        floor
    } else {
        f64::MIN
    })
}
