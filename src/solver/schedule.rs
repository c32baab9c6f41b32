//! The one loop, and the table that says which methods run, in what order, when, and with how much work.
//!
//! Methods run in rounds, and each round doubles their shares of work. So the method that suits a block wins
//! within a small factor of its time alone, and nobody has to know beforehand which one that is. Shares are
//! counted work, never time, so the same question always gets the same path.

use super::instance::Instance;
use super::methods::{Method, Status, Task, Worker, make};
use super::methods::{acyclic::NoCycle, components::Components, two_way::TwoWay};
use super::methods::{annealing::Annealing, cover::CoverSearch, depth_first::DepthFirst, detours::Detours};
use super::methods::{
    block_tree::TreeOfBlocks, or_opt::Rearranging, truncation::Truncation, variants::Variants,
    walks::ShortWalks,
};
use super::methods::{cuts::Cuts, deduction::Deduction, fill::AsFill, patching::Patching, tour::TourBound};
use super::methods::{flow::FlowBound, frontier::Frontier, negotiation::Negotiation, puzzle::PuzzleSearch};
use super::methods::{
    ranked::RankedSweep,
    reroute::Reroute,
    residues::Remainders,
    shuffle::{FEW_TURNS, Shuffle},
};
use super::question::Job::{Count, Decide, List, Vary};
use super::question::{Aim, Goal, Job, Question};
use crate::base::budget::Quota;
use crate::base::random::Random;
use crate::base::tables::{Growing, collected};
use crate::base::{Budget, Stop};
use crate::problem::Problem;

