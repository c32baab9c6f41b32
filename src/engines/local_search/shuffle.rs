//! A thorough stir for a route that fills its maze.
//!
//! To keep one route at every move is costly, since each cut must be traced round its loop. So squares are
//! flipped freely, whatever loops fall off, and the caller patches the loops back in.

use crate::base::id::Id;
use crate::base::random::Random;
use crate::base::tables::{collected, reserved};
use crate::base::{Budget, Stop};
use crate::maze::Direction;
use crate::problem::{End, Lattice, Links, Role, Site, Square, Terrain, is_turn};

/// One strand between two ends, and loops.
pub(crate) struct Stirred<'a> {
    lattice: &'a Lattice,
    pub links: Links<Site>,
    pub ends: [Site; 2],
    /// About how many more turns it has than were wished.
    surplus: Option<i64>,
    random: &'a mut Random,
}

/// Random links that give each site the degree that it has in `own`. Flips take very long to undo a spiral, which
/// this does at once. But it is full of turns.
///
/// It walks at random, by a link and by an unlinked edge in turn. Whenever it meets itself, it has gone round an
/// alternating cycle, and toggles that.
pub(crate) fn deal(
    lattice: &Lattice,
    own: &Links<Site>,
    random: &mut Random,
    budget: &mut Budget,
) -> Result<Links<Site>, Stop> {
    const STEPS_A_SITE: usize = 16;
    let (mut links, sites) = (own.try_clone()?, lattice.sites());
    let steps = sites.len().min(1 << 14);
    let (mut walk, mut is_on_walk) = (reserved(steps)?, budget.filled(lattice.size(), false)?);
    let mut left = STEPS_A_SITE * sites.len();
    while left > 0 {
        let mut site = sites[random.below(sites.len())];
        for _ in 0..steps.min(left) {
            budget.spend(2)?;
            left -= 1;
            let ways = links[site] ^ (lattice.edges(site) * site.colour() as u8);
            let Some(way) = Direction::each_in(ways).nth(random.below(ways.count_ones() as usize)) else {
                break;
            };
            walk.push((site, way));
            is_on_walk[site] = true;
            site = lattice.step(site, way);
            while let Some((passed, way)) = walk.pop_if(|_| is_on_walk[site]) {
                links.toggle(lattice, passed, way);
                is_on_walk[passed] = false;
            }
        }
        walk.drain(..).for_each(|(passed, _)| is_on_walk[passed] = false);
    }
    Ok(links)
}

impl<'a> Stirred<'a> {
    /// Stirs some links for about `work`, toward a share of turns if one is wished.
    pub fn new(
        lattice: &'a Lattice,
        (links, ends): (Links<Site>, [Site; 2]),
        turns: Option<f64>,
        work: u64,
        random: &'a mut Random,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let sites = collected(lattice.sites().iter().copied().filter(|&site| links[site] != 0))?;
        let count = sites.iter().filter(|&&site| is_turn(links[site])).count() as i64;
        let surplus = turns.map(|share| count - (share * sites.len() as f64) as i64);
        let (mut stirred, quota) = (Self { lattice, links, ends, surplus, random }, budget.work.quota(work));
        while !budget.work.has_used(quota) {
            sites.iter().try_for_each(|&site| budget.spend(3).map(|()| stirred.stir(site)))?;
            for end in
                End::BOTH.into_iter().filter(|&end| !lattice.role(ends[end as usize]).is(Role::END_ONLY))
            {
                budget.spend(sites.len())?;
                (0..=sites.len() / 4).for_each(|_| stirred.move_end(end));
            }
        }
        Ok(stirred)
    }

    /// A square at the site that has links on two opposite sides and no other.
    #[inline]
    fn parallel(&self, site: Site, ahead: Direction, aside: Direction) -> Option<Square<Site>> {
        let links = &self.links;
        if links[site] & (ahead.bit() | aside.bit()) != ahead.bit() {
            return None;
        }
        let square = Square::at(self.lattice, site, ahead, aside)?;
        (links.has(square.corners[2], ahead) && !links.has(square.corners[1], aside)).then_some(square)
    }

    /// Returns how many more turns there are.
    #[inline]
    fn flip(&mut self, square: Square<Site>) -> i64 {
        let turns = |links: &Links<Site>| {
            square.corners.iter().filter(|&&corner| is_turn(links[corner])).count() as i64
        };
        let before = turns(&self.links);
        self.links.flip(square);
        let more = turns(&self.links) - before;
        self.surplus = self.surplus.map(|surplus| surplus + more);
        more
    }

    #[inline]
    fn stir(&mut self, site: Site) {
        let dice = self.random.word() as usize;
        let ahead = Direction::nth(dice);
        let Some(square) = self.parallel(site, ahead, ahead.turned(1 + (dice >> 1 & 2))) else { return };
        let more = self.flip(square);
        if self
            .surplus
            .is_some_and(|now| (now.abs() - (now - more).abs()) as f64 > 0.6 * self.random.exponential())
        {
            self.flip(square);
        }
    }

    /// The end joins a neighbour, which lets go of another: the new end.
    fn move_end(&mut self, end: End) {
        let (lattice, old, dice) = (self.lattice, self.ends[end as usize], self.random.word() as usize);
        let (out, onward) = (Direction::nth(dice), Direction::nth(dice >> 2));
        let Some(joint) = lattice.neighbour(old, out).if_any().filter(|&joint| self.links.has(joint, onward))
        else {
            return;
        };
        let new = lattice.step(joint, onward);
        if !self.links.has(old, out) && self.links.degree(new) == 2 && self.lattice.role(new).is(end.role()) {
            self.links.toggle(lattice, old, out);
            self.links.toggle(lattice, joint, onward);
            self.ends[end as usize] = new;
        }
    }
}
