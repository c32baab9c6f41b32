//! The methods, a file each. A method runs an engine on one block, and turns what it says into knowledge.

pub(super) mod acyclic;
pub(super) mod annealing;
pub(super) mod block_tree;
pub(super) mod cheapest;
pub(super) mod components;
pub(super) mod cover;
pub(super) mod cuts;
pub(super) mod deduction;
pub(super) mod depth_first;
mod derived;
pub(super) mod detours;
pub(super) mod dimerization;
mod enumeration;
pub(super) mod flow;
pub(super) mod frontier;
pub(super) mod lanes;
pub(super) mod legs;
pub(super) mod negotiation;
pub(super) mod or_opt;
pub(super) mod patching;
pub(super) mod priced_walks;
pub(super) mod puzzle;
pub(super) mod ranked;
pub(super) mod reroute;
pub(super) mod residues;
pub(super) mod scored;
pub(super) mod shuffle;
pub(super) mod strips;
pub(super) mod tour;
pub(super) mod truncation;
pub(super) mod two_way;
pub(super) mod variants;
pub(super) mod walks;
pub(super) mod windows;

use std::sync::Arc;

use super::knowledge::Knowledge;
use super::listing::Listing;
use crate::base::random::Random;
use crate::base::tables::ensure_available;
use crate::bounds::chain::Chain;
use prelude::*;

/// What nearly every method needs.
mod prelude {
    pub(super) use super::{Method, Status, TO_ITS_END, Task};
    pub(super) use crate::base::tables::copied;
    pub(super) use crate::base::{Budget, Stop};
    pub(super) use crate::engines::{Halt, Outcome};
    pub(super) use crate::problem::Constraint::{
        self, At, Clearance, FreeEnd, NoTouching, OneWay, Via, Visit,
    };
    pub(super) use crate::problem::{Lengths, Problem, Role, Route, Vertex, steps};
    pub(super) use crate::solver::knowledge::Counted;
    pub(super) use crate::solver::question::{Aim, Goal, Statistic, Variation};
}

/// The share of a method that takes about linear time, and is not cut short.
const TO_ITS_END: u64 = 0;

/// A method is made for one block, and keeps its own state from one round to the next.
pub(super) trait Method: Default + Send + 'static {
    /// The rules that its routes and counts obey. It is never made for a problem with any other, unless that is
    /// one that it `RELAXES`.
    const HONOURS: &[Constraint];
    /// The rules that it ignores. That is sound for a method that only rules lengths out.
    const RELAXES: &[Constraint] = &[];

    /// Whether it is of any use for a problem whose rules it allows.
    fn is_useful(_problem: &Problem) -> bool {
        true
    }

    /// The work that it asks for in the first round, or `None` if it has nothing to do for the aim as things stand.
    fn share(_task: &Task) -> Option<u64> {
        Some(TO_ITS_END)
    }

    /// What it keeps that counts against the memory limit.
    fn bytes(&self) -> usize {
        0
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop>;
}

/// A method of any type. `Method` itself cannot be that, since it has constants.
pub(super) trait Worker: Send {
    fn held_bytes(&self) -> usize;
    fn work_on(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop>;
}

impl<M: Method> Worker for M {
    fn held_bytes(&self) -> usize {
        self.bytes()
    }

    fn work_on(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        self.run(task, budget)
    }
}

pub(super) enum Status {
    /// It may do more with more work, or for another aim.
    Working,
    /// It has given the block all that it has.
    Done,
    /// It will never meet the aim. The cause is for a question that has no other method left.
    GaveUp(Stop),
}

impl Status {
    fn after(halt: Halt) -> Result<Self, Stop> {
        match halt {
            Halt::OutOfWork => Ok(Self::Working),
            Halt::TooLarge(cause) => Ok(Self::GaveUp(cause)),
            Halt::Stopped(stop) => Err(stop),
        }
    }
}

fn takes<M: Method>(problem: &Problem) -> bool {
    problem.constraints().without(M::RELAXES).are_among(M::HONOURS) && M::is_useful(problem)
}

/// `None` if the method declines the problem.
pub(super) fn make<M: Method>(problem: &Problem) -> Result<Option<Box<dyn Worker>>, Stop> {
    if !takes::<M>(problem) {
        return Ok(None);
    }
    ensure_available(size_of::<M>())?;
    Ok(Some(Box::<M>::default()))
}

/// One run of a method on one block.
pub(super) struct Task<'a> {
    pub chain: &'a Arc<Chain>,
    pub problem: &'a Problem,
    pub known: &'a mut Knowledge,
    pub aim: Aim,
    pub round: u32,
    /// The method's share of the round.
    pub work: u64,
    /// The bytes that the other methods leave it.
    pub room: usize,
    pub random: &'a mut Random,
}

