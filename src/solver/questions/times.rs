//! Every feasible time: the sums of one length from each block.
//!
//! A narrow block is swept. In a wide one, the longest route is proved, local search finds nearly every length
//! below it, and each length that is left is decided on its own.

use super::sums::Sums;
use crate::base::budget::Progress;
use crate::base::tables::collected;
use crate::base::{Budget, Stop};
use crate::bounds::chain::Chain;
use crate::maze::Maze;
use crate::solver::knowledge::Knowledge;
use crate::solver::question::{Aim, Goal, Question};
use crate::solver::scheduler::Scheduler;
use crate::solver::shares::{Job, Round};

/// Every t for which `solve` is true, ascending.
pub fn feasible_times(maze: &Maze, budget: &mut Budget) -> Result<Vec<u32>, Stop> {
    feasible_times_within(maze, u64::MAX, budget)?.ok_or(Stop::Fault)
}

/// `None` if about `work` is not enough.
pub(crate) fn feasible_times_within(
    maze: &Maze,
    work: u64,
    budget: &mut Budget,
) -> Result<Option<Vec<u32>>, Stop> {
    let Some(chain) = Chain::new(maze, u64::MAX, budget)? else { return Ok(Some(Vec::new())) };
    let mut scheduler = Scheduler::new(&chain, budget)?;
    let mut question = Every { open: collected(scheduler.known.iter().map(|known| known.open().len()))? };
    if !scheduler.answer_within(&mut question, budget.work.quota(work), budget)? {
        return Ok(None);
    }
    let (sums, fixed) =
        (Sums::of(&scheduler.known, |known| known.found().try_clone(), budget)?, chain.fixed_steps());
    collected(sums.totals().iter().map(|total| total + fixed)).map(Some)
}

struct Every {
    /// How many lengths each block had open after its last turn.
    open: Vec<usize>,
}

impl Question for Every {
    fn is_answered(&mut self, known: &[Knowledge], _: Round, budget: &mut Budget) -> Result<bool, Stop> {
        budget.spend(2 * known.len())?;
        let open = self.open.iter().sum();
        if budget.progress.total == 0 {
            budget.progress = Progress::of(0, open);
        }
        Ok(open == 0 || known.iter().any(|known| known.at_most().is_none()))
    }

    fn aim(&self, _: usize, known: &Knowledge, job: Job) -> Option<Aim> {
        let lowest = known.open().first().filter(|_| job == Job::Decide)?;
        let longest = Aim::at_longest(Goal::Every, known).filter(|aim| known.open().contains(aim.target));
        Some(longest.unwrap_or(Aim { goal: Goal::Every, target: lowest, window: lowest..=lowest }))
    }

    fn after_turn(&mut self, block: usize, known: &Knowledge, budget: &mut Budget) -> bool {
        let open = known.open().len();
        budget.progress.done += (std::mem::replace(&mut self.open[block], open) - open) as u64;
        true
    }
}
