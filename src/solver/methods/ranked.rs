//! The ranked sweep: any statistic of the routes on open floor. It cannot be put down, but its cost
//! can be foreseen.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::prelude::*;
use crate::base::random::Random;
use crate::base::tables::{Growing, collected, reserved};
use crate::engines::ranked::Ranked;
use crate::problem::End;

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

#[derive(Default)]
pub(in crate::solver) struct RankedSweep(Vec<Part>);

impl Method for RankedSweep {
    const HONOURS: &[Constraint] = &[FreeEnd, Visit];
    const PACE: Pace = Pace::Foreseen;
    const SETUP: u64 = 16384;

    /// Beyond this breadth, even a front that is twice as good as rows or columns would be too wide.
    fn is_useful(problem: &Problem) -> bool {
        problem.breadth() <= 48 && problem.free_ends() < 2
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let Goal::Count(statistic) = task.aim.goal else { return Ok(Status::Done) };
        let (wanted, goes_back) =
            (task.aim.wanted(task.known)?, !matches!(statistic, Statistic::ByLength | Statistic::Total));
        let is_total =
            statistic == Statistic::Total || goes_back && wanted.len() == task.known.possible()?.len();
        let lengths = (!is_total).then_some(&wanted);
        let range = lengths.map(|_| task.aim.range.clone());
        // Marks give a length only if the doors have one colour.
        let parities = [0, 1]
            .map(|parity| lengths.is_none_or(|lengths| lengths.iter().any(|length| length % 2 == parity)));
        if self.0.is_empty() && !self.plan(task.problem, (!is_total).then_some(parities), budget)? {
            return Ok(Status::GaveUp(Stop::TooWide));
        }
        let costs = self.0.iter().map(|Part { ranked, .. }| match ranked.cost(range.as_ref()) {
            (work, _) if goes_back => (work, ranked.bytes_to_retrace(range.as_ref())),
            cost => cost,
        });
        let (work, bytes) = costs.fold((0.0, 0.0), |all, one| (all.0 + one.0, f64::max(all.1, one.1)));
        task.known.is_count_foreseen |= bytes <= task.room as f64;
        if bytes > budget.memory.limit() as f64 {
            return Ok(Status::GaveUp(Stop::TooWide));
        } else if !task.share.covers(work) || bytes > task.room as f64 {
            return Ok(Status::Working);
        }
        let counted = match statistic {
            Statistic::ByVertex => self.by_vertex(task.problem, lengths, budget),
            Statistic::Samples { count, seed } => {
                self.sample(task.problem, lengths, count, &mut Random::new(seed), budget)
            }
            Statistic::ByLength | Statistic::Total => {
                return self.count(is_total, task, budget).map(|()| Status::Done);
            }
        };
        task.known.is_count_foreseen &= counted.is_ok();
        counted
            .map(|counted| task.known.counted = Some(counted))
            .map_or_else(Status::after, |()| Ok(Status::Done))
    }
}

impl RankedSweep {
    /// Makes a sweep for each of the `parities` that is wanted, or one for both. Returns false if that is too wide.
    fn plan(
        &mut self,
        problem: &Problem,
        parities: Option<[bool; 2]>,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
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
        self.0 = collected(parts.into_iter().flatten())?;
        Ok(fits)
    }

    fn count(&self, is_total: bool, task: &mut Task, budget: &mut Budget) -> Result<(), Stop> {
        let mut counts = BTreeMap::<u32, BigUint>::new();
        for part @ Part { ranked, .. } in &self.0 {
            let own = if is_total {
                vec![(0, ranked.total(budget)?)]
            } else {
                ranked.by_length(&task.aim.range, budget)?
            };
            own.into_iter()
                .for_each(|(length, count)| *counts.entry(length).or_default() += count * part.directions());
        }
        match is_total {
            true => task.known.set_total(counts.into_values().sum()),
            false => task.known.set_counts(collected(counts)?, task.aim.range.clone()),
        }
    }

    fn by_vertex(
        &self,
        problem: &Problem,
        lengths: Option<&Lengths>,
        budget: &mut Budget,
    ) -> Result<Counted, Halt> {
        let (mut total, mut counts) = (BigUint::ZERO, budget.filled(problem.len(), BigUint::ZERO)?);
        for part in &self.0 {
            let kept = part.ranked.keep(lengths, budget)?;
            kept.add_vertex_counts(&mut counts, part.directions(), budget)?;
            total += kept.total * part.directions();
        }
        Ok(Counted::ByVertex(total, counts))
    }

    /// Each part replaces each route so far with one of its own, by the chance that is its share of the routes so far.
    fn sample(
        &self,
        problem: &Problem,
        lengths: Option<&Lengths>,
        count: usize,
        random: &mut Random,
        budget: &mut Budget,
    ) -> Result<Counted, Halt> {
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
        Ok(Counted::Samples(routes))
    }
}
