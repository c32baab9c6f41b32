//! Bounds the score by priced walks, and searches depth-first for a better route wherever that bound allows one.
//! Without room for the bound's table the search goes on alone, so it is always possible.

use super::prelude::*;
use crate::bounds::priced_walks::{ENTRY_BYTES, PricedWalks};
use crate::engines::depth_first::Search;

/// The part of its share that the search gets while the prices still move.
const SEARCH_PART: u64 = 4;
/// The bound on a longer route seldom meets its score.
const LONGEST_PROVED: u32 = 100;

#[derive(Default)]
pub(in crate::solver) struct PricedSearch {
    walks: Option<PricedWalks>,
    search: Option<Search>,
}

impl Method for PricedSearch {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, At, NoTouching, OneWay, Clearance];
    const SETUP: u64 = 32;

    fn prospect(task: &Task) -> Option<Prospect> {
        Some(Prospect::fair_if(task.aim.target <= LONGEST_PROVED || task.problem.has_one_way()))
    }

    fn bytes(&self) -> usize {
        self.walks.as_ref().filter(|walks| walks.has_table()).map_or(0, |walks| walks.entries() * ENTRY_BYTES)
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let lengths = task.known.contenders()?;
        // A far lower limit on steps is worth a new start.
        if self.walks.as_ref().is_none_or(|walks| lengths.last() < Some(walks.most_steps() / 4 * 3)) {
            self.walks = None;
            self.walks =
                PricedWalks::new(task.problem, &task.known.scoring()?.gains, lengths.try_clone()?, budget)?;
        }
        let is_tuning = self.tighten(task, budget)?;
        if self.search.is_none() {
            self.search = Some(Search::new(task.problem, lengths, budget)?);
        }
        self.branch(task, task.share.work / if is_tuning { SEARCH_PART } else { 1 }, budget)
    }
}

impl PricedSearch {
    /// Returns whether more work may lower the bound.
    fn tighten(&mut self, task: &mut Task, budget: &mut Budget) -> Result<bool, Stop> {
        let fits =
            |walks: &&mut PricedWalks| budget.memory.has_room(walks.entries().saturating_mul(ENTRY_BYTES));
        let Some(walks) = self.walks.as_mut().filter(fits) else { return Ok(false) };
        let quota = budget.work.quota(task.share.work);
        while task.share.covers(2.0 * walks.entries() as f64)
            && !(walks.is_settled() || task.aim.is_met(task.known) || budget.work.has_used(quota))
        {
            let (bound, walk) = walks.tighten(task.problem, task.known.scoring()?.bar, budget)?;
            task.known.cap_score(bound)?;
            let route = without_loops(task.problem, &walk, budget)?;
            if task.known.offer(task.problem, copied(&route)?, budget)? {
                task.known.scoring_mut()?.suggest(route);
            }
        }
        Ok(!walks.is_settled())
    }

    fn branch(&mut self, task: &mut Task, work: u64, budget: &mut Budget) -> Result<Status, Stop> {
        let (problem, quota, search) =
            (task.problem, budget.work.quota(work), self.search.as_mut().ok_or(Stop::Fault)?);
        let walks = self.walks.as_ref().filter(|walks| walks.has_table());
        // A thin route seldom shuts itself in, and the bound knows the distances.
        search.floods = walks.is_none_or(|walks| 4 * walks.most_steps() as usize > problem.len())
            || problem.has_waypoints();
        // For each vertex of the search's route, the net gains of those before it.
        let mut sums = budget.filled(problem.len() + 1, 0)?;
        for (walks, (step, &vertex)) in walks.iter().cycle().zip(search.route().iter().enumerate()) {
            sums[step + 1] = sums[step] + walks.net_gain(vertex);
        }
        while !task.aim.is_met(task.known) {
            let scoring = task.known.scoring()?;
            let mut is_hopeless = |route: &[Vertex]| {
                walks.is_some_and(|walks| {
                    sums[route.len()] = sums[route.len() - 1] + walks.net_gain(route[route.len() - 1]);
                    walks.most_after(problem, route, sums[route.len() - 1]) <= scoring.bar
                })
            };
            loop {
                match search.advance_unless(problem, &mut is_hopeless, quota, budget)? {
                    Outcome::Found(()) if scoring.score_of(search.route()) > scoring.bar => break,
                    Outcome::Found(()) => budget.spend(search.route().len())?,
                    Outcome::Exhausted => return task.known.prove_best().map(|()| Status::Done),
                    Outcome::NotYet => return Ok(Status::Working),
                }
            }
            task.offer(copied(search.route())?, budget)?;
        }
        Ok(Status::Working)
    }
}

/// Wherever a walk comes back to a vertex, what lay between is cut out.
fn without_loops(problem: &Problem, walk: &[Vertex], budget: &mut Budget) -> Result<Route, Stop> {
    let mut last_steps = budget.filled(problem.len(), 0)?;
    walk.iter().enumerate().for_each(|(step, &vertex)| last_steps[vertex] = step);
    let kept = std::iter::successors(walk.first(), |&&vertex| walk.get(last_steps[vertex] + 1));
    collected(kept.copied())
}
