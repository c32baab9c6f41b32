//! The methods, a file each. A method runs an engine on one block, and turns what it says into knowledge.
//!
//! It states facts about itself, and leaves it to the schedule when it runs and for how long. It knows neither the round
//! nor any other method.

pub(super) mod acyclic;
pub(super) mod annealing;
pub(super) mod block_tree;
pub(super) mod cheapest;
pub(super) mod components;
pub(super) mod conflicts;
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
pub(super) mod good_cells;
pub(super) mod lanes;
pub(super) mod legs;
pub(super) mod negotiation;
pub(super) mod or_opt;
mod parts;
pub(super) mod patching;
pub(super) mod priced_walks;
pub(super) mod prizes;
pub(super) mod ranked;
pub(super) mod reroute;
pub(super) mod residues;
pub(super) mod rooms;
pub(super) mod scored;
pub(super) mod strips;
mod task;
pub(super) mod tour;
pub(super) mod truncation;
pub(super) mod two_way;
pub(super) mod variants;
pub(super) mod walks;
pub(super) mod windows;

use prelude::*;
pub(super) use task::Task;

use crate::base::tables::ensure_available;

/// What nearly every method needs.
mod prelude {
    pub(super) use super::Prospect::{self, Fair, Slim, Strong};
    pub(super) use super::{Method, Pace, Status, Task};
    pub(super) use crate::base::random::Random;
    pub(super) use crate::base::tables::{Growing, collected, copied};
    pub(super) use crate::base::{Budget, Stop};
    pub(super) use crate::engines::{Halt, Outcome};
    pub(super) use crate::problem::Constraint::{
        self, At, Clearance, FreeEnd, NoTouching, OneWay, Via, Visit,
    };
    pub(super) use crate::problem::{Lengths, Problem, Role, Route, Vertex, steps};
    pub(super) use crate::solver::knowledge::Counted;
    pub(super) use crate::solver::question::{Goal, Statistic};
}

/// How a method's work pays.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pace {
    /// It makes one pass in about linear time, and is not cut short.
    Linear,
    /// It improves with any work.
    Anytime,
    /// It is all or nothing, at a cost that it foresees.
    Foreseen,
}

/// Whether an aim is of the kind that a method is made for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Prospect {
    Slim,
    Fair,
    Strong,
}

impl Prospect {
    fn fair_if(is_fair: bool) -> Self {
        if is_fair { Fair } else { Slim }
    }
}

/// A method is made for one block, and keeps its own state from one run to the next.
pub(super) trait Method: Default + Send + 'static {
    /// The rules that its routes and counts obey. It is never made for a problem with any other, unless that is
    /// one that it `RELAXES`.
    const HONOURS: &[Constraint] = &[];
    /// The rules that it ignores. That is sound for a method that only rules lengths out.
    const RELAXES: &[Constraint] = &[];
    const PACE: Pace = Pace::Anytime;
    /// The work for each vertex that it takes to get going.
    const SETUP: u64 = 0;

    /// Whether it is of any use for a problem whose rules it allows.
    fn is_useful(_problem: &Problem) -> bool {
        true
    }

    /// `None` if it has nothing to do for the aim as things stand.
    fn prospect(_task: &Task) -> Option<Prospect> {
        Some(Fair)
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
