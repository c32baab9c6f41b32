//! What the swept part of a route looks like from the frontier, and how sweeping a junction changes that.

use super::plan::{Slot, Stage};

/// What a slot holds: one of these three, or `MATE` plus the slot at its strand's other end.
pub(super) type Mark = u32;
pub(super) const UNUSED: Mark = 0;
/// A strand passes through.
const FULL: Mark = 1;
/// The strand from the start or from the door ends here.
const ANCHORED: Mark = 2;
const MATE: Mark = 3;

/// The default state, with every slot unused, is the finished route: until then two ends are anchored.
pub(super) trait State: Copy + Default + Eq {
    fn get(self, slot: Slot) -> Mark;
    /// `None` if the state has no room for the mark.
    fn with(self, slot: Slot, mark: Mark) -> Option<Self>;
    /// The slots where a strand ends.
    fn ends(self) -> impl Iterator<Item = Slot>;
    fn hash(self) -> u64;

    fn initial() -> Self {
        Self::default().with(0, ANCHORED).and_then(|state| state.with(1, ANCHORED)).unwrap_or_default()
    }
}

/// Five bits for each of a few slots.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Packed(u128);

impl Packed {
    pub const SLOTS: u32 = 25;
    const LOWEST_BITS: u128 = ((1 << (5 * Self::SLOTS)) - 1) / 31;
}

impl State for Packed {
    #[inline]
    fn get(self, slot: Slot) -> Mark {
        (self.0 >> (5 * slot)) as Mark & 31
    }

    #[inline]
    fn with(self, slot: Slot, mark: Mark) -> Option<Self> {
        Some(Self(self.0 & !(31 << (5 * slot)) | u128::from(mark) << (5 * slot)))
    }

    fn ends(self) -> impl Iterator<Item = Slot> {
        let mut ends = (self.0 >> 1 | self.0 >> 2 | self.0 >> 3 | self.0 >> 4) & Self::LOWEST_BITS;
        std::iter::from_fn(move || {
            let slot = (ends != 0).then(|| ends.trailing_zeros() / 5);
            ends &= ends.wrapping_sub(1);
            slot
        })
    }

    #[inline]
    fn hash(self) -> u64 {
        mix(mix(0, (self.0 >> 64) as u64), self.0 as u64)
    }
}

/// A few marks among any number of slots: enough for nearly shortest routes across a wide maze.
/// Each entry is a slot above a mark, in descending order, and 0 when spare.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Sparse([u32; LAST + 1]);

const LAST: usize = 15;

impl Sparse {
    #[inline]
    fn place_of(self, slot: Slot) -> usize {
        self.0.iter().take_while(|&entry| entry >> 16 > slot).count()
    }
}

impl State for Sparse {
    #[inline]
    fn get(self, slot: Slot) -> Mark {
        self.0
            .get(self.place_of(slot))
            .filter(|&entry| entry >> 16 == slot)
            .map_or(UNUSED, |entry| entry & 0xFFFF)
    }

    #[inline]
    fn with(mut self, slot: Slot, mark: Mark) -> Option<Self> {
        let place = self.place_of(slot);
        let is_present = self.get(slot) != UNUSED;
        if mark == UNUSED {
            if is_present {
                self.0.copy_within(place + 1.., place);
                self.0[LAST] = 0;
            }
            return Some(self);
        }
        if slot.max(mark) > 0xFFFF || (!is_present && self.0[LAST] != 0) {
            return None;
        } else if !is_present {
            self.0.copy_within(place..LAST, place + 1);
        }
        self.0[place] = slot << 16 | mark;
        Some(self)
    }

    fn ends(self) -> impl Iterator<Item = Slot> {
        self.0
            .into_iter()
            .take_while(|&entry| entry != 0)
            .filter(|entry| entry & 0xFFFF >= ANCHORED)
            .map(|entry| entry >> 16)
    }

    fn hash(self) -> u64 {
        self.0.iter().take_while(|&&entry| entry != 0).fold(0, |hash, &entry| mix(hash, entry.into()))
    }
}

#[inline]
fn mix(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}

/// Calls `emit` with each state that sweeping the stage's junction can lead to, the steps added, and the set
/// of directions taken. `None` if a state has no room.
#[inline(always)]
pub(super) fn successors<S: State>(state: S, stage: &Stage, mut emit: impl FnMut(S, u32, u8)) -> Option<()> {
    let (mark, rest) = (state.get(stage.slot), state.with(stage.slot, UNUSED)?);
    if mark < ANCHORED {
        emit(rest, 0, 0);
    }
    if mark == FULL || state == S::default() {
        return Some(());
    }
    for (index, exit) in stage.exits().iter().enumerate() {
        let Some((state, far)) = arrive(rest, exit.slot)? else { continue };
        if mark != UNUSED {
            // The strand that ends here goes on, unless it would meet its own other end.
            if far != MATE + stage.slot {
                join(state, mark, far, |next| emit(next, exit.steps, exit.direction.bit()))?;
            }
            continue;
        }
        for other in
            stage.exits()[..index].iter().filter(|other| other.slot != exit.slot && MATE + other.slot != far)
        {
            let Some((state, other_far)) = arrive(state, other.slot)? else { continue };
            let directions = exit.direction.bit() | other.direction.bit();
            join(state, far, other_far, |next| emit(next, exit.steps + other.steps, directions))?;
        }
    }
    Some(())
}

/// Brings a corridor to a slot, unless that is full. The mark says where the lengthened strand now ends.
#[inline(always)]
fn arrive<S: State>(state: S, slot: Slot) -> Option<Option<(S, Mark)>> {
    Some(match state.get(slot) {
        FULL => None,
        UNUSED => Some((state, MATE + slot)),
        far => Some((state.with(slot, FULL)?, far)),
    })
}

/// Records that two ends now belong to one strand.
#[inline(always)]
fn join<S: State>(mut state: S, one: Mark, other: Mark, emit: impl FnOnce(S)) -> Option<()> {
    if (one, other) == (ANCHORED, ANCHORED) {
        // The route is whole, and counts only if no other strand is left over.
        if state.ends().next().is_none() {
            emit(S::default());
        }
        return Some(());
    }
    for (end, far) in [(one, other), (other, one)] {
        if end != ANCHORED {
            state = state.with(end - MATE, far)?;
        }
    }
    emit(state);
    Some(())
}
