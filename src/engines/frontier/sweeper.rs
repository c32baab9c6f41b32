//! The step from one layer to the next: first the states and their spans, then their tallies.

use super::Swept;
use super::layer::{Layer, Tallies};
use super::lookahead::Lookahead;
use super::moves::Overfull;
use super::plan::{Plan, STATE_WORK};
use super::stage::{Stage, Taken, slot_of};
use super::state::State;
use super::tally::{Spacing, Span, Tally};
use crate::base::budget::Quota;
use crate::base::tables::Growing;
use crate::base::{Budget, Stop};
use crate::engines::Halt;
use crate::problem::End;

/// A way from a state of one layer to a state of the next.
#[derive(Clone, Copy, Default)]
pub(super) struct Arc {
    pub from: u32,
    pub to: u32,
    /// The steps added, shifted above seven bits for the exits taken. No maze has 2^25 steps.
    label: u32,
}

impl Arc {
    #[inline]
    pub fn steps(self) -> u32 {
        self.label >> 7
    }

    pub fn taken(self) -> Taken {
        self.label as Taken & 0x7F
    }
}

const VACANT: u32 = u32::MAX;
/// How many states are expanded between two checks of the budget and of the tables' room.
const BATCH: usize = 256;

pub(crate) struct Sweeper<S, T> {
    /// The index of the next stage.
    pub(super) stage: usize,
    pub(super) layer: Layer<S, T>,
    /// The arcs that led to `layer`. They are recorded only if the tally has words.
    pub(super) arcs: Vec<Arc>,
    /// The bytes of the layers that its owner keeps, which count against the same limit.
    pub(super) kept_bytes: usize,
    next: Layer<S, T>,
    /// Open addressing into `next.states`.
    table: Vec<u32>,
    /// The limit on steps, if the sweep prunes by it.
    pruning: Option<(u32, Lookahead)>,
    /// Routes of fewer steps may be ignored.
    least: u32,
    /// How many layers it and its owner will hold at once, for the memory forecast. 0 disables that.
    pub(super) layers_held: usize,
}

/// All that a sweep needs to repeat its stages from one layer on, with the same result.
pub(super) struct Snapshot<S, T> {
    stage: usize,
    layer: Layer<S, T>,
    pruning: Option<(u32, Lookahead)>,
}

impl<S: State, T: Tally> Sweeper<S, T> {
    pub(super) fn new(plan: &Plan, least: u32, limit: u32) -> Result<Self, Halt> {
        let mut anchors = End::BOTH.map(slot_of).into_iter().zip(plan.alphabet.outer_anchors());
        let first = anchors.try_fold(S::default(), |state, (slot, anchor)| state.with(slot, anchor));
        let layer =
            Layer::of(first.ok_or(Halt::TooLarge(Stop::TooManyStrands))?.with_ends_of(&plan.stages[0]))?;
        let pruning =
            plan.prunes(limit).then(|| plan.lookahead()).transpose()?.map(|lookahead| (limit, lookahead));
        Ok(Self {
            stage: 0,
            layer,
            arcs: Vec::new(),
            kept_bytes: 0,
            next: Layer::default(),
            table: Vec::new(),
            pruning,
            least: if T::IS_DIVISIBLE && plan.spacing.tells_lengths() { least } else { 0 },
            layers_held: if T::IS_DIVISIBLE { 2 } else { 0 },
        })
    }

    /// Goes on from a kept layer. The lookahead was not kept with it, so pruning stops.
    pub(super) fn restart_unpruned(&mut self, stage: usize, layer: Layer<S, T>) {
        (self.stage, self.layer, self.pruning) = (stage, layer, None);
    }

    /// A copy of the current layer, which is charged to `kept_bytes`.
    pub(super) fn copy_layer(&mut self, budget: &mut Budget) -> Result<Layer<S, T>, Halt> {
        self.check_room(2 * self.layer.bytes(), budget)?;
        let layer = self.layer.filtered(|_| true, budget)?;
        self.kept_bytes += layer.bytes();
        Ok(layer)
    }

    pub(super) fn snapshot(&mut self, budget: &mut Budget) -> Result<Snapshot<S, T>, Halt> {
        let layer = self.copy_layer(budget)?;
        let pruning =
            self.pruning.as_ref().map(|(limit, ahead)| ahead.try_clone().map(|ahead| (*limit, ahead)));
        Ok(Snapshot { stage: self.stage, layer, pruning: pruning.transpose()? })
    }

    pub(super) fn rewind(&mut self, Snapshot { stage, layer, pruning }: Snapshot<S, T>) {
        self.kept_bytes -= layer.bytes();
        (self.stage, self.layer, self.pruning) = (stage, layer, pruning);
    }

