//! Cover and splice: finds a route of at least so many steps, or proves that there is none.
//!
//! The largest cover by one route and some loops is a matching problem, and among scattered walls it is
//! nearly always within a few steps of the longest route. An exact search gets rid of the loops. On a large
//! net that search is slow to finish, so beside it the best route is lengthened window by window, each window
//! by the same search.
//!
//! It honours free ends and required vertices. It bounds a problem with side rules as if it had none.

mod bottleneck;
mod factor;
mod matching;
mod mend;
mod net;
mod pockets;
mod prover;
mod regions;
mod search;
mod splice;
#[cfg(test)]
mod tests;
mod window;

use super::Outcome;
use crate::base::budget::Quota;
use crate::base::id::Id;
use crate::base::random::Random;
use crate::base::tables::reserved;
use crate::base::{Budget, Stop};
use crate::problem::{Links, Problem, Route, Vertex, steps};
use mend::{Mending, Patch};
use net::Net;
use prover::{Prover, Task};
use splice::Pieces;
use window::{Window, Windows};

/// In forks. Windows double in size whenever a pass gains little.
const SMALLEST_WINDOW: usize = 64;
const LARGEST_WINDOW: usize = 4096;
/// To check the patches of a pass against each other costs the square of their number.
const MOST_WINDOWS: usize = 512;
/// The most work for each fork of a window.
const WINDOW_WORK: u64 = 20_000;
/// For each fork, what a search holds.
const SEARCH_BYTES: usize = 1400;

/// What making the net needs, and more than it and its windows keep.
pub(crate) fn cover_bytes(problem: &Problem) -> usize {
    220 * problem.len()
}

/// A search that can be resumed, and asked for ever longer routes. After a `Stop` it must not be used again.
pub(crate) struct Cover {
    net: Net,
    /// `None` if there is no room for one.
    prover: Option<Prover>,
    need: u32,
    /// The most steps of a route that breaks only side rules. No proof can get below that.
    relaxed_best: u32,
    window_size: usize,
    /// The work of the last pass over the windows, and what the prover is to do before the next.
    pass_work: u64,
    rest: u64,
    /// The passes at the largest size since one last gained.
    barren_passes: u32,
    random: Random,
}

enum Job<'a> {
    Prove(Task<'a>),
    Mend(&'a Mending<'a>, Window, u64),
}

enum Done {
    Proved(Option<(Pieces, u32)>),
    Mended(Option<Patch>, u64),
}

