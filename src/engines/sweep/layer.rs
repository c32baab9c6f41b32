//! One layer of states, and the step to the next: first the states and their spans, then their tallies.

use super::plan::{Plan, STATE_WORK, Stage};
use super::state::{State, successors};
use super::tally::{Span, Tally};
use super::{Allowance, Halt};
use crate::graph::NONE;
use crate::{Budget, Stop};

#[derive(Default)]
pub(super) struct Layer<S, T> {
    pub states: Vec<S>,
    pub spans: Vec<Span>,
    /// Where each state's words begin, and the last one's end.
    bounds: Vec<usize>,
    words: Vec<u64>,
    format: T,
}

impl<S: State, T: Tally> Layer<S, T> {
    pub fn first() -> Self {
        let (states, spans) = (vec![S::initial()], vec![Span { least: 0, most: 0 }]);
        Self { states, spans, bounds: vec![0, 1], words: vec![1], format: T::default() }
    }

    #[inline]
    pub fn words(&self, index: usize) -> &[u64] {
        if T::HAS_WORDS { &self.words[self.bounds[index]..self.bounds[index + 1]] } else { &[] }
    }

    /// After the last stage, only the finished state is left.
    pub fn total(&self) -> T::Total {
        self.format.total(self.spans[0], self.words(0))
    }

    pub fn bytes(&self) -> usize {
        bytes(&self.states) + bytes(&self.spans) + bytes(&self.bounds) + bytes(&self.words)
    }

    /// A copy of the states that `keep` accepts.
    pub fn filtered(&self, keep: impl Fn(S) -> bool, budget: &mut Budget) -> Result<Self, Stop> {
        let mut copy = Self { bounds: vec![0], format: self.format, ..Self::default() };
        for (index, &state) in self.states.iter().enumerate() {
            budget.spend(2 + self.words(index).len())?;
            if keep(state) {
                append(&mut copy.states, &[state])?;
                append(&mut copy.spans, &[self.spans[index]])?;
                if T::HAS_WORDS {
                    append(&mut copy.words, self.words(index))?;
                    append(&mut copy.bounds, &[copy.words.len()])?;
                }
            }
        }
        Ok(copy)
    }
}

fn bytes<I>(items: &Vec<I>) -> usize {
    items.capacity() * size_of::<I>()
}

fn append<I: Copy>(items: &mut Vec<I>, more: &[I]) -> Result<(), Stop> {
    items.try_reserve(more.len())?;
    items.extend_from_slice(more);
    Ok(())
}

#[derive(Clone, Copy)]
struct Arc {
    from: u32,
    to: u32,
    steps: u32,
}

/// The most successors that a state has: its junction unused, or any two of four corridors.
pub(super) const FAN_OUT: usize = 7;
/// States between two looks at the budget and at the tables' room.
const BATCH: usize = 256;

pub(super) struct Sweeper<'a, S, T> {
    plan: &'a Plan,
    pub allowance: Allowance,
    until: u64,
    next: Layer<S, T>,
    /// Open addressing into `next.states`.
    table: Vec<u32>,
    arcs: Vec<Arc>,
    /// Each slot's distances from the start and from the door, before stage `stages_seen`.
    levels: Vec<[u32; 2]>,
    stages_seen: usize,
    sorted_levels: Vec<u32>,
}

impl<'a, S: State, T: Tally> Sweeper<'a, S, T> {
    pub fn new(plan: &'a Plan, allowance: Allowance, budget: &Budget) -> Self {
        let (next, table, arcs, levels, sorted_levels) = Default::default();
        let until = budget.after(allowance.work);
        Self { plan, allowance, until, next, table, arcs, levels, stages_seen: usize::MAX, sorted_levels }
    }

    /// Lifts the limit on work, and the pruning that needs stages to come in order.
    pub fn rewind(&mut self) {
        (self.until, self.allowance.reports, self.stages_seen) = (u64::MAX, false, usize::MAX);
    }

    /// Replaces `layer` by the one after stage `index`.
    pub fn advance(
        &mut self,
        layer: &mut Layer<S, T>,
        index: usize,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        if self.allowance.reports {
            let cells_before = |stage| (stage * self.plan.vertices / self.plan.stages.len()) as u64;
            budget.progress.done += cells_before(index + 1) - cells_before(index);
        }
        let prunes = self.plan.prunes(self.allowance.steps) && self.follow_levels(index);
        self.next.states.clear();
        self.next.spans.clear();
        self.arcs.clear();
        self.table.clear();
        for first in (0..layer.states.len()).step_by(BATCH) {
            let batch = first..layer.states.len().min(first + BATCH);
            self.spend(batch.len() * STATE_WORK * (size_of::<S>() / 16 + 2 * usize::from(prunes)), budget)?;
            self.make_room(layer, batch.len() * FAN_OUT, budget)?;
            for from in batch {
                self.expand(layer, from, &self.plan.stages[index], prunes).ok_or(Halt::TooWide)?;
            }
        }
        if T::HAS_WORDS {
            self.add_tallies(layer, budget)?;
        }
        std::mem::swap(layer, &mut self.next);
        Ok(())
    }

    fn spend(&self, work: usize, budget: &mut Budget) -> Result<(), Halt> {
        budget.spend(work)?;
        if budget.spent() > self.until { Err(Halt::OutOfWork) } else { Ok(()) }
    }

