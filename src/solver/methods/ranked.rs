//! The ranked sweep: any statistic of the routes on open floor. It cannot be put down, but its cost
//! can be foreseen.

use super::prelude::*;
use crate::engines::ranked::Sweeps;

#[derive(Default)]
pub(in crate::solver) struct RankedSweep(Option<Sweeps>);

impl Method for RankedSweep {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit];
    const PACE: Pace = Pace::Foreseen;
    const SETUP: u64 = 8192;

    /// Beyond this breadth, even a front that is twice as good as rows or columns would be too wide.
    fn is_useful(problem: &Problem) -> bool {
        problem.breadth() <= 48 && problem.free_ends() < 2
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let Goal::Count(statistic) = task.aim.goal else { return Ok(Status::Done) };
        let (wanted, goes_back) =
            (task.aim.wanted(task.known)?, !matches!(statistic, Statistic::ByLength | Statistic::Total));
        let is_total =
            statistic == Statistic::Total || goes_back && wanted.len() == task.known.possible()?.len();
        let lengths = (!is_total).then_some(&wanted);
        let range = task.aim.range.clone();
        if self.0.is_none() {
            self.0 = Sweeps::new(task.problem, lengths, budget)?;
        }
        let Some(sweeps) = &self.0 else { return Ok(Status::GaveUp(Stop::TooWide)) };
        let (work, bytes) = sweeps.cost(lengths.map(|_| &range), goes_back);
        task.known.is_count_foreseen |= bytes <= task.room as f64;
        if bytes > budget.memory.limit() as f64 {
            return Ok(Status::GaveUp(Stop::TooWide));
        } else if !task.share.covers(work) || bytes > task.room as f64 {
            return Ok(Status::Working);
        }
        let counted = match statistic {
            Statistic::Total => return task.known.set_total(sweeps.total(budget)?).map(|()| Status::Done),
            Statistic::ByLength => {
                return task
                    .known
                    .set_counts(sweeps.by_length(&range, budget)?, range)
                    .map(|()| Status::Done);
            }
            Statistic::ByVertex => sweeps
                .by_vertex(task.problem, lengths, budget)
                .map(|(total, each)| Counted::ByVertex(total, each)),
            Statistic::Samples { count, seed } => sweeps
                .sample(task.problem, lengths, count, &mut Random::new(seed), budget)
                .map(Counted::Samples),
        };
        task.known.is_count_foreseen &= counted.is_ok();
        counted
            .map(|counted| task.known.counted = Some(counted))
            .map_or_else(Status::after, |()| Ok(Status::Done))
    }
}