    /// The tallies before the stage that it has just done.
    pub(super) fn take_previous(&mut self) -> Tallies<T> {
        std::mem::take(&mut self.next.tallies)
    }

    pub(super) fn is_finished(&self, plan: &Plan) -> bool {
        self.stage == plan.stages.len()
    }

    pub(super) fn finish(
        &mut self,
        plan: &Plan,
        quota: Quota,
        budget: &mut Budget,
    ) -> Result<Swept<T::Total>, Halt> {
        while !self.is_finished(plan) {
            self.advance(plan, quota, budget)?;
        }
        // Every slot is vacant by now, so there is one state at most.
        let tallies = &self.layer.tallies;
        let total =
            tallies.spans.first().map(|&span| tallies.format.total(span, plan.spacing, tallies.words(0)));
        Ok(Swept {
            total: total.transpose()?,
            holds_to: self.pruning.as_ref().map_or(u32::MAX, |&(limit, _)| limit),
        })
    }

    /// Does one stage, unless the quota is used up.
    pub(super) fn advance(&mut self, plan: &Plan, quota: Quota, budget: &mut Budget) -> Result<(), Halt> {
        if budget.work.has_used(quota) {
            return Err(Halt::OutOfWork);
        }
        let stage = &plan.stages[self.stage];
        self.pruning.iter_mut().for_each(|(_, lookahead)| lookahead.follow(stage, &plan.potentials));
        let state_work =
            STATE_WORK * ((size_of::<S>() / 16).min(2) + 2 * usize::from(self.pruning.is_some()));
        self.next.states.clear();
        self.next.tallies.spans.clear();
        self.arcs.clear();
        self.table.clear();
        budget.spend(8)?;
        for first in (0..self.layer.states.len()).step_by(BATCH) {
            let batch = first..self.layer.states.len().min(first + BATCH);
            budget.spend(batch.len() * state_work)?;
            self.make_room(batch.len() * stage.fan_out(), budget)?;
            for from in batch {
                self.expand(from, stage, plan.spacing)
                    .map_err(|Overfull| Halt::TooLarge(Stop::TooManyStrands))?;
            }
        }
        if T::HAS_WORDS {
            self.add_tallies(plan, budget)?;
        }
        std::mem::swap(&mut self.layer, &mut self.next);
        self.stage += 1;
        if self.will_outgrow_memory(plan, budget) { Err(Halt::TOO_WIDE) } else { Ok(()) }
    }

    /// Whether its layers are sure to outgrow the memory later. The forecast errs low: each junction more on
    /// the frontier at least doubles the states, and their words grow at least in step with the sweep.
    fn will_outgrow_memory(&self, plan: &Plan, budget: &Budget) -> bool {
        let room = budget.memory.room() as f64;
        if self.stage == 1 && self.pruning.is_none() && self.layers_held > 0 {
            return plan.least_layer_bytes(self.least) * self.layers_held as f64 > room;
        }
        let (states, words) = (self.layer.states.len(), self.layer.tallies.words.len());
        if self.layers_held == 0 || states + words < 1 << 18 {
            return false;
        } else if self.pruning.is_some() {
            // Under a limit on steps, the layers grow at least as the square of the swept part until about a
            // third is swept, unless the frontier is too narrow to have that many states.
            let growth = (plan.stages.len() as f64 / 3.0 / self.stage as f64).powi(2);
            let bytes = (self.layer.bytes() as f64 * growth).min(48.0 * 2.5f64.powi(plan.slots as i32 - 5));
            return growth > 1.0 && bytes * self.layers_held as f64 > 1.5 * room;
        }
        let (width, state_bytes) = (plan.stages[self.stage - 1].width as i32, (size_of::<S>() + 32) * states);
        let words_grow = words > 6 * states && self.least < plan.stages[0].unswept / 2;
        let bytes_at = |(done, stage): (usize, &Stage)| {
            let wider = stage.width as i32 - width;
            let growth = if words_grow { (done / self.stage) as f64 } else { 1.0 };
            (state_bytes as f64 + 8.0 * words as f64 * growth)
                * if wider > 0 { 2f64 } else { 4f64 }.powi(wider)
        };
        let ahead = plan.stages.iter().enumerate().skip(self.stage).step_by(1 + plan.stages.len() / 256);
        ahead.map(bytes_at).any(|bytes| bytes * self.layers_held as f64 > 1.5 * room)
    }

