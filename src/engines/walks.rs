//! Short self-avoiding walks, met one by one by the barest depth-first search.
//!
//! Where an end is free, nearly every walk is a route and there is nothing to prune, so the least work for each
//! step wins. Its cost can be foreseen, by Knuth's estimate from a few random walks.

use crate::base::bits::ones;
use crate::base::budget::Quota;
use crate::base::id::Id;
use crate::base::random::Random;
use crate::base::tables::{collected, reserved};
use crate::base::{Budget, Stop};
use crate::engines::Halt;
use crate::problem::{End, Lengths, Problem, Role, Route, Vertex, distances};

/// The search recurses once for each step.
pub(crate) const MOST_STEPS: u32 = 63;

#[derive(Clone, Copy)]
struct Place {
    /// A missing neighbour is the last place, which is always blocked.
    around: [Vertex; 4],
    to_door: u32,
    /// How many of the route's vertices keep a walk out of it.
    blocks: u8,
    is_end_only: bool,
}

pub(crate) struct Walks<'a> {
    problem: &'a Problem,
    places: Vec<Place>,
    /// The wanted lengths, as bits, and the largest.
    lengths: u64,
    most: u32,
    route: Route,
    /// By length.
    pub counts: [u64; MOST_STEPS as usize + 1],
    /// The vertices entered since the budget was last told.
    work: usize,
}

impl<'a> Walks<'a> {
    pub fn new(problem: &'a Problem, lengths: &Lengths, budget: &mut Budget) -> Result<Self, Stop> {
        let (to_door, nowhere) = (
            distances(&problem.toward(End::Start), problem.ends(End::Door), budget)?,
            Vertex::at(problem.len()),
        );
        let place = |vertex| Place {
            around: problem.toward(End::Door).around(vertex).map(|next| next.if_any().unwrap_or(nowhere)),
            to_door: to_door[vertex],
            blocks: 0,
            is_end_only: problem.role(vertex).is(Role::END_ONLY),
        };
        let blocked = Place { around: [nowhere; 4], to_door: 0, blocks: 1, is_end_only: true };
        Ok(Self {
            problem,
            places: collected(problem.vertices().map(place).chain([blocked]))?,
            lengths: lengths.iter().map(|length| 1 << length).sum(),
            most: lengths.last().unwrap_or(0),
            route: reserved(MOST_STEPS as usize + 1)?,
            counts: [0; MOST_STEPS as usize + 1],
            work: 0,
        })
    }

    /// The neighbours that a walk with `left` steps to go can take, as bits.
    #[inline(always)]
    fn ways_on(&self, place: &Place, left: u32) -> u8 {
        let is_open = |next: &Place| (next.blocks == 0) & (next.to_door < left);
        (0..4).map(|way| u8::from(is_open(&self.places[place.around[way]])) << way).sum()
    }

    /// Blocks a vertex that the walk goes on from, or with -1 frees it again.
    #[inline(always)]
    fn block(&mut self, vertex: Vertex, change: i8) {
        let mut add = |vertex: Vertex| {
            self.places[vertex].blocks = self.places[vertex].blocks.wrapping_add_signed(change)
        };
        add(vertex);
        if self.problem.side().no_touching {
            self.problem.neighbours(vertex).for_each(add);
        }
    }

    /// About how many vertices the whole search enters.
    pub fn estimate(&mut self, random: &mut Random, budget: &mut Budget) -> Result<f64, Stop> {
        const PROBES: usize = 64;
        let (starts, mut total) = (collected(self.problem.ends(End::Start))?, 0.0);
        for _ in 0..PROBES {
            budget.spend(8 * self.most as usize)?;
            let (mut vertex, mut walks) = (starts[random.below(starts.len())], starts.len() as f64);
            for left in (1..=self.most).rev() {
                let (place, ways) = (self.places[vertex], self.ways_on(&self.places[vertex], left));
                let Some(way) = ones(ways.into()).nth(random.below(ways.count_ones() as usize)) else {
                    break;
                };
                walks *= f64::from(ways.count_ones());
                total += walks;
                self.block(vertex, 1);
                self.route.push(vertex);
                vertex = place.around[way];
            }
            while let Some(vertex) = self.route.pop() {
                self.block(vertex, -1);
            }
        }
        Ok(total / PROBES as f64)
    }

    /// Counts the routes by length, and shows each to `visit`, unless it `ONLY_COUNTS`.
    pub fn run<const ONLY_COUNTS: bool>(
        &mut self,
        visit: &mut impl FnMut(&[Vertex]) -> Result<(), Stop>,
        quota: Quota,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        self.problem
            .ends(End::Start)
            .try_for_each(|start| self.extend::<ONLY_COUNTS>(start, self.most, visit, quota, budget))
    }

    fn extend<const ONLY_COUNTS: bool>(
        &mut self,
        vertex: Vertex,
        left: u32,
        visit: &mut impl FnMut(&[Vertex]) -> Result<(), Stop>,
        quota: Quota,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let (place, taken) = (self.places[vertex], self.most - left);
        self.work += 1;
        if self.work >= 1 << 12 {
            budget.spend(2 * std::mem::take(&mut self.work))?;
            if budget.work.has_used(quota) {
                return Err(Halt::OutOfWork);
            }
        }
        let is_route = place.to_door == 0 && taken > 0 && self.lengths >> taken & 1 == 1;
        self.counts[taken as usize] += u64::from(is_route);
        if !ONLY_COUNTS {
            self.route.push(vertex);
            is_route.then(|| visit(&self.route)).transpose()?;
        }
        let ways = if place.is_end_only && taken > 0 { 0 } else { self.ways_on(&place, left) };
        if left == 1 {
            // Each way that is left leads to a door, and ends a route of the most steps.
            self.counts[self.most as usize] += u64::from(ways.count_ones());
            for way in ones(ways.into()).filter(|_| !ONLY_COUNTS) {
                self.route.push(place.around[way]);
                visit(&self.route)?;
                self.route.pop();
            }
        } else if ways != 0 {
            self.block(vertex, 1);
            for way in ones(ways.into()) {
                self.extend::<ONLY_COUNTS>(place.around[way], left - 1, visit, quota, budget)?;
            }
            self.block(vertex, -1);
        }
        if !ONLY_COUNTS {
            self.route.pop();
        }
        Ok(())
    }
}
