//! What a question tells the scheduler: what it wants of each block, and when it has its answer.

use std::ops::RangeInclusive;

use super::knowledge::Knowledge;
use super::shares::{Job, Round};
use crate::base::{Budget, Stop};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// A route of the target's length, or a proof that there is none.
    One,
    /// The longest route.
    Longest,
    /// Every length, decided.
    Every,
    /// The number of routes of each length in the window.
    Counts,
    /// The number of all its routes, whose lengths the window holds.
    Total,
}

#[derive(Clone)]
pub(super) struct Aim {
    pub goal: Goal,
    /// The length to work on now. It is open, or else found with no route in hand.
    pub target: u32,
    /// No length outside it can matter to the answer.
    pub window: RangeInclusive<u32>,
}

impl Aim {
    /// At the longest route, unless that is in hand.
    pub fn at_longest(goal: Goal, known: &Knowledge) -> Option<Self> {
        let target = known.at_most().filter(|&at_most| at_most > known.best())?;
        Some(Self { goal, target, window: known.best() + 1..=target })
    }

    pub fn is_met(&self, known: &Knowledge) -> bool {
        match self.goal {
            Goal::Counts => known.counts_within(&self.window).is_some(),
            Goal::Total => known.total().is_some(),
            _ => !known.open().contains(self.target),
        }
    }
}

pub(super) trait Question {
    /// Looks at all that is known, and says whether it has its answer. This comes before any `aim`, and again
    /// after each pass of a method over the blocks.
    fn is_answered(&mut self, known: &[Knowledge], round: Round, budget: &mut Budget) -> Result<bool, Stop>;

    /// What a method with this job should work on in a block, if anything.
    fn aim(&self, block: usize, known: &Knowledge, job: Job) -> Option<Aim>;

    /// Hears that a method has had its turn at a block. Returns whether the method, if it has met its aim,
    /// should go straight on to the next one there.
    fn after_turn(&mut self, block: usize, known: &Knowledge, budget: &mut Budget) -> bool;
}
