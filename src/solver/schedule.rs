//! The one loop: who runs when.
//!
//! Each round goes down the table of methods, and `shares` says how much work each gets. The linear ones are so cheap that
//! they also follow up every new route at once. Work is counted, never timed, so the same question always gets the same
//! path.

use super::instance::Instance;
use super::methods::{Pace, Status, Task, Worker};
use super::question::{Aim, Job, Question};
use super::shares::{Account, Round, Share};
use super::table::TABLE;
use crate::base::budget::Quota;
use crate::base::random::{Random, scramble};
use crate::base::tables::{Growing, collected};
use crate::base::{Budget, Stop};

/// Where the loop stands. It can be entered again, after a `Stop` too, and goes on with the same row.
pub(super) struct Schedule {
    round: Round,
    /// As bits, the rows that are still to run in this round. The first comes next.
    due: u64,
    blocks: Vec<Roster>,
    /// The bytes that all the methods hold.
    held: usize,
    /// What to say if every method gives up.
    cause: Stop,
    pub seed: u64,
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
    account: Account,
    /// Its own, so that its luck does not change with the other methods.
    random: Random,
}

fn rows_where(is_wanted: impl Fn(usize) -> bool) -> u64 {
    (0..TABLE.len()).map(|row| u64::from(is_wanted(row)) << row).sum()
}

impl Schedule {
    pub fn new(blocks: usize) -> Result<Self, Stop> {
        let blocks = collected((0..blocks).map(|_| Roster::default()))?;
        Ok(Self { round: Round::FIRST, due: u64::MAX, blocks, held: 0, cause: Stop::TooWide, seed: 0 })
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
        let rows = rows_where(|row| Q::JOBS.contains(&TABLE[row].job));
        while !question.is_answered(&self.known, self.schedule.round.number, budget)? {
            while self.schedule.due & rows != 0 {
                if budget.work.has_used(quota) {
                    return Ok(false);
                }
                let row = (self.schedule.due & rows).trailing_zeros() as usize;
                let has_run = self.pass(row, question, quota, budget)?;
                if has_run && question.is_answered(&self.known, self.schedule.round.number, budget)? {
                    return Ok(true);
                }
                self.schedule.due &= !(1 << row);
            }
            let Some(round) = self.schedule.round.next(quota, budget) else { return Ok(false) };
            (self.schedule.round, self.schedule.due) = (round, u64::MAX);
        }
        Ok(true)
    }

    /// Runs a row on each block that the question has an aim for. Returns whether it ran on any.
    fn pass(
        &mut self,
        row: usize,
        question: &mut impl Question,
        quota: Quota,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let (job, count, mut has_run) = (TABLE[row].job, self.known.len(), false);
        // The block that comes first gets the most to do, so that place goes round.
        let first = (scramble(self.schedule.round.number.into()) % count.max(1) as u64) as usize;
        for block in (first..count).chain(0..first) {
            budget.spend(4)?;
            while let Some(aim) = question.aim(block, &self.known[block], job) {
                let Some(has_won) = self.run(row, block, aim, quota, budget)? else { break };
                has_run = true;
                if !(question.after_run(block, &self.known[block], budget) && has_won) {
                    break;
                }
            }
            let Schedule { blocks, held, .. } = &mut self.schedule;
            let working = &mut blocks[block].working;
            // The methods of a job that is finished here go, but a listing's are kept for its next route.
            if !working.is_empty()
                && job != Job::List
                && question.aim(block, &self.known[block], job).is_none()
            {
                working
                    .extract_if(.., |entry| TABLE[entry.row].job == job)
                    .for_each(|entry| *held -= entry.method.held_bytes());
            }
        }
        Ok(has_run)
    }

    /// Runs a row on one block. Returns whether it met the aim, or `None` if it did not run.
    fn run(
        &mut self,
        index: usize,
        block: usize,
        aim: Aim,
        quota: Quota,
        budget: &mut Budget,
    ) -> Result<Option<bool>, Stop> {
        let Schedule { round, due, blocks, held, cause, seed } = &mut self.schedule;
        let (row, roster) = (&TABLE[index], &mut blocks[block]);
        if roster.retired >> index & 1 == 1 {
            let is_any_left = rows_where(|other| TABLE[other].job == row.job) & !roster.retired != 0;
            return if is_any_left { Ok(None) } else { Err(*cause) };
        }
        let (chain, known) = (&self.chain, &mut self.known[block]);
        let problem = &chain.blocks[block].problem;
        let place = roster.working.iter().position(|entry| entry.row == index);
        let own_bytes = place.map_or(0, |place| roster.working[place].method.held_bytes());
        let memory = budget.memory.beside(*held - own_bytes);
        let random =
            row.name.bytes().fold(*seed ^ block as u64, |bits, byte| scramble(bits) ^ u64::from(byte));
        let (share, room, random) = (Share::default(), memory.room(), &mut Random::new(random));
        let mut task = Task { chain, problem, known, aim, share, room, random };
        let Some(prospect) = (row.prospect)(&task) else { return Ok(None) };
        if place.is_none() {
            let Some(method) = (row.make)(problem)?.filter(|_| !budget.is_switched_off(row.name)) else {
                roster.retired |= 1 << index;
                return Ok(None);
            };
            let (account, random) = (Account::default(), task.random.clone());
            roster.working.try_push(Entry { row: index, method, account, random })?;
        }
        let place = place.unwrap_or(roster.working.len() - 1);
        let Entry { method, account, random, .. } = &mut roster.working[place];
        let left = budget.work.left_of(quota).saturating_add(1);
        let Some(share) = account.draw(row, prospect, &task, *round, left) else { return Ok(None) };
        (task.share, task.random) = (share, random);

        let (began, gap, offers) = (budget.work.spent(), task.aim.gap(task.known), task.known.offers());
        let run = |budget: &mut Budget| budget.spend(64).and_then(|()| method.work_on(&mut task, budget));
        let status = budget.within(memory, |budget| budget.booked(row.name, run));
        account.charge(budget.work.spent() - began, [gap, task.aim.gap(task.known)]);
        if task.known.offers() != offers {
            *due |= rows_where(|other| TABLE[other].pace == Pace::Linear);
        }
        let has_won = task.aim.is_met(task.known);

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
        status.map(|_| Some(has_won))
    }
}

#[cfg(test)]
#[path = "../tests/methods.rs"]
pub(super) mod tests;
