//! Growth: a step pushed aside into two free cells, and where walls hem that in, a stretch pushed round a wall.
//!
//! It keeps the ends and the order of the route's cells, and takes time linear in what it adds.

use crate::base::bits::Bits;
use crate::base::id::Id;
use crate::base::random::Random;
use crate::base::tables::{Growing, copied};
use crate::base::{Budget, Stop};
use crate::maze::Direction;
use crate::problem::{Links, Square, Terrain, steps};

/// The way round a larger wall is left to annealing.
const LONGEST_BULGE: usize = 1024;

pub(crate) struct Growth<'a, T: Terrain> {
    terrain: &'a T,
    start: T::Place,
    links: Links<T::Place>,
    length: u32,
    /// Places at which the route may be able to grow.
    pending: Vec<T::Place>,
    /// So many of the first steps stay as they are, up to this place.
    kept: Option<(usize, T::Place)>,
    /// Without it, the newest detour grows first, which packs tightly and stays in the cache.
    random: Option<&'a mut Random>,
}

/// A way round a wall, in order and as a set.
struct Way<Place> {
    places: Vec<Place>,
    has: Bits,
}

impl<'a, T: Terrain> Growth<'a, T> {
    pub fn new(
        terrain: &'a T,
        route: &[T::Place],
        random: Option<&'a mut Random>,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let (links, pending) = (Links::along(terrain, route, budget)?, copied(route)?);
        Ok(Self { terrain, start: route[0], links, length: steps(route), pending, kept: None, random })
    }

    /// Leaves the route that it was made with as it is up to a step, where it must be on a required place.
    pub fn keep_first(&mut self, route: &[T::Place], steps: usize) {
        self.kept = Some((steps, route[steps]));
        self.pending.drain(..=steps);
    }

    /// The route, as near to `target` steps as it gets without passing that. `passed` is told of each length
    /// on the way.
    pub fn up_to(
        &mut self,
        target: u32,
        is_required: impl Fn(T::Place) -> bool,
        mut passed: impl FnMut(u32) -> Result<(), Stop>,
        budget: &mut Budget,
    ) -> Result<Vec<T::Place>, Stop> {
        while let Some((from, side)) = self.next_pending(target) {
            budget.spend(6)?;
            if self.detour(from, side)? {
                passed(self.length)?;
            }
        }
        if self.length + 2 <= target {
            self.pending = self.route(budget)?;
            self.pending.drain(..self.kept.map_or(0, |kept| kept.0 + 1));
            let mut way_round = Way { places: Vec::new(), has: Bits::with_room(self.terrain.size())? };
            while let Some((from, side)) = self.next_pending(target) {
                budget.spend(12)?;
                if self.detour(from, side)?
                    || self.bulge(from, target, &is_required, &mut way_round, budget)?
                {
                    passed(self.length)?;
                }
            }
        }
        self.route(budget)
    }

    /// As it stands, which is whole after any `Stop` too.
    pub fn route(&self, budget: &mut Budget) -> Result<Vec<T::Place>, Stop> {
        self.links.route(self.terrain, self.start, self.length, budget)
    }

    /// A place, and the side to try first, in quarter turns.
    #[inline]
    fn next_pending(&mut self, target: u32) -> Option<(T::Place, usize)> {
        let last = self.pending.len().checked_sub(1).filter(|_| self.length + 2 <= target)?;
        let (index, side) = match &mut self.random {
            Some(random) => (random.below(last + 1), 1 + 2 * random.below(2)),
            None => (last, 1),
        };
        Some((self.pending.swap_remove(index), side))
    }

    #[inline]
    fn is_free(&self, place: T::Place) -> bool {
        place.exists() && self.links[place] == 0
    }

