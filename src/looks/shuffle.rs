//! Varies a dense route by stirring it into loops, and patching those into one.

use crate::base::random::Random;
use crate::base::{Budget, Stop};
use crate::engines::cover::patch;
use crate::engines::local_search::{Stirred, deal};
use crate::problem::{Lattice, Problem, Route, Vertex};

/// A share of turns that a dense route reaches only by long annealing.
pub(super) const FEW_TURNS: f64 = 0.3;
pub(super) const LARGE: usize = 1024;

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
