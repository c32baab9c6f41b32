//! A route over nearly every vertex: the largest flow between two ends, patched into one.

use super::prelude::*;
use crate::bounds::flow::Flow;
use crate::engines::cover::patch;
use crate::problem::{End, Lattice, Terrain};

/// What the lattice, the flow and the patching hold for each site.
const SITE_BYTES: usize = 40;
const MOST_ATTEMPTS: u32 = 32;

/// With the number of its attempts.
#[derive(Default)]
pub(in crate::solver) struct Patching(u32);

impl Method for Patching {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit];
    /// Its route is kept only if that happens to obey them.
    const RELAXES: &[Constraint] = &[Via, At];
    const PACE: Pace = Pace::Linear;

    /// Among corridors a flow has too many loose ends, unless it must fill them all.
    fn is_useful(problem: &Problem) -> bool {
        problem.is_fill() || !problem.is_sparse()
    }

    fn prospect(task: &Task) -> Option<Prospect> {
        let is_wanted = task.is_above_longest() && (task.is_crowded() || task.aim.goal != Goal::One);
        is_wanted.then_some(Fair)
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let lattice = Lattice::new(task.problem, budget)?;
        let Some(lattice) = lattice.filter(|lattice| task.room >= SITE_BYTES * lattice.size()) else {
            return Ok(Status::Done);
        };
        let (problem, quota) = (task.problem, budget.work.quota(task.share.stake));
        loop {
            attempt(task, &lattice, budget)?;
            self.0 += 1;
            // Another attempt would be about as long, so it is only for want of a long route, or of better ends.
            let is_settled =
                problem.fixed_ends().is_some() && problem.is_crowded_by(task.known.longest_steps());
            if is_settled || problem.has_side_rules() || self.0 == MOST_ATTEMPTS {
                return Ok(Status::Done);
            } else if !task.is_above_longest() || budget.work.has_used(quota) {
                return Ok(Status::Working);
            }
        }
    }
}

fn attempt(task: &mut Task, lattice: &Lattice, budget: &mut Budget) -> Result<(), Stop> {
    let problem = task.problem;
    let Some(ends) = likely_ends(task, budget)? else { return Ok(()) };
    let ends = ends.map(|end| lattice.sites()[end]);
    let mut flow = Flow::rough(lattice, ends.map(Some), budget)?;
    flow.maximise(lattice, budget)?;
    if problem.fixed_ends().is_some() {
        task.known.rule_out_above(flow.edges)?;
        task.known.flow = Some(lattice.graph_links(problem, &flow.links, budget)?);
    }
    let may_gain = flow.edges > task.known.longest_steps() && flow.edges + 1 >= problem.required();
    if may_gain && task.known.longest_steps() < task.aim.target {
        let route = patch(problem, lattice, flow.links, ends, task.random, budget)?;
        route.map(|route| task.known.offer(problem, route, budget)).transpose()?;
    }
    Ok(())
}

/// Ends whose colours suit the target and leave out the fewest vertices. Dead ends come first, since a route can
/// take them in no other way, and chance does the rest.
fn likely_ends(task: &mut Task, budget: &mut Budget) -> Result<Option<[Vertex; 2]>, Stop> {
    let problem = task.problem;
    if let Some(ends) = problem.fixed_ends() {
        return Ok(Some(ends));
    }
    budget.spend(8 * problem.len())?;
    let surplus: i64 = problem.vertices().map(|vertex| 1 - 2 * problem.colour(vertex) as i64).sum();
    let mut pick = |end, colour, other| {
        let candidates =
            problem.ends(end).filter(|&vertex| problem.colour(vertex) == colour && Some(vertex) != other);
        candidates.min_by_key(|&vertex| (problem.degree(vertex).min(2), task.random.word()))
    };
    let pairs = [[0, 0], [0, 1], [1, 0], [1, 1]].map(|[start, door]| {
        let first = pick(End::Start, start, None)?;
        let ends = [first, pick(End::Door, door, Some(first))?];
        let left_out = surplus.abs_diff(1 - (start + door) as i64);
        let degrees: usize = ends.iter().map(|&end| problem.degree(end).min(2)).sum();
        Some(((start + door + task.aim.target as usize) % 2, left_out, degrees, ends))
    });
    Ok(pairs.into_iter().flatten().min().map(|pair| pair.3))
}
