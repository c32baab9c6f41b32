//! A thorough stir for a route that fills its maze, toward a share of turns if one is wished.
//!
//! To keep one route at every move is costly, so loops may fall off, and are joined again at the end. The move is
//! Prokof'ev and Svistunov's worm. A link is broken. One loose tip wanders, linking to a neighbour that lets go of
//! another site, until it comes back to the other tip. That shifts a whole row of turns, which no flip of a square
//! can. The tip may also take in a free site and leave another out, so the free sites go where they cost fewest turns.

use crate::base::id::Id;
use crate::base::random::Random;
use crate::base::tables::reserved;
use crate::base::union_find::UnionFind;
use crate::base::{Budget, Stop};
use crate::maze::Direction;
use crate::problem::{End, Lattice, Links, Role, Site, Square, Terrain, is_turn};

const STEP_WORK: usize = 5;
/// The mean cost that a step may have, in turns off the wish, at first and at last.
const HEAT: [f64; 2] = [0.8, 0.2];
/// A worm that is not back after so many steps is undone. Half of them get twice as many, a quarter four times, and so on.
const PATIENCE: usize = 40;
const MOST_DOUBLINGS: u32 = 10;

/// One strand between two ends, and loops.
pub(crate) struct Stirred<'a> {
    lattice: &'a Lattice,
    pub links: Links<Site>,
    pub ends: [Site; 2],
    /// How many more turns it has than were wished.
    surplus: Option<i64>,
    heat: f64,
    /// The edges that the move under way has toggled.
    trail: Vec<(Site, Direction)>,
    random: &'a mut Random,
}

impl<'a> Stirred<'a> {
    /// Stirs some links for about `work`. As many sites stay linked, and the required ones are among them.
    pub fn new(
        lattice: &'a Lattice,
        (links, ends): (Links<Site>, [Site; 2]),
        wished_turns: Option<u32>,
        work: u64,
        random: &'a mut Random,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let sites = lattice.sites();
        let surplus = wished_turns.map(|wished| {
            sites.iter().filter(|&&site| is_turn(links[site])).count() as i64 - i64::from(wished)
        });
        let (trail, quota) = (reserved(2 * (PATIENCE << MOST_DOUBLINGS) + 2)?, budget.work.quota(work));
        let mut stirred = Self { lattice, links, ends, surplus, heat: 0.0, trail, random };
        let is_free = ends.map(|end| !lattice.role(end).is(Role::END_ONLY));
        for &site in sites.iter().cycle() {
            let left = budget.work.left_of(quota);
            if left == 0 {
                break;
            }
            stirred.heat = HEAT[1] + (HEAT[0] - HEAT[1]) * left as f64 / work as f64;
            let mut steps = 1 + stirred.worm(site);
            for end in End::BOTH.into_iter().filter(|&end| is_free[end as usize]) {
                (0..4).for_each(|_| stirred.move_end(end));
                steps += 4;
            }
            budget.spend(STEP_WORK * steps)?;
        }
        if surplus.is_some() {
            stirred.join_loops(budget)?;
        }
        Ok(stirred)
    }

    fn miss(&self) -> i64 {
        self.surplus.map_or(0, i64::abs)
    }

    /// How many more turns there would be if some edges of a site were toggled.
    #[inline]
    fn more_turns(&self, site: Site, ways: u8) -> i64 {
        i64::from(is_turn(self.links[site] ^ ways)) - i64::from(is_turn(self.links[site]))
    }

    #[inline]
    fn toggle(&mut self, site: Site, way: Direction) {
        let next = self.lattice.step(site, way);
        let more = self.more_turns(site, way.bit()) + self.more_turns(next, way.reversed().bit());
        self.surplus = self.surplus.map(|surplus| surplus + more);
        self.links.toggle(self.lattice, site, way);
    }

    /// Toggles one edge or two in a row, if annealing accepts the result in place of one that misses the wish by
    /// `miss`.
    #[inline]
    fn attempt<const N: usize>(&mut self, edges: [(Site, Direction); N], miss: i64) -> bool {
        if let Some(mut surplus) = self.surplus {
            let (mut last, mut back) = (Site::NONE, 0);
            for (site, way) in edges {
                surplus += self.more_turns(site, back | way.bit());
                (last, back) = (self.lattice.step(site, way), way.reversed().bit());
            }
            surplus += self.more_turns(last, back);
            if (surplus.abs() - miss) as f64 > self.heat * self.random.exponential() {
                return false;
            }
            self.surplus = Some(surplus);
        }
        edges.into_iter().for_each(|(site, way)| self.links.toggle(self.lattice, site, way));
        self.trail.extend(edges);
        true
    }

    /// The neighbour in a direction, if there is an edge to it and no link.
    #[inline]
    fn unlinked(&self, site: Site, way: Direction) -> Option<Site> {
        self.lattice.neighbour(site, way).if_any().filter(|_| !self.links.has(site, way))
    }

