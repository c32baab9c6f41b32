//! The sweep for open floor: nearly every state occurs there, so a state's rank can stand in for its key.
//!
//! A stage is then a few additions of runs of numbers. The sweep goes from both ends and meets in the middle,
//! which keeps the numbers to one word and halves the lengths. A route's length follows from how many vertices
//! it has of its start's colour, its marks. It takes two sole ends, barriers and required vertices.

mod arithmetic;
mod moves;
mod order;
mod table;
mod transfer;
mod words;

use std::ops::{Range, RangeInclusive};

use crate::base::tables::{collected, reserved};
use crate::base::{Budget, Stop};
use crate::problem::{End, Problem, distances};
use moves::Stage;
use order::Order;
use transfer::{Transfer, Way};
use words::Words;

/// A table between two stages.
#[derive(Clone, Copy)]
struct Layer {
    words: usize,
    /// The fewest and the most marks that a route has in the swept part, and in the rest.
    marks: [[usize; 2]; 2],
}

pub(crate) struct Ranked {
    stages: Vec<Stage>,
    is_marked: Vec<bool>,
    /// One more than the stages.
    layers: Vec<Layer>,
    meeting: usize,
    /// The steps of a route with one mark.
    parity: u32,
}

/// The marks of the routes to count one by one, or `None` to count all together.
type Wanted = Option<Range<usize>>;

/// The stages of the two halves of the sweep, each from its own end, with their transfers.
struct Halves {
    transfers: Vec<Transfer>,
    stages: [Vec<(usize, usize)>; 2],
}

impl Ranked {
    pub fn takes(problem: &Problem) -> bool {
        problem.fixed_ends().is_some() && !problem.has_side_rules()
    }

    /// `None` if the problem is far too wide.
    pub fn new(problem: &Problem, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        Order::cheapest(problem, budget)?.map(|order| Self::in_order(problem, order, budget)).transpose()
    }

    fn in_order(
        problem: &Problem,
        Order { vertices, stages, .. }: Order,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let [start, door] = problem.fixed_ends().ok_or(Stop::Fault)?;
        let is_marked =
            collected(vertices.iter().map(|&vertex| problem.colour(vertex) == problem.colour(start)))?;
        let all = is_marked.iter().filter(|&&is_marked| is_marked).count();
        let mut layers = reserved::<Layer>(stages.len() + 1)?;
        let (mut swept, mut known) = (0, Vec::new());
        for (done, shape) in
            [Default::default()].into_iter().chain(stages.iter().map(|stage| stage.after)).enumerate()
        {
            swept += usize::from(done > 0 && is_marked[done - 1]);
            let place = known.partition_point(|&(other, _)| other < shape);
            if known.get(place).is_none_or(|entry| entry.0 != shape) {
                budget.spend(1000 + known.len())?;
                known.try_reserve(1)?;
                known.insert(place, (shape, Words::new(shape)?.len()));
            }
            layers.push(Layer { words: known[place].1, marks: [[0, swept], [0, all - swept]] });
        }
        // With one end on each side of the frontier, a route has a way from each end to the other side.
        let turns = [start, door].map(|end| vertices.iter().position(|&vertex| vertex == end).unwrap_or(0));
        let sides = if turns[0] < turns[1] { End::BOTH } else { [End::Door, End::Start] };
        let [from_first, from_last] = sides.map(|end| distances(problem, problem.ends(end), budget));
        let (from_first, from_last, mut least) = (from_first?, from_last?, [u32::MAX; 2]);
        let between = turns[0].min(turns[1]) + 1..=turns[0].max(turns[1]);
        for turn in 0..vertices.len() {
            let back = vertices.len() - 1 - turn;
            least = [least[0].min(from_first[vertices[back]]), least[1].min(from_last[vertices[turn]])];
            for (side, done) in
                [back, turn + 1].into_iter().enumerate().filter(|(_, done)| between.contains(done))
            {
                layers[done].marks[side][0] = least[side] as usize / 2;
            }
        }
        let middle = stages.len() / 2;
        let near = middle - stages.len() / 24..=middle + stages.len() / 24;
        let meeting = near.min_by_key(|&done| (layers[done].words, done.abs_diff(middle))).unwrap_or(middle);
        Ok(Self { stages, is_marked, layers, meeting, parity: problem.direct_steps(start, door) % 2 })
    }

