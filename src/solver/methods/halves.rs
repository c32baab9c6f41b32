//! Lengthens the longest route in two halves of the map side by side, whatever the number of threads.

use super::prelude::*;
use crate::base::random::Random;
use crate::problem::Halves;

/// What one half is to do.
pub(super) struct Half<'a> {
    pub has: &'a dyn Fn(Vertex) -> bool,
    pub target: u32,
    pub work: u64,
    pub random: Random,
    /// It leaves its best here, even at a timeout.
    pub route: &'a mut Route,
}

impl Task<'_> {
    /// Whether each half has room, and steps to gain.
    pub(super) fn can_halve(&self) -> bool {
        let side = 16 * (self.problem.clearance() as usize + 3);
        self.problem.breadth() >= side
            && (1..self.aim.target.saturating_sub(32)).contains(&self.known.longest_steps())
    }

    pub(super) fn in_halves<State: Send>(
        &mut self,
        states: [State; 2],
        budget: &mut Budget,
        lengthen: impl Fn(State, Half, &mut Budget) -> Result<(), Stop> + Sync,
    ) -> Result<(), Stop> {
        let (problem, old) = (self.problem, self.known.longest().ok_or(Stop::Fault)?);
        let (halves, mut new) = (Halves::at_random(problem, self.random), [copied(old)?, copied(old)?]);
        let (target, work) = (steps(old) + (self.aim.target - steps(old)) / 4 * 2, self.share.work / 2);
        let randoms = [(); 2].map(|()| Random::new(self.random.word()));
        budget.work.foresee(2 * work);
        let jobs = states.into_iter().zip(&mut new).zip(randoms).enumerate();
        let result = budget.side_by_side(jobs, 0, |(half, ((state, route), random)), budget| {
            let has = &|vertex| halves.has(problem, half, vertex);
            lengthen(state, Half { has, target, work, random, route }, budget)
        });
        // What they have gained is kept whatever the time.
        let own = &mut Budget::default();
        self.offer(Halves::merged(problem, old, &new, own)?, own).and(result).map(drop)
    }
}