#[rustfmt::skip]
pub(super) const TABLE: &[Row] = &[
    // Each sweep starts in the first round that can pay for it, so the cheaper one does the count.
    row::<NoCycle>     ("count acyclic",     Count,  |task| task.per_vertex(8192)),
    row::<PuzzleSearch>("count by puzzle",   Count,  |task| task.per_vertex(16384)),
    row::<ShortWalks>  ("count short walks", Count,  |task| task.per_vertex(if is_short(task) { 65536 } else { 128 })),
    row::<Frontier>    ("count by frontier", Count,  |task| task.per_vertex(2048)),
    row::<RankedSweep> ("count by ranks",    Count,  |task| task.per_vertex(2048)).when(|task| task.round > 0),
    row::<DepthFirst>  ("count depth-first", Count,  searching),

    row::<Patching>    ("patching first",    Decide, |task| task.per_vertex(64)).when(|task| is_above_best(task) && is_beyond_detours(task)),
    row::<Detours>     ("detours",           Decide, TO_ITS_END).when(|task| !leaves_no_room(task)),
    row::<NoCycle>     ("acyclic",           Decide, |task| task.per_vertex(1024)),
    row::<Components>  ("components",        Decide, TO_ITS_END),
    row::<TreeOfBlocks>("tree of blocks",    Decide, |task| task.per_vertex(1024)).when(is_above_best),
    row::<Truncation>  ("truncation",        Decide, TO_ITS_END),
    row::<Negotiation> ("negotiation",       Decide, |task| task.per_vertex(if lacks_a_first_route(task) { 4096 } else { 256 }))
        .when(has_rules).heuristic(),
    row::<Remainders>  ("residues",          Decide, TO_ITS_END).when(is_open),
    row::<PuzzleSearch>("puzzle",            Decide, |task| task.per_vertex(2048).max(task.per_vertex(16384).min(1 << 20))),
    row::<TourBound>   ("tour",              Decide, TO_ITS_END).when(|task| task.known.found().floor(task.aim.target).is_none()),
    row::<Cuts>        ("cuts",              Decide, |task| task.per_vertex(512)).when(|task| task.known.found().is_empty()),
    row::<AsFill>      ("as a fill",         Decide, |task| task.per_vertex(4096))
        .when(|task| task.aim.target as usize + 1 == task.problem.len()).heuristic(),
    row::<TwoWay>      ("two-way part",      Decide, |task| task.per_vertex(2048)).when(is_above_best).heuristic(),
    // It is slower than local search, so it gets a large share only where that cannot help.
    row::<Reroute>     ("cut and reroute",   Decide, |task| task.per_vertex(if task.can_flip_freely() { 64 } else { 2048 }))
        .when(has_rules).heuristic(),
    row::<Patching>    ("patching",          Decide, |task| task.per_vertex(64))
        .when(|task| is_above_best(task) && !is_beyond_detours(task) && task.is_crowded()),
    row::<FlowBound>   ("flow",              Decide, TO_ITS_END).when(|task| is_open(task) && is_above_best(task)),
    row::<Rearranging> ("or-opt",            Decide, |task| task.per_vertex(if task.is_crowded() && (task.problem.has_order() || task.problem.is_fill()) { 8192 } else { 1024 }))
        .when(|task| task.is_crowded() || task.problem.has_order()).heuristic(),
    row::<Deduction>   ("deduction",         Decide, |task| task.per_vertex(1024)).when(|task| task.known.found().len() < 2).heuristic(),
    row::<Annealing>   ("annealing",         Decide, |task| task.per_vertex(if is_large(task) { 32 } else { 128 }))
        .at_least(|task| if is_near_a_route(task) { task.per_vertex(256) } else { 0 })
        .when(|task| task.round == 0 && (task.aim.goal == Goal::One || !is_large(task)) || !(is_above_best(task) && CoverSearch::can_lengthen(task))),
    row::<RankedSweep> ("ranked sweep",      Decide, |task| task.per_vertex(4096))
        .when(|task| task.round >= 2 && is_open(task) && is_above_best(task) && !is_large(task)),
    // On a very wide block, even to plan takes longer than the cover search's first gains.
    row::<Frontier>    ("frontier",          Decide, |task| task.per_vertex(1024))
        .when(|task| task.round > 0 || task.aim.goal != Goal::Longest || task.problem.breadth() <= 256),
    row::<CoverSearch> ("cover",             Decide, |task| task.per_vertex(if is_large(task) { 2048 } else { 1024 }))
        .when(|task| is_above_best(task) && (is_open(task) || task.aim.goal == Goal::One)),
    row::<DepthFirst>  ("depth-first",       Decide, searching),

    // The search's share is only for the work that it wastes between two routes.
    row::<DepthFirst>  ("list depth-first",  List,   |_| 1 << 15),
    row::<Variants>    ("list variants",     List,   |_| 1 << 18),
    row::<PuzzleSearch>("list by puzzle",    List,   |_| 1 << 19),
    row::<Frontier>    ("list by frontier",  List,   |_| 1 << 19),

    // A varied route takes one round. A dense one has no room to be led round the map, and is stirred in place.
    row::<Negotiation> ("new draft",         Vary,   |task| task.per_step(500)),
    row::<Shuffle>     ("shuffle",           Vary,   shuffling).when(|task| task.is_crowded()),
    row::<Annealing>   ("wander",            Vary,   |task| task.per_step(if has_wish(task) || is_unchanged(task) { 1000 } else { 400 }))
        .when(|task| task.is_dense() || is_unchanged(task)),
    row::<Reroute>     ("polish",            Vary,   polishing).when(|task| has_wish(task) || !task.is_dense()),
    // A short route has no looks to lose, and flips draw more evenly from its few shapes.
    row::<Annealing>   ("wander again",      Vary,   |task| task.per_step(500)).when(|task| task.aim.target < 32 && !has_wish(task)),
];

const TO_ITS_END: fn(&Task) -> u64 = |_| 0;

/// Whether no wanted route could do more than cross the block and come back. A sweep gains little on such routes.
fn is_short(task: &Task) -> bool {
    (*task.aim.range.end() as usize) / 2 <= task.problem.breadth()
}

/// The steps of `at` prune a depth-first search well.
fn searching(task: &Task) -> u64 {
    task.per_vertex(if task.problem.side().at.is_empty() { 16 } else { 256 })
}

/// On a small block, a sweep would soon find one or show that there is none.
fn lacks_a_first_route(task: &Task) -> bool {
    task.round > 0 && task.known.found().is_empty() && task.problem.len() >= 256
}

fn shuffling(task: &Task) -> u64 {
    match task.aim.variation().turns {
        Some(..=FEW_TURNS) => task.per_step(8000) + task.per_vertex(100),
        Some(_) => task.per_step(1000),
        None => task.per_step(200),
    }
}

fn polishing(task: &Task) -> u64 {
    task.per_step((600 + 2 * u64::from(task.aim.target)).min(2000) << u32::from(has_wish(task)))
}

