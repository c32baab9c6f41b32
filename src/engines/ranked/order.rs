//! The order of the vertices: a straight front that moves across the maze from one of its corners.
//!
//! What is swept is then a staircase, which has at most one frontier vertex on each diagonal. So the diagonals
//! put the frontier in the order that makes its strands nest.

use super::moves::{Exit, Stage};
use super::words::{Shape, WIDEST};
use crate::base::tables::{collected, reserved};
use crate::base::{Budget, Stop};
use crate::maze::Direction;
use crate::problem::{End, Problem, Role, Vertex};

/// The weights of row and column in a vertex's turn. Rows and columns are best on open floor.
const SLOPES: [[i64; 2]; 9] = [[1, 0], [0, 1], [1, 1], [2, 1], [1, 2], [3, 1], [1, 3], [3, 2], [2, 3]];

pub(super) struct Order {
    pub vertices: Vec<Vertex>,
    pub stages: Vec<Stage>,
    /// An estimate, to compare orders by.
    words: f64,
}

impl Order {
    /// `None` if every front gets too wide.
    pub fn cheapest(problem: &Problem, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        let extent = |axis: usize| {
            let along = problem.vertices().map(|vertex| problem.coordinates(vertex)[axis]);
            [along.clone().min(), along.max()]
        };
        let extents = [0, 1].map(extent);
        let is_inside =
            |vertex| (0..2).all(|axis| !extents[axis].contains(&Some(problem.coordinates(vertex)[axis])));
        let mut best = None::<Self>;
        for (slope, signs) in SLOPES
            .into_iter()
            .flat_map(|slope| [[1, 1], [-1, -1], [1, -1], [-1, 1]].map(|signs| (slope, signs)))
        {
            let to_beat = best.as_ref().map_or(f64::INFINITY, |best| best.words);
            best = Self::along(problem, slope, signs, is_inside, to_beat, budget)?.or(best);
        }
        Ok(best)
    }

    pub fn along(
        problem: &Problem,
        slope: [i64; 2],
        signs: [i64; 2],
        is_inside: impl Fn(Vertex) -> bool,
        to_beat: f64,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Stop> {
        budget.spend(16 * problem.len())?;
        let place = |vertex| [0, 1].map(|axis| signs[axis] * i64::from(problem.coordinates(vertex)[axis]));
        let mut turns = collected(problem.vertices().map(|vertex| {
            let [row, col] = place(vertex);
            (slope[0] * row + slope[1] * col, row, col, vertex)
        }))?;
        turns.sort_unstable();
        let onward = [[Direction::UP, Direction::DOWN], [Direction::LEFT, Direction::RIGHT]];
        let onward = [0, 1].map(|axis| onward[axis][usize::from(signs[axis] > 0)]);
        let mut order = Self {
            vertices: collected(turns.iter().map(|turn| turn.3))?,
            stages: reserved(turns.len())?,
            words: 0.0,
        };
        // The diagonal of each frontier vertex, ascending, and whether it has two edges to the swept part.
        let (mut frontier, mut before) = (reserved::<(i64, bool)>(WIDEST + 2)?, Shape::default());
        for (_, row, col, vertex) in turns {
            let diagonal = col - row;
            let has = |diagonal| frontier.iter().any(|place: &(i64, bool)| place.0 == diagonal);
            let exits = [(0, diagonal - 1), (1, diagonal + 1)].map(|(axis, diagonal)| {
                match problem.beside(vertex, onward[axis]) {
                    None => Exit::None,
                    Some(_) if has(diagonal) => Exit::Known,
                    Some(_) => Exit::New,
                }
            });
            let first =
                frontier.partition_point(|place| place.0 < diagonal) - usize::from(exits[0] == Exit::Known);
            let is_end = End::BOTH.into_iter().any(|end| problem.sole(end) == Some(vertex));
            let is_required = problem.role(vertex).is(Role::REQUIRED);
            let mut stage = Stage {
                before,
                after: before,
                first,
                is_on_frontier: has(diagonal),
                exits,
                is_end,
                is_required,
            };
            let reached =
                [diagonal - 1, diagonal + 1].into_iter().zip(exits).filter(|exit| exit.1 != Exit::None);
            frontier.splice(
                first..first + stage.reads(),
                reached.map(|(diagonal, exit)| (diagonal, exit == Exit::Known)),
            );
            stage.after = Shape {
                width: frontier.len(),
                may_be_full: frontier.iter().rev().fold(0, |bits, place| bits << 1 | u32::from(place.1)),
                ends: before.ends + u8::from(is_end),
                tails_nest: before.tails_nest || (is_end && is_inside(vertex)),
            };
            before = stage.after;
            order.stages.push(stage);
            order.words += estimate(before);
            if before.width > WIDEST || order.words >= to_beat {
                return Ok(None);
            }
        }
        Ok(Some(order))
    }
}

fn estimate(shape: Shape) -> f64 {
    let tails = [[1.0, 1.7, 2.0], [1.0, 4.5, 9.0]][usize::from(shape.tails_nest)][usize::from(shape.ends)];
    let factor = |position| if shape.may_be_full >> position & 1 == 1 { 3.7 } else { 2.7 };
    (0..shape.width).map(factor).product::<f64>() * tails
}
