//! Two parts of the map that lie so far apart that a route can be changed in both at once.

use super::graph::{Route, Vertex};
use super::links::Links;
use super::statement::Problem;
use super::terrain::Terrain;
use crate::base::random::Random;
use crate::base::{Budget, Stop};

pub(crate) struct Halves {
    axis: usize,
    /// The first half lies before the first of these lines, and the second from the second on.
    lines: [u32; 2],
}

impl Halves {
    /// Near the middle, and elsewhere each time, so that the lines between them get their turn.
    pub fn at_random(problem: &Problem, random: &mut Random) -> Self {
        let (axis, margin) = (random.below(2), problem.clearance() + 1);
        let mut drawn: [u32; 65] =
            std::array::from_fn(|_| problem.coordinates(Vertex(random.below(problem.len()) as u32))[axis]);
        let middle = *drawn.select_nth_unstable(32).1;
        Self { axis, lines: [middle.saturating_sub(margin), middle + margin] }
    }

    pub fn has(&self, problem: &Problem, half: usize, vertex: Vertex) -> bool {
        let line = problem.coordinates(vertex)[self.axis];
        if half == 0 { line < self.lines[0] } else { line >= self.lines[1] }
    }

    /// The route with the changes that each half has made to it. Neither may have changed the order of its crossings.
    pub fn merged(
        problem: &Problem,
        old: &[Vertex],
        new: &[Route; 2],
        budget: &mut Budget,
    ) -> Result<Route, Stop> {
        let mut links = Links::along(&problem.graph, old, budget)?;
        for pair in new.iter().flat_map(|route| route.windows(2)) {
            budget.spend(2)?;
            links.toggle(&problem.graph, pair[0], problem.direction(pair[0], pair[1]));
        }
        let start = if new[0][0] == old[0] { new[1][0] } else { new[0][0] };
        links.route(&problem.graph, start, (new[0].len() + new[1].len() - old.len() - 1) as u32, budget)
    }
}