fn is_unchanged(task: &Task) -> bool {
    task.aim.variation().is_unchanged
}

fn has_rules(task: &Task) -> bool {
    !task.problem.is_plain()
}

fn is_open(task: &Task) -> bool {
    task.known.open().contains(task.aim.target)
}

fn is_above_best(task: &Task) -> bool {
    task.aim.target > task.known.best()
}

/// On so large a block, the exact methods take seconds to begin.
fn is_large(task: &Task) -> bool {
    task.problem.len() >= 1 << 14
}

/// Detours seldom take in the last hundredth of a block, and on a large one it is costly to find that out.
fn is_beyond_detours(task: &Task) -> bool {
    is_large(task) && (task.aim.goal != Goal::One || task.aim.target as usize > task.problem.len() / 100 * 99)
}

/// Whether the best route is too short, and yet leaves too few vertices free to pay for a pass of detours.
fn leaves_no_room(task: &Task) -> bool {
    is_large(task) && is_above_best(task) && task.known.best() as usize > task.problem.len() / 16 * 15
}

/// Annealing mostly covers the last 3% before the cover search has begun.
fn is_near_a_route(task: &Task) -> bool {
    let is_near = |length: usize| length.abs_diff(task.aim.target as usize + 1) < length / 32;
    task.aim.goal == Goal::One && task.known.routes().map(Vec::len).any(is_near)
}

fn has_wish(task: &Task) -> bool {
    task.aim.variation().turns.is_some()
}

type Make = fn(&Problem) -> Result<Option<Box<dyn Worker>>, Stop>;

pub(super) struct Row {
    pub name: &'static str,
    job: Job,
    make: Make,
    when: fn(&Task) -> bool,
    /// The work of round 0.
    share: fn(&Task) -> u64,
    at_least: fn(&Task) -> u64,
    /// On a small block, a method that is mostly for finding routes soon has all that it can, so its share grows at half
    /// the rate.
    is_heuristic: bool,
}

const fn row<M: Method>(name: &'static str, job: Job, share: fn(&Task) -> u64) -> Row {
    Row { name, job, make: make::<M>, when: |_| true, share, at_least: |_| 0, is_heuristic: false }
}

impl Row {
    const fn when(self, when: fn(&Task) -> bool) -> Self {
        Self { when, ..self }
    }

    const fn at_least(self, at_least: fn(&Task) -> u64) -> Self {
        Self { at_least, ..self }
    }

    const fn heuristic(self) -> Self {
        Self { is_heuristic: true, ..self }
    }

    fn work(&self, task: &Task) -> u64 {
        let doublings = task.round >> u32::from(self.is_heuristic && task.problem.len() < 256);
        (self.share)(task).saturating_mul(1 << doublings.min(40)).min(1 << 56).max((self.at_least)(task))
    }
}

/// Where the loop stands. It can be entered again, after a `Stop` too, and goes on with the same row.
pub(super) struct Schedule {
    round: u32,
    row: usize,
    blocks: Vec<Roster>,
    /// The bytes that all the methods hold.
    held: usize,
    /// What to say if every method gives up.
    cause: Stop,
    pub random: Random,
    /// By row, the work done and the aims met.
    pub totals: [(u64, u64); TABLE.len()],
}

/// The methods of one block.
#[derive(Default)]
struct Roster {
    /// Each with its row.
    working: Vec<(usize, Box<dyn Worker>)>,
    /// As bits, the rows whose methods have declined the block, are done with it, or have given up.
    retired: u64,
}

impl Schedule {
    pub fn new(blocks: usize) -> Result<Self, Stop> {
        let (blocks, totals) = (collected((0..blocks).map(|_| Roster::default()))?, [(0, 0); TABLE.len()]);
        Ok(Self { round: 0, row: 0, blocks, held: 0, cause: Stop::TooWide, random: Random::new(0), totals })
    }
}

impl Instance {
    /// Works until the question is answered.
    pub fn answer(&mut self, question: &mut impl Question, budget: &mut Budget) -> Result<(), Stop> {
        self.answer_within(question, Quota::ENDLESS, budget).map(drop)
    }

