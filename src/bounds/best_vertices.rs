//! No route scores more than the best vertices of each colour, taken wherever they lie.

use std::cmp::Reverse;

use crate::base::tables::{Growing, collected};
use crate::base::{Budget, Stop};
use crate::problem::{End, Problem, Role};

/// By length up to `most`, the most that a route can gain, or `i64::MIN` if the vertices allow no route.
pub(crate) fn ceilings(
    problem: &Problem,
    gains: &[i64],
    most: u32,
    budget: &mut Budget,
) -> Result<Vec<i64>, Stop> {
    // For each colour and number of vertices, their best sum. The required ones come first.
    let mut sums = [Vec::new(), Vec::new()];
    for (colour, sums) in sums.iter_mut().enumerate() {
        let own = problem.vertices().filter(|&vertex| problem.colour(vertex) == colour);
        let mut ranked =
            collected(own.map(|vertex| Reverse((problem.role(vertex).is(Role::REQUIRED), gains[vertex]))))?;
        budget.spend(8 * ranked.len())?;
        ranked.sort_unstable();
        let mut sum = 0;
        for Reverse((is_required, gain)) in ranked {
            sums.try_push(if is_required { i64::MIN } else { sum })?;
            sum += gain;
        }
        sums.try_push(sum)?;
    }
    let starts = problem.end_colours(End::Start);
    let ceiling = |length: u32| {
        let with_start_of = |colour: usize| {
            let own = sums[colour].get(length as usize / 2 + 1).filter(|&&sum| sum > i64::MIN)?;
            Some(own + sums[1 - colour].get(length.div_ceil(2) as usize).filter(|&&sum| sum > i64::MIN)?)
        };
        (0..2).filter(|&colour| starts[colour]).filter_map(with_start_of).max().unwrap_or(i64::MIN)
    };
    collected((0..=most).map(ceiling))
}
