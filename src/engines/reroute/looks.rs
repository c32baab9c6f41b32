//! What makes a route look designed: it turns as often as was wished, and keeps its distance from itself and
//! from the border.

use super::strand::{Gap, Strand};
use crate::base::id::Id;
use crate::base::random::{Random, scramble};
use crate::base::{Budget, Stop};
use crate::problem::{End, Graph, Vertex};

/// The cost of a turn where nothing is wished, and of each turn too many or too few where something is.
const TURN_COST: f64 = 0.5;
const WISH_COST: f64 = 2.0;
/// How far above the route's own share of turns a wish still counts.
const WISH_REACH: f64 = 0.08;
/// The cost of a vertex on the border. It falls to nothing across the margin.
const BORDER_COST: f64 = 2.0;
const TILINGS: usize = 4;

pub(crate) struct Looks<'a> {
    graph: &'a Graph,
    /// The share of steps that should be turns.
    wish: Option<f64>,
    pub(super) turns: i64,
    /// Beside a score, the gain that a cost of 1 is worth. Then crowding is no fault.
    worth: Option<f64>,
    /// Squares of several sizes cover the map. Each has the log of its side, and a random offset.
    tilings: [(u32, [u32; 2]); TILINGS],
    /// The route's vertices in each square, by a hash of it. Squares that share an entry only add some noise. They are
    /// of one size, or else `crowding` would drift.
    counts: Vec<u32>,
    /// The pairs of vertices in a square, over its side, summed over the squares.
    crowding: f64,
    /// The first row and column of the graph, and the last.
    border: [[u32; 2]; 2],
    margin: f64,
}

impl<'a> Looks<'a> {
    pub fn new(
        strand: &Strand<'a>,
        target: u32,
        wish: Option<f64>,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let graph = &strand.ground.problem.graph;
        // A little more than the distance between the lanes of an evenly spread route.
        let widest = (3 * graph.len() as u32 / target).min(target / 4).max(4).ilog2();
        let tiling = |index: usize| {
            let side = 1 + (widest - 1) * (index as u32 + 1) / TILINGS as u32;
            (side, [(); 2].map(|()| random.below(1 << side) as u32))
        };
        let counts = budget.filled((8 * target as usize).min(2 * graph.len()).next_power_of_two(), 0)?;
        // A third of the distance between lanes. More would crowd the route into the middle.
        let margin = (graph.len() as f64 / f64::from(target) / 3.0).min(f64::from(target) / 16.0).max(2.0);
        let (tilings, border) = (std::array::from_fn(tiling), graph.corners(budget)?);
        let mut looks =
            Self { graph, wish, turns: 0, worth: None, tilings, counts, crowding: 0.0, border, margin };
        for chunk in strand.members.chunks(256) {
            budget.spend(8 * chunk.len())?;
            looks.count(chunk, 1);
        }
        looks.turns = graph.turns_along(strand.walk(strand.end(End::Start), End::Door));
        Ok(looks)
    }

    pub fn beside_a_score(self, turn_price: f32) -> Self {
        Self { worth: Some(f64::from(turn_price) / WISH_COST), ..self }
    }

    /// How many times as much a move costs for its looks.
    pub fn work(&self) -> usize {
        if self.worth.is_some() { 3 } else { 6 }
    }

    /// A route that pursued a wish far out of its reach would shrink, just to miss it by fewer turns.
    fn near_wish(&self, steps: u32) -> Option<f64> {
        self.wish.map(|wish| wish.min(self.turns as f64 / f64::from(steps) + WISH_REACH))
    }

    /// The chance in 256 with which a new piece should turn where it need not.
    pub fn turning(&self, steps: u32) -> u8 {
        let Some(wish) = self.near_wish(steps) else { return 75 };
        let surplus = self.turns as f64 / f64::from(steps) - wish;
        (255.0 * (wish - 3.0 * surplus).max(wish / 4.0)) as u8
    }

    fn count(&mut self, vertices: &[Vertex], change: i32) {
        let mask = self.counts.len() - TILINGS;
        for &vertex in vertices {
            let place = self.graph.coordinates(vertex);
            for (tiling, &(side, offset)) in self.tilings.iter().enumerate() {
                let [row, col] = [0, 1].map(|axis| u64::from((place[axis] + offset[axis]) >> side));
                let count = &mut self.counts[scramble(row << 32 | col) as usize & mask | tiling];
                let before = std::mem::replace(count, count.wrapping_add_signed(change));
                self.crowding += f64::from(change) * f64::from(before.min(*count) + 1) / f64::from(1 << side);
            }
        }
    }

    fn border_cost(&self, vertices: &[Vertex]) -> f64 {
        let [first, last] = self.border;
        let cost = |&vertex: &Vertex| {
            let place = self.graph.coordinates(vertex);
            let [rows, cols] = [0, 1].map(|axis| (place[axis] - first[axis]).min(last[axis] - place[axis]));
            (1.0 - f64::from(rows.min(cols)) / self.margin).max(0.0).powi(2)
        };
        BORDER_COST * vertices.iter().map(cost).sum::<f64>()
    }

    /// Takes the new piece in, if that costs at most `allowance`. A cost of 1 is what one vertex adds to the
    /// crowding on average, and the cost of being longer is left out.
    pub fn accept(&mut self, strand: &Strand, gap: Gap, allowance: f64) -> bool {
        let (before, after) = (strand.next(gap.from, gap.toward.other()), strand.next(gap.to, gap.toward));
        let [old, new] = [&strand.old, &strand.new].map(|piece| {
            let with_joints =
                [before, gap.from].into_iter().chain(piece.iter().copied()).chain([gap.to, after]);
            self.graph.turns_along(with_joints.filter(|vertex| vertex.exists()))
        });
        let (turns, steps, gain) = (self.turns + new - old, f64::from(strand.steps()), strand.gain() as f64);
        let turn_cost = match self.near_wish(strand.steps()) {
            Some(wish) => {
                WISH_COST
                    * ((turns as f64 - wish * (steps + gain)).abs()
                        - (self.turns as f64 - wish * steps).abs())
            }
            None => TURN_COST * ((new - old) as f64 - gain / 4.0),
        };
        let border_cost = self.border_cost(&strand.new) - self.border_cost(&strand.old);
        if let Some(worth) = self.worth {
            let is_kept = worth * (turn_cost + border_cost / 4.0) <= allowance;
            self.turns = if is_kept { turns } else { self.turns };
            return is_kept;
        }
        let crowding = self.crowding;
        self.count(&strand.old, -1);
        self.count(&strand.new, 1);
        let cost =
            turn_cost + border_cost + (self.crowding - crowding) * (steps + 1.0) / crowding - 1.6 * gain;
        if cost <= allowance {
            self.turns = turns;
        } else {
            self.count(&strand.new, -1);
            self.count(&strand.old, 1);
        }
        cost <= allowance
    }
}
