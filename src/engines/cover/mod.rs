//! The cover search finds a route of at least so many steps, or proves that there is none.
//!
//! It first allows loops beside the route. The largest such cover is a matching problem (`factor`), and among
//! scattered walls it is nearly always within a few steps of the longest route. Most loops can then be
//! spliced into the route at no loss (`splice`), and branch and bound gets rid of the others
//! (`branch_and_bound`). On a large maze that is slow to finish, so they are first merged at a small loss
//! (`patch`), and a large-neighbourhood search lengthens the best route (`neighbourhood`).
//!
//! The matching takes polynomial time, and the branching is exponential in the loops that cannot be spliced.
//! The scheme is the 2-factor relaxation with subtour elimination, as for the travelling salesman, on Tutte's
//! reduction and Edmonds' matching algorithm.
//!
//! It honours free ends and required vertices. It bounds a problem with side rules as if it had none.

mod bottleneck;
mod branch_and_bound;
mod factor;
mod matching;
mod neighbourhood;
mod net;
mod partition;
mod patch;
mod pockets;
mod prover;
mod regions;
mod splice;
#[cfg(test)]
mod tests;

use super::Outcome;
use crate::base::budget::Quota;
use crate::base::id::Id;
use crate::base::random::Random;
use crate::base::tables::reserved;
use crate::base::{Budget, Stop};
use crate::problem::{Links, Problem, Route, Vertex, steps};
use neighbourhood::{Improvement, NeighbourhoodSearch};
use net::Net;
use partition::{Neighbourhood, Partition};
pub(crate) use patch::patch;
use prover::Prover;
use splice::RouteAndLoops;

/// Sizes in junctions. The neighbourhoods double in size whenever a pass gains little.
const SMALLEST_NEIGHBOURHOOD: usize = 64;
const LARGEST_NEIGHBOURHOOD: usize = 4096;
/// Checking a pass's improvements against each other costs the square of their number.
const MOST_NEIGHBOURHOODS: usize = 512;
/// The most work for each junction of a neighbourhood.
const NEIGHBOURHOOD_WORK: u64 = 20_000;
/// The bytes that a branch and bound holds for each junction.
const SEARCH_BYTES: usize = 1400;
/// The prover's work between two looks at whether the neighbourhoods are due again. A large net gets more.
const LONGEST_SLICE: u64 = 1 << 20;

/// The bytes that building the net needs. The net and its neighbourhoods keep less than that.
pub(crate) fn cover_bytes(problem: &Problem) -> usize {
    220 * problem.len()
}

/// A search that can be resumed, and asked for ever longer routes. After a `Stop` it must not be used again.
pub(crate) struct Cover {
    net: Net,
    /// `None` if the matching of the whole net does not fit in memory.
    prover: Option<Prover>,
    /// The fewest steps that are still of interest.
    need: u32,
    /// The most steps of a route that breaks only side rules. No proof can get below that.
    relaxed_best: u32,
    neighbourhood_size: usize,
    /// The work of the last pass over the neighbourhoods.
    pass_work: u64,
    /// The work that the prover gets to itself before the next pass.
    pause: u64,
    /// How many passes in a row have gained nothing at the largest size.
    fruitless_passes: u32,
    random: Random,
}

enum Job<'a> {
    Prove(&'a mut Prover),
    Improve(&'a NeighbourhoodSearch<'a>, Neighbourhood, u64),
}

enum Done {
    Proved(Option<(RouteAndLoops, u32)>),
    Improved(Option<Improvement>, u64),
}

impl Cover {
    /// `flow` makes the edges that the matching starts from. It is not called if the matching does not fit.
    pub fn new(
        problem: &Problem,
        flow: impl FnOnce(&mut Budget) -> Result<Links, Stop>,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let net = Net::new(problem, budget)?;
        let has_room = budget.memory.has_room(2 * (net.bytes() + Prover::first_bytes(&net)));
        let prover = has_room.then(|| Prover::new(&net, &flow(budget)?, budget)).transpose()?;
        let neighbourhood_size = SMALLEST_NEIGHBOURHOOD.max(net.junctions.len() / MOST_NEIGHBOURHOODS);
        let pass_work = 256 * net.junctions.len() as u64;
        // Among corridors, the largest cover comes quickly, and patches to a far better route than any in hand.
        let pause = if problem.is_sparse() { 8 * pass_work } else { 0 };
        Ok(Self {
            net,
            prover,
            need: 1,
            relaxed_best: 0,
            neighbourhood_size,
            pass_work,
            pause,
            fruitless_passes: 0,
            random: Random::new(0),
        })
    }

    pub fn bytes(&self) -> usize {
        self.net.bytes() + self.prover.as_ref().map_or(0, |prover| prover.bytes(&self.net))
    }

    /// Gives up on routes of fewer steps, for good.
    pub fn raise_need(&mut self, steps: u32) {
        self.need = self.need.max(steps);
    }

    /// A proved upper bound on the steps of any route.
    pub fn at_most(&self) -> u32 {
        self.prover.as_ref().map_or(u32::MAX, Prover::at_most)
    }

