//! States for a problem with one-way steps or a clearance. They wrap another kind of state.
//!
//! A strand may be walked either way until it takes a one-way step or joins an end of the route. From then on one of
//! its tips is its head and the other its tail, and a head may join only a tail.
//!
//! For a clearance, a state also says which swept vertices are used, for as long as an unswept one is near them. A
//! vertex may be used only if none of those lies in its shadow.

use super::moves::Overfull;
use super::stage::{PASSED, Stage, Taken, slot_of};
use super::state::{Letter, Packed, Slot, State};
use crate::base::bits::ones;
use crate::base::id::Id;
use crate::base::random::scramble;
use crate::base::tables::reserved;
use crate::base::{Budget, Stop};
use crate::maze::Direction;
use crate::problem::{Clearance, End, Problem, Vertex, ways_nearer};

/// A tip is one of these, or else the slot of the strand's other tip.
const NO_TIP: u8 = u8::MAX;
const HEAD: u8 = u8::MAX - 1;
const TAIL: u8 = u8::MAX - 2;

/// What one stage needs to know of the swept vertices near its own. Each set has a bit for each of those.
#[derive(Clone, Copy, Default)]
pub(super) struct Nearby {
    near: u64,
    /// By direction, those that it leads nearer to, and the one that it has an edge to.
    nearer: [u64; 4],
    beside: [u64; 4],
    loop_link: u8,
    /// The bit that its own vertex takes, and those that no later stage needs.
    own: u64,
    expired: u64,
}

/// The bit of a loop's start, which is always used.
const LOOP_START: u64 = 1;

impl Nearby {
    /// For each of the vertices, which are all that there are, in the order of the sweep. `None` if the bits run out.
    pub fn along(
        problem: &Problem,
        clearance: Clearance,
        order: &[Vertex],
        budget: &mut Budget,
    ) -> Result<Option<Vec<Self>>, Stop> {
        let mut turns = budget.filled(problem.len(), 0)?;
        order.iter().enumerate().for_each(|(turn, &vertex)| turns[vertex] = turn);
        // By bit, the vertex that holds it, and the last turn that needs it.
        let (mut holders, mut held, mut all) = ([(Vertex::NONE, 0); 64], LOOP_START, reserved(order.len())?);
        for (turn, &vertex) in order.iter().enumerate() {
            budget.spend(32 + 4 * problem.shadow_work())?;
            let (place, mut nearby) = (problem.coordinates(vertex), Self::default());
            let others = ones(held ^ LOOP_START).map(|bit| (1 << bit, problem.cell(holders[bit].0)));
            for (bit, cell) in others.chain(clearance.loop_start.map(|start| (LOOP_START, start))) {
                if clearance.are_near(place, problem.place_of(cell)) {
                    nearby.near |= bit;
                    Direction::each_in(ways_nearer(place, problem.place_of(cell)))
                        .for_each(|way| nearby.nearer[way.index()] |= bit);
                    let edge = problem.exits(vertex).find(|&(_, next)| problem.cell(next) == cell);
                    edge.into_iter().for_each(|(way, _)| nearby.beside[way.index()] = bit);
                }
            }
            nearby.loop_link = problem.loop_link(vertex);
            nearby.expired =
                ones(held ^ LOOP_START).filter(|&bit| holders[bit].1 == turn).map(|bit| 1 << bit).sum();
            held ^= nearby.expired;
            let last =
                problem.within(clearance.area(place, 0)).map(|other| turns[other]).fold(turn, usize::max);
            if last > turn {
                let Some(holder) = holders.get_mut(held.trailing_ones() as usize) else { return Ok(None) };
                (*holder, nearby.own) = ((vertex, last), 1 << held.trailing_ones());
                held |= nearby.own;
            }
            all.push(nearby);
        }
        Ok(Some(all))
    }

