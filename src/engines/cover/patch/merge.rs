//! Merges a loop that no square will splice. It takes an edge out of the loop, and looks for a trail that makes
//! up for that edge.
//!
//! A trail may cut another loop in two. To know that for sure can take a walk round the whole route, so it looks
//! only for loops of up to a few times the size of this one. A larger loop has more ways to merge, and waits for
//! the next round.

use super::ground::{Arm, Ground};
use super::loops::Loops;
use super::trail::TrailSearch;
use crate::base::random::Random;
use crate::base::tables::{Growing, collected, copied};
use crate::base::{Budget, Stop};
use crate::maze::Direction;
use crate::problem::Site;

/// In round 0: the edges out of a loop that are tried, the nodes of each search, and the half steps that a merge
/// may lose. They double in each round, so the cheap merges come first.
const EXITS: usize = 16;
const NODES: usize = 1000;
const LOSS: i32 = 16;
/// The half steps that may be lost on a trail that leaves as many loops as before. The new one may be easier.
const SIDEWAYS_LOSS: i32 = 4;
/// A larger loop is not moved sideways, which could cut off a still larger one.
const SMALL_LOOP: usize = 256;

#[derive(PartialEq)]
enum Splicing {
    On,
    Off,
}

pub(super) struct Merger {
    /// The sites of the loop in hand.
    ring: Vec<Site>,
    is_in_ring: Vec<bool>,
}

impl Merger {
    pub fn new(sites: usize, budget: &mut Budget) -> Result<Self, Stop> {
        Ok(Self { ring: Vec::new(), is_in_ring: budget.filled(sites, false)? })
    }

    /// Returns whether the loop was worth a try in this round. It had `size` sites at the last splice.
    pub fn merge<G: Ground>(
        &mut self,
        loops: &mut Loops<G>,
        (size, first): (usize, Site),
        round: u32,
        search: &mut TrailSearch,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let ground = loops.ground;
        if !loops.go_round(first, 2 * size, &mut self.ring, budget)? {
            return Ok(false);
        }
        let is_needed = self.ring.iter().any(|&site| ground.is_required(site) || loops.ends.contains(&site));
        // A round costs a pass over all the sites, which a few small loops do not pay for.
        if !is_needed && 8 * size < (1 + (ground.size() >> 17)) << round {
            return Ok(false);
        }
        let (mut exits, half_steps) = self.exits(loops)?;
        let mut least_loss = (LOSS << round).min(if is_needed { i32::MAX } else { half_steps });
        let (mut best, mut sideways, mut trail, most) = (Vec::new(), Vec::new(), Vec::new(), 2 * size + 64);
        for _ in 0..exits.len().min(EXITS << round.min(3)) {
            let exit = exits.swap_remove(random.below(exits.len()));
            // A trail can come back to the exit from either side.
            for nth in 0..2 {
                trail.clear();
                trail.try_push(exit)?;
                let first_gain = loops.toggle(&trail);
                if nth == 0 {
                    let (root, back) = ground.across(exit);
                    search.begin(loops, root, back.bit(), (round > 0).then(|| random.word()))?;
                }
                let gain = search.toggle_next(loops, NODES << round.min(3), &mut trail, budget)?;
                let loss = gain.map(|gain| -first_gain - gain).filter(|&loss| loss < least_loss);
                let after = loss
                    .map(|_| self.splice_and_count(loops, &mut trail, most, Splicing::On, budget))
                    .transpose()?;
                loops.toggle(&trail);
                let Some((loss, after)) = loss.zip(after) else { continue };
                let before = if after == 0 {
                    1
                } else {
                    self.splice_and_count(loops, &mut trail, most, Splicing::Off, budget)?
                };
                if after < before {
                    (best, least_loss) = (copied(&trail)?, loss);
                } else if after == before && loss <= SIDEWAYS_LOSS && size < SMALL_LOOP {
                    sideways = copied(&trail)?;
                }
                if least_loss <= 0 {
                    loops.toggle(&best);
                    return Ok(true);
                }
            }
        }
        loops.toggle(if best.is_empty() { &sideways } else { &best });
        Ok(true)
    }

    /// The edges that lead out of the ring, and its own half steps.
    fn exits<G: Ground>(&mut self, loops: &Loops<G>) -> Result<(Vec<Arm>, i32), Stop> {
        self.mark_ring(true);
        let arms = self
            .ring
            .iter()
            .flat_map(|&site| Direction::each_in(loops.ground.arms(site)).map(move |way| (site, way)));
        let twice: i32 =
            arms.clone().filter(|&arm| loops.has(arm)).map(|arm| loops.ground.half_steps(arm)).sum();
        let exits = collected(arms.filter(|&arm| !self.is_in_ring[loops.ground.across(arm).0]))?;
        self.mark_ring(false);
        Ok((exits, twice / 2))
    }

    fn mark_ring(&mut self, value: bool) {
        self.ring.iter().for_each(|&site| self.is_in_ring[site] = value);
    }

    /// How many loops of at most `most` sites have a link of the trail. With `splicing`, those that a square will
    /// splice are spliced instead, and the square joins the trail.
    fn splice_and_count<G: Ground>(
        &mut self,
        loops: &mut Loops<G>,
        trail: &mut Vec<Arm>,
        most: usize,
        splicing: Splicing,
        budget: &mut Budget,
    ) -> Result<usize, Stop> {
        let (mut count, mut sites) =
            (0, collected(trail.iter().filter(|&&arm| loops.has(arm)).map(|arm| arm.0))?);
        while let Some(&site) = sites.last() {
            let is_closed = loops.go_round(site, most, &mut self.ring, budget)?;
            self.mark_ring(true);
            sites.retain(|&other| !self.is_in_ring[other]);
            let ring = if is_closed && splicing == Splicing::On { &self.ring[..] } else { &[] };
            let links = ring
                .iter()
                .flat_map(|&site| Direction::each_in(loops.links[site]).map(move |way| (site, way)));
            let square = links
                .filter_map(|link| loops.square_beside(link))
                .find(|square| !self.is_in_ring[square[1].0]);
            self.mark_ring(false);
            if let Some(square) = square {
                loops.toggle(&square);
                trail.try_extend(square)?;
                sites.try_push(site)?;
            } else {
                count += usize::from(is_closed);
            }
        }
        Ok(count)
    }
}
