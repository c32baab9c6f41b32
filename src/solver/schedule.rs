//! The one loop, and the order of the methods in it.
//!
//! Methods run in rounds. Each says for itself whether it applies and what share of work it asks for, and each round
//! doubles the shares. So the method that suits a block wins within a small factor of its time alone, and nobody has
//! to know beforehand which one that is. A method that keeps spending its share with nothing to show gets less, as in
//! CaDiCaL. Shares are counted work, never time, so the same question always gets the same path.

use super::instance::Instance;
use super::methods::*;
use super::question::Job::{Count, Decide, List, Score, Vary};
use super::question::{Aim, Job, Question};
use crate::base::budget::Quota;
use crate::base::random::Random;
use crate::base::tables::{Growing, collected};
use crate::base::{Budget, Stop};
use crate::problem::Problem;

#[rustfmt::skip]
pub(super) const TABLE: &[Row] = &[
    // Each sweep starts in the first round that can pay for it, so the cheaper one does the count.
    row::<acyclic::NoCycle>        ("count acyclic",     Count),
    row::<puzzle::PuzzleSearch>    ("count by puzzle",   Count),
    row::<dimerization::Dimerization>("dimerization",    Count),
    row::<walks::ShortWalks>       ("count short walks", Count),
    row::<frontier::Frontier>      ("count by frontier", Count),
    row::<ranked::RankedSweep>     ("count by ranks",    Count),
    row::<depth_first::DepthFirst> ("count depth-first", Count),

    row::<cheapest::Cheapest>      ("cheapest way",      Score),
    row::<frontier::Frontier>      ("score by frontier", Score),
    row::<priced_walks::PricedSearch>("priced walks",    Score),
    row::<scored::ScoredReroute>   ("reroute for score", Score),

    row::<detours::Detours>        ("detours",           Decide),
    row::<patching::Patching>      ("patching",          Decide),
    row::<acyclic::NoCycle>        ("acyclic",           Decide),
    row::<components::Components>  ("components",        Decide),
    row::<block_tree::TreeOfBlocks>("tree of blocks",    Decide),
    row::<truncation::Truncation>  ("truncation",        Decide),
    row::<legs::Legs>              ("legs",              Decide),
    row::<negotiation::Negotiation>("negotiation",       Decide),
    row::<residues::Remainders>    ("residues",          Decide),
    row::<puzzle::PuzzleSearch>    ("puzzle",            Decide),
    row::<tour::TourBound>         ("tour",              Decide),
    row::<cuts::Cuts>              ("cuts",              Decide),
    row::<two_way::TwoWay>         ("two-way part",      Decide),
    row::<lanes::Lanes>            ("lanes",             Decide),
    row::<reroute::Reroute>        ("cut and reroute",   Decide),
    row::<flow::FlowBound>         ("flow",              Decide),
    row::<or_opt::Rearranging>     ("or-opt",            Decide),
    row::<deduction::Deduction>    ("deduction",         Decide),
    row::<annealing::Annealing>    ("annealing",         Decide),
    row::<ranked::RankedSweep>     ("ranked sweep",      Decide),
    row::<frontier::Frontier>      ("frontier",          Decide),
    row::<windows::Windows>        ("windows",           Decide),
    row::<strips::StripBound>      ("strips",            Decide),
    row::<cover::CoverSearch>      ("cover",             Decide),
    row::<cover::CoverFromTop>     ("cover from the top", Decide),
    row::<depth_first::DepthFirst> ("depth-first",       Decide),

    row::<depth_first::DepthFirst> ("list depth-first",  List),
    row::<variants::Variants>      ("list variants",     List),
    row::<puzzle::PuzzleSearch>    ("list by puzzle",    List),
    row::<frontier::Frontier>      ("list by frontier",  List),

    // A varied route takes one round. A dense one has no room to be led round the map, and is stirred in place.
    row::<negotiation::Negotiation>("new draft",         Vary),
    row::<shuffle::Shuffle>        ("shuffle",           Vary),
    row::<annealing::Annealing>    ("wander",            Vary),
    row::<reroute::Reroute>        ("polish",            Vary),
    row::<annealing::LastFlips>    ("wander again",      Vary),
];

