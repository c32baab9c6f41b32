//! Cut-and-reroute annealing: a piece of the route is taken out, another way is found across the gap, and
//! simulated annealing decides whether to keep it. A move costs about as much as its piece is long.
//!
//! It is slower than flipping faces, but it keeps every rule: it leaves waypoints in place, brings each vertex of
//! `at` to its step, moves free ends, obeys one-way steps and keeps a route clear of itself. It never says NO.
//!
//! This file makes the moves. An `Objective` says what they are for: a `length` or a `score`.

mod flood;
mod gather;
mod greedy;
mod ground;
mod length;
mod looks;
mod score;
mod shade;
mod strand;
mod wiggle;

use crate::base::id::Id;
use crate::base::random::Random;
use crate::base::tables::reserved;
use crate::base::{Budget, Stop};
use crate::problem::{End, Problem, Route};
use looks::Looks;
use strand::{Gap, Strand};

/// The chance in 256 of a turn where looks do not count. Staircases pack more tightly than straight lanes do.
const PACKING_TURNS: u8 = 215;

/// No move takes a required vertex, so with very many a route cannot move at all.
pub(crate) fn can_move(problem: &Problem) -> bool {
    problem.required() as usize <= 2 + problem.len() / 2
}

/// A move under way, whose old piece has been cut out.
pub(crate) struct Move<'m, 'a> {
    strand: &'m mut Strand<'a>,
    gap: Gap,
    looks: Option<&'m Looks<'a>>,
    /// The most that it may lose.
    allowance: f64,
    random: &'m mut Random,
}

impl Move<'_, '_> {
    fn turning(&self) -> u8 {
        self.looks.map_or(PACKING_TURNS, |looks| looks.turning(self.strand.steps()))
    }
}

pub(crate) trait Objective {
    /// The most vertices that a small move cuts out.
    const LONGEST_CUT: usize;
    /// The share of the work that goes to large moves.
    const LARGE_SHARE: f64;
    /// Whether room to grow is what a move looks for, which is likeliest beside the newest vertices.
    const SEEKS_ROOM: bool;

    /// Lays a piece by a short search. Returns whether it did, and the vertices that it tried.
    fn lay_small(&mut self, change: Move) -> (bool, usize);
    /// Lays a piece by floods of at most `reach` vertices. Returns whether it did.
    fn lay_large(&mut self, change: Move, reach: usize, budget: &mut Budget) -> Result<bool, Stop>;
    /// What it would lose by the new piece in place of the old one.
    fn loss(&self, strand: &Strand, gap: Gap) -> f64;
    /// Hears that the new piece is kept.
    fn keep(&mut self, _strand: &Strand) {}
    /// Of the route, and the higher the better. `None` if it is of no use as it stands.
    fn merit(&self, strand: &Strand, looks: Option<&Looks>) -> Option<Merit>;
    /// Whether only a move of an end can help, since no other changes the parity.
    fn needs_parity(&self, _strand: &Strand) -> bool {
        false
    }
}

type Merit = (i64, i64);

pub(crate) struct Rerouter<'a, O> {
    strand: Strand<'a>,
    objective: O,
    looks: Option<Looks<'a>>,
    random: &'a mut Random,
    /// The mean loss that a move may have.
    heat: f64,
    /// The route of the highest merit, and the latest of equals.
    best: Route,
    best_merit: Option<Merit>,
    /// The work before which `best` is not worth copying again, and that before which no large move is due.
    next_copy: u64,
    next_large: u64,
}

impl<'a, O: Objective> Rerouter<'a, O> {
    fn with(
        strand: Strand<'a>,
        objective: O,
        looks: Option<Looks<'a>>,
        random: &'a mut Random,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let best = reserved(strand.ground.problem.len())?;
        let (best_merit, next_copy, next_large) = Default::default();
        let mut rerouter =
            Self { strand, objective, looks, random, heat: 0.0, best, best_merit, next_copy, next_large };
        rerouter.keep_if_best(true, budget).map(|()| rerouter)
    }

    /// `None` if it met no route that was of use.
    pub fn into_best(self) -> Option<Route> {
        self.best_merit.map(|_| self.best)
    }

