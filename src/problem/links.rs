//! A set of a terrain's edges: a path, perhaps with loops and other strands beside it.

use std::marker::PhantomData;
use std::ops::Index;

use super::graph::Vertex;
use super::terrain::Terrain;
use crate::base::id::Id;
use crate::base::tables::{copied, reserved};
use crate::base::{Budget, Stop};
use crate::maze::Direction;

/// The size of each of the 16 sets of directions, in four bits each. A shift is quicker than `count_ones`,
/// for which a portable x86-64 build has no instruction.
const SET_SIZES: u64 = {
    let (mut sizes, mut set) = (0, 0u64);
    while set < 16 {
        sizes |= (set.count_ones() as u64) << (4 * set);
        set += 1;
    }
    sizes
};

/// A bit for each set of directions that is a turn: up and right, right and down, down and left, left and up.
const TURNS: u32 = 1 << 0b0011 | 1 << 0b0110 | 1 << 0b1100 | 1 << 0b1001;

/// For each place, the set of directions in which it is linked.
pub(crate) struct Links<Place = Vertex>(Vec<u8>, PhantomData<Place>);

impl<Place: Id> Links<Place> {
    /// No link, among so many places.
    pub fn none(places: usize, budget: &mut Budget) -> Result<Self, Stop> {
        Ok(Self(budget.filled(places, 0)?, PhantomData))
    }

    pub fn along(
        terrain: &impl Terrain<Place = Place>,
        route: &[Place],
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let mut links = Self::none(terrain.size(), budget)?;
        for pair in route.windows(2) {
            budget.spend(1)?;
            links.toggle(terrain, pair[0], terrain.direction(pair[0], pair[1]));
        }
        Ok(links)
    }

    #[inline]
    pub fn has(&self, place: Place, direction: Direction) -> bool {
        self[place] & direction.bit() != 0
    }

    #[inline]
    pub fn degree(&self, place: Place) -> u8 {
        (SET_SIZES >> (4 * self[place]) & 7) as u8
    }

    #[inline]
    pub fn toggle(&mut self, terrain: &impl Terrain<Place = Place>, place: Place, direction: Direction) {
        self.toggle_at(place, direction.bit());
        self.toggle_at(terrain.step(place, direction), direction.reversed().bit());
    }

    /// Toggles all four edges of a square.
    #[inline]
    pub fn flip(&mut self, square: Square<Place>) {
        let Square { corners, ahead, aside } = square;
        let (back, inward) = (ahead.reversed(), aside.reversed());
        for (corner, (along, across)) in
            corners.into_iter().zip([(ahead, aside), (back, aside), (ahead, inward), (back, inward)])
        {
            self.toggle_at(corner, along.bit() | across.bit());
        }
    }

    /// Toggles some edges at this place only. The caller must toggle them at their other ends too.
    #[inline]
    pub fn toggle_at(&mut self, place: Place, directions: u8) {
        self.0[place.index()] ^= directions;
    }

    pub fn try_clone(&self) -> Result<Self, Stop> {
        Ok(Self(copied(&self.0)?, PhantomData))
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.0.copy_from_slice(&other.0);
    }

    /// The places from `first` along its strand, to the strand's end or for ever round a loop.
    pub fn strand<'a>(
        &'a self,
        terrain: &'a impl Terrain<Place = Place>,
        first: Place,
    ) -> impl Iterator<Item = Place> + 'a {
        let onward = move |&(place, came_from): &(Place, u8)| {
            let direction = Direction::each_in(self[place] & !came_from).next()?;
            Some((terrain.step(place, direction), direction.reversed().bit()))
        };
        std::iter::successors(Some((first, 0)), onward).map(|(place, _)| place)
    }

    /// The strand of `steps` steps from `start`.
    pub fn route(
        &self,
        terrain: &impl Terrain<Place = Place>,
        start: Place,
        steps: u32,
        budget: &mut Budget,
    ) -> Result<Vec<Place>, Stop> {
        let mut route = reserved(steps as usize + 1)?;
        for place in self.strand(terrain, start).take(steps as usize + 1) {
            budget.spend(1)?;
            route.push(place);
        }
        Ok(route)
    }
}

impl<Place: Id> Index<Place> for Links<Place> {
    type Output = u8;

    #[inline]
    fn index(&self, place: Place) -> &u8 {
        &self.0[place.index()]
    }
}

/// Whether a set of directions is exactly two at a right angle.
#[inline]
pub(crate) fn is_turn(links: u8) -> bool {
    TURNS >> links & 1 == 1
}

/// Four places with all four edges between them.
#[derive(Clone, Copy)]
pub(crate) struct Square<Place> {
    /// A corner, the one ahead of it, and then the neighbour of each in the direction `aside`.
    pub corners: [Place; 4],
    ahead: Direction,
    aside: Direction,
}

impl<Place: Id> Square<Place> {
    /// `None` if a wall or a barrier breaks it. The edge `ahead` of `corner` must exist.
    #[inline]
    pub fn at(
        terrain: &impl Terrain<Place = Place>,
        corner: Place,
        ahead: Direction,
        aside: Direction,
    ) -> Option<Self> {
        let (next, beside) = (terrain.step(corner, ahead), terrain.neighbour(corner, aside).if_any()?);
        let opposite = terrain.neighbour(next, aside).if_any()?;
        (terrain.neighbour(beside, ahead) == opposite).then_some(Self {
            corners: [corner, next, beside, opposite],
            ahead,
            aside,
        })
    }
}
