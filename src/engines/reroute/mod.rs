//! Cut-and-reroute annealing: a piece of the route is taken out, another way is found across the gap, and
//! simulated annealing decides whether to keep it. A move costs about as much as its piece is long.
//!
//! It is slower than flipping faces, but it keeps every rule: it leaves waypoints in place, brings each vertex of
//! `at` to its step, moves free ends, obeys one-way steps and keeps a route clear of itself. It never says NO.

mod flood;
mod gather;
mod greedy;
mod ground;
mod looks;
mod scored;
mod shade;
mod strand;
mod wiggle;

use crate::base::id::Id;
use crate::base::random::Random;
use crate::base::tables::reserved;
use crate::base::{Budget, Stop};
use crate::problem::{End, Problem, Route, Vertex};
use flood::Flood;
use looks::Looks;
pub(crate) use scored::ScoredRerouter;
use strand::{Gap, Strand};
use wiggle::{AtRandom, wiggle};

/// The most vertices that a small move cuts out.
const LONGEST_CUT: usize = 44;
/// Once a route is sketched, a flood beyond this is seldom kept.
const LARGEST_FLOOD: usize = 1000;
/// A flood of this size is for moving a free end a little.
const SMALLEST_FLOOD: usize = 32;
/// Large moves get one part in so many of the work.
const WORK_PER_LARGE_WORK: u64 = 3;
/// The chance in 256 of a turn where looks do not count. Staircases pack more tightly than straight lanes do.
const PACKING_TURNS: u8 = 215;

/// A phase of annealing, with the heat and pull of its `Leeway` at its beginning and at its end.
#[derive(Clone, Copy)]
struct Phase {
    heat: [f64; 2],
    pull: [f64; 2],
    ends_on_target: bool,
}

const FITTING: Phase = Phase { heat: [1.5, 0.2], pull: [1.0, 1.0], ends_on_target: true };
const POLISHING: Phase = Phase { heat: [0.5, 0.15], pull: [0.8, 1.25], ends_on_target: false };
const RETURNING: Phase = Phase { heat: [0.25, 0.25], pull: [1.25, 12.0], ends_on_target: true };

pub(crate) struct Rerouter<'a> {
    strand: Strand<'a>,
    flood: Flood,
    looks: Option<Looks<'a>>,
    target: u32,
    random: &'a mut Random,
    /// The route nearest to the target that obeys `at`, with its miss. The latest of equals.
    best: Route,
    best_miss: u64,
    /// The work before which `best` is not worth copying again.
    next_copy: u64,
}

/// What a move may lose.
#[derive(Clone, Copy)]
struct Leeway {
    /// The mean cost that a move may have.
    heat: f64,
    /// The cost of each step that the route is off its target.
    pull: f64,
    /// So many steps short of the target cost nothing.
    slack: i64,
}