    /// Brings `levels` to after stage `index`, unless stages were skipped.
    fn follow_levels(&mut self, index: usize) -> bool {
        if index == 0 {
            self.levels = vec![[0; 2]; self.plan.slots as usize];
            (self.levels[0][1], self.levels[1][0]) = (self.plan.shortest, self.plan.shortest);
        } else if index != self.stages_seen {
            return false;
        }
        self.plan.stages[index].exits().iter().for_each(|exit| self.levels[exit.slot as usize] = exit.levels);
        self.stages_seen = index + 1;
        true
    }

    /// A lower bound on the steps still to come. Strands must pair up the ends, and each is at least as long
    /// as its ends differ in distance from the start, or from the door. On a line, neighbours pair best.
    fn steps_to_come(&mut self, state: S) -> u32 {
        let bounds = [0, 1].map(|origin| {
            self.sorted_levels.clear();
            self.sorted_levels.extend(state.ends().map(|slot| self.levels[slot as usize][origin]));
            self.sorted_levels.sort_unstable();
            self.sorted_levels.chunks_exact(2).map(|pair| pair[1] - pair[0]).sum::<u32>()
        });
        bounds[0].max(bounds[1])
    }

    #[inline]
    fn expand(&mut self, layer: &Layer<S, T>, from: usize, stage: &Stage, prunes: bool) -> Option<()> {
        let Span { least, most } = layer.spans[from];
        successors(
            layer.states[from],
            stage,
            #[inline(always)]
            |state, steps, _| {
                let mut span = Span { least: least + steps, most: most + steps };
                if prunes {
                    let Some(spare) =
                        self.allowance.steps.checked_sub(span.least + self.steps_to_come(state))
                    else {
                        return;
                    };
                    span.most = span.most.min(span.least + (spare & !1));
                }
                let place = self.place_of(state);
                if self.table[place] == NONE {
                    self.table[place] = self.next.states.len() as u32;
                    self.next.states.push(state);
                    self.next.spans.push(span);
                } else {
                    let known = &mut self.next.spans[self.table[place] as usize];
                    *known = Span { least: known.least.min(span.least), most: known.most.max(span.most) };
                }
                if T::HAS_WORDS {
                    self.arcs.push(Arc { from: from as u32, to: self.table[place], steps });
                }
            },
        )
    }

    #[inline(always)]
    fn place_of(&self, state: S) -> usize {
        let mask = self.table.len() - 1;
        let mut place = state.hash() as usize & mask;
        while self.next.states.get(self.table[place] as usize).is_some_and(|&other| other != state) {
            place = (place + 1) & mask;
        }
        place
    }

    /// Fails unless `more` bytes fit beside the tables.
    pub fn check_room(&self, layer: &Layer<S, T>, more: usize) -> Result<(), Halt> {
        let held = layer.bytes() + self.next.bytes() + bytes(&self.table) + bytes(&self.arcs);
        if held.saturating_add(more) > self.allowance.bytes { Err(Halt::TooWide) } else { Ok(()) }
    }

    fn make_room(&mut self, layer: &Layer<S, T>, more: usize, budget: &mut Budget) -> Result<(), Halt> {
        let states = self.next.states.len() + more;
        if states >= NONE as usize / 4 {
            return Err(Halt::TooWide);
        }
        if states > self.next.states.capacity() {
            let more = more + states / 2;
            self.check_room(layer, more * (size_of::<S>() + size_of::<Span>()))?;
            self.next
                .states
                .try_reserve_exact(more)
                .and(self.next.spans.try_reserve_exact(more))
                .map_err(Stop::from)?;
        }
        if T::HAS_WORDS && self.arcs.len() + more > self.arcs.capacity() {
            let more = more + self.arcs.len() / 2;
            self.check_room(layer, more * size_of::<Arc>())?;
            self.arcs.try_reserve_exact(more).map_err(Stop::from)?;
        }
        if 3 * states > 2 * self.table.len() {
            let places = (2 * states).max(3 * layer.states.len()).next_power_of_two();
            self.check_room(layer, places.saturating_sub(self.table.capacity()) * size_of::<u32>())?;
            budget.refill(&mut self.table, places, NONE)?;
            for index in 0..self.next.states.len() {
                budget.spend(4)?;
                let place = self.place_of(self.next.states[index]);
                self.table[place] = index as u32;
            }
        }
        Ok(())
    }

    fn add_tallies(&mut self, layer: &Layer<S, T>, budget: &mut Budget) -> Result<(), Halt> {
        let format = layer.format.next(&layer.words, budget)?;
        let (states, words) =
            (self.next.spans.len(), self.next.spans.iter().map(|&span| format.words(span)).sum::<usize>());
        let growth = words.saturating_sub(self.next.words.capacity())
            + (states + 1).saturating_sub(self.next.bounds.capacity());
        self.check_room(layer, 8 * growth)?;
        let next = &mut self.next;
        next.format = format;
        budget.refill(&mut next.words, words, 0)?;
        budget.refill(&mut next.bounds, states + 1, 0)?;
        (0..states)
            .for_each(|index| next.bounds[index + 1] = next.bounds[index] + format.words(next.spans[index]));
        for &Arc { from, to, steps } in &self.arcs {
            let (from, to) = (from as usize, to as usize);
            let (words, span) = (layer.words(from), next.spans[to]);
            budget.spend(2 + words.len() / 4)?;
            let shift = (layer.spans[from].least + steps - span.least) as usize / 2;
            layer.format.add(
                words,
                format,
                &mut next.words[next.bounds[to]..next.bounds[to + 1]],
                shift,
                span,
            );
        }
        Ok(())
    }
}
