//! One-way steps. The graph keeps their edges, so whatever ignores them still gives a bound.

use std::sync::Arc;

use super::graph::{Graph, Vertex};
use super::role::End;
use super::terrain::Terrain;
use crate::base::id::Id;
use crate::base::{Budget, Stop};
use crate::maze::{Cell, Direction};

/// The barred steps by cell, so that every part of a problem can share one table.
#[derive(Clone)]
pub(crate) struct OneWay {
    first: Cell,
    /// The directions in which a route may not go toward its door, and above them those toward its start.
    barred: Arc<Vec<u8>>,
}

impl OneWay {
    /// In each pair, the step from the second cell to the first is barred.
    pub fn new(graph: &Graph, pairs: &[(Cell, Cell)], budget: &mut Budget) -> Result<Option<Self>, Stop> {
        let (Some(&first), Some(&last), [_, ..]) = (graph.cells().first(), graph.cells().last(), pairs)
        else {
            return Ok(None);
        };
        let mut barred = budget.filled(last.index() - first.index() + 1, 0u8)?;
        for &(to, from) in pairs {
            budget.spend(1)?;
            for (cell, bit) in [(from, from.direction_to(to).bit()), (to, to.direction_to(from).bit() << 4)] {
                barred
                    .get_mut(cell.index().wrapping_sub(first.index()))
                    .into_iter()
                    .for_each(|set| *set |= bit);
            }
        }
        Ok(Some(Self { first, barred: Arc::new(barred) }))
    }
}

/// A graph with only those edges that one-way steps leave for some purpose.
#[derive(Clone, Copy)]
pub(crate) struct Ways<'a> {
    graph: &'a Graph,
    one_way: Option<&'a OneWay>,
    /// The bits of the table that count.
    mask: u8,
}

impl<'a> Ways<'a> {
    /// The edges along which a route can be followed toward an end, or with `None` toward both.
    #[inline]
    pub fn new(graph: &'a Graph, one_way: Option<&'a OneWay>, toward: Option<End>) -> Self {
        let mask = match toward {
            Some(End::Door) => 0x0F,
            Some(End::Start) => 0xF0,
            None => 0xFF,
        };
        Self { graph, one_way, mask }
    }

    /// As a set of directions, in some of which there may be no edge anyway.
    #[inline]
    pub fn barred(self, vertex: Vertex) -> u8 {
        let Some(OneWay { first, barred }) = self.one_way else { return 0 };
        let bits = barred[self.graph.cell(vertex).index() - first.index()] & self.mask;
        (bits | bits >> 4) & 0xF
    }

    /// By direction, or `NONE`.
    #[inline]
    pub fn around(self, vertex: Vertex) -> [Vertex; 4] {
        let mut around = self.graph.around(vertex);
        Direction::each_in(self.barred(vertex)).for_each(|way| around[way.index()] = Vertex::NONE);
        around
    }

    #[inline]
    pub fn neighbours(self, vertex: Vertex) -> impl Iterator<Item = Vertex> + Clone + use<> {
        self.around(vertex).into_iter().filter(|other| other.exists())
    }

    #[inline]
    pub fn exits(self, vertex: Vertex) -> impl Iterator<Item = (Direction, Vertex)> + Clone + use<> {
        Direction::ALL.into_iter().zip(self.around(vertex)).filter(|(_, other)| other.exists())
    }
}

impl Terrain for Ways<'_> {
    type Place = Vertex;

    fn size(&self) -> usize {
        self.graph.len()
    }

    #[inline]
    fn neighbour(&self, vertex: Vertex, direction: Direction) -> Vertex {
        if self.barred(vertex) & direction.bit() == 0 { self.step(vertex, direction) } else { Vertex::NONE }
    }

    #[inline]
    fn direction(&self, from: Vertex, to: Vertex) -> Direction {
        self.graph.direction(from, to)
    }

    /// This may also be used along an edge that is barred.
    #[inline]
    fn step(&self, vertex: Vertex, direction: Direction) -> Vertex {
        self.graph.step(vertex, direction)
    }
}
