//! What a question tells the schedule: what it wants of each block, and when it has its answer.

use std::ops::RangeInclusive;

use super::knowledge::Knowledge;
use crate::base::{Budget, Stop};
use crate::maze::Steps;
use crate::problem::Lengths;

/// The kinds of goal. Each row of the schedule's table serves one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Job {
    /// Finds routes, or rules lengths out.
    Decide,
    Count,
    List,
    /// Finds routes of higher scores, or lowers the bound on them.
    Score,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    /// A route of the target's length, or a proof that there is none.
    One,
    Longest,
    /// Every length, decided.
    Every,
    /// Something about all the routes of the wanted lengths together.
    Count(Statistic),
    /// The next route of a listing.
    List,
    /// The route of the best score, proved.
    Best,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Statistic {
    ByLength,
    /// Only for when every length is wanted.
    Total,
    ByVertex,
    Samples {
        count: usize,
        seed: u64,
    },
}

#[derive(Clone)]
pub(super) struct Aim {
    pub goal: Goal,
    /// The length to work on now. To decide, it is undecided, or else found with no route in hand.
    pub target: u32,
    /// The lengths that can matter to the answer: every `stride`th of the range, from its first.
    pub range: RangeInclusive<u32>,
    pub stride: u32,
}

impl Aim {
    pub fn new(goal: Goal, target: u32, range: RangeInclusive<u32>) -> Self {
        Self { goal, target, range, stride: 1 }
    }

    /// At the longest route, unless that is in hand.
    pub fn at_longest(goal: Goal, known: &Knowledge) -> Option<Self> {
        let target = known.at_most().filter(|&at_most| at_most > known.longest_steps())?;
        Some(Self::new(goal, target, known.longest_steps() + 1..=target))
    }

    /// At all the routes of an undivided maze that make a path of `t` steps with `fixed` steps more.
    pub fn at_all(goal: Goal, t: Steps, fixed: u32) -> Self {
        let (least, most, stride) = t.at_least(fixed.into()).parts();
        let clamped = |steps: u64| u32::try_from(steps).unwrap_or(u32::MAX);
        let [least, most] = [least, most].map(|steps| clamped(steps.saturating_sub(fixed.into())));
        Self { goal, target: most, range: least..=most, stride: clamped(stride) }
    }

    /// The lengths that matter to it, and are not ruled out.
    pub fn wanted(&self, known: &Knowledge) -> Result<Lengths, Stop> {
        let mut wanted = known.possible()?;
        wanted.keep_within(&self.range);
        if self.stride > 1 {
            wanted.retain(|length| (length - self.range.start()).is_multiple_of(self.stride));
        }
        Ok(wanted)
    }

    pub fn is_met(&self, known: &Knowledge) -> bool {
        match self.goal {
            Goal::One | Goal::Longest | Goal::Every => !known.undecided().contains(self.target),
            Goal::Count(_) => known.counted.is_some(),
            Goal::List => known.listing.as_ref().is_some_and(|listing| listing.is_ready()),
            Goal::Best => known.most_promising().is_none(),
        }
    }

    /// How far the goal is: what lies between the best route and its bound, and the lengths that are left to decide.
    pub fn gap(&self, known: &Knowledge) -> u64 {
        let above = u64::from(known.at_most().unwrap_or(0).saturating_sub(known.longest_steps()));
        match (known.scoring(), self.goal) {
            (Ok(scoring), _) => known.score_at_most().map_or(0, |at_most| at_most.abs_diff(scoring.bar)),
            (_, Goal::Longest) => above,
            _ => above + known.undecided().len() as u64,
        }
    }
}

pub(super) trait Question {
    const JOBS: &[Job];

    /// Looks at all that is known, and says whether it has its answer. This comes before any `aim`, and again
    /// after each method's pass over the blocks. Rounds count from 0.
    fn is_answered(&mut self, known: &[Knowledge], round: u32, budget: &mut Budget) -> Result<bool, Stop>;

    /// What a method with one of the `JOBS` should work on in a block, if anything.
    fn aim(&self, block: usize, known: &Knowledge, job: Job) -> Option<Aim>;

    /// Hears that a method has run on a block. Returns whether the method, if it has met its aim, should go
    /// straight on to the next one there.
    fn after_run(&mut self, _block: usize, _known: &Knowledge, _budget: &mut Budget) -> bool {
        false
    }
}

/// One aim at the one block of an undivided maze is a question by itself.
impl Question for Aim {
    const JOBS: &[Job] = &[Job::Count, Job::List];

    fn is_answered(&mut self, known: &[Knowledge], _: u32, _: &mut Budget) -> Result<bool, Stop> {
        Ok(self.is_met(&known[0]))
    }

    fn aim(&self, _: usize, known: &Knowledge, job: Job) -> Option<Aim> {
        ((job == Job::List) == (self.goal == Goal::List) && !self.is_met(known)).then(|| self.clone())
    }
}