    #[inline]
    fn keep_if_best(&mut self, is_last_chance: bool, budget: &mut Budget) -> Result<(), Stop> {
        let (strand, is_due) = (&self.strand, is_last_chance || budget.work.spent() >= self.next_copy);
        let merit = is_due.then(|| self.objective.merit(strand, self.looks.as_ref())).flatten();
        if merit.is_some() && merit >= self.best_merit {
            self.best.clear();
            self.best.extend(strand.walk(strand.end(End::Start), End::Door));
            let pause = if merit == self.best_merit { 32 } else { 8 };
            (self.best_merit, self.next_copy) = (merit, budget.work.spent() + pause * self.best.len() as u64);
            budget.spend(self.best.len())?;
        }
        Ok(())
    }

    /// Makes whichever move is due. A large one floods at most `reach` vertices.
    #[inline]
    fn make_move(&mut self, reach: usize, budget: &mut Budget) -> Result<(), Stop> {
        /// A flood of this size is for moving a free end a little.
        const SMALLEST_REACH: usize = 32;
        let began = budget.work.spent();
        if began >= self.next_large {
            self.large_move(reach, false, budget)?;
            self.next_large = began + ((budget.work.spent() - began) as f64 / O::LARGE_SHARE) as u64;
        } else if self.objective.needs_parity(&self.strand) && self.random.below(2) == 0 {
            self.large_move(SMALLEST_REACH, true, budget)?;
        } else {
            self.small_move(budget)?;
        }
        self.keep_if_best(false, budget)
    }

    /// Lifts up to `span` vertices: anywhere, or up to a free end if it `moves_end`.
    #[inline]
    fn cut(&mut self, span: usize, moves_end: bool) -> Option<Gap> {
        let (members, dice) = (&self.strand.members, self.random.word());
        let is_new = O::SEEKS_ROOM && dice & 6 == 0 && self.looks.is_none();
        let among = if is_new { members.len().min(64) } else { members.len() };
        let (from, toward) =
            (members[members.len() - 1 - self.random.below(among)], End::BOTH[dice as usize & 1]);
        match moves_end && self.strand.ground.problem.sole(toward).is_none() {
            true => self.strand.cut_end(toward, span),
            false => self.strand.cut(from, toward, span),
        }
    }

    #[inline]
    fn begin(&mut self, gap: Gap, allowance: f64) -> (&mut O, Move<'_, 'a>) {
        let Self { strand, objective, looks, random, .. } = self;
        (objective, Move { strand, gap, looks: looks.as_ref(), allowance, random })
    }

    fn large_move(&mut self, reach: usize, moves_end: bool, budget: &mut Budget) -> Result<(), Stop> {
        let span = self.random.at_any_scale(self.strand.members.len().min(reach / 8));
        let moves_end = moves_end || self.random.below(4) == 0;
        budget.spend(24)?;
        let Some(gap) = self.cut(span, moves_end) else { return Ok(()) };
        let allowance = self.heat * self.random.exponential();
        let (objective, change) = self.begin(gap, allowance);
        let is_laid = objective.lay_large(change, reach, budget)?;
        budget.spend(self.settle(gap, is_laid, allowance))
    }

    #[inline]
    fn small_move(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let span = self.random.below(O::LONGEST_CUT).min(self.random.below(O::LONGEST_CUT));
        budget.spend(16)?;
        let Some(gap) = self.cut(span + usize::from(O::SEEKS_ROOM), false) else { return Ok(()) };
        let allowance = self.heat * self.random.exponential();
        let (objective, change) = self.begin(gap, allowance);
        let (is_laid, tried) = if gap.to.exists() { objective.lay_small(change) } else { (false, 0) };
        budget.spend(6 * tried + self.settle(gap, is_laid, allowance))
    }

    /// Keeps the new piece or restores the old one, and returns the work of the whole move.
    #[inline]
    fn settle(&mut self, gap: Gap, is_laid: bool, allowance: f64) -> usize {
        let strand = &mut self.strand;
        let mut work = 2 * (strand.old.len() + strand.new.len());
        let is_kept = is_laid && strand.new != strand.old && {
            let left = allowance - self.objective.loss(strand, gap);
            work *= self.looks.as_ref().map_or(1, Looks::work);
            self.looks.as_mut().map_or(left >= 0.0, |looks| looks.accept(strand, gap, left))
        };
        if is_kept {
            self.objective.keep(strand);
            strand.splice(gap)
        } else {
            strand.restore(gap)
        }
        work + strand.take_work()
    }
}