impl Cover {
    /// `flow` gives the matching its start, and is asked for only if there is room for one.
    pub fn new(
        problem: &Problem,
        flow: impl FnOnce(&mut Budget) -> Result<Links, Stop>,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let net = Net::new(problem, budget)?;
        let has_room = budget.memory.has_room(2 * (net.bytes() + Prover::first_bytes(&net)));
        let prover = has_room.then(|| Prover::new(&net, &flow(budget)?, budget)).transpose()?;
        let window_size = SMALLEST_WINDOW.max(net.forks.len() / MOST_WINDOWS);
        let pass_work = 256 * net.forks.len() as u64;
        Ok(Self {
            net,
            prover,
            need: 1,
            relaxed_best: 0,
            window_size,
            pass_work,
            rest: 0,
            barren_passes: 0,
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

    /// Proved: no route has more steps.
    pub fn at_most(&self) -> u32 {
        self.prover.as_ref().map_or(u32::MAX, Prover::at_most)
    }

    /// Looks for a route of the steps needed or more, until the quota is used. On the way it returns any route
    /// longer than `best`, which may be empty.
    pub fn advance(
        &mut self,
        problem: &Problem,
        best: &[Vertex],
        quota: Quota,
        budget: &mut Budget,
    ) -> Result<Outcome<Route>, Stop> {
        let known = best.len().saturating_sub(1) as u32;
        let can_mend = known > 0 && !problem.has_side_rules() && self.net.forks.len() > 4 * SMALLEST_WINDOW;
        while self.at_most() >= self.need {
            let can_prove = self.prover.as_ref().is_some_and(|prover| prover.has_room(&self.net, budget))
                && self.relaxed_best < self.need;
            if budget.work.has_used(quota) || !(can_mend || can_prove) {
                return Ok(Outcome::NotYet);
            }
            let route = (can_mend && (self.rest == 0 || !can_prove))
                .then(|| Pieces::of_route(&self.net, problem, best, budget))
                .transpose()?;
            let known = known.max(self.relaxed_best);
            let Some(pieces) = self.pass(route, known, can_prove, quota, budget)? else { continue };
            let route = pieces.route(&self.net, problem, budget)?;
            if problem.accepts(&route, budget)? {
                return Ok(Outcome::Found(route));
            }
            self.relaxed_best = steps(&route);
        }
        Ok(Outcome::Exhausted)
    }

    /// The prover's next slice, and beside it each window of a route if one is given. Returns the longest
    /// route of more than `known` steps.
    fn pass(
        &mut self,
        route: Option<Pieces>,
        known: u32,
        can_prove: bool,
        quota: Quota,
        budget: &mut Budget,
    ) -> Result<Option<Pieces>, Stop> {
        let windows = route
            .as_ref()
            .map(|_| Windows::at_random(&self.net, self.window_size, &mut self.random, budget))
            .transpose()?;
        let net = &self.net;
        let mending = windows
            .as_ref()
            .zip(route.as_ref())
            .map(|(windows, route)| Mending::new(net, windows, route, budget))
            .transpose()?;
        // A unit of the prover's work takes longer, since its tables outgrow the cache.
        let slice = if mending.is_some() { self.pass_work / 2 } else { budget.work.left_of(quota) + 1 };
        let mut jobs = reserved(2 + windows.as_ref().map_or(0, |windows| windows.forks.len()))?;
        if let Some(prover) = self.prover.as_mut().filter(|_| can_prove) {
            jobs.extend(
                prover.tasks(net, self.need, known, slice, mending.is_none(), budget)?.map(Job::Prove),
            );
        }
        if let Some((mending, windows)) = mending.as_ref().zip(windows.as_ref()) {
            let sizes =
                Window::first(windows.forks.len()).map(|window| (window, windows.forks[window].len()));
            let worthwhile = sizes.filter(|&(_, size)| size > self.window_size / 8);
            jobs.extend(
                worthwhile.map(|(window, size)| Job::Mend(mending, window, WINDOW_WORK * size as u64)),
            );
        }
        let began = budget.work.spent();
        let results =
            budget.side_by_side(jobs, 4 * SEARCH_BYTES * self.window_size, |job, budget| match job {
                Job::Prove(task) => task.run(budget).map(Done::Proved),
                Job::Mend(mending, window, work) => {
                    let began = budget.work.spent();
                    Ok(Done::Mended(mending.solve(window, work, budget)?, budget.work.spent() - began))
                }
            })?;
        self.rest = self.rest.saturating_sub(budget.work.spent() - began);
        let (mut best, mut patches, mut work) = ((None, known), reserved(results.len())?, 0);
        for result in results {
            match result {
                Done::Proved(Some((pieces, steps))) if steps > best.1 => best = (Some(pieces), steps),
                Done::Proved(_) => {}
                Done::Mended(patch, spent) => {
                    patches.extend(patch);
                    work += spent;
                }
            }
        }
        let Some(mending) = mending else { return Ok(best.0) };
        let (count, mended) = (patches.len(), mending.apply(patches, budget)?);
        self.pace(count, work);
        let steps = mended.steps(&self.net, budget)?;
        Ok(if steps > best.1 { Some(mended) } else { best.0 })
    }

    /// Larger windows once few gain, and at the largest size ever longer rests.
    fn pace(&mut self, patches: usize, work: u64) {
        let (forks, size) = (self.net.forks.len(), self.window_size);
        self.pass_work = work.max(1 << 12);
        if 6 * patches * size > forks {
            return;
        } else if size < LARGEST_WINDOW.min(forks / 4) {
            return self.window_size *= 2;
        }
        self.barren_passes = if patches == 0 { self.barren_passes + 1 } else { 0 };
        self.rest = work << self.barren_passes.min(5);
    }
}