impl Task<'_> {
    fn suits<M: Method>(&self) -> bool {
        takes::<M>(self.problem)
    }

    /// Whether the target leaves a route too little room to be led round the map, and it can be stirred instead.
    fn is_dense(&self) -> bool {
        self.can_flip_freely() && self.is_crowded()
    }

    /// Whether local search can take a route anywhere. It leaves one-way steps as they are.
    fn can_flip_freely(&self) -> bool {
        self.suits::<annealing::Annealing>() && !self.problem.has_one_way()
    }

    fn is_crowded(&self) -> bool {
        self.aim.target as usize > self.problem.len() * 3 / 4
    }

    /// On so large a block, the exact methods take seconds to begin.
    fn is_large(&self) -> bool {
        self.problem.len() >= 1 << 14
    }

    fn is_open(&self) -> bool {
        self.known.open().contains(self.aim.target)
    }

    fn is_above_best(&self) -> bool {
        self.aim.target > self.known.best()
    }

    fn per_vertex(&self, work: u64) -> u64 {
        work * self.problem.len() as u64
    }

    /// So much for each step of the target, but for a huge one hardly more than it costs to read the maze.
    fn per_step(&self, work: u64) -> u64 {
        (work * u64::from(self.aim.target + 8)).min((work << 13) + self.per_vertex(16))
    }

    /// A route that breaks a rule is dropped, which costs time but never the answer. Test builds stop at it.
    fn offer(&mut self, route: Route, budget: &mut Budget) -> Result<bool, Stop> {
        let is_kept = self.known.offer(self.problem, route, budget)?;
        debug_assert!(is_kept, "a method offered a route that breaks a rule");
        Ok(is_kept)
    }

    /// How far a route's share of turns is from the wish, beyond what nobody would notice. 0 if there is no wish.
    fn miss_of_wish(&self, route: &[Vertex]) -> f64 {
        const UNNOTICED: f64 = 0.01;
        self.aim.variation().turns.map_or(0.0, |wish| {
            let share = self.problem.turns_along(route.iter().copied()) as f64 / route.len() as f64;
            ((share - wish).abs() - UNNOTICED).max(0.0)
        })
    }

    /// `offer`, unless the route misses the wish by more than the one that it would replace.
    fn offer_unless_off_the_wish(&mut self, route: Route, budget: &mut Budget) -> Result<bool, Stop> {
        let old = self.known.route_of(steps(&route));
        match old.is_some_and(|old| self.miss_of_wish(&route) > self.miss_of_wish(old)) {
            true => Ok(false),
            false => self.offer(route, budget),
        }
    }

    fn listing(&mut self) -> Result<&mut Listing, Stop> {
        self.known.listing.as_deref_mut().ok_or(Stop::Fault)
    }

    fn has_route(&self) -> bool {
        self.known.route_of(self.aim.target).is_some()
    }

    /// Of the routes in hand whose steps are `usable`, the latest that is nearest to the target.
    fn nearest_route(&self, usable: impl Fn(u32) -> bool) -> Option<&Route> {
        let routes = self.known.routes().rev().filter(|route| usable(steps(route)));
        routes.min_by_key(|route| steps(route).abs_diff(self.aim.target))
    }

    /// Local search keeps a route's ends, and so its parity.
    fn has_targets_parity(&self, length: u32) -> bool {
        length % 2 == self.aim.target % 2
    }
}
