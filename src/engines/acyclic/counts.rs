//! The number of walks that come to each node in each number of steps. Counts by length, uniform samples and counts by
//! vertex all follow from it.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::{Acyclic, MAY_END, Node};
use crate::base::budget::Quota;
use crate::base::random::Random;
use crate::base::tables::{Growing, collected, ensure_available, reserved};
use crate::base::{Budget, Stop};
use crate::engines::Halt;
use crate::problem::{Lengths, Route};

pub(crate) struct Counts<'a> {
    graph: &'a Acyclic<'a>,
    /// `None` if every length is wanted, and all are put down to step 0.
    wanted: Option<&'a Lengths>,
    /// By node, and by step from the first of its span.
    walks: Vec<Vec<BigUint>>,
    /// The routes by length.
    pub totals: BTreeMap<u32, BigUint>,
    bytes: usize,
    quota: Quota,
}

fn bytes_of(counts: &[BigUint]) -> usize {
    counts.iter().map(|count| 40 + count.bits() as usize / 4).sum()
}

impl<'a> Counts<'a> {
    /// Unless it `keeps` each node's counts, it is good only for its totals.
    pub fn new(
        graph: &'a Acyclic<'a>,
        wanted: Option<&'a Lengths>,
        keeps: bool,
        quota: Quota,
        budget: &mut Budget,
    ) -> Result<Self, Halt> {
        let walks = budget.filled(graph.spans.len(), Vec::new())?;
        let mut counts = Self { graph, wanted, bytes: walks.bytes(), walks, totals: BTreeMap::new(), quota };
        // By node, how many later ones still need its counts.
        let mut readers = budget.filled(graph.spans.len(), 0u8)?;
        for &node in &graph.order {
            let into = |steps| match node.came() {
                Some(_) => graph
                    .predecessors(node)
                    .filter_map(|earlier| counts.walks_to(earlier, counts.before(steps)))
                    .sum(),
                None => BigUint::from(1u8),
            };
            let own = collected(counts.steps(node).map(into))?;
            counts.charge(&own, budget)?;
            for (steps, count) in counts.steps(node).zip(&own) {
                if counts.ends_at(node, steps) && *count != BigUint::ZERO {
                    *counts.totals.entry(steps).or_default() += count;
                }
            }
            counts.walks[node] = own;
            readers[node] = graph.successors(node).filter(|&next| graph.spans[next].len() > 0).count() as u8;
            for earlier in graph.predecessors(node).filter(|_| !keeps) {
                readers[earlier] = readers[earlier].saturating_sub(1);
                if readers[earlier] == 0 {
                    counts.bytes -= bytes_of(&std::mem::take(&mut counts.walks[earlier]));
                }
            }
        }
        Ok(counts)
    }

    /// Accounts for the work and the memory of some new counts.
    fn charge(&mut self, counts: &[BigUint], budget: &mut Budget) -> Result<(), Halt> {
        const PROBED: usize = 1 << 20;
        let bytes = bytes_of(counts);
        budget.spend(32 + bytes / 3)?;
        if (self.bytes + bytes) / PROBED > self.bytes / PROBED {
            ensure_available(2 * (PROBED + bytes))?;
        }
        self.bytes += bytes;
        if !budget.memory.has_room(self.bytes) {
            Err(Halt::TooLarge(Stop::TooLong))
        } else if budget.work.has_used(self.quota) {
            Err(Halt::OutOfWork)
        } else {
            Ok(())
        }
    }

    fn steps(&self, node: Node) -> std::ops::RangeInclusive<u32> {
        if self.wanted.is_some() { self.graph.spans[node].range() } else { 0..=0 }
    }

    fn before(&self, steps: u32) -> u32 {
        steps - u32::from(self.wanted.is_some())
    }

    fn ends_at(&self, node: Node, steps: u32) -> bool {
        self.graph.onward[node] & MAY_END != 0 && self.wanted.is_none_or(|wanted| wanted.contains(steps))
    }

    fn entry<'t>(&self, table: &'t [Vec<BigUint>], node: Node, steps: u32) -> Option<&'t BigUint> {
        table[node].get(steps.checked_sub(*self.steps(node).start())? as usize)
    }

    fn walks_to(&self, node: Node, steps: u32) -> Option<&BigUint> {
        self.entry(&self.walks, node, steps)
    }

    pub fn total(&self) -> BigUint {
        self.totals.values().sum()
    }

    /// A route drawn uniformly. There must be one.
    pub fn sample(&self, random: &mut Random, budget: &mut Budget) -> Result<Route, Stop> {
        let mut rank = random.below_integer(&self.total());
        let ends = self.graph.last_nodes().flat_map(|node| self.steps(node).map(move |steps| (node, steps)));
        budget.spend(self.graph.order.len())?;
        let mut place = self.holder(&mut rank, ends.filter(|&(node, steps)| self.ends_at(node, steps)));
        let mut route = reserved(1)?;
        while let Some((node, steps)) = place {
            budget.spend(16)?;
            route.try_push(node.vertex())?;
            place = self.holder(
                &mut rank,
                self.graph.predecessors(node).map(|earlier| (earlier, self.before(steps))),
            );
        }
        route.reverse();
        Ok(route)
    }

    /// With the walks to some places numbered in turn, the place that has a rank. That becomes a rank among its own.
    fn holder(
        &self,
        rank: &mut BigUint,
        mut places: impl Iterator<Item = (Node, u32)>,
    ) -> Option<(Node, u32)> {
        places.find(|&(node, steps)| match self.walks_to(node, steps) {
            Some(walks) if *rank < *walks => true,
            walks => {
                walks.into_iter().for_each(|walks| *rank -= walks);
                false
            }
        })
    }

    /// How many routes use each vertex: the ways to each of its nodes, times the ways on from there.
    pub fn by_vertex(&mut self, budget: &mut Budget) -> Result<Vec<BigUint>, Halt> {
        let graph = self.graph;
        let mut onward = budget.filled(graph.spans.len(), Vec::new())?;
        let mut counts = budget.filled(graph.problem.len(), BigUint::ZERO)?;
        for &node in graph.order.iter().rev() {
            let ways_on = |steps: u32| {
                let after = steps + u32::from(self.wanted.is_some());
                let later = graph.successors(node).filter_map(|next| self.entry(&onward, next, after));
                later.sum::<BigUint>() + u8::from(self.ends_at(node, steps))
            };
            let own = collected(self.steps(node).map(ways_on))?;
            self.charge(&own, budget)?;
            counts[node.vertex()] +=
                own.iter().zip(&self.walks[node]).map(|(on, to)| on * to).sum::<BigUint>();
            onward[node] = own;
        }
        Ok(counts)
    }
}
