//! A new deal of the links of a route that fills its maze. Loops fall off, and the caller patches them back in.

use crate::base::random::Random;
use crate::base::tables::reserved;
use crate::base::{Budget, Stop};
use crate::maze::Direction;
use crate::problem::{Lattice, Links, Site, Terrain};

/// Random links that give each site the degree that it has in `own`. Local moves take very long to undo a
/// spiral, which this does at once.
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
