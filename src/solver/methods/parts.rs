//! Brings a route toward the target in the whole map, or in its two halves side by side, whatever the number of threads.

use super::prelude::*;
use crate::problem::Halves;

/// What is to be done in one part of the map.
pub(super) struct Part<'a> {
    pub has: &'a dyn Fn(Vertex) -> bool,
    pub target: u32,
    pub work: u64,
    pub random: Random,
}

impl Task<'_> {
    /// Whether each half has room, and the longest route has steps to gain there.
    pub(super) fn can_halve(&self) -> bool {
        self.problem.breadth() >= 16 * (self.problem.clearance() as usize + 3)
            && (1..self.aim.target.saturating_sub(32)).contains(&self.known.longest_steps())
    }

    /// There is a state for each part. `improve` leaves its best in the route, even at a timeout, or else empties it.
    pub(super) fn in_parts<State: Send>(
        &mut self,
        old: Route,
        states: &mut [State],
        work: u64,
        budget: &mut Budget,
        improve: impl Fn(&mut State, Part, &mut Route, &mut Budget) -> Result<(), Stop> + Sync,
    ) -> Result<Status, Stop> {
        budget.work.foresee(work);
        let (problem, whole, work) = (self.problem, self.aim.target, work / states.len() as u64);
        let halves = (states.len() == 2).then(|| Halves::at_random(problem, self.random));
        let target = halves.as_ref().map_or(whole, |_| steps(&old) + (whole - steps(&old)) / 4 * 2);
        let (mut new, seed) = ([copied(&old)?, copied(&old)?], self.random.word());
        let result = budget.side_by_side(
            states.iter_mut().zip(&mut new).zip(0..),
            0,
            |((state, route), half), budget| {
                let has = &|vertex| halves.as_ref().is_none_or(|halves| halves.has(problem, half, vertex));
                improve(
                    state,
                    Part { has, target, work, random: Random::new(seed ^ half as u64) },
                    route,
                    budget,
                )
            },
        );
        // What they have gained is kept whatever the time.
        let own = &mut Budget::default();
        let route =
            if halves.is_some() { Halves::merged(problem, &old, &new, own) } else { copied(&new[0]) }?;
        // Alone, it may still be a draft that misses the steps of `at`.
        let is_kept = self.known.offer(problem, route, own)?;
        debug_assert!(is_kept || halves.is_none(), "the halves do not fit together");
        result.map(|_| Status::Working)
    }
}
