//! The order of the vertices: a front that moves across the maze from one of its corners.
//!
//! What is swept is then a staircase, which has at most one frontier vertex on each diagonal. So the
//! diagonals put the frontier in the order that makes its strands nest.

use std::ops::Range;

use super::moves::{Exit, Stage};
use super::words::{Shape, WIDEST};
use crate::base::tables::{collected, reserved};
use crate::base::{Budget, Stop};
use crate::maze::Direction;
use crate::problem::{Problem, Role, Vertex};

/// Vertices are swept in the order of a weighted sum of row and column. This holds the two weights, and
/// whether a vertex that does not widen the frontier may go early. Whole rows or columns are best on open
/// floor.
#[derive(Clone, Copy)]
pub(super) struct Front(pub [i64; 2], pub bool);

const FRONTS: [Front; 11] = [
    Front([1, 0], false),
    Front([0, 1], false),
    Front([1, 0], true),
    Front([0, 1], true),
    Front([1, 1], true),
    Front([2, 1], true),
    Front([1, 2], true),
    Front([3, 1], true),
    Front([1, 3], true),
    Front([3, 2], true),
    Front([2, 3], true),
];

/// Where the routes start, and the other vertices at which they may end, ascending.
pub(crate) type Ends<'a> = (Vertex, &'a [Vertex]);

pub(super) struct Order {
    pub vertices: Vec<Vertex>,
    pub stages: Vec<Stage>,
    /// The direction of each of a stage's two exits.
    pub onward: [Direction; 2],
    /// An estimate of the words in all layers, by which orders are compared.
    words: f64,
}

impl Order {
    /// `None` if every front gets too wide.
    pub fn cheapest(problem: &Problem, ends: Ends, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        let corners = problem.corners(budget)?;
        let is_inside = |vertex| {
            (0..2).all(|axis| corners.iter().all(|corner| corner[axis] != problem.coordinates(vertex)[axis]))
        };
        let mut best = None::<Self>;
        for (front, signs) in FRONTS
            .into_iter()
            .flat_map(|front| [[1, 1], [-1, -1], [1, -1], [-1, 1]].map(|signs| (front, signs)))
        {
            let to_beat = best.as_ref().map_or(f64::INFINITY, |best| best.words);
            best = Self::along(problem, front, signs, ends, is_inside, to_beat, budget)?.or(best);
        }
        Ok(best)
    }

