//! A set of a graph's edges: a path, or a path with loops and loose pieces beside it.

use std::ops::Index;

use crate::budget::reserved;
use crate::direction::Direction;
use crate::graph::{Route, Vertex};
use crate::terrain::Terrain;
use crate::{Budget, Stop};

/// For each vertex, the set of directions in which it is linked.
pub(crate) struct Links(Vec<u8>);

impl Links {
    pub fn along(terrain: &impl Terrain, route: &[Vertex], budget: &mut Budget) -> Result<Self, Stop> {
        let mut links = Self(budget.filled(terrain.size(), 0)?);
        for pair in route.windows(2) {
            budget.spend(1)?;
            links.toggle(terrain, pair[0], terrain.direction(pair[0], pair[1]));
        }
        Ok(links)
    }

    #[inline]
    pub fn has(&self, vertex: Vertex, direction: Direction) -> bool {
        self[vertex] & direction.bit() != 0
    }

    #[inline]
    pub fn degree(&self, vertex: Vertex) -> u8 {
        (0x4332_3221_3221_2110u64 >> (4 * self[vertex]) & 7) as u8
    }

    #[inline]
    pub fn toggle(&mut self, terrain: &impl Terrain, vertex: Vertex, direction: Direction) {
        self.toggle_at(vertex, direction.bit());
        self.toggle_at(terrain.step(vertex, direction), direction.reversed().bit());
    }

    /// Toggles the four edges of the open square that lies `ahead` and `aside` from a corner.
    #[inline]
    pub fn flip_square(
        &mut self,
        terrain: &impl Terrain,
        corner: Vertex,
        ahead: Direction,
        aside: Direction,
    ) {
        for (side, across) in [(ahead, aside), (aside, ahead)] {
            self.toggle(terrain, corner, side);
            self.toggle(terrain, terrain.step(corner, across), side);
        }
    }

    /// Changes one end of some edges. The caller sees to their other ends.
    #[inline]
    pub fn toggle_at(&mut self, vertex: Vertex, directions: u8) {
        self.0[vertex as usize] ^= directions;
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.0.copy_from_slice(&other.0);
    }

    /// The vertices from `first` along its strand, to the strand's end or for ever round a loop.
    pub fn strand<'a>(
        &'a self,
        terrain: &'a impl Terrain,
        first: Vertex,
    ) -> impl Iterator<Item = Vertex> + 'a {
        let onward = move |&(vertex, came_from): &(Vertex, u8)| {
            let direction = Direction::each_in(self[vertex] & !came_from).next()?;
            Some((terrain.step(vertex, direction), direction.reversed().bit()))
        };
        std::iter::successors(Some((first, 0)), onward).map(|(vertex, _)| vertex)
    }

    /// The strand from the start, which has at most `steps` steps.
    pub fn route(&self, terrain: &impl Terrain, steps: u32, budget: &mut Budget) -> Result<Route, Stop> {
        let mut route = reserved(steps as usize + 1)?;
        for vertex in self.strand(terrain, terrain.start()) {
            budget.spend(1)?;
            route.push(vertex);
        }
        Ok(route)
    }
}

impl Index<Vertex> for Links {
    type Output = u8;

    #[inline]
    fn index(&self, vertex: Vertex) -> &u8 {
        &self.0[vertex as usize]
    }
}
