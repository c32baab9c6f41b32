//! Threads that the system may refuse without harm.

use super::tables::ensure_available;

/// Nothing recurses once for each cell, so a search needs little.
const STACK_BYTES: usize = 1 << 20;

/// `None` if memory is too short. A refused stack is an error that `spawn` returns, but a thread that gets its
/// stack and then no room for its own variables ends the process, so there must be room to spare.
pub(crate) fn builder() -> Option<std::thread::Builder> {
    ensure_available(4 * STACK_BYTES).ok()?;
    Some(std::thread::Builder::new().stack_size(STACK_BYTES))
}