    fn marks_of(&self, lengths: &RangeInclusive<u32>) -> Range<usize> {
        let least = 1 + lengths.start().saturating_sub(self.parity).div_ceil(2) as usize;
        let most = lengths.end().checked_sub(self.parity).map_or(0, |steps| 1 + steps as usize / 2);
        least..(most.min(self.layers[0].marks[1][1]) + 1).max(least)
    }

    fn steps_of(&self, marks: usize) -> u32 {
        2 * (marks as u32 - 1) + self.parity
    }

    /// The marks that one half's table must have at a layer, if the whole is to have those wanted.
    fn marks_at(&self, layer: usize, half: usize, wanted: &Wanted) -> Range<usize> {
        let Some(wanted) = wanted else { return 0..1 };
        let [own, other] = [half, 1 - half].map(|side| self.layers[layer].marks[side]);
        let least = own[0].max(wanted.start.saturating_sub(other[1]));
        least..(own[1] + 1).min(wanted.end.saturating_sub(other[0])).max(least + 1)
    }

    /// The numbers in each of one half's tables.
    fn sizes(&self, half: usize, wanted: &Wanted) -> impl Iterator<Item = usize> {
        let layers = if half == 0 { 0..=self.meeting } else { self.meeting..=self.stages.len() };
        layers.map(move |layer| {
            self.layers[layer].words.saturating_mul(self.marks_at(layer, half, wanted).len())
        })
    }

    fn largest(&self, half: usize, wanted: &Wanted) -> usize {
        self.sizes(half, wanted).max().unwrap_or(0)
    }

    /// The words in all its layers.
    pub fn states(&self) -> f64 {
        self.layers.iter().map(|layer| layer.words as f64).sum()
    }

    /// About the work and the bytes of one pass, for routes of some lengths one by one, or for all together.
    pub fn cost(&self, lengths: Option<&RangeInclusive<u32>>) -> (f64, f64) {
        let wanted = lengths.map(|lengths| self.marks_of(lengths));
        let numbers: f64 = (0..2).flat_map(|half| self.sizes(half, &wanted)).map(|size| size as f64).sum();
        let mut kinds = std::collections::BTreeSet::new();
        let distinct = self
            .stages
            .iter()
            .zip(&self.layers)
            .filter(|&(stage, _)| kinds.len() > 1000 || kinds.insert(stage));
        let roots: f64 = distinct.map(|(_, layer)| (layer.words as f64).sqrt()).sum();
        // The larger half goes first, and then only its last table is kept.
        let [one, other] = [0, 1].map(|half| self.largest(half, &wanted) as f64);
        let kept = self.layers[self.meeting].words as f64
            * self.marks_at(self.meeting, usize::from(other > one), &wanted).len() as f64;
        (
            numbers / 2.0 + 1500.0 * roots,
            8.0 * (2.0 * one.max(other)).max(kept + 2.0 * one.min(other)) + 600.0 * roots,
        )
    }

    fn halves(&self, budget: &mut Budget) -> Result<Halves, Stop> {
        let kind = |stage: usize| (stage >= self.meeting, self.stages[stage]);
        let mut kinds = collected((0..self.stages.len()).map(kind))?;
        kinds.sort_unstable();
        kinds.dedup();
        let with_transfer = |stage| (stage, kinds.partition_point(|&other| other < kind(stage)));
        let stages = [
            collected((0..self.meeting).map(with_transfer))?,
            collected((self.meeting..self.stages.len()).rev().map(with_transfer))?,
        ];
        let make = |(is_late, stage): (bool, Stage), budget: &mut Budget| {
            Transfer::new(&stage, if is_late { Way::Backward } else { Way::Forward }, budget)
        };
        Ok(Halves { transfers: budget.side_by_side(kinds, 0, make)?, stages })
    }
}

#[cfg(test)]
impl Ranked {
    /// By any front, whatever it costs.
    pub fn at_random(problem: &Problem, random: &mut crate::base::random::Random) -> Self {
        let (slope, signs) =
            ([(); 2].map(|()| random.below(4) as i64), [(); 2].map(|()| 2 * random.below(2) as i64 - 1));
        let budget = &mut Budget::default();
        let order = Order::along(
            problem,
            order::Front(slope, random.below(2) == 0),
            signs,
            |_| true,
            f64::INFINITY,
            budget,
        )
        .unwrap()
        .unwrap();
        Self::in_order(problem, order, budget).unwrap()
    }
}
