//! Somewhere to walk: a `Graph`, or a `Maze` as it stands, with its cells for vertices.

use crate::Maze;
use crate::direction::Direction;
use crate::graph::{NONE, Vertex};

pub(crate) trait Terrain {
    /// More than any vertex.
    fn size(&self) -> usize;
    fn start(&self) -> Vertex;
    /// `NONE` if there is none.
    fn neighbour(&self, vertex: Vertex, direction: Direction) -> Vertex;
    /// The two must be neighbours.
    fn direction(&self, from: Vertex, to: Vertex) -> Direction;

    /// A neighbour that is known to exist.
    #[inline]
    fn step(&self, vertex: Vertex, direction: Direction) -> Vertex {
        self.neighbour(vertex, direction)
    }
}

impl Terrain for Maze {
    fn size(&self) -> usize {
        (self.rows * self.stride()) as usize
    }

    fn start(&self) -> Vertex {
        self.start
    }

    #[inline]
    fn neighbour(&self, cell: Vertex, direction: Direction) -> Vertex {
        Some(self.step(cell, direction)).filter(|&next| self.open.contains(next)).unwrap_or(NONE)
    }

    fn direction(&self, from: Vertex, to: Vertex) -> Direction {
        Direction::between(from, to)
    }

    #[inline]
    fn step(&self, cell: Vertex, direction: Direction) -> Vertex {
        cell.wrapping_add([self.stride().wrapping_neg(), 1, self.stride(), u32::MAX][direction.index()])
    }
}
