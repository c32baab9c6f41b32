//! The small move for a score: the search goes for gain, and on until it has a piece that annealing would accept.

use super::strand::Strand;
use super::wiggle::{Frame, Guide, LONGEST_PIECE};
use crate::base::random::Random;
use crate::maze::Direction;
use crate::problem::{Problem, Terrain, Vertex};

/// A part of a piece is given up once it is so far behind.
const MARGIN: f32 = 3.0;
/// Even with no heat, chance counts for so much in the choice of a step.
const LEAST_NOISE: f32 = 0.15;

pub(super) struct Greedy<'a> {
    problem: &'a Problem,
    gains: &'a [f32],
    price: f32,
    turn_price: f32,
    noise: f32,
    /// Of the gains less the price of each vertex: what the piece needs, and what it has at each of its sizes.
    needed: f32,
    sums: [f32; LONGEST_PIECE + 1],
    pub fewest: usize,
}

impl<'a> Greedy<'a> {
    /// For a piece that is worth at most `allowance` less than the strand's old one.
    #[inline]
    pub fn new(
        strand: &Strand<'a>,
        gains: &'a [f32],
        [price, turn_price, heat, allowance]: [f32; 4],
    ) -> Self {
        let needed = strand.old.iter().map(|&vertex| gains[vertex] - price).sum::<f32>() - allowance;
        let (problem, noise) = (strand.ground.problem, (heat + LEAST_NOISE) / 64.0);
        Self { problem, gains, price, turn_price, noise, needed, sums: [0.0; LONGEST_PIECE + 1], fewest: 0 }
    }
}

impl Guide for Greedy<'_> {
    #[inline]
    fn choose(&self, frame: Frame, random: &mut Random) -> Direction {
        let dice = random.word().to_le_bytes();
        let appeal = |way: Direction| {
            self.gains[self.problem.step(frame.vertex, way)]
                + self.noise * f32::from(dice[way.index()])
                + if way == frame.heading { 2.0 * self.turn_price } else { 0.0 }
        };
        let ways = Direction::each_in(frame.untried).map(|way| (appeal(way), way));
        ways.reduce(|best, way| if way.0 > best.0 { way } else { best }).map_or(Direction::UP, |best| best.1)
    }

    #[inline]
    fn may_go_on(&mut self, piece: &[Vertex]) -> bool {
        let Some(&last) = piece.last() else { return true };
        self.sums[piece.len()] = self.sums[piece.len() - 1] + self.gains[last] - self.price;
        self.sums[piece.len()] >= self.needed.min(0.0) - MARGIN
    }

    #[inline]
    fn may_close(&self, strand: &Strand) -> bool {
        self.sums[strand.new.len()] >= self.needed
            && strand.new.len() >= self.fewest
            && strand.new != strand.old
    }
}
