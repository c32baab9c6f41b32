//! The vertices by row and column.

use std::ops::Range;

use crate::base::id::Id;
use crate::base::tables::Growing;
use crate::base::{Budget, Stop};
use crate::maze::Direction;
use crate::problem::{Problem, Vertex, ways_nearer};

/// With more places than this for each vertex, the table would cost more than the sweeps.
const SPARSEST: usize = 64;

pub(super) struct Grid {
    /// The rows and the columns that have vertices. The table has a margin round them as wide as the clearance.
    pub spans: [Range<usize>; 2],
    /// The places from one row to the next, and from one column.
    pub strides: [usize; 2],
    pub vertices: Vec<Vertex>,
    /// By vertex.
    pub places: Vec<u32>,
    /// The way to each place within the clearance, with the directions that lead nearer to it.
    near: Vec<(isize, u8)>,
}

impl Grid {
    /// `None` if the vertices are spread too thinly.
    pub fn new(problem: &Problem, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        let ([least, most], reach) = (problem.corners(budget)?, problem.clearance());
        let margin = reach as usize + 1;
        let spans = [0, 1].map(|axis| margin..margin + (most[axis] - least[axis]) as usize + 1);
        let [rows, cols] = [0, 1].map(|axis| spans[axis].end + margin);
        if rows * cols > SPARSEST * (problem.len() + 16) {
            return Ok(None);
        }
        let (mut vertices, mut places) = (budget.filled(rows * cols, Vertex::NONE)?, Vec::new());
        for vertex in problem.vertices() {
            budget.spend(2)?;
            let [row, col] =
                [0, 1].map(|axis| (problem.coordinates(vertex)[axis] - least[axis]) as usize + margin);
            vertices[row * cols + col] = vertex;
            places.try_push((row * cols + col) as u32)?;
        }
        let near = (0..=2 * reach).flat_map(|row| (0..=2 * reach).map(move |col| [row, col]));
        let way_to = |[row, col]: [u32; 2]| {
            let [down, right] = [row, col].map(|along| along as isize - reach as isize);
            (down * cols as isize + right, ways_nearer([reach; 2], [row, col]))
        };
        let near = near.filter(|&place| place != [reach; 2]).map(way_to).collect();
        Ok(Some(Self { spans, strides: [cols, 1], vertices, places, near }))
    }

    /// A vertex's place along one axis.
    pub fn along(&self, axis: usize, vertex: Vertex) -> usize {
        let place = self.places[vertex] as usize;
        if axis == 0 { place / self.strides[0] } else { place % self.strides[0] }
    }

    /// The vertices of a rectangle, a line at a time as the lines advance along `axis`.
    pub fn within(&self, axis: usize, area: [Range<usize>; 2]) -> impl DoubleEndedIterator<Item = Vertex> {
        let place = move |line, across| line * self.strides[axis] + across * self.strides[1 - axis];
        let places = area[axis]
            .clone()
            .flat_map(move |line| area[1 - axis].clone().map(move |across| place(line, across)));
        places.filter_map(|place| self.vertices[place].if_any())
    }

    /// Calls `visit` with each vertex that is in the shadow of this one, unless that has a link in one of the directions
    /// that come with it.
    #[inline]
    pub fn for_each_near(&self, problem: &Problem, vertex: Vertex, mut visit: impl FnMut(Vertex, u8)) {
        if self.near.is_empty() && problem.side().no_touching {
            problem.exits(vertex).for_each(|(way, other)| visit(other, Direction::bit(way)));
        }
        for &(way, nearer) in &self.near {
            let other = self.vertices[(self.places[vertex] as usize).wrapping_add_signed(way)];
            other.if_any().into_iter().for_each(|other| visit(other, nearer));
        }
    }
}
