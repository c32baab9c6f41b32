//! The search for an alternating trail: edges to toggle, from one loose site to another, that leave every site
//! on the way with two links or none.

use super::ground::{Arm, Ground};
use super::loops::Loops;
use crate::base::random::Random;
use crate::base::tables::Growing;
use crate::base::{Budget, Stop};
use crate::maze::Direction;
use crate::problem::Site;

/// No node.
const NONE: u32 = u32::MAX;
/// The root's cost. A trail that gains can cost less.
const FIRST_COST: i32 = 32;

#[derive(Clone, Copy)]
struct Node {
    site: Site,
    parent: u32,
    /// The next node that waits at the same cost.
    next: u32,
    /// The arm back to the parent as a set, or for the root, the arms that it must leave alone.
    back: u8,
    /// The site's degree once the trail has come to it.
    degree: u8,
}

/// A best-first search. A trail's cost is its length plus a multiple of the steps that it loses.
pub(super) struct TrailSearch {
    nodes: Vec<Node>,
    /// By cost, the first node that waits to be expanded.
    waiting: Vec<u32>,
    /// No node waits at a lower cost.
    cost: usize,
    /// By site, a bit for having been reached by a new link, and one for by the loss of a link.
    reached: Vec<u8>,
    /// Adds a little to each cost, so that a second search finds other trails than the first.
    noise: Option<Random>,
}

impl TrailSearch {
    pub fn new(sites: usize, budget: &mut Budget) -> Result<Self, Stop> {
        let reached = budget.filled(sites, 0)?;
        Ok(Self { nodes: Vec::new(), waiting: Vec::new(), cost: 0, reached, noise: None })
    }

    /// Starts afresh from a loose site. No trail will begin by an arm of `kept`.
    pub fn begin<G: Ground>(
        &mut self,
        loops: &Loops<G>,
        root: Site,
        kept: u8,
        seed: Option<u64>,
    ) -> Result<(), Stop> {
        self.nodes.drain(..).for_each(|node| self.reached[node.site] = 0);
        self.waiting.clear();
        (self.reached[root], self.cost, self.noise) = (u8::MAX, usize::MAX, seed.map(Random::new));
        self.add(
            Node { site: root, parent: NONE, next: NONE, back: kept, degree: loops.degree(root) },
            FIRST_COST,
        )
    }

    pub fn nodes(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    fn add(&mut self, node: Node, cost: i32) -> Result<(), Stop> {
        let cost = cost.max(0) as usize;
        if cost >= self.waiting.len() {
            self.waiting.try_extend(std::iter::repeat_n(NONE, cost + 16 - self.waiting.len()))?;
        }
        let next = std::mem::replace(&mut self.waiting[cost], self.nodes.len() as u32);
        self.cost = self.cost.min(cost);
        self.nodes.try_push(Node { next, ..node })
    }

    /// Toggles the next trail, and adds its edges to `trail`. Returns the half steps gained, or `None` once there
    /// are `most` nodes. The links must be as they were at the beginning.
    pub fn toggle_next<G: Ground>(
        &mut self,
        loops: &mut Loops<G>,
        most: usize,
        trail: &mut Vec<Arm>,
        budget: &mut Budget,
    ) -> Result<Option<i32>, Stop> {
        while let Some(&index) = self.waiting.get(self.cost).filter(|_| self.nodes.len() < most) {
            let Some(&node) = self.nodes.get(index as usize) else {
                self.cost += 1;
                continue;
            };
            budget.spend(6)?;
            self.waiting[self.cost] = node.next;
            if node.degree % 2 == 1 {
                self.expand(loops, index)?;
            } else if let Some(gain) = self.toggle_if_sound(loops, index, trail)? {
                return Ok(Some(gain));
            }
        }
        Ok(None)
    }

    #[inline]
    fn expand<G: Ground>(&mut self, loops: &Loops<G>, parent: u32) -> Result<(), Stop> {
        let Node { site, back, degree, .. } = self.nodes[parent as usize];
        let (ground, linked, cost) = (loops.ground, loops.links[site], self.cost as i32);
        let to_drop = if degree == 3 || loops.allows(site, 0) { linked } else { 0 };
        let to_add = if degree == 1 { ground.arms(site) & !linked } else { 0 };
        for way in Direction::each_in((to_drop | to_add) & !back) {
            let ((next, back), is_new) = (ground.across((site, way)), linked & way.bit() == 0);
            let (degree, bit) = (loops.degree(next) + 2 * u8::from(is_new) - 1, 1 << u8::from(is_new));
            if self.reached[next] & bit != 0 || degree % 2 == 0 && !loops.allows(next, degree) {
                continue;
            }
            // A loose site may be reached by each of its edges, since the first trail may not be the best.
            self.reached[next] |= bit * (degree % 2);
            let rate = if is_new { 1 - G::THRIFT } else { 1 + G::THRIFT };
            let noise = self.noise.as_mut().map_or(0, |random| random.below(4) as i32);
            let cost = cost + rate * ground.half_steps((site, way)) / 2 + noise;
            self.add(Node { site: next, parent, next: NONE, back: back.bit(), degree }, cost)?;
        }
        Ok(())
    }

    /// A trail that meets itself may leave a site with four links, or drop a required one.
    fn toggle_if_sound<G: Ground>(
        &self,
        loops: &mut Loops<G>,
        mut index: u32,
        trail: &mut Vec<Arm>,
    ) -> Result<Option<i32>, Stop> {
        let given = trail.len();
        while index > 0 {
            let Node { site, parent, back, .. } = self.nodes[index as usize];
            trail.try_push((site, Direction::nth(back.trailing_zeros() as usize)))?;
            index = parent;
        }
        let gain = loops.toggle(&trail[given..]);
        if trail[given..].iter().all(|&(site, _)| loops.allows(site, loops.degree(site))) {
            return Ok(Some(gain));
        }
        loops.toggle(&trail[given..]);
        trail.truncate(given);
        Ok(None)
    }
}
