//! How much work each method gets.
//!
//! A method has an account for each block. Each round pays in twice as much as the last, and each run is charged what it
//! spends. So a method that overruns waits until its debt is paid, and one that cannot begin yet saves up. Within a small
//! factor, the method that suits a block then wins as soon as it would alone, and nobody has to know which one that is.

use super::methods::{Pace, Prospect, Task};
use super::table::Row;
use crate::base::Budget;
use crate::base::budget::Quota;
use crate::engines::Halt;

/// The first round's share for each vertex, where a method's prospects are slim, fair and strong.
const FIRST_SHARES: [u64; 3] = [16, 256, 1024];
/// A block counts as so many vertices more, since a run costs something even on the smallest.
const SPARE_VERTICES: u64 = 64;
/// A run that closes less than one part in so many of the gap is a miss, and halves the method's share, as in CaDiCaL. That
/// happens at most so many times in a row: the first figure if it still gains a little, and the second if it gains nothing.
/// A better run makes up for two misses.
const GOOD_PART: u64 = 8;
const MOST_MISSES: [u8; 2] = [2, 4];
/// While it saves up for a foreseen cost, a method may put one part in so many on a gamble, which its misses shrink, and
/// one in so many on planning.
const GAMBLING_PART: u64 = 4;
const PLANNING_PART: u64 = 32;
/// A foreseen cost of under a millisecond or two is always paid.
const TRIFLE: u64 = 1 << 19;
/// How many times its savings a run may spend that was foreseen to fit them.
const OVERRUN: u64 = 4;
/// A search that has done this much work is given up if it looks to need that much, which is some minutes.
const PATIENCE: u64 = 1 << 25;
const HOPELESS: f64 = 1e11;
/// With such savings, a count that has no rival tries its luck.
const LAST_RESORT: u64 = 1 << 28;

#[derive(Default)]
pub(super) struct Account {
    savings: i64,
    spent: u64,
    /// The rounds before this one have been paid in.
    unpaid: u32,
    misses: u8,
}

/// What one run may spend.
#[derive(Clone, Copy, Default)]
pub(super) struct Share {
    pub work: u64,
    /// For a gamble.
    pub stake: u64,
    /// The highest cost that it can pay, and what it may spend if it overruns that.
    means: u64,
    most: u64,
    /// The work of the method's earlier runs.
    spent: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Round {
    pub number: u32,
    /// The factor on the first round's shares.
    scale: f64,
    /// The meter's reading at its beginning.
    began: u64,
}

impl Round {
    pub const FIRST: Self = Self { number: 0, scale: 1.0, began: 0 };

    /// Twice this one. But the last that the quota can pay for is cut to fit, so that every method has its part in it.
    /// `None` if what is left of the quota is too little for any method to begin.
    pub fn next(self, quota: Quota, budget: &Budget) -> Option<Self> {
        let (began, left) = (budget.work.spent(), budget.work.left_of(quota));
        let fitting = left as f64 / (began.saturating_sub(self.began) + 1) as f64;
        let growth = if fitting < 3.0 { fitting.max(0.5) } else { 2.0 };
        let (number, scale) = (self.number.saturating_add(1), (self.scale * growth).min(1e12));
        (scale <= left as f64).then_some(Self { number, scale, began })
    }
}

impl Account {
    /// Pays in the round's share. Returns what the method may spend of the work that is `left`, if it is to run now.
    pub fn draw(
        &mut self,
        row: &Row,
        prospect: Prospect,
        task: &Task,
        round: Round,
        left: u64,
    ) -> Option<Share> {
        let vertices = task.problem.len() as u64;
        let share = ((FIRST_SHARES[prospect as usize] * (vertices + SPARE_VERTICES)) as f64 * round.scale)
            .min(1e17) as u64;
        // What a listing has been charged depends on when its timeouts came, and the order of its routes must not.
        if task.known.listing.is_some() {
            return Some(Share { work: share, ..Share::default() });
        }
        if std::mem::replace(&mut self.unpaid, round.number.saturating_add(1)) <= round.number {
            // A method that only waits has failed at nothing, but for its gambles.
            let misses = if row.pace == Pace::Foreseen { 0 } else { self.misses };
            self.savings = (self.savings + (share >> misses) as i64).min(1 << 58);
        }
        let work = u64::try_from(self.savings).ok()?.min(left);
        let means = if row.pace == Pace::Foreseen { work.max(TRIFLE).min(left) } else { work };
        let (stake, most) = ((work / GAMBLING_PART) >> self.misses, left.min(OVERRUN * means));
        (work > row.setup * vertices).then_some(Share { work, stake, means, most, spent: self.spent })
    }

    /// For a run that has spent `work`, with the gap before it and after.
    pub fn charge(&mut self, work: u64, [before, after]: [u64; 2]) {
        (self.savings, self.spent) = (self.savings - work as i64, self.spent + work);
        let (gain, most) = (before.saturating_sub(after), MOST_MISSES[usize::from(after >= before)]);
        self.misses =
            if gain > before / GOOD_PART { self.misses.saturating_sub(2) } else { most.min(self.misses + 1) };
    }
}

impl Share {
    pub fn covers(self, cost: f64) -> bool {
        cost <= self.means as f64
    }

    /// The quota for something that is all or nothing, if the share covers its cost.
    pub fn afford(self, cost: f64, budget: &Budget) -> Result<Quota, Halt> {
        self.covers(cost).then(|| budget.work.quota(self.most)).ok_or(Halt::OutOfWork)
    }

    /// The same, or else a gamble if it may be lucky and cost far less than was foreseen.
    pub fn afford_or_gamble(self, cost: f64, may_be_lucky: bool, budget: &Budget) -> Result<Quota, Halt> {
        self.afford(cost, budget)
            .or_else(|halt| may_be_lucky.then(|| budget.work.quota(self.stake)).ok_or(halt))
    }

    pub fn planning(self) -> u64 {
        self.stake.max(self.work / PLANNING_PART)
    }

    pub fn is_last_resort(self) -> bool {
        self.work >= LAST_RESORT
    }

    /// For a search that has done a part of its job, from 0 to 1.
    pub fn has_hope(self, done: f64) -> bool {
        self.spent < PATIENCE || is_within_reach((self.spent + self.work) as f64 / done)
    }
}

pub(super) fn is_within_reach(cost: f64) -> bool {
    cost < HOPELESS
}
