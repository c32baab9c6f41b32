//! The ranked sweep counts routes, or draws them, on open floor.
//!
//! It is a transfer-matrix method. The vertices are swept one at a time, and a table holds the number of ways
//! to reach each state of the frontier. On open floor nearly every state occurs, so the table is a flat array
//! indexed by the state's rank, with no keys and no hashing. A stage is then a few additions of runs of
//! numbers (`transfer`), made on one group of states at a time, which stays in the cache (`span`, `group`).
//!
//! Two halves sweep from opposite sides and meet in the middle, so their counts have half the digits and half
//! the range of lengths. A vertex of the start's colour is called marked. Colours alternate along a route, so
//! its number of marks gives its length.
//!
//! Time and memory grow nearly threefold with each cell of width. Ranks, remainders and groups of words that
//! use the same positions are the ideas of Iwashita, Nakazawa, Kawahara, Uno and Minato, "Efficient Computation
//! of the Number of Paths in a Grid Graph with Minimal Perfect Hash Functions" (2013). It honours barriers and
//! required vertices, from one given end to any of some others.

mod arithmetic;
mod group;
mod layout;
mod moves;
mod order;
mod parts;
mod retrace;
mod sample;
mod span;
mod table;
#[cfg(test)]
mod tests;
mod transfer;
mod vertex_counts;
mod words;

pub(crate) use parts::Sweeps;

use std::ops::{Range, RangeInclusive};

use crate::base::tables::{collected, reserved};
use crate::base::{Budget, Stop};
use crate::maze::Direction;
use crate::problem::{FAR, Problem, Vertex, distances};
use moves::Stage;
use order::{Ends, Order};
use span::{Span, spans};
use words::{Shape, Words};

/// The table between two stages.
#[derive(Clone, Copy)]
struct Layer {
    words: usize,
    /// By half of the sweep: bounds on a route's marks among the swept vertices, and among the rest. The
    /// tighter they are, the fewer numbers each word needs.
    least_marks: [usize; 2],
    most_marks: [usize; 2],
}

pub(crate) struct Ranked {
    start: Vertex,
    /// By stage.
    vertices: Vec<Vertex>,
    stages: Vec<Stage>,
    /// The direction of each of a stage's two exits.
    onward: [Direction; 2],
    /// Whether the vertex of each stage has the start's colour.
    is_marked: Vec<bool>,
    /// The layer before each stage, and the one after the last.
    layers: Vec<Layer>,
    /// The layer at which the two halves meet.
    meeting: usize,
    /// Each half's spans, in the order in which it takes them.
    halves: [Vec<Span>; 2],
    /// A route is fixed by its door and the faces on its left, so there are at most two to this power.
    faces: usize,
    /// The parity of every route's steps, if the doors have one colour. Otherwise only a total makes sense.
    parity: u32,
}

/// The marks of the routes to count one by one, or `None` to count all together.
type Wanted = Option<Range<usize>>;

impl Ranked {
    /// `None` if the problem is far too wide.
    pub fn new(problem: &Problem, ends: Ends, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        let order = Order::cheapest(problem, ends, budget)?;
        order.map(|order| Self::in_order(problem, ends, order, budget)).transpose()
    }

    fn in_order(
        problem: &Problem,
        (start, doors): Ends,
        Order { vertices, stages, onward, .. }: Order,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let is_marked =
            collected(vertices.iter().map(|&vertex| problem.colour(vertex) == problem.colour(start)))?;
        let mut layers = layers_of(&stages, &is_marked, budget)?;
        if let &[door] = doors {
            raise_least_marks(&mut layers, problem, [start, door], &vertices, budget)?;
        }
        let middle = stages.len() / 2;
        let near = middle - stages.len() / 24..=middle + stages.len() / 24;
        let meeting = near.min_by_key(|&done| (layers[done].words, done.abs_diff(middle))).unwrap_or(middle);
        let mut halves = [spans(&stages, 0..meeting)?, spans(&stages, meeting..stages.len())?];
        halves[1].reverse();
        let faces = faces_of(problem, start, budget)? + doors.len().next_power_of_two().ilog2() as usize;
        let parity = doors.first().map_or(0, |&door| problem.direct_steps(start, door) % 2);
        Ok(Self { start, vertices, stages, onward, is_marked, layers, meeting, halves, faces, parity })
    }

