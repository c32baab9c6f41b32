//! The narrowest cut between a loop and the route.
//!
//! A lemma about a loop's own forks is easily dodged by a slightly different loop. One about everything
//! behind the bottleneck holds for them all, and has fewer exits to try.

use super::net::{Edge, Fork, Net};
use super::splice::Pieces;
use crate::base::id::Id;
use crate::base::tables::{Growing, copied};
use crate::base::{Budget, Stop};

/// A wider cut is no better than the loop's own.
const WIDEST: usize = 24;

const UNREACHED: Edge = Edge::NONE;
const SOURCE: Edge = Edge(u32::MAX - 1);

pub(super) struct Bottlenecks {
    /// By fork, the edge by which the flood came to it.
    came_by: Vec<Edge>,
    /// By edge, the flow from its lower fork to its higher.
    flow: Vec<i8>,
}

impl Bottlenecks {
    pub fn new(net: &Net, budget: &mut Budget) -> Result<Self, Stop> {
        Ok(Self {
            came_by: budget.filled(net.forks.len(), UNREACHED)?,
            flow: budget.filled(net.edges.len(), 0)?,
        })
    }

    /// The forks on the loop's side of a smallest cut that no used edge crosses, sorted.
    pub fn behind(
        &mut self,
        net: &Net,
        pieces: &mut Pieces,
        ring: Vec<Fork>,
        budget: &mut Budget,
    ) -> Result<Vec<Fork>, Stop> {
        let (mut region, mut carriers) = (None, Vec::new());
        for _ in 0..WIDEST {
            let mut flood = copied(&ring)?;
            let reached = self.flood(net, pieces, &mut flood, budget)?;
            let mut fork = reached.unwrap_or(ring[0]);
            while self.came_by[fork] != SOURCE {
                let edge = self.came_by[fork];
                let parent = net.across(edge, fork);
                self.flow[edge] += if parent < fork { 1 } else { -1 };
                carriers.try_push(edge)?;
                fork = parent;
            }
            flood.iter().for_each(|&fork| self.came_by[fork] = UNREACHED);
            if reached.is_none() {
                flood.sort_unstable();
                region = Some(flood);
                break;
            }
        }
        carriers.iter().for_each(|&edge| self.flow[edge] = 0);
        Ok(region.unwrap_or(ring))
    }

    /// Extends `flood` along edges with room, until it meets the route.
    fn flood(
        &mut self,
        net: &Net,
        pieces: &mut Pieces,
        flood: &mut Vec<Fork>,
        budget: &mut Budget,
    ) -> Result<Option<Fork>, Stop> {
        flood.iter().for_each(|&fork| self.came_by[fork] = SOURCE);
        let (route, mut done) = (pieces.leader(pieces.ends[0]), 0);
        while let Some(&fork) = flood.get(done) {
            done += 1;
            budget.spend(4)?;
            for (edge, next) in net.exits(fork) {
                let outflow = if fork < next { self.flow[edge] } else { -self.flow[edge] };
                if self.came_by[next] == UNREACHED && (pieces.used[edge] || outflow < 1) {
                    self.came_by[next] = edge;
                    flood.try_push(next)?;
                    if pieces.leader(next) == route {
                        return Ok(Some(next));
                    }
                }
            }
        }
        Ok(None)
    }
}