impl<'a> Rerouter<'a> {
    /// The route must obey every rule but the steps of `at`.
    pub fn new(
        problem: &'a Problem,
        route: &[Vertex],
        target: u32,
        random: &'a mut Random,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let mut rerouter = Self {
            strand: Strand::new(problem, route, target, budget)?,
            flood: Flood::new(problem, budget)?,
            looks: None,
            target,
            random,
            best: reserved(problem.len())?,
            best_miss: u64::MAX,
            next_copy: 0,
        };
        rerouter.keep_if_best(true, budget)?;
        Ok(rerouter)
    }

    /// The route nearest to the target that was met. `None` if none obeyed `at`.
    pub fn into_best(self) -> Option<Route> {
        Some(self.best).filter(|best| !best.is_empty())
    }

    fn keep_if_best(&mut self, is_last_chance: bool, budget: &mut Budget) -> Result<(), Stop> {
        let strand = &self.strand;
        let is_due = is_last_chance || budget.work.spent() >= self.next_copy || self.best.is_empty();
        if strand.miss <= self.best_miss && is_due && strand.obeys_at() {
            budget.spend(strand.members.len())?;
            self.best.clear();
            self.best.extend(strand.walk(strand.end(End::Start), End::Door));
            (self.best_miss, self.next_copy) =
                (strand.miss, budget.work.spent() + 32 * self.best.len() as u64);
        }
        Ok(())
    }

    /// From here on, moves are judged by the route's looks too.
    pub fn mind_looks(&mut self, turns: Option<f64>, budget: &mut Budget) -> Result<(), Stop> {
        self.looks = Some(Looks::new(&self.strand, self.target, turns, self.random, budget)?);
        Ok(())
    }

    /// Large moves alone, which lead a thin route all over the map and give it most of its length.
    pub fn sketch(&mut self, moves: u32, work: u64, budget: &mut Budget) -> Result<(), Stop> {
        let (quota, slack) = (budget.work.quota(work), i64::from(self.target / 16));
        let slack = if self.strand.ground.problem.side().at.is_empty() { slack } else { 0 };
        let (heat, pull) = if self.looks.is_some() { (1.0, 0.4) } else { (2.0, 1.0) };
        let leeway = Leeway { heat, pull, slack };
        for _ in 0..moves {
            if budget.work.has_used(quota) || (self.looks.is_none() && self.strand.miss <= slack as u64) {
                break;
            }
            self.large_move(usize::MAX, leeway, budget)?;
            if self.looks.is_none() {
                self.keep_if_best(false, budget)?;
            }
        }
        self.keep_if_best(true, budget)
    }

    /// Anneals until the route has the target's length, or the work is done. Looks count only at first.
    pub fn fit(&mut self, work: u64, budget: &mut Budget) -> Result<(), Stop> {
        if self.looks.is_some() {
            self.anneal(RETURNING, work.min(500 * u64::from(self.target)), budget)?;
        }
        self.looks = None;
        self.anneal(FITTING, work, budget)
    }

    /// Improves the looks, and then returns to the target's length.
    pub fn polish(&mut self, work: u64, budget: &mut Budget) -> Result<(), Stop> {
        self.anneal(POLISHING, work, budget)?;
        self.fit(work / 4, budget)
    }

    fn anneal(&mut self, phase: Phase, work: u64, budget: &mut Budget) -> Result<(), Stop> {
        let (quota, mut next_large) = (budget.work.quota(work), 0);
        while !(phase.ends_on_target && self.strand.miss == 0 || budget.work.has_used(quota)) {
            let left = budget.work.left_of(quota) as f64 / work as f64;
            let [heat, pull] = [phase.heat, phase.pull].map(|[first, last]| last + (first - last) * left);
            let (leeway, began) = (Leeway { heat, pull, slack: 0 }, budget.work.spent());
            if began >= next_large {
                self.large_move(LARGEST_FLOOD, leeway, budget)?;
                next_large = began + WORK_PER_LARGE_WORK * (budget.work.spent() - began);
            } else if self.strand.miss % 2 == 1 && self.random.below(2) == 0 {
                // Only a move of an end changes the parity.
                self.large_move(SMALLEST_FLOOD, leeway, budget)?;
            } else {
                self.small_move(leeway, budget)?;
            }
            self.keep_if_best(false, budget)?;
        }
        self.keep_if_best(true, budget)
    }

    /// A vertex of the route, often a new one: there is room where it has just grown.
    fn pick(&mut self) -> (Vertex, End) {
        let (members, dice) = (&self.strand.members, self.random.word());
        let among = if dice & 6 == 0 && self.looks.is_none() { members.len().min(64) } else { members.len() };
        (members[members.len() - 1 - self.random.below(among)], End::BOTH[dice as usize & 1])
    }

    fn turning(&self) -> u8 {
        self.looks.as_ref().map_or(PACKING_TURNS, |looks| looks.turning(self.strand.steps()))
    }

    fn large_move(&mut self, largest: usize, leeway: Leeway, budget: &mut Budget) -> Result<(), Stop> {
        let problem = self.strand.ground.problem;
        let (from, toward) = self.pick();
        let span = self.random.at_any_scale(self.strand.members.len().min(largest / 8));
        let moves_end =
            problem.sole(toward).is_none() && (self.random.below(4) == 0 || largest == SMALLEST_FLOOD);
        budget.spend(24)?;
        let gap =
            if moves_end { self.strand.cut_end(toward, span) } else { self.strand.cut(from, toward, span) };
        let Some(gap) = gap else { return Ok(()) };
        let reach = self.random.at_any_scale(problem.len().min(largest));
        let turning = self.turning();
        let is_laid = self.flood.bridge(&mut self.strand, gap, reach, turning, self.random, budget)?;
        let allowance = leeway.heat * self.random.exponential();
        budget.spend(self.settle(gap, is_laid, allowance, leeway))
    }

    fn small_move(&mut self, leeway: Leeway, budget: &mut Budget) -> Result<(), Stop> {
        let (from, toward) = self.pick();
        let span = self.random.below(LONGEST_CUT).min(self.random.below(LONGEST_CUT)) + 1;
        budget.spend(16)?;
        let Some(gap) = self.strand.cut(from, toward, span) else { return Ok(()) };
        let allowance = leeway.heat * self.random.exponential();
        let (size, lack) = (self.strand.old.len() as i64, self.strand.lack(gap));
        let stray = if self.looks.is_some() { 2 * self.random.below(3) as i64 } else { allowance as i64 };
        let (fewest, most) = match lack {
            2.. => (size - stray, size + lack.min(2 + 2 * self.random.below(6) as i64)),
            ..=-2 => (size + lack - stray, size + stray - 2 * self.random.below(2) as i64),
            _ => (size - stray, size + stray),
        };
        let guide = AtRandom { fewest: fewest.max(0) as usize, turning: self.turning() };
        let (is_laid, tried) = match gap.to.exists() {
            true => wiggle(&mut self.strand, gap, most.max(0) as usize, guide, self.random),
            false => (false, 0),
        };
        budget.spend(6 * tried + self.settle(gap, is_laid, allowance, leeway))
    }

    /// Keeps the new piece or restores the old one, and returns the work of the whole move.
    #[inline]
    fn settle(&mut self, gap: Gap, is_laid: bool, allowance: f64, leeway: Leeway) -> usize {
        let strand = &mut self.strand;
        let miss = |lack: i64| if lack < 0 { -lack } else { (lack - leeway.slack).max(0) };
        let lack = strand.lack(gap);
        let left = allowance - leeway.pull * (miss(lack - strand.gain()) - miss(lack)) as f64;
        let mut work = 2 * (strand.old.len() + strand.new.len());
        let is_kept = is_laid
            && strand.new != strand.old
            && match &mut self.looks {
                Some(looks) => {
                    work *= 6;
                    looks.accept(strand, gap, left)
                }
                None => left >= 0.0,
            };
        if is_kept {
            strand.splice(gap)
        } else {
            strand.restore(gap)
        }
        work + strand.take_work()
    }
}
