//! What makes a route look designed, once the search has found it. Each is a pipeline of engines, and proves nothing.

mod restyle;
mod shuffle;
mod vary;

pub(crate) use restyle::Restyling;
pub(crate) use shuffle::shuffle;
pub(crate) use vary::Variation;

/// Wishes about a path. They never change whether there is one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub seed: Option<u64>,
    /// The share of its steps that should be turns.
    pub turns: Option<f64>,
}
