//! Every feasible time: the sums of one length from each block.
//!
//! A narrow block is swept. In a wide one, the longest route is proved, local search finds nearly every length
//! below it, and each length that is left is decided on its own.

use super::at_once::times_at_once;
use super::decide::search_presolved;
use crate::base::bits::ones;
use crate::base::budget::Progress;
use crate::base::tables::collected;
use crate::base::{Budget, Stop};
use crate::maze::{Maze, Steps};
use crate::presolve::Presolved;
use crate::problem::Sums;
use crate::solver::instance::Instance;
use crate::solver::knowledge::Knowledge;
use crate::solver::question::{Aim, Goal, Job, Question};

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
    let Some(simplest) = Presolved::new(maze, Steps::ANY, budget)? else { return Ok(Some(Vec::new())) };
    let (maze, taken) = (&simplest.maze, simplest.steps_taken());
    if let Some(t) = simplest.t.sole() {
        let path = search_presolved(&simplest, work, budget)?.settled();
        return Ok(path.map(|path| Vec::from_iter(path.map(|_| t as u32 + taken))));
    } else if let Some(times) = times_at_once(maze) {
        budget.spend(16 * maze.floor.open.len())?;
        return collected(ones(times).map(|t| t as u32 + taken)).map(Some);
    }
    let Some(mut instance) = Instance::new(maze, Steps::ANY, budget)? else { return Ok(Some(Vec::new())) };
    let mut question =
        Every { undecided: collected(instance.known.iter().map(|known| known.undecided().len()))? };
    if !instance.answer_within(&mut question, budget.work.quota(work), budget)? {
        return Ok(None);
    }
    let (sums, fixed) = (
        Sums::of(instance.known.iter().map(|known| known.found().try_clone()), budget)?,
        instance.chain.fixed_steps() + taken,
    );
    collected(sums.totals().iter().map(|total| total + fixed)).map(Some)
}

struct Every {
    /// How many lengths each block had undecided when a method last ran on it.
    undecided: Vec<usize>,
}

impl Question for Every {
    const JOBS: &[Job] = &[Job::Decide];

    fn is_answered(&mut self, known: &[Knowledge], _: u32, budget: &mut Budget) -> Result<bool, Stop> {
        budget.spend(2 * known.len())?;
        let undecided = self.undecided.iter().sum();
        if budget.progress.total == 0 {
            budget.progress = Progress::of(0, undecided);
        }
        Ok(undecided == 0 || known.iter().any(|known| known.at_most().is_none()))
    }

    fn aim(&self, _: usize, known: &Knowledge, _: Job) -> Option<Aim> {
        let lowest = known.undecided().first()?;
        let longest =
            Aim::at_longest(Goal::Every, known).filter(|aim| known.undecided().contains(aim.target));
        Some(longest.unwrap_or(Aim::new(Goal::Every, lowest, lowest..=lowest)))
    }

    fn after_run(&mut self, block: usize, known: &Knowledge, budget: &mut Budget) -> bool {
        let undecided = known.undecided().len();
        budget.progress.done += (std::mem::replace(&mut self.undecided[block], undecided) - undecided) as u64;
        true
    }
}