    /// The order by one front, from the corner that `signs` picks. `None` if it gets too wide, or has no
    /// fewer words than `to_beat`. `is_inside` says whether a vertex lies off the rim.
    pub fn along(
        problem: &Problem,
        Front(slope, is_eager): Front,
        signs: [i64; 2],
        (start, doors): Ends,
        is_inside: impl Fn(Vertex) -> bool,
        to_beat: f64,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Stop> {
        budget.spend(16 * problem.len())?;
        let place = |vertex| [0, 1].map(|axis| signs[axis] * i64::from(problem.coordinates(vertex)[axis]));
        let mut rows = Staircase::new(collected(problem.vertices().map(|vertex| (place(vertex), vertex)))?)?;
        let onward = [[Direction::UP, Direction::DOWN], [Direction::LEFT, Direction::RIGHT]];
        let onward = [0, 1].map(|axis| onward[axis][usize::from(signs[axis] > 0)]);
        let mut order =
            Self { vertices: reserved(problem.len())?, stages: reserved(problem.len())?, onward, words: 0.0 };
        let (mut has_start, mut doors_swept) = (false, 0);
        // The diagonal of each frontier vertex, ascending, and whether it has two edges to the swept part.
        let (mut frontier, mut before) = (reserved::<(i64, bool)>(WIDEST + 2)?, Shape::default());
        loop {
            let has = |diagonal| frontier.binary_search_by_key(&diagonal, |place| place.0).is_ok();
            let exits_of = |vertex, diagonal: i64| {
                [(0, diagonal - 1), (1, diagonal + 1)].map(|(axis, diagonal)| {
                    match problem.beside(vertex, onward[axis]) {
                        None => Exit::None,
                        Some(_) if has(diagonal) => Exit::Known,
                        Some(_) => Exit::New,
                    }
                })
            };
            let mut work = 0;
            let next = rows.corners().min_by_key(|&(_, ([row, col], vertex))| {
                work += 8;
                let new = exits_of(vertex, col - row).into_iter().filter(|&exit| exit == Exit::New).count();
                (is_eager && new > usize::from(has(col - row)), slope[0] * row + slope[1] * col, row)
            });
            budget.spend(work)?;
            let Some((index, ([row, col], vertex))) = next else { return Ok(Some(order)) };
            rows.take(index);
            order.vertices.push(vertex);
            let (diagonal, exits) = (col - row, exits_of(vertex, col - row));
            let first =
                frontier.partition_point(|place| place.0 < diagonal) - usize::from(exits[0] == Exit::Known);
            let is_door = doors.binary_search(&vertex).is_ok();
            (has_start, doors_swept) = (has_start || vertex == start, doors_swept + usize::from(is_door));
            let is_end = vertex == start || doors == [vertex];
            let is_required = problem.role(vertex).is(Role::REQUIRED);
            let mut stage = Stage {
                before,
                after: before,
                first,
                is_on_frontier: has(diagonal),
                exits,
                is_end,
                may_end_with: (is_door && !is_end).then_some(has_start.into()),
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
                ends: u8::from(has_start) + u8::from(doors_swept > 0),
                may_lack_end: (1..doors.len()).contains(&doors_swept),
                tails_nest: before.tails_nest || (is_end || is_door) && is_inside(vertex),
            };
            before = stage.after;
            order.stages.push(stage);
            order.words += estimate(before);
            if before.width > WIDEST || order.words >= to_beat {
                return Ok(None);
            }
        }
    }
}

type Placed = ([i64; 2], Vertex);

/// The vertices that are not yet swept, by rows.
struct Staircase {
    vertices: Vec<Placed>,
    rows: Vec<Range<usize>>,
    /// The first row that still has a vertex.
    first: usize,
    leftmost: i64,
}

impl Staircase {
    fn new(mut vertices: Vec<Placed>) -> Result<Self, Stop> {
        vertices.sort_unstable();
        let mut end = 0;
        let rows = collected(vertices.chunk_by(|one, other| one.0[0] == other.0[0]).map(|row| {
            end += row.len();
            end - row.len()..end
        }))?;
        let leftmost = vertices.iter().map(|vertex| vertex.0[1]).min().unwrap_or(0);
        Ok(Self { vertices, rows, first: 0, leftmost })
    }

    /// The vertices that may be swept next, each with its row. They have no other above and to their left.
    fn corners(&self) -> impl Iterator<Item = (usize, Placed)> {
        let heads = (self.first..self.rows.len()).filter(|&row| !self.rows[row].is_empty());
        let heads = heads.map(|row| (row, self.vertices[self.rows[row].start]));
        let with_limit = heads.scan(i64::MAX, |limit, head| {
            let above = std::mem::replace(limit, head.1.0[1].min(*limit));
            (above > self.leftmost).then_some((head, above))
        });
        with_limit.take(4 * WIDEST).filter(|(head, limit)| head.1.0[1] < *limit).map(|(head, _)| head)
    }

    fn take(&mut self, row: usize) {
        self.rows[row].start += 1;
        self.first += self.rows[self.first..].iter().take_while(|row| Range::is_empty(row)).count();
    }
}

/// About how many words a shape has.
fn estimate(shape: Shape) -> f64 {
    let tails = [[1.0, 1.7, 2.0], [1.0, 4.5, 9.0]][usize::from(shape.tails_nest)][usize::from(shape.ends)];
    let factor = |position| if shape.may_be_full >> position & 1 == 1 { 3.7 } else { 2.7 };
    (0..shape.width).map(factor).product::<f64>() * tails
}