    /// There must be room for the state's successors.
    #[inline]
    fn expand(&mut self, from: usize, stage: &Stage, spacing: Spacing) -> Result<(), Overfull> {
        let Span { least, most } = self.layer.tallies.spans[from];
        self.layer.states[from].successors(
            stage,
            #[inline(always)]
            |state, steps, taken| {
                let mut span = Span { least: least + steps, most: most + steps };
                if T::IS_DIVISIBLE && span.least + stage.unswept < self.least {
                    let lacking = self.least - stage.unswept - span.least;
                    span.least += spacing.steps(spacing.places(lacking - 1) + 1);
                    if span.least > span.most {
                        return;
                    }
                }
                if let Some((limit, lookahead)) = &mut self.pruning {
                    let needed = span.least.saturating_add(lookahead.steps_to_come(state));
                    let Some(spare) = limit.checked_sub(needed) else { return };
                    span.most = span.most.min(span.least + spacing.steps(spacing.places(spare)));
                }
                let place = self.place_of(state);
                if self.table[place] == VACANT {
                    self.table[place] = self.next.states.len() as u32;
                    self.next.states.push(state);
                    self.next.tallies.spans.push(span);
                } else {
                    let known = &mut self.next.tallies.spans[self.table[place] as usize];
                    *known = Span { least: known.least.min(span.least), most: known.most.max(span.most) };
                }
                if T::HAS_WORDS {
                    self.arcs.push(Arc {
                        from: from as u32,
                        to: self.table[place],
                        label: steps << 7 | u32::from(taken),
                    });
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

    pub(super) fn bytes(&self) -> usize {
        self.layer.bytes() + self.next.bytes() + self.table.bytes() + self.arcs.bytes() + self.kept_bytes
    }

    /// Fails unless `more` bytes fit beside the tables.
    pub(super) fn check_room(&self, more: usize, budget: &Budget) -> Result<(), Halt> {
        if budget.memory.has_room(self.bytes().saturating_add(more)) { Ok(()) } else { Err(Halt::TOO_WIDE) }
    }

    fn make_room(&mut self, more: usize, budget: &mut Budget) -> Result<(), Halt> {
        let states = self.next.states.len() + more;
        if states >= VACANT as usize / 4 {
            return Err(Halt::TOO_WIDE);
        }
        if states > self.next.states.capacity().min(self.next.tallies.spans.capacity()) {
            let more = more + states / 2;
            self.check_room(more * (size_of::<S>() + size_of::<Span>()), budget)?;
            let grown = self.next.states.try_reserve_exact(more);
            grown.and(self.next.tallies.spans.try_reserve_exact(more)).map_err(Stop::from)?;
        }
        if T::HAS_WORDS && self.arcs.len() + more > self.arcs.capacity() {
            let more = more + self.arcs.len() / 2;
            self.check_room(more * size_of::<Arc>(), budget)?;
            self.arcs.try_reserve_exact(more).map_err(Stop::from)?;
        }
        if 3 * states > 2 * self.table.len() {
            let places = (2 * states).max(3 * self.layer.states.len()).next_power_of_two();
            self.check_room(places.saturating_sub(self.table.capacity()) * size_of::<u32>(), budget)?;
            budget.refill(&mut self.table, places, VACANT)?;
            for index in 0..self.next.states.len() {
                budget.spend(4)?;
                let place = self.place_of(self.next.states[index]);
                self.table[place] = index as u32;
            }
        }
        Ok(())
    }

    fn add_tallies(&mut self, plan: &Plan, budget: &mut Budget) -> Result<(), Halt> {
        let (stage, spacing) = (&plan.stages[self.stage], plan.spacing);
        let format = self.layer.tallies.format.next(&self.layer.tallies.words, stage.fan_out(), budget)?;
        let words_of = |&span: &Span| format.words(spacing.lengths(span));
        let next = &self.next.tallies;
        let (states, words) = (next.spans.len(), next.spans.iter().map(words_of).sum::<usize>());
        let growth =
            words.saturating_sub(next.words.capacity()) + (states + 1).saturating_sub(next.bounds.capacity());
        self.check_room(8 * growth, budget)?;
        let (last, next) = (&self.layer.tallies, &mut self.next.tallies);
        next.format = format;
        budget.refill(&mut next.words, words, 0)?;
        budget.refill(&mut next.bounds, states + 1, 0)?;
        (0..states)
            .for_each(|index| next.bounds[index + 1] = next.bounds[index] + words_of(&next.spans[index]));
        for &arc in &self.arcs {
            let (from, to) = (arc.from as usize, arc.to as usize);
            let (words, span) = (last.words(from), next.spans[to]);
            budget.spend(2 + words.len() / 4)?;
            let (skipped, shift) = spacing.offset(last.spans[from].least + arc.steps(), span.least);
            let sums = &mut next.words[next.bounds[to]..next.bounds[to + 1]];
            let along = last.format.along(|| plan.gain(self.stage, arc.taken()));
            along.add(&words[last.format.words(skipped)..], format, sums, shift, spacing.lengths(span));
        }
        Ok(())
    }
}