    #[inline(always)]
    fn detour(&mut self, from: T::Place, side: usize) -> Result<bool, Stop> {
        for ahead in Direction::each_in(self.links[from]) {
            for aside in [ahead.turned(side), ahead.turned(4 - side)] {
                if self.is_free(self.terrain.neighbour(from, aside))
                    && let Some(square) = Square::at(self.terrain, from, ahead, aside)
                    && self.is_free(square.corners[3])
                {
                    self.links.flip(square);
                    self.length += 2;
                    self.pending.try_extend([from, square.corners[3], square.corners[2]])?;
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Leaves the route at `from` with a hand on a wall, and takes that way if it comes back as a longer one.
    fn bulge(
        &mut self,
        from: T::Place,
        target: u32,
        is_required: impl Fn(T::Place) -> bool,
        way: &mut Way<T::Place>,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        for (out, hand) in Direction::ALL.into_iter().flat_map(|out| [(out, 1), (out, 3)]) {
            // The route must run along the same wall, the other way.
            let Some(along) = self
                .is_free(self.terrain.neighbour(from, out))
                .then(|| self.follow(from, out.reversed(), 4 - hand))
            else {
                continue;
            };
            if !self.links.has(from, along) {
                continue;
            }
            let Some(back) = self.walk_round(from, out, hand, way, budget)? else { continue };
            let way_round = &way.places;
            let Some(replaced) =
                self.stretch(from, along).take(way_round.len() - 2).position(|place| place == back)
            else {
                continue;
            };
            let gain = (way_round.len() - 2 - replaced) as u32;
            if self.length + gain > target || self.stretch(from, along).take(replaced).any(&is_required) {
                continue;
            }
            let (mut here, mut onward) = (from, along);
            for _ in 0..=replaced {
                self.links.toggle(self.terrain, here, onward);
                here = self.terrain.step(here, onward);
                onward = Direction::nth(self.links[here].trailing_zeros() as usize);
            }
            for pair in way_round.windows(2) {
                self.links.toggle(self.terrain, pair[0], self.terrain.direction(pair[0], pair[1]));
            }
            self.length += gain;
            let last_kept = self.kept.map(|kept| kept.1);
            self.pending.try_extend(way_round.iter().copied().filter(|&place| Some(place) != last_kept))?;
            return Ok(true);
        }
        Ok(false)
    }

    /// The way on from a place that was reached going `ahead`, for a walker with a wall on one hand.
    #[inline]
    fn follow(&self, place: T::Place, ahead: Direction, hand: usize) -> Direction {
        let mut ways = [hand, 0, 4 - hand].into_iter().map(|quarters| ahead.turned(quarters));
        ways.find(|&direction| self.terrain.neighbour(place, direction).exists()).unwrap_or(ahead.reversed())
    }

    /// Fills `way` with the places from `from` to where the wall meets the route again, and returns that one.
    fn walk_round(
        &self,
        from: T::Place,
        mut ahead: Direction,
        hand: usize,
        way: &mut Way<T::Place>,
        budget: &mut Budget,
    ) -> Result<Option<T::Place>, Stop> {
        way.places.drain(..).for_each(|place| way.has.remove(place.index()));
        way.places.try_push(from)?;
        let mut here = from;
        for _ in 0..LONGEST_BULGE {
            budget.spend(2)?;
            here = self.terrain.step(here, ahead);
            // Coming back out of a dead end.
            while way.has.contains(here.index()) {
                way.places.pop().into_iter().for_each(|place| way.has.remove(place.index()));
            }
            way.places.try_push(here)?;
            if !self.is_free(here) {
                return Ok((here != from).then_some(here));
            }
            way.has.set(here.index());
            ahead = self.follow(here, ahead, hand);
        }
        Ok(None)
    }

    /// The route's places after `from`, in one direction.
    fn stretch(&self, from: T::Place, first: Direction) -> impl Iterator<Item = T::Place> {
        let steps = std::iter::successors(Some((first, self.terrain.step(from, first))), |&(came, place)| {
            let onward = Direction::each_in(self.links[place] & !came.reversed().bit()).next()?;
            Some((onward, self.terrain.step(place, onward)))
        });
        steps.map(|(_, place)| place)
    }
}
