//! What is known of the scores of a block's routes: the best so far, and for each length a bound.

use super::knowledge::Knowledge;
use crate::base::bits::Bits;
use crate::base::tables::{collected, copied};
use crate::base::{Budget, Stop};
use crate::bounds::best_vertices::ceilings;
use crate::problem::{Lengths, Problem, Route, Vertex, steps};

const MOST_PRIZES: usize = 40;

#[derive(Default)]
pub(super) struct Scoring {
    /// By vertex, in points.
    pub gains: Vec<i64>,
    /// The lengths that `t` allows.
    pub wanted: Lengths,
    pub best: Route,
    pub score: i64,
    /// A route is of interest only if it scores more. That is mostly the best score so far.
    pub bar: i64,
    /// Whether no route has a higher score, and whether none with that score is shorter.
    pub is_proved: bool,
    pub is_shortest: bool,
    /// The vertices that gain anything, if they are few.
    pub prizes: Vec<Vertex>,
    /// A route that may be worth improving, though it need not have a wanted length.
    pub draft: Option<Route>,
    /// By length, the most that a route can score, and the most that any can.
    ceilings: Vec<i64>,
    cap: i64,
    /// The lengths of the routes that it has seen.
    seen: Bits,
}

impl Scoring {
    /// `first` is a route of a wanted length.
    pub fn new(
        problem: &Problem,
        gains: Vec<i64>,
        wanted: Lengths,
        first: Route,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let ceilings = ceilings(problem, &gains, wanted.last().unwrap_or(0), budget)?;
        let (score, seen) =
            (first.iter().map(|&vertex| gains[vertex]).sum(), Bits::with_room(problem.len())?);
        let mut prizes =
            collected(problem.vertices().filter(|&vertex| gains[vertex] > 0).take(MOST_PRIZES + 1))?;
        prizes.truncate(if prizes.len() > MOST_PRIZES { 0 } else { MOST_PRIZES });
        let (best, bar, cap) = (first, score, i64::MAX);
        Ok(Self { gains, wanted, best, score, bar, prizes, ceilings, cap, seen, ..Self::default() })
    }

    /// Keeps a route that has been accepted, if it is the best. It is a fault if it beats a bound.
    pub fn consider(&mut self, route: &[Vertex]) -> Result<(), Stop> {
        let (length, score) = (steps(route), self.score_of(route));
        self.seen.set(length as usize);
        if self.wanted.contains(length) && (score, self.best.len()) > (self.score, route.len()) {
            if score > self.bar.max(self.ceiling(length)) {
                return Err(Stop::Fault);
            }
            (self.best, self.score, self.bar) = (copied(route)?, score, self.bar.max(score));
        }
        Ok(())
    }

    /// Turns from the best score, which must be proved, to a shorter route that has it too. Returns false if there is none.
    pub fn seek_shorter_equal(&mut self) -> bool {
        let may_exist = !self.is_shortest && self.bar == self.score;
        if may_exist {
            self.wanted.remove(steps(&self.best) + 1..=u32::MAX);
            (self.bar, self.cap) = (self.score - 1, self.score);
        }
        may_exist
    }

    /// Keeps a route that has been accepted for a draft, unless it is too long, or the draft in hand scores more.
    pub fn suggest(&mut self, route: Route) {
        let is_better = self.draft.as_ref().is_none_or(|draft| self.score_of(&route) >= self.score_of(draft));
        if is_better && self.wanted.last() >= Some(steps(&route)) {
            self.draft = Some(route);
        }
    }

    pub fn score_of(&self, route: &[Vertex]) -> i64 {
        route.iter().map(|&vertex| self.gains[vertex]).sum()
    }

    pub fn has_seen(&self, length: u32) -> bool {
        self.seen.contains(length as usize)
    }

    pub fn ceiling(&self, length: u32) -> i64 {
        self.ceilings[length as usize].min(self.cap)
    }
}

impl Knowledge {
    pub fn scoring(&self) -> Result<&Scoring, Stop> {
        self.scoring.as_deref().ok_or(Stop::Fault)
    }

    pub fn scoring_mut(&mut self) -> Result<&mut Scoring, Stop> {
        self.scoring.as_deref_mut().ok_or(Stop::Fault)
    }

    /// No route that is better than the best so far scores more than this.
    pub fn cap_score(&mut self, cap: i64) -> Result<(), Stop> {
        self.scoring_mut().map(|scoring| scoring.cap = scoring.cap.min(cap))
    }

    /// No route is better than the best so far.
    pub fn prove_best(&mut self) -> Result<(), Stop> {
        self.cap_score(self.scoring()?.bar)
    }

    /// No route scores more than this.
    pub fn score_at_most(&self) -> Result<i64, Stop> {
        self.scoring()
            .map(|scoring| self.most_promising().map_or(scoring.bar, |length| scoring.ceiling(length)))
    }

    /// The lengths that may yet have a better route.
    pub fn contenders(&self) -> Result<Lengths, Stop> {
        Lengths::of(self.each_contender())
    }

    /// The contender with the highest bound, and of those the shortest.
    pub fn most_promising(&self) -> Option<u32> {
        let scoring = self.scoring.as_ref()?;
        self.each_contender().min_by_key(|&length| std::cmp::Reverse(scoring.ceiling(length)))
    }

    fn each_contender(&self) -> impl Iterator<Item = u32> {
        self.scoring.iter().flat_map(move |scoring| {
            // Below the best score, only a shorter route is of interest.
            let is_possible = move |length| {
                (self.undecided().contains(length) || self.found().contains(length))
                    && (scoring.bar >= scoring.score || length < steps(&scoring.best))
            };
            scoring
                .wanted
                .iter()
                .filter(move |&length| scoring.ceiling(length) > scoring.bar && is_possible(length))
        })
    }
}
