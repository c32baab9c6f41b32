//! The longest route between free ends, block by block. Only the crossings of the path that looks best are searched
//! for, each as a problem of its own, until that path is known exactly.

use std::collections::HashMap;

use super::prelude::*;
use crate::bounds::block_tree::{BlockTree, Bounds, Crossing};
use crate::solver::questions::longest_route;

#[derive(Default)]
pub(in crate::solver) struct TreeOfBlocks {
    bounds: Bounds,
    /// The longest route of each crossing, where that is proved.
    routes: HashMap<Crossing, Route>,
}

impl Method for TreeOfBlocks {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, NoTouching, OneWay];
    const RELAXES: &[Constraint] = Constraint::ALL;
    const SETUP: u64 = 64;

    fn is_useful(problem: &Problem) -> bool {
        problem.fixed_ends().is_none()
    }

    fn prospect(task: &Task) -> Option<Prospect> {
        task.is_above_longest().then_some(Fair)
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let (problem, tree) = (task.problem, BlockTree::new(task.problem, budget)?);
        let (quota, is_mostly_one_block) =
            (budget.work.quota(task.share.work), tree.largest_block() > problem.len() * 3 / 4);
        while !budget.work.has_used(quota) {
            let best = tree.best_path(problem, &self.bounds, budget)?;
            task.known.rule_out_above(best.as_ref().map_or(0, |best| best.0))?;
            let Some((at_most, path)) = best.filter(|_| !is_mostly_one_block) else {
                return Ok(Status::Done);
            };
            let (mut route, mut has_news) = (Some(Route::new()), false);
            for crossing in path {
                let bridge = tree.bridge(problem, crossing);
                let mut unproved = None;
                if bridge.is_none() && !self.routes.contains_key(&crossing) {
                    let before = self.bounds.get(&crossing).copied();
                    unproved = self.search(&tree, crossing, task, budget)?;
                    has_news |= before != self.bounds.get(&crossing).copied();
                }
                let piece = bridge.as_ref().map(|step| &step[..]).or(self
                    .routes
                    .get(&crossing)
                    .or(unproved.as_ref())
                    .map(|piece| &piece[..]));
                match (&mut route, piece) {
                    (Some(route), Some(piece)) => {
                        route.try_extend(piece[usize::from(!route.is_empty())..].iter().copied())?
                    }
                    _ => route = None,
                }
            }
            // It is not a route if it breaks a rule that was relaxed, and then it shows only that the bound stands.
            let is_exact = route.as_ref().is_some_and(|route| steps(route) == at_most);
            route.map(|route| task.known.offer(problem, route, budget)).transpose()?;
            if is_exact {
                return Ok(Status::Done);
            } else if !has_news {
                break;
            }
        }
        Ok(Status::Working)
    }
}

impl TreeOfBlocks {
    /// Gives a crossing its part of the share. Returns its best route, unless that is proved longest and kept.
    fn search(
        &mut self,
        tree: &BlockTree,
        crossing: Crossing,
        task: &Task,
        budget: &mut Budget,
    ) -> Result<Option<Route>, Stop> {
        self.bounds.try_reserve(1).and(self.routes.try_reserve(1))?;
        let (cells, at_most) = match tree.problem_of(task.problem, crossing, budget)? {
            Some(part) => longest_route(
                &part,
                task.share.work / task.problem.len() as u64 * 8 * part.len() as u64,
                budget,
            )?,
            None => (None, None),
        };
        let bound = self.bounds.entry(crossing).or_insert(at_most);
        *bound = at_most.min(*bound);
        let route = cells.map(|cells| task.problem.route_along(&cells, budget)).transpose()?;
        match route {
            Some(route) if Some(steps(&route)) == *bound => Ok(self.routes.insert(crossing, route)),
            unproved => Ok(unproved),
        }
    }
}
