//! A cover on its way to being one route.

use super::ground::{Arm, Ground};
use crate::base::id::Id;
use crate::base::tables::Growing;
use crate::base::union_find::UnionFind;
use crate::base::{Budget, Stop};
use crate::maze::Direction;
use crate::problem::{Links, Site};

/// The two ends count as linked to each other, which makes the route a loop like any other.
pub(super) struct Loops<'a, G> {
    pub ground: &'a G,
    pub links: Links<Site>,
    pub ends: [Site; 2],
}

impl<G: Ground> Loops<'_, G> {
    #[inline]
    pub fn degree(&self, site: Site) -> u8 {
        self.links.degree(site) + u8::from((site == self.ends[0]) | (site == self.ends[1]))
    }

    #[inline]
    pub fn is_loose(&self, site: Site) -> bool {
        self.degree(site) % 2 == 1
    }

    #[inline]
    pub fn allows(&self, site: Site, degree: u8) -> bool {
        degree == 2 || degree == 0 && !self.ground.is_required(site)
    }

    #[inline]
    pub fn has(&self, (site, way): Arm) -> bool {
        self.links.has(site, way)
    }

    /// Returns the half steps gained.
    #[inline]
    pub fn toggle(&mut self, edges: &[Arm]) -> i32 {
        let mut gain = 0;
        for &edge in edges {
            [edge, self.ground.across(edge)]
                .into_iter()
                .for_each(|(site, way)| self.links.toggle_at(site, way.bit()));
            gain += self.ground.half_steps(edge) * if self.has(edge) { 1 } else { -1 };
        }
        gain
    }

    /// Lists the sites of the loop through `first`. Returns false if it has more than `most`.
    #[inline]
    pub fn go_round(
        &self,
        first: Site,
        most: usize,
        ring: &mut Vec<Site>,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let (mut site, mut back) = (first, 0);
        ring.clear();
        while ring.len() < most {
            budget.spend(1)?;
            ring.try_push(site)?;
            (site, back) = match Direction::each_in(self.links[site] & !back).next() {
                Some(way) => {
                    let (next, back) = self.ground.across((site, way));
                    (next, back.bit())
                }
                None if self.ends.contains(&site) => (self.ends[usize::from(site == self.ends[0])], 0),
                None => return Ok(true),
            };
            if site == first {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The square at a link, if the opposite side is a link too.
    #[inline]
    pub fn square_beside(&self, link: Arm) -> Option<[Arm; 4]> {
        self.ground.square(link).filter(|square| self.has(square[0]) & self.has(square[1]))
    }

    /// Joins all the loops that run along opposite sides of a square, by taking its other two sides. Returns the
    /// size and a site of each loop that is left, ascending. A required site with no link counts as one.
    pub fn splice(&mut self, budget: &mut Budget) -> Result<Vec<(usize, Site)>, Stop> {
        let (ground, sites) = (self.ground, Site::first(self.ground.size()));
        let mut loops = UnionFind::new(ground.size())?;
        loops.join(self.ends[0], self.ends[1]);
        for site in sites.clone() {
            budget.spend(2)?;
            for way in Direction::each_in(self.links[site]) {
                let (next, _) = ground.across((site, way));
                if next < site {
                    loops.join(site, next);
                }
            }
        }
        for site in sites.clone() {
            budget.spend(2)?;
            for way in Direction::each_in(self.links[site] & (Direction::RIGHT.bit() | Direction::DOWN.bit()))
            {
                if let Some(square) =
                    self.square_beside((site, way)).filter(|square| loops.join(site, square[1].0))
                {
                    self.toggle(&square);
                }
            }
        }
        let (mut sizes, mut left) = (budget.filled(ground.size(), 0u32)?, Vec::new());
        for site in sites.rev().filter(|&site| self.links[site] != 0 || ground.is_required(site)) {
            budget.spend(1)?;
            let leader = loops.leader(site);
            sizes[leader] += 1;
            if leader == site {
                left.try_push((sizes[site] as usize, site))?;
            }
        }
        left.sort_unstable();
        Ok(left)
    }
}
