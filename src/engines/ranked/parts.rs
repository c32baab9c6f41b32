//! A sweep has one fixed first vertex, and last ones of one colour. A loop or a free end takes several, which add up.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::Ranked;
use crate::base::random::Random;
use crate::base::tables::{Growing, collected, reserved};
use crate::base::{Budget, Stop};
use crate::engines::Halt;
use crate::problem::{End, Lengths, Problem, Role, Route, Vertex};

/// One of the sweeps that together have every route.
struct Part {
    ranked: Ranked,
    /// The end of the route that the sweep starts from. `None` if it may be either, so that each counts twice.
    from: Option<End>,
}

impl Part {
    fn directions(&self) -> u8 {
        1 + u8::from(self.from.is_none())
    }
}

pub(crate) struct Sweeps(Vec<Part>);

impl Sweeps {
    /// For the routes of some lengths, or of all. `None` if that is too wide.
    pub fn new(
        problem: &Problem,
        lengths: Option<&Lengths>,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Stop> {
        // Marks give a length only if the doors have one colour, so each parity that is wanted has its own sweep.
        let parities =
            lengths.map(|lengths| [0, 1].map(|parity| lengths.iter().any(|length| length % 2 == parity)));
        let from = if problem.is_free(End::Start) { End::Door } else { End::Start };
        let mut parts = Vec::new();
        for first in problem.ends(from) {
            let parity = |last: Vertex| parities.map_or(0, |_| problem.colour(first) ^ problem.colour(last));
            let lasts = collected(
                problem
                    .ends(from.other())
                    .filter(|&last| last != first && parities.is_none_or(|wanted| wanted[parity(last)])),
            )?;
            let mut add = |lasts: &[Vertex], from| {
                parts.try_push(
                    Ranked::new(problem, (first, lasts), budget)?.map(|ranked| Part { ranked, from }),
                )
            };
            if problem.is_free(from.other()) {
                for own in 0..2 {
                    let alike = collected(lasts.iter().copied().filter(|&last| parity(last) == own))?;
                    if !alike.is_empty() {
                        add(&alike, Some(from))?;
                    }
                }
                continue;
            }
            for &last in &lasts {
                // Where a route may run either way between two ends, as a loop's does, one sweep counts both.
                if !(problem.role(last).is(Role::START) && problem.role(first).is(Role::DOOR)) {
                    add(&[last], Some(from))?;
                } else if first < last {
                    add(&[last], None)?;
                }
            }
        }
        let fits = parts.iter().all(Option::is_some);
        fits.then(|| collected(parts.into_iter().flatten()).map(Self)).transpose()
    }

    /// The work and the bytes of a count, or of one that `goes_back` for samples or for counts by vertex.
    pub fn cost(&self, lengths: Option<&RangeInclusive<u32>>, goes_back: bool) -> (f64, f64) {
        let costs = self.0.iter().map(|Part { ranked, .. }| match ranked.cost(lengths) {
            (work, _) if goes_back => (work, ranked.bytes_to_retrace(lengths)),
            cost => cost,
        });
        costs.fold((0.0, 0.0), |all, one| (all.0 + one.0, f64::max(all.1, one.1)))
    }

    pub fn total(&self, budget: &mut Budget) -> Result<BigUint, Stop> {
        self.0.iter().map(|part| Ok(part.ranked.total(budget)? * part.directions())).sum()
    }

    pub fn by_length(
        &self,
        lengths: &RangeInclusive<u32>,
        budget: &mut Budget,
    ) -> Result<Vec<(u32, BigUint)>, Stop> {
        let mut counts = BTreeMap::<u32, BigUint>::new();
        for part in &self.0 {
            for (length, count) in part.ranked.by_length(lengths, budget)? {
                *counts.entry(length).or_default() += count * part.directions();
            }
        }
        collected(counts)
    }

    /// The number of routes, and of those through each vertex.
    pub fn by_vertex(
        &self,
        problem: &Problem,
        lengths: Option<&Lengths>,
        budget: &mut Budget,
    ) -> Result<(BigUint, Vec<BigUint>), Halt> {
        let (mut total, mut counts) = (BigUint::ZERO, budget.filled(problem.len(), BigUint::ZERO)?);
        for part in &self.0 {
            let kept = part.ranked.keep(lengths, budget)?;
            kept.add_vertex_counts(&mut counts, part.directions(), budget)?;
            total += kept.total * part.directions();
        }
        Ok((total, counts))
    }

    /// Each part replaces each route so far with one of its own, by the chance that is its share of the routes so far.
    pub fn sample(
        &self,
        problem: &Problem,
        lengths: Option<&Lengths>,
        count: usize,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Vec<Route>, Halt> {
        let (mut total, mut routes) = (BigUint::ZERO, budget.filled(count, Route::new())?);
        for part in &self.0 {
            let kept = part.ranked.keep(lengths, budget)?;
            let (own, mut replaced) = (&kept.total * part.directions(), reserved(count)?);
            total += &own;
            for route in routes.iter_mut().filter(|_| own != BigUint::ZERO) {
                budget.spend(32)?;
                replaced.extend((random.below_integer(&total) < own).then_some(route));
            }
            for (drawn, route) in
                kept.sample(problem, replaced.len(), random, budget)?.into_iter().zip(replaced)
            {
                *route = drawn;
                if part.from.unwrap_or_else(|| End::BOTH[random.below(2)]) == End::Door {
                    route.reverse();
                }
            }
        }
        routes.retain(|route| !route.is_empty());
        Ok(routes)
    }
}
