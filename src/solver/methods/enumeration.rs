//! A statistic of routes that a search meets one by one, which serves where they are few.

use num_bigint::BigUint;

use super::prelude::*;
use crate::base::reservoir::Reservoir;
use crate::base::tables::ensure_available;

pub(super) struct Enumeration {
    statistic: Statistic,
    routes: u64,
    /// By length, or by vertex.
    counts: Vec<u64>,
    reservoir: Reservoir<Vertex>,
}

impl Enumeration {
    pub fn new(statistic: Statistic, task: &Task, budget: &mut Budget) -> Result<Self, Stop> {
        let (draws, seed) =
            if let Statistic::Samples { count, seed } = statistic { (count, seed) } else { (0, 0) };
        Ok(Self {
            statistic,
            routes: 0,
            counts: budget.filled(task.problem.len(), 0)?,
            reservoir: Reservoir::new(draws, seed),
        })
    }

    pub fn add(&mut self, route: &[Vertex]) -> Result<(), Stop> {
        self.routes += 1;
        match self.statistic {
            Statistic::ByLength | Statistic::Total => self.counts[route.len() - 1] += 1,
            Statistic::ByVertex => route.iter().for_each(|&vertex| self.counts[vertex] += 1),
            Statistic::Samples { .. } => self.reservoir.add(route)?,
        }
        Ok(())
    }

    /// For a statistic that needs only so many routes of each length.
    pub fn add_counts(&mut self, counts: &[u64]) {
        self.counts.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
        self.routes += counts.iter().sum::<u64>();
    }

    /// Makes it knowledge, once the search has met every wanted route.
    pub fn finish(&mut self, task: &mut Task, budget: &mut Budget) -> Result<(), Stop> {
        ensure_available(64 * self.counts.iter().filter(|&&count| count > 0).count())?;
        let counts = self.counts.iter().map(|&count| BigUint::from(count));
        task.known.counted = Some(match self.statistic {
            Statistic::Total => return task.known.set_total(self.routes.into()),
            Statistic::ByLength => {
                let counts = (0..).zip(counts).filter(|(_, count)| *count != BigUint::ZERO);
                return task.known.set_counts(collected(counts)?, task.aim.range.clone());
            }
            Statistic::ByVertex => Counted::ByVertex(self.routes.into(), collected(counts)?),
            Statistic::Samples { .. } => Counted::Samples(self.reservoir.draw(budget)?),
        });
        Ok(())
    }
}
