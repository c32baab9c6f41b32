//! The one loop: round after round, each method takes its turn at each block that the question has an aim for.

use std::collections::HashMap;

use super::knowledge::Knowledge;
use super::question::{Aim, Question};
use super::shares::{Round, SHARES, Share};
use super::turns::{Turn, Workbench};
use crate::base::budget::Quota;
use crate::base::random::Random;
use crate::base::tables::reserved;
use crate::base::{Budget, Stop};
use crate::bounds::chain::Chain;

/// What a method has done for a question.
#[derive(Clone, Copy, Debug, Default)]
pub struct Record {
    pub method: &'static str,
    pub work: u64,
    /// Turns that met their aim.
    pub wins: u64,
}

pub(super) struct Scheduler<'a> {
    chain: &'a Chain,
    /// By block.
    pub known: Vec<Knowledge>,
    /// By block, for the few where a method has work in progress.
    benches: HashMap<usize, Workbench>,
    /// The bytes that those hold.
    held: usize,
    random: Random,
    pub records: [Record; SHARES.len()],
}

impl<'a> Scheduler<'a> {
    pub fn new(chain: &'a Chain, budget: &mut Budget) -> Result<Self, Stop> {
        let mut known = reserved(chain.blocks.len())?;
        for block in &chain.blocks {
            budget.spend(16)?;
            known.push(Knowledge::new(block, budget)?);
        }
        let records = SHARES.map(|share| Record { method: share.name, ..Record::default() });
        Ok(Self { chain, known, benches: HashMap::new(), held: 0, random: Random::new(0), records })
    }

    /// Works until the question is answered.
    pub fn answer(&mut self, question: &mut impl Question, budget: &mut Budget) -> Result<(), Stop> {
        self.answer_within(question, Quota::ENDLESS, budget).map(drop)
    }

    /// Returns false if it gave up because the quota was used.
    pub fn answer_within(
        &mut self,
        question: &mut impl Question,
        quota: Quota,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        for round in (0..=u32::MAX).map(Round) {
            let mut has_news = true;
            for (row, share) in SHARES.iter().enumerate() {
                if std::mem::take(&mut has_news) && question.is_answered(&self.known, round, budget)? {
                    return Ok(true);
                } else if budget.work.has_used(quota) {
                    return Ok(false);
                }
                // A block that comes first gets the most to do, so they take that place by turns.
                let first = if round == Round(0) { 0 } else { self.random.below(self.known.len()) };
                for block in (first..self.known.len()).chain(0..first) {
                    budget.spend(4)?;
                    while let Some(aim) = question.aim(block, &self.known[block], share.job) {
                        let began = budget.work.spent();
                        if !self.give_turn(share, block, aim.clone(), round, budget)? {
                            break;
                        }
                        let has_won = aim.is_met(&self.known[block]);
                        self.records[row].work += budget.work.spent() - began;
                        self.records[row].wins += u64::from(has_won);
                        has_news = true;
                        if !(question.after_turn(block, &self.known[block], budget) && has_won) {
                            break;
                        }
                    }
                    self.clear_bench_if_done(block, question);
                }
            }
        }
        Err(Stop::Fault)
    }

    /// Returns false if the method declined.
    fn give_turn(
        &mut self,
        share: &Share,
        index: usize,
        aim: Aim,
        round: Round,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let (block, known) = (&self.chain.blocks[index], &mut self.known[index]);
        if !share.method.takes(&block.problem, known, &aim, round) {
            return Ok(false);
        }
        budget.spend(64)?;
        self.benches.try_reserve(1)?;
        let bench = self.benches.entry(index).or_default();
        self.held -= bench.bytes(|_| true);
        let memory = budget.memory.beside(self.held + bench.bytes(|owner| owner != share.method));
        let work = share.work(round, block.problem.len());
        let mut turn =
            Turn { problem: &block.problem, known, bench, aim, round, work, random: &mut self.random };
        let result = budget.within(memory, |budget| turn.take(share.method, budget));
        self.held += bench.bytes(|_| true);
        if bench.is_empty() {
            self.benches.remove(&index);
        }
        result.map(|()| true)
    }

    fn clear_bench_if_done(&mut self, block: usize, question: &impl Question) {
        let is_wanted = |share: &Share| question.aim(block, &self.known[block], share.job).is_some();
        if !self.benches.is_empty() && self.benches.contains_key(&block) && !SHARES.iter().any(is_wanted) {
            self.held -= self.benches.remove(&block).map_or(0, |bench| bench.bytes(|_| true));
        }
    }
}
