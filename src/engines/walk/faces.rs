//! The faces of the plane graph: each open 2x2 square, and the ring of floor round each group of walls.

use crate::budget::reserved;
use crate::direction::Direction;
use crate::graph::{Graph, NONE, Vertex};
use crate::terrain::Terrain;
use crate::{Budget, Stop};

pub(super) type Face = u32;

/// A vertex on a face, with the directions of the face's two edges there.
#[derive(Clone, Copy)]
pub(super) struct Corner(u32);

impl Corner {
    pub fn vertex(self) -> Vertex {
        self.0 >> 4
    }

    pub fn edges(self) -> u8 {
        self.0 as u8 & 0xF
    }
}

pub(super) struct Faces {
    corners: Vec<Corner>,
    /// Where each face's corners begin, and the last one's end.
    bounds: Vec<u32>,
    /// The face to the right of each edge.
    right_of: Vec<[Face; 4]>,
}

impl Faces {
    /// The graph must be one block, so that every face is a simple ring.
    pub fn new(graph: &Graph, budget: &mut Budget) -> Result<Self, Stop> {
        let mut faces = Self {
            corners: reserved(4 * graph.len())?,
            bounds: reserved(graph.len() + 2)?,
            right_of: budget.filled(graph.len(), [NONE; 4])?,
        };
        faces.bounds.push(0);
        for (mut vertex, mut ahead) in graph.vertices().flat_map(|v| graph.exits(v).map(move |(d, _)| (v, d)))
        {
            budget.spend(1)?;
            if faces.right_of(vertex, ahead) != NONE {
                continue;
            }
            while faces.right_of(vertex, ahead) == NONE {
                budget.spend(1)?;
                faces.right_of[vertex as usize][ahead.index()] = faces.bounds.len() as Face - 1;
                vertex = graph.neighbour(vertex, ahead);
                let back = ahead.reversed();
                let mut turns = [1, 0, 3].into_iter().map(|quarters| ahead.turned(quarters));
                ahead = turns.find(|&direction| graph.neighbour(vertex, direction) != NONE).unwrap_or(back);
                faces.corners.push(Corner(vertex << 4 | u32::from(back.bit() | ahead.bit())));
            }
            faces.bounds.push(faces.corners.len() as u32);
        }
        Ok(faces)
    }

    /// `NONE` where there is no edge.
    #[inline]
    pub fn right_of(&self, vertex: Vertex, direction: Direction) -> Face {
        self.right_of[vertex as usize][direction.index()]
    }

    #[inline]
    pub fn corners(&self, face: Face) -> &[Corner] {
        &self.corners[self.bounds[face as usize] as usize..self.bounds[face as usize + 1] as usize]
    }
}