    fn marks_of(&self, lengths: &RangeInclusive<u32>) -> Range<usize> {
        let least = 1 + lengths.start().saturating_sub(self.parity).div_ceil(2) as usize;
        let most = lengths.end().checked_sub(self.parity).map_or(0, |steps| 1 + steps as usize / 2);
        least..(most.min(self.layers[0].most_marks[1]) + 1).max(least)
    }

    fn steps_of(&self, marks: usize) -> u32 {
        2 * (marks as u32 - 1) + self.parity
    }

    /// The marks that one half's table must have at a layer, if the whole is to have those wanted.
    fn marks_at(&self, layer: usize, half: usize, wanted: &Wanted) -> Range<usize> {
        let Some(wanted) = wanted else { return 0..1 };
        let (Layer { least_marks, most_marks, .. }, other) = (self.layers[layer], 1 - half);
        let least = least_marks[half].max(wanted.start.saturating_sub(most_marks[other]));
        least..(most_marks[half] + 1).min(wanted.end.saturating_sub(least_marks[other])).max(least + 1)
    }

    /// How many numbers one half has at a layer.
    fn size(&self, layer: usize, half: usize, wanted: &Wanted) -> usize {
        self.layers[layer].words.saturating_mul(self.marks_at(layer, half, wanted).len())
    }

    /// The size of one half's largest table. There are tables only between spans.
    fn largest(&self, half: usize, wanted: &Wanted) -> usize {
        self.halves[half].iter().map(|span| self.size(span.last_layer(half), half, wanted)).max().unwrap_or(1)
    }

    /// Estimates the work and the bytes of a count, which counts some lengths one by one, or else all
    /// together.
    pub fn cost(&self, lengths: Option<&RangeInclusive<u32>>) -> (f64, f64) {
        let wanted = lengths.map(|lengths| self.marks_of(lengths));
        let size = |layer| self.size(layer, usize::from(layer > self.meeting), &wanted) as f64;
        let numbers: f64 = (0..self.layers.len()).map(size).sum();
        let mut kinds = std::collections::BTreeSet::new();
        let distinct = self
            .stages
            .iter()
            .zip(&self.layers)
            .filter(|&(stage, _)| kinds.len() > 1000 || kinds.insert(stage));
        let roots: f64 = distinct.map(|(_, layer)| (layer.words as f64).sqrt()).sum();
        let group = (0..self.layers.len()).map(size).fold(0.0, f64::max) * span::largest_group(&self.halves);
        let lengths = wanted.as_ref().map_or(1, Range::len) as f64;
        let result = lengths * self.stages.len() as f64 / 2.0;
        let largest = self.largest(0, &wanted).max(self.largest(1, &wanted));
        let halves = (0..self.layers.len())
            .flat_map(|layer| [0, 1].map(|half| self.marks_at(layer, half, &wanted).len()));
        let widest = halves.max().unwrap_or(0);
        let fits_entries =
            wanted.is_none() || (u32::try_from(largest).is_ok() && u16::try_from(widest).is_ok());
        let bytes = self.table_bytes(&wanted) + 16.0 * group + 300.0 * roots + result;
        let work = self.likely_passes() as f64 * numbers / group::NUMBERS_A_WORK as f64 + 1500.0 * roots;
        (work, if fits_entries { bytes } else { f64::INFINITY })
    }

    /// The larger half goes first, and then only its last table is kept. By length, a word also has an entry.
    fn table_bytes(&self, wanted: &Wanted) -> f64 {
        let [one, other] = [0, 1].map(|half| self.largest(half, wanted) as f64);
        let kept = self.size(self.meeting, usize::from(other > one), wanted) as f64;
        let entries =
            wanted.as_ref().map_or(0.0, |_| self.largest(0, &None).max(self.largest(1, &None)) as f64);
        8.0 * ((2.0 * one.max(other)).max(kept + 2.0 * one.min(other)) + 3.0 * entries)
    }
}