// A block's retired rows are the bits of one word.
const _: () = assert!(TABLE.len() <= u64::BITS as usize);

/// Each fruitless run halves a method's share, up to so many times. It still grows from then on, so that a method which
/// needs one long run is only delayed.
const MOST_MISSES: u8 = 4;

type Make = fn(&Problem) -> Result<Option<Box<dyn Worker>>, Stop>;

pub(super) struct Row {
    pub name: &'static str,
    job: Job,
    make: Make,
    share: fn(&Task) -> Option<u64>,
}

const fn row<M: Method>(name: &'static str, job: Job) -> Row {
    Row { name, job, make: make::<M>, share: M::share }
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
}

/// The methods of one block.
#[derive(Default)]
struct Roster {
    working: Vec<Entry>,
    /// As bits, the rows whose methods have declined the block, are done with it, or have given up.
    retired: u64,
}

struct Entry {
    row: usize,
    method: Box<dyn Worker>,
    /// Its runs in a row that spent their share, and neither settled a length that matters nor found a longer route.
    misses: u8,
}

impl Schedule {
    pub fn new(blocks: usize) -> Result<Self, Stop> {
        let blocks = collected((0..blocks).map(|_| Roster::default()))?;
        Ok(Self { round: 0, row: 0, blocks, held: 0, cause: Stop::TooWide, random: Random::new(0) })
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
                    .extract_if(.., |entry| TABLE[entry.row].job == job)
                    .for_each(|entry| *held -= entry.method.held_bytes());
            }
        }
        Ok(has_run)
    }

    /// Runs the current row on one block. Returns whether it met the aim, or `None` if it did not run.
    fn run(&mut self, block: usize, aim: Aim, budget: &mut Budget) -> Result<Option<bool>, Stop> {
        let Schedule { round, row: index, blocks, held, cause, random } = &mut self.schedule;
        let (index, row, roster) = (*index, &TABLE[*index], &mut blocks[block]);
        roster.retired |= u64::from(budget.is_switched_off(row.name)) << index;
        if roster.retired >> index & 1 == 1 {
            let is_left =
                |(index, other): (usize, &Row)| other.job == row.job && roster.retired >> index & 1 == 0;
            return if TABLE.iter().enumerate().any(is_left) { Ok(None) } else { Err(*cause) };
        }
        let place = roster.working.iter().position(|entry| entry.row == index);
        let own_bytes = place.map_or(0, |place| roster.working[place].method.held_bytes());
        let memory = budget.memory.beside(*held - own_bytes);
        let (chain, known) = (&self.chain, &mut self.known[block]);
        let problem = &chain.blocks[block].problem;
        let task =
            &mut Task { chain, problem, known, aim, round: *round, work: 0, room: memory.room(), random };
        let Some(share) = (row.share)(task) else {
            return Ok(None);
        };
        if place.is_none() {
            let Some(method) = (row.make)(problem)? else {
                roster.retired |= 1 << index;
                return Ok(None);
            };
            roster.working.try_push(Entry { row: index, method, misses: 0 })?;
        }
        let (place, began) = (place.unwrap_or(roster.working.len() - 1), budget.work.spent());
        let Entry { method, misses, .. } = &mut roster.working[place];
        task.work = share.saturating_mul(1 << task.round.min(40)).min(1 << 56) >> *misses;
        let progress = |task: &Task| (task.aim.lengths_left(task.known), task.known.best());
        let before = (row.job == Decide).then(|| progress(task));
        let status = budget.within(memory, |budget| {
            budget.booked(row.name, |budget| budget.spend(64).and_then(|()| method.work_on(task, budget)))
        });
        // A sweep that only waits for its round spends nothing, and so keeps its whole share.
        if before.is_none_or(|before| before != progress(task)) {
            *misses = 0;
        } else if budget.work.spent() - began >= task.work / 2 {
            *misses = MOST_MISSES.min(*misses + 1);
        }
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
        status.map(|_| Some(has_won))
    }
}

#[cfg(test)]
#[path = "../tests/methods.rs"]
pub(super) mod tests;
