//! Varies a dense route by dealing its cells anew as loops, and patching those into one.

use super::prelude::*;
use crate::base::random::Random;
use crate::engines::cover::patch;
use crate::engines::local_search::{Stirred, deal};
use crate::problem::Lattice;

#[derive(Default)]
pub(in crate::solver) struct Shuffle;

impl Method for Shuffle {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via];

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let (route, turns) =
            (task.known.route_of(task.aim.target).ok_or(Stop::Fault)?, task.aim.variation().turns);
        if let Some(shuffled) = shuffle(task.problem, route, turns, task.work, task.random, budget)? {
            task.offer(shuffled, budget)?;
        }
        Ok(Status::Done)
    }
}

/// A route over the same vertices. `None` if some loop would not come back, or if their order matters.
pub(crate) fn shuffle(
    problem: &Problem,
    route: &[Vertex],
    turns: Option<f64>,
    work: u64,
    random: &mut Random,
    budget: &mut Budget,
) -> Result<Option<Route>, Stop> {
    let lattice = Lattice::new(problem, budget)?.filter(|_| problem.side().via.len() < 2);
    let Some(mut lattice) = lattice else { return Ok(None) };
    let (own, ends) = (
        lattice.links_along(route, budget)?,
        [route[0], route[route.len() - 1]].map(|end| lattice.sites()[end]),
    );
    lattice.confine_to(&own);
    let dealt =
        turns.is_none_or(|share| share > 0.3).then(|| deal(&lattice, &own, random, budget)).transpose()?;
    for links in dealt.into_iter().chain([own]) {
        let Stirred { links, ends, .. } = Stirred::new(&lattice, (links, ends), turns, work, random, budget)?;
        let patched = patch(problem, &lattice, links, ends, random, budget)?;
        if patched.as_ref().is_some_and(|patched| patched.len() == route.len()) {
            return Ok(patched);
        }
    }
    Ok(None)
}