/// The bounded faces of the part of the graph that a vertex lies in, by Euler's formula.
fn faces_of(problem: &Problem, vertex: Vertex, budget: &mut Budget) -> Result<usize, Stop> {
    let distances = distances(&problem.graph, [vertex], budget)?;
    let part = problem.vertices().filter(|&other| distances[other] != FAR);
    Ok(part.clone().map(|other| problem.degree(other)).sum::<usize>() / 2 + 1 - part.count())
}

/// The layer before each stage and after the last. A route has at most the marks that the vertices have.
fn layers_of(stages: &[Stage], is_marked: &[bool], budget: &mut Budget) -> Result<Vec<Layer>, Stop> {
    let all = is_marked.iter().filter(|&&is_marked| is_marked).count();
    let shapes = [Shape::default()].into_iter().chain(stages.iter().map(|stage| stage.after));
    let (mut layers, mut swept, mut known) = (reserved(stages.len() + 1)?, 0, Vec::new());
    for (done, shape) in shapes.enumerate() {
        swept += usize::from(done > 0 && is_marked[done - 1]);
        let words = count_words(shape, &mut known, budget)?;
        layers.push(Layer { words, least_marks: [0; 2], most_marks: [swept, all - swept] });
    }
    Ok(layers)
}

/// The same shapes recur row after row, so `known` keeps their counts, sorted by shape.
fn count_words(shape: Shape, known: &mut Vec<(Shape, usize)>, budget: &mut Budget) -> Result<usize, Stop> {
    let place = known.partition_point(|&(other, _)| other < shape);
    if known.get(place).is_none_or(|entry| entry.0 != shape) {
        budget.spend(1000 + known.len())?;
        known.try_reserve(1)?;
        known.insert(place, (shape, Words::new(shape)?.len()));
    }
    Ok(known[place].1)
}

/// While only one end is swept, a route must get from each end to the other side of the frontier. That takes
/// at least the distance to the nearest vertex there, and every second vertex on the way is marked.
fn raise_least_marks(
    layers: &mut [Layer],
    problem: &Problem,
    ends: [Vertex; 2],
    vertices: &[Vertex],
    budget: &mut Budget,
) -> Result<(), Stop> {
    let stage_of = |end| vertices.iter().position(|&vertex| vertex == end).unwrap_or(0);
    let mut ends = ends.map(|end| (stage_of(end), end));
    ends.sort_unstable_by_key(|&(stage, _)| stage);
    let [(first_stage, first), (last_stage, last)] = ends;
    let one_end_swept = first_stage + 1..=last_stage;

    let (from_first, mut nearest_unswept) = (distances(&problem.graph, [first], budget)?, u32::MAX);
    for (done, &next) in vertices.iter().enumerate().rev() {
        nearest_unswept = nearest_unswept.min(from_first[next]);
        if one_end_swept.contains(&done) {
            layers[done].least_marks[0] = nearest_unswept as usize / 2;
        }
    }
    let (from_last, mut nearest_swept) = (distances(&problem.graph, [last], budget)?, u32::MAX);
    for (done, &latest) in (1..).zip(vertices) {
        nearest_swept = nearest_swept.min(from_last[latest]);
        if one_end_swept.contains(&done) {
            layers[done].least_marks[1] = nearest_swept as usize / 2;
        }
    }
    Ok(())
}

#[cfg(test)]
impl Ranked {
    /// Sweeps by a random front, however costly.
    pub fn at_random(problem: &Problem, ends: Ends, random: &mut crate::base::random::Random) -> Self {
        let (slope, signs) =
            ([(); 2].map(|()| random.below(4) as i64), [(); 2].map(|()| 2 * random.below(2) as i64 - 1));
        let (front, budget) = (order::Front(slope, random.below(2) == 0), &mut Budget::default());
        let order = Order::along(problem, front, signs, ends, |_| true, f64::INFINITY, budget);
        Self::in_order(problem, ends, order.unwrap().unwrap(), budget).unwrap()
    }
}
