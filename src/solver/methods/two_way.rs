//! Takes away the edges of most one-way steps, and has the methods for plain mazes find a route of what is left.

use super::derived::Relation;
use super::prelude::*;
use crate::base::id::Id;
use crate::base::union_find::UnionFind;
use crate::problem::End;

const MOST_ATTEMPTS: usize = 8;

/// With the number of its attempts that had a choice of bridges.
#[derive(Default)]
pub(in crate::solver) struct TwoWay(usize);

/// Which of the steps between two regions is kept.
#[derive(Clone, Copy)]
enum Bridge {
    First,
    Last,
    Own,
    Any,
}

impl Bridge {
    /// A fill that crosses at the rim can keep to straight lanes, which `turns` may wish for.
    fn nth(attempt: usize, task: &Task) -> Self {
        let is_fill = task.aim.target as usize + 1 == task.problem.len();
        let firsts: &[Self] = if is_fill { &[Self::First, Self::Last, Self::Own] } else { &[Self::Own] };
        firsts.get(attempt).copied().unwrap_or(Self::Any)
    }
}

impl Method for TwoWay {
    /// Not `touching=False`, for which a missing edge is a barrier.
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, At, OneWay];
    const SETUP: u64 = 64;

    fn is_useful(problem: &Problem) -> bool {
        problem.has_one_way()
    }

    fn prospect(task: &Task) -> Option<Prospect> {
        task.is_above_longest().then_some(Fair)
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let (problem, quota) = (task.problem, budget.work.quota(task.share.work));
        for _ in 0..MOST_ATTEMPTS {
            let (bridges, has_choice) = bridges(task, Bridge::nth(self.0, task), budget)?;
            self.0 += usize::from(has_choice);
            let Some(part) = problem.two_way_part(bridges.into_iter(), budget)? else { break };
            task.consult(&part, Relation::Restricted, task.aim.goal, budget)?;
            if !has_choice || task.aim.is_met(task.known) || budget.work.has_used(quota) {
                break;
            }
        }
        Ok(Status::Working)
    }
}

/// Two-way edges connect the vertices into regions. Where the longest route in hand first enters a region, this keeps
/// one step between those two regions: the route's own, or another, whose checkerboard colour may let a route
/// take in more. These bridges close no cycle, so a route from the same start can take them only the right way.
/// Returns them, and whether there was any choice.
fn bridges(task: &mut Task, choice: Bridge, budget: &mut Budget) -> Result<(Vec<[Vertex; 2]>, bool), Stop> {
    let (problem, mut sets) = (task.problem, UnionFind::new(task.problem.len())?);
    for vertex in problem.vertices() {
        budget.spend(12)?;
        problem.two_way().neighbours(vertex).for_each(|next| _ = sets.join(vertex, next));
    }
    let regions = collected(Vertex::first(problem.len()).map(|vertex| sets.leader(vertex)))?;
    let ends = |step: &[Vertex; 2]| step.map(|vertex| regions[vertex]);
    let forward = problem.toward(End::Door);
    let steps = problem.vertices().flat_map(|from| forward.neighbours(from).map(move |to| [from, to]));
    let mut crossings = collected(steps.filter(|&[from, to]| regions[from] != regions[to]))?;
    crossings.sort_unstable_by_key(|step| (ends(step), *step));
    let (mut bridges, mut has_choice) = (Vec::new(), false);
    for pair in task.known.longest().into_iter().flat_map(|route| route.windows(2)) {
        if sets.join(pair[0], pair[1]) {
            let own = [pair[0], pair[1]];
            let alike = &crossings[crossings.partition_point(|step| ends(step) < ends(&own))..];
            let count = alike.partition_point(|step| ends(step) == ends(&own));
            has_choice |= count > 1;
            bridges.try_push(match choice {
                Bridge::First => alike[0],
                Bridge::Last => alike[count - 1],
                Bridge::Own => own,
                Bridge::Any => alike[task.random.below(count)],
            })?;
        }
    }
    Ok((bridges, has_choice))
}