    /// Looks for a route of the steps needed or more, until the quota is used. On the way it returns any
    /// route longer than `best`, which may be empty.
    pub fn advance(
        &mut self,
        problem: &Problem,
        best: &[Vertex],
        quota: Quota,
        budget: &mut Budget,
    ) -> Result<Outcome<Route>, Stop> {
        let known = best.len().saturating_sub(1) as u32;
        let can_improve =
            known > 0 && !problem.has_side_rules() && self.net.junctions.len() > 4 * SMALLEST_NEIGHBOURHOOD;
        while self.at_most() >= self.need {
            let can_prove =
                self.prover.as_ref().is_some_and(|prover| prover.spare_bytes(&self.net, budget) > 0)
                    && self.relaxed_best < self.need;
            if budget.work.has_used(quota) || !(can_improve || can_prove) {
                return Ok(Outcome::NotYet);
            }
            let route = (can_improve && (self.pause == 0 || !can_prove))
                .then(|| RouteAndLoops::of_route(&self.net, problem, best, budget))
                .transpose()?;
            let known = known.max(self.relaxed_best);
            let Some(cover) = self.pass(route, known, can_prove, quota, budget)? else { continue };
            let route = cover.route(&self.net, problem, budget)?;
            if problem.accepts(&route, budget)? {
                return Ok(Outcome::Found(route));
            }
            self.relaxed_best = steps(&route);
        }
        Ok(Outcome::Exhausted)
    }

    /// Runs the prover's next slice of work and, if a route is given, searches each of its neighbourhoods
    /// too. Returns the longest route that they found, if it has more than `known` steps.
    fn pass(
        &mut self,
        route: Option<RouteAndLoops>,
        known: u32,
        can_prove: bool,
        quota: Quota,
        budget: &mut Budget,
    ) -> Result<Option<RouteAndLoops>, Stop> {
        let partition = route
            .as_ref()
            .map(|_| Partition::at_random(&self.net, self.neighbourhood_size, &mut self.random, budget))
            .transpose()?;
        let net = &self.net;
        let improver = partition
            .as_ref()
            .zip(route.as_ref())
            .map(|(partition, route)| NeighbourhoodSearch::new(net, partition, route, budget))
            .transpose()?;
        let slice = match improver {
            Some(_) => self.pass_work,
            None => (budget.work.left_of(quota) + 1).min(LONGEST_SLICE.max(512 * net.junctions.len() as u64)),
        };
        let mut jobs = reserved(1 + partition.as_ref().map_or(0, |partition| partition.junctions.len()))?;
        jobs.extend(self.prover.as_mut().filter(|_| can_prove).map(Job::Prove));
        if let Some((improver, partition)) = improver.as_ref().zip(partition.as_ref()) {
            let sizes = Neighbourhood::first(partition.junctions.len())
                .map(|neighbourhood| (neighbourhood, partition.junctions[neighbourhood].len()));
            let worthwhile = sizes.filter(|&(_, size)| size > self.neighbourhood_size / 8);
            jobs.extend(worthwhile.map(|(neighbourhood, size)| {
                Job::Improve(improver, neighbourhood, NEIGHBOURHOOD_WORK * size as u64)
            }));
        }
        let began = budget.work.spent();
        let results = budget.side_by_side(
            jobs,
            4 * SEARCH_BYTES * self.neighbourhood_size,
            |job, budget| match job {
                Job::Prove(prover) => {
                    // Its work counts several times over once its tables outgrow the cache.
                    let (began, weight) =
                        (budget.work.spent(), (1 + net.junctions.len() as u64 / 14_000).min(4));
                    let found = prover.advance(net, self.need, known, slice / weight, budget)?;
                    budget
                        .spend(((weight - 1) * (budget.work.spent() - began)) as usize)
                        .map(|()| Done::Proved(found))
                }
                Job::Improve(improver, neighbourhood, work) => {
                    let began = budget.work.spent();
                    Ok(Done::Improved(
                        improver.solve(neighbourhood, work, budget)?,
                        budget.work.spent() - began,
                    ))
                }
            },
        )?;
        self.pause = self.pause.saturating_sub(budget.work.spent() - began);
        let (mut best, mut improvements, mut work) = ((None, known), reserved(results.len())?, 0);
        for result in results {
            match result {
                Done::Proved(Some((cover, steps))) if steps > best.1 => best = (Some(cover), steps),
                Done::Proved(_) => {}
                Done::Improved(improvement, spent) => {
                    improvements.extend(improvement);
                    work += spent;
                }
            }
        }
        let Some(improver) = improver else { return Ok(best.0) };
        let (count, improved) = (improvements.len(), improver.apply(improvements, budget)?);
        self.pace(count, work);
        let steps = improved.steps(&self.net, budget)?;
        Ok(if steps > best.1 { Some(improved) } else { best.0 })
    }

    /// Doubles the neighbourhoods once few of them gain. At the largest size, it pauses ever longer instead.
    fn pace(&mut self, improvements: usize, work: u64) {
        let (junctions, size) = (self.net.junctions.len(), self.neighbourhood_size);
        self.pass_work = work.max(1 << 12);
        if 6 * improvements * size > junctions {
            return;
        } else if size < LARGEST_NEIGHBOURHOOD.min(junctions / 4) {
            return self.neighbourhood_size *= 2;
        }
        self.fruitless_passes = if improvements == 0 { self.fruitless_passes + 1 } else { 0 };
        self.pause = work << self.fruitless_passes.min(5);
    }
}