    /// Breaks a link of `tail`, and returns the steps that the other tip took.
    fn worm(&mut self, tail: Site) -> usize {
        let (lattice, dice, miss) = (self.lattice, self.random.word(), self.miss());
        let way = Direction::nth(dice as usize);
        // A straight lane is seldom worth breaking.
        if !self.links.has(tail, way) || !is_turn(self.links[tail]) && dice & 12 != 0 {
            return 0;
        }
        self.trail.clear();
        self.toggle(tail, way);
        self.trail.push((tail, way));
        // It has taken in `gain` more sites than it has left out, and can come back only when that is 0.
        let (mut tip, mut gain) = (lattice.step(tail, way), 0);
        let patience = PATIENCE << (dice >> 4).trailing_zeros().min(MOST_DOUBLINGS);
        for steps in 0..patience {
            let (dice, now) = (self.random.word() as usize, self.miss());
            let (out, onward) = (Direction::nth(dice), Direction::nth(dice >> 2));
            let next = lattice.step(tip, out);
            if self.links.has(tip, out) {
                let is_due = gain > 0 || gain == 0 && dice >> 4 & 15 == 0;
                if is_due && next != tail && self.is_spare(tip) && self.attempt([(tip, out)], now) {
                    (tip, gain) = (next, gain - 1);
                }
            } else if !lattice.neighbour(tip, out).exists() {
                continue;
            } else if next == tail {
                if self.trail.len() > 1 && self.attempt([(tip, out)], miss) {
                    return steps;
                }
            } else if self.links[next] == 0 {
                if gain <= 0 && !lattice.role(next).is(Role::END_ONLY) && self.attempt([(tip, out)], now) {
                    (tip, gain) = (next, gain + 1);
                }
            } else {
                let ways = [onward, onward.reversed(), onward.turned(1)];
                let Some(onward) = ways.into_iter().find(|&way| self.links.has(next, way)) else { continue };
                let loose = lattice.step(next, onward);
                if loose != tail && self.attempt([(tip, out), (next, onward)], now) {
                    tip = loose;
                }
            }
        }
        while let Some((site, way)) = self.trail.pop() {
            self.toggle(site, way);
        }
        patience
    }

    /// Whether a site may be left out. One in a doorway stays, or the loops behind it could not be joined.
    fn is_spare(&self, site: Site) -> bool {
        let edges = self.lattice.edges(site);
        let is_needed = self.lattice.role(site).is(Role::REQUIRED) || self.ends.contains(&site);
        !is_needed && (edges.count_ones() > 2 || is_turn(edges))
    }

    /// The end joins a neighbour, which lets go of another: the new end.
    fn move_end(&mut self, end: End) {
        let (old, dice) = (self.ends[end as usize], self.random.word() as usize);
        let (out, onward) = (Direction::nth(dice), Direction::nth(dice >> 2));
        let Some(joint) = self.unlinked(old, out).filter(|&joint| self.links.has(joint, onward)) else {
            return;
        };
        let new = self.lattice.step(joint, onward);
        self.trail.clear();
        if self.links.degree(new) == 2
            && self.lattice.role(new).is(end.role())
            && self.attempt([(old, out), (joint, onward)], self.miss())
        {
            self.ends[end as usize] = new;
        }
    }

    /// Flips squares that have a link of one loop and the opposite link of another, the cheapest in turns first.
    fn join_loops(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let (lattice, ways) = (self.lattice, [Direction::RIGHT, Direction::DOWN]);
        let edges = || lattice.sites().iter().flat_map(|&site| ways.map(|way| (site, way)));
        let mut loops = UnionFind::new(lattice.size())?;
        for (site, way) in edges().filter(|&(site, way)| self.links.has(site, way)) {
            budget.spend(2)?;
            loops.join(site, lattice.step(site, way));
        }
        // A flip can make another one cheap, so the passes that cost nothing are repeated.
        for most in [-2, 0, 0, 0, 2, 2, 4] {
            for (site, ahead) in edges() {
                budget.spend(2)?;
                let aside = ways[usize::from(ahead == ways[0])];
                let square = self.links.has(site, ahead).then(|| Square::at(lattice, site, ahead, aside));
                let Some(Square { corners: [_, next, beside, _], .. }) = square.flatten() else { continue };
                if !self.links.has(beside, ahead) || loops.leader(site) == loops.leader(beside) {
                    continue;
                }
                let (miss, sides) =
                    (self.miss(), [(site, ahead), (site, aside), (next, aside), (beside, ahead)]);
                sides.into_iter().for_each(|(site, way)| self.toggle(site, way));
                match self.miss() - miss <= most {
                    true => drop(loops.join(site, beside)),
                    false => sides.into_iter().for_each(|(site, way)| self.toggle(site, way)),
                }
            }
        }
        Ok(())
    }
}