    /// The used vertices after the stage, if it uses its own with links to some unswept ones.
    fn after_use(&self, used: u64, links: u8) -> Option<u64> {
        let links = links | self.loop_link;
        let is_linked = |&way: &Direction| links & way.bit() != 0 || used & self.beside[way.index()] != 0;
        let shadow = Direction::ALL
            .into_iter()
            .filter(is_linked)
            .fold(self.near, |left, way| left & !self.nearer[way.index()]);
        ((used | LOOP_START) & shadow == 0).then_some(used & !self.expired | self.own)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Marked<S> {
    inner: S,
    /// By slot. They stay `NO_TIP` if there are no one-way steps.
    tips: [u8; 32],
    used: u64,
}

const _: () = assert!(Packed::SLOTS <= 32);

impl<S: Default> Default for Marked<S> {
    fn default() -> Self {
        Self { inner: S::default(), tips: [NO_TIP; 32], used: 0 }
    }
}

impl<S> Marked<S> {
    /// Joins the strands at two slots, by a corridor that may be walked from the first, from the second, or both.
    fn joined(mut self, slots: [Slot; 2], may_leave: [bool; 2]) -> Option<Self> {
        // A junction with no edge yet is a strand of its own, and both of its tips.
        let [one, other] = slots.map(|slot| match std::mem::replace(&mut self.tips[slot.index()], NO_TIP) {
            NO_TIP => slot.0 as u8,
            tip => tip,
        });
        let forward = may_leave[0] && one != TAIL && other != HEAD;
        let far_tips = match (forward, may_leave[1] && one != HEAD && other != TAIL) {
            (true, true) => [other, one],
            (true, false) => [TAIL, HEAD],
            (false, true) => [HEAD, TAIL],
            (false, false) => return None,
        };
        for (far, tip) in [one, other].into_iter().zip(far_tips) {
            self.tips.get_mut(usize::from(far)).into_iter().for_each(|far| *far = tip);
        }
        // Otherwise the corridor has closed a loop.
        (u32::from(one) != slots[1].0).then_some(self)
    }

    fn after(mut self, stage: &Stage, taken: Taken) -> Option<Self> {
        let mut exits = ones((taken & !PASSED).into()).map(|index| &stage.exits()[index]);
        if let Some(nearby) = stage.nearby() {
            let links = exits.clone().filter(|exit| exit.steps > 0).map(|exit| exit.direction.bit()).sum();
            self.used =
                if taken == 0 { self.used & !nearby.expired } else { nearby.after_use(self.used, links)? };
        }
        match stage.has_one_way {
            true => exits.try_fold(self, |state, exit| {
                state.joined([stage.junction.slot, exit.to.slot], exit.may_leave)
            }),
            false => Some(self),
        }
    }
}

impl<S: State> State for Marked<S> {
    fn get(self, slot: Slot) -> Letter {
        self.inner.get(slot)
    }

    fn with(self, slot: Slot, letter: Letter) -> Option<Self> {
        Some(Self { inner: self.inner.with(slot, letter)?, ..self })
    }

    fn ends(self) -> impl Iterator<Item = Slot> {
        self.inner.ends()
    }

    fn hash(self) -> u64 {
        let words = self.tips.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
        scramble(words.fold(self.inner.hash(), |hash, word| hash.rotate_left(5) ^ word) ^ scramble(self.used))
    }

    fn with_ends_of(mut self, stage: &Stage) -> Self {
        if stage.has_one_way {
            (self.tips[slot_of(End::Start).index()], self.tips[slot_of(End::Door).index()]) = (HEAD, TAIL);
        }
        Self { inner: self.inner.with_ends_of(stage), ..self }
    }

    fn successors(self, stage: &Stage, mut emit: impl FnMut(Self, u32, Taken)) -> Result<(), Overfull> {
        self.inner.successors(stage, |inner, steps, taken| {
            Self { inner, ..self }.after(stage, taken).into_iter().for_each(|next| emit(next, steps, taken));
        })
    }
}
