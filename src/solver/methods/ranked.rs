//! The ranked sweep: the exact length of the longest route, or any statistic. It cannot be put down, but its cost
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
    const SETUP: u64 = 4096;

    /// Beyond this breadth, even a front that is twice as good as rows or columns would be too wide.
    fn is_useful(problem: &Problem) -> bool {
        problem.breadth() <= 48 && problem.free_ends() < 2
    }

    fn prospect(task: &Task) -> Option<Prospect> {
        (matches!(task.aim.goal, Goal::Count(_)) || task.is_undecided() && task.is_above_longest())
            .then_some(Fair)
    }

    fn run(&mut self, task: &mut Task, budget: &mut Budget) -> Result<Status, Stop> {
        let statistic = if let Goal::Count(statistic) = task.aim.goal { Some(statistic) } else { None };
        let wanted = task.aim.wanted(task.known)?;
        let is_total = match statistic {
            Some(Statistic::ByVertex | Statistic::Samples { .. }) => {
                wanted.len() == task.known.possible()?.len()
            }
            other => other == Some(Statistic::Total),
        };
        let lengths = statistic.filter(|_| !is_total).map(|_| &wanted);
        let range = lengths.map(|_| task.aim.range.clone());
        // Marks give a length only if the doors have one colour.
        let parities = [0, 1]
            .map(|parity| lengths.is_none_or(|lengths| lengths.iter().any(|length| length % 2 == parity)));
        // To plan is dear, and the longest route is seldom worth a sweep.
        if statistic.is_none()
            && task.share.side < Self::SETUP * task.problem.len() as u64
            && self.0.is_empty()
        {
            return Ok(Status::Working);
        } else if self.0.is_empty() && !self.plan(task.problem, (!is_total).then_some(parities), budget)? {
            return Ok(Status::GaveUp(Stop::TooWide));
        }
        let goes_back = matches!(statistic, Some(Statistic::ByVertex | Statistic::Samples { .. }));
        let costs = self.0.iter().map(|Part { ranked, .. }| match ranked.cost(range.as_ref()) {
            (work, _) if goes_back => (work, ranked.bytes_to_retrace(range.as_ref())),
            cost => cost,
        });
        let (work, bytes) = costs.fold((0.0, 0.0), |all, one| (all.0 + one.0, f64::max(all.1, one.1)));
        task.known.is_count_foreseen |= statistic.is_some() && bytes <= task.room as f64;
        if bytes > budget.memory.limit() as f64 {
            return Ok(Status::GaveUp(Stop::TooWide));
        } else if !task.share.covers(work) || bytes > task.room as f64 {
            return Ok(Status::Working);
        }
        let counted = match statistic {
            Some(Statistic::ByVertex) => self.by_vertex(task.problem, lengths, budget),
            Some(Statistic::Samples { count, seed }) => {
                self.sample(task.problem, lengths, count, &mut Random::new(seed), budget)
            }
            Some(Statistic::ByLength | Statistic::Total) | None => {
                return self.count(statistic, task, budget).map(|()| Status::Done);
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

    /// With no statistic, it rules out the lengths above the longest.
    fn count(&self, statistic: Option<Statistic>, task: &mut Task, budget: &mut Budget) -> Result<(), Stop> {
        let (mut counts, mut total, mut longest) = (BTreeMap::<u32, BigUint>::new(), BigUint::ZERO, None);
        for part @ Part { ranked, .. } in &self.0 {
            match statistic {
                Some(Statistic::Total) => total += ranked.total(budget)? * part.directions(),
                Some(_) => {
                    ranked.by_length(&task.aim.range, budget)?.into_iter().for_each(|(length, count)| {
                        *counts.entry(length).or_default() += count * part.directions();
                    })
                }
                None => longest = longest.max(ranked.longest(budget)?),
            }
        }
        match statistic {
            Some(Statistic::Total) => task.known.set_total(total),
            Some(_) => task.known.set_counts(collected(counts)?, task.aim.range.clone()),
            None => task.known.rule_out_above(longest.unwrap_or(0)),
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
