//! The states between two stages, with their tallies.

use super::state::State;
use super::tally::{Recoverable, Spacing, Span, Tally};
use crate::base::tables::{Growing, collected, copied};
use crate::base::{Budget, Stop};

#[derive(Default)]
pub(super) struct Tallies<T> {
    pub spans: Vec<Span>,
    /// The words of state `n` are those from `bounds[n]` up to `bounds[n + 1]`.
    pub bounds: Vec<usize>,
    pub words: Vec<u64>,
    pub format: T,
}

impl<T: Tally> Tallies<T> {
    #[inline]
    pub fn words(&self, index: usize) -> &[u64] {
        if T::HAS_WORDS { &self.words[self.bounds[index]..self.bounds[index + 1]] } else { &[] }
    }

    pub fn bytes(&self) -> usize {
        self.spans.bytes() + self.bounds.bytes() + self.words.bytes()
    }

    pub fn try_clone(&self) -> Result<Self, Stop> {
        Ok(Self {
            spans: copied(&self.spans)?,
            bounds: copied(&self.bounds)?,
            words: copied(&self.words)?,
            ..*self
        })
    }

    /// Whether so many steps reach a state.
    #[inline]
    pub fn has(&self, index: usize, spacing: Spacing, steps: u32) -> bool
    where
        T: Recoverable,
    {
        T::has(self.spans[index], spacing, self.words(index), steps)
    }

    pub fn gain(&self, index: usize, spacing: Spacing, steps: u32) -> i64
    where
        T: Recoverable,
    {
        T::gain(self.spans[index], spacing, self.words(index), steps)
    }
}

#[derive(Default)]
pub(super) struct Layer<S, T> {
    pub states: Vec<S>,
    pub tallies: Tallies<T>,
}

impl<S: State, T: Tally> Layer<S, T> {
    /// One state, reached in one way by no steps.
    pub fn of(state: S) -> Result<Self, Stop> {
        let (spans, bounds, words) =
            (collected([Span { least: 0, most: 0 }])?, collected([0, 1])?, collected([T::FIRST_WORD])?);
        Ok(Self {
            states: collected([state])?,
            tallies: Tallies { spans, bounds, words, format: T::default() },
        })
    }

    pub fn bytes(&self) -> usize {
        self.states.bytes() + self.tallies.bytes()
    }

    /// A copy of the states that `keep` accepts.
    pub fn filtered(&self, keep: impl Fn(S) -> bool, budget: &mut Budget) -> Result<Self, Stop> {
        let mut states = Vec::new();
        let mut tallies =
            Tallies { bounds: collected([0])?, format: self.tallies.format, ..Tallies::default() };
        for (index, &state) in self.states.iter().enumerate() {
            let words = self.tallies.words(index);
            budget.spend(2 + words.len())?;
            if keep(state) {
                states.try_push(state)?;
                tallies.spans.try_push(self.tallies.spans[index])?;
                if T::HAS_WORDS {
                    tallies.words.try_extend(words.iter().copied())?;
                    tallies.bounds.try_push(tallies.words.len())?;
                }
            }
        }
        Ok(Self { states, tallies })
    }
}
