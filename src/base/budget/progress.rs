//! What a progress bar shows.

/// How far a search has come, in units of its own choosing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub done: u64,
    pub total: u64,
}

impl Progress {
    pub(crate) fn of(done: usize, total: usize) -> Self {
        Self { done: done as u64, total: total as u64 }
    }
}
