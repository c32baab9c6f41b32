//! Varies a dense route by stirring it into loops, and patching those into one.

use super::prelude::*;
use crate::base::random::Random;
use crate::engines::cover::patch;
use crate::engines::local_search::{Stirred, deal};
use crate::problem::Lattice;

/// A share of turns that a dense route reaches only by long annealing.
const FEW_TURNS: f64 = 0.3;
const LARGE: usize = 1024;

#[derive(Default)]
pub(in crate::solver) struct Shuffle;

impl Method for Shuffle {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit, Via, OneWay];

    fn share(task: &Task) -> Option<u64> {
        task.is_crowded().then(|| match task.aim.variation().turns {
            Some(..=FEW_TURNS) => task.per_step(8000) + task.per_vertex(100),
            Some(_) => task.per_step(1000),
            None => task.per_step(200),
        })
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let (problem, target, turns) = (task.problem, task.aim.target, task.aim.variation().turns);
        // Annealing toward a wish can end in a poor pattern, so there are several attempts, each with a part of the
        // work. A large block gains more from one long attempt. The first is quick, in case time is short.
        let parts: &[u64] = match turns {
            None => &[1],
            Some(_) if problem.len() < LARGE => &[16, 5, 5, 5, 5, 5, 5],
            Some(_) => &[16, 4, 1],
        };
        for part in parts {
            let route = task.known.route_of(target).ok_or(Stop::Fault)?;
            // The shuffle gets only the one-way steps that the route takes. It may turn one round, hence the check.
            let taken = route.windows(2).map(|pair| [pair[0], pair[1]]);
            let two_way =
                problem.has_one_way().then(|| problem.two_way_part(taken, budget)).transpose()?.flatten();
            let relaxed = two_way.as_ref().unwrap_or(problem);
            if let Some(shuffled) = shuffle(relaxed, route, turns, task.work / part, task.random, budget)?
                && (!problem.has_one_way() || problem.accepts(&shuffled, budget)?)
            {
                let meets_wish = task.miss_of_wish(&shuffled) == 0.0;
                if task.offer_unless_off_the_wish(shuffled, budget)? && meets_wish {
                    break;
                }
            }
        }
        Ok(Status::Done)
    }
}

/// Another route of the same length. `None` if some loop would not come back, or if the order of vertices matters.
pub(crate) fn shuffle(
    problem: &Problem,
    route: &[Vertex],
    turns: Option<f64>,
    work: u64,
    random: &mut Random,
    budget: &mut Budget,
) -> Result<Option<Route>, Stop> {
    let lattice = Lattice::new(problem, budget)?.filter(|_| problem.side().via.is_empty());
    let Some(mut lattice) = lattice else { return Ok(None) };
    let (own, ends) = (
        lattice.links_along(route, budget)?,
        [route[0], route[route.len() - 1]].map(|end| lattice.sites()[end]),
    );
    let wished = turns.map(|share| (share * route.len() as f64) as u32);
    let stir = |lattice: &Lattice, links, random: &mut Random, budget: &mut Budget| {
        let Stirred { links, ends, .. } = Stirred::new(lattice, (links, ends), wished, work, random, budget)?;
        let patched = patch(problem, lattice, links, ends, random, budget)?;
        Ok::<_, Stop>(patched.filter(|patched| patched.len() == route.len()))
    };
    // The first attempt is the bolder one. For few turns it may change which vertices are left out, but it has too
    // little work to put a large block in order after a deal.
    let wishes_few = turns.is_some_and(|share| share <= FEW_TURNS);
    if !wishes_few {
        lattice.confine_to(&own);
    }
    let links = if wishes_few && problem.len() >= LARGE {
        own.try_clone()?
    } else {
        deal(&lattice, &own, random, budget)?
    };
    if let Some(shuffled) = stir(&lattice, links, random, budget)? {
        return Ok(Some(shuffled));
    }
    lattice.confine_to(&own);
    stir(&lattice, own, random, budget)
}