    /// Returns false if the quota was used first.
    pub fn answer_within<Q: Question>(
        &mut self,
        question: &mut Q,
        quota: Quota,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        while !question.is_answered(&self.known, self.schedule.round, budget)? {
            while let Some(row) = TABLE.get(self.schedule.row) {
                if budget.work.has_used(quota) {
                    return Ok(false);
                }
                let has_run = Q::JOBS.contains(&row.job) && self.pass(question, budget)?;
                if has_run && question.is_answered(&self.known, self.schedule.round, budget)? {
                    return Ok(true);
                }
                self.schedule.row += 1;
            }
            (self.schedule.round, self.schedule.row) = (self.schedule.round.saturating_add(1), 0);
        }
        Ok(true)
    }

    /// Runs the current row on each block that the question has an aim for. Returns whether it ran on any.
    fn pass<Q: Question>(&mut self, question: &mut Q, budget: &mut Budget) -> Result<bool, Stop> {
        let (job, count, mut has_run) = (TABLE[self.schedule.row].job, self.known.len(), false);
        // The block that comes first gets the most to do, so that place goes round.
        let first = if self.schedule.round == 0 { 0 } else { self.schedule.random.below(count) };
        for block in (first..count).chain(0..first) {
            budget.spend(4)?;
            while let Some(aim) = question.aim(block, &self.known[block], job) {
                let Some(has_won) = self.run(block, aim, budget)? else { break };
                has_run = true;
                if !(question.after_run(block, &self.known[block], budget) && has_won) {
                    break;
                }
            }
            let Schedule { blocks, held, .. } = &mut self.schedule;
            let working = &mut blocks[block].working;
            // The methods of a job that is finished here go, but a listing's are kept for its next route.
            if !working.is_empty() && job != List && question.aim(block, &self.known[block], job).is_none() {
                working
                    .extract_if(.., |entry| TABLE[entry.0].job == job)
                    .for_each(|(_, method)| *held -= method.held_bytes());
            }
        }
        Ok(has_run)
    }

    /// Runs the current row on one block. Returns whether it met the aim, or `None` if it did not run.
    fn run(&mut self, block: usize, aim: Aim, budget: &mut Budget) -> Result<Option<bool>, Stop> {
        let Schedule { round, row: index, blocks, held, cause, random, totals } = &mut self.schedule;
        let (index, row, roster) = (*index, &TABLE[*index], &mut blocks[block]);
        if roster.retired >> index & 1 == 1 {
            let is_left =
                |(index, other): (usize, &Row)| other.job == row.job && roster.retired >> index & 1 == 0;
            return if TABLE.iter().enumerate().any(is_left) { Ok(None) } else { Err(*cause) };
        }
        let place = roster.working.iter().position(|entry| entry.0 == index);
        let own_bytes = place.map_or(0, |place| roster.working[place].1.held_bytes());
        let memory = budget.memory.beside(*held - own_bytes);
        let (chain, known) = (&self.chain, &mut self.known[block]);
        let problem = &chain.blocks[block].problem;
        let task =
            &mut Task { chain, problem, known, aim, round: *round, work: 0, room: memory.room(), random };
        if !(row.when)(task) {
            return Ok(None);
        }
        if place.is_none() {
            let Some(method) = (row.make)(problem)? else {
                roster.retired |= 1 << index;
                return Ok(None);
            };
            roster.working.try_push((index, method))?;
        }
        let (place, began) = (place.unwrap_or(roster.working.len() - 1), budget.work.spent());
        let method = &mut roster.working[place].1;
        task.work = row.work(task);
        let status =
            budget.within(memory, |budget| budget.spend(64).and_then(|()| method.work_on(task, budget)));
        *held -= own_bytes;
        match status {
            Ok(Status::Working) | Err(_) => *held += method.held_bytes(),
            Ok(Status::Done | Status::GaveUp(_)) => {
                roster.working.swap_remove(place);
                roster.retired |= 1 << index;
            }
        }
        // Any other cause says more than that the maze is too wide.
        if let (Ok(Status::GaveUp(stop)), Stop::TooWide) = (&status, *cause) {
            *cause = *stop;
        }
        let has_won = task.aim.is_met(task.known);
        totals[index] = (totals[index].0 + budget.work.spent() - began, totals[index].1 + u64::from(has_won));
        status.map(|_| Some(has_won))
    }
}

#[cfg(test)]
#[path = "../tests/methods.rs"]
pub(super) mod tests;
