//! What a search may use: time, memory and the caller's patience.
//!
//! Work is counted in units of about one cell visit. Methods take turns by counted work, never by the
//! clock, so the same question always gives the same path.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::Stop;

pub const DEFAULT_MEMORY_LIMIT: usize = 1 << 30;

const WORK_BETWEEN_CLOCK_READS: u64 = 1 << 14;
/// Watching takes Python's lock, which is slow while another thread is busy.
pub(crate) const WATCH_INTERVAL: Duration = Duration::from_millis(40);

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub deadline: Option<Instant>,
    /// Bytes for search tables.
    pub memory: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { deadline: None, memory: DEFAULT_MEMORY_LIMIT }
    }
}

/// How far a search has come, in units of its own choosing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub done: u64,
    pub total: u64,
}

/// Called now and then during a search, which an error ends.
pub type Watcher<'a> = &'a mut (dyn FnMut(Progress) -> Result<(), Stop> + Send);

#[derive(Default)]
pub struct Budget<'a> {
    pub(crate) limits: Limits,
    pub(crate) progress: Progress,
    watcher: Option<Watcher<'a>>,
    /// Raised by another thread to end the search.
    cancelled: Option<&'a AtomicBool>,
    last_watch: Option<Instant>,
    /// Bytes of tables that are kept while other methods run.
    held: usize,
    spent: u64,
    last_check: u64,
}

impl<'a> Budget<'a> {
    pub fn new(limits: Limits, watcher: Option<Watcher<'a>>) -> Self {
        Self { limits, watcher, ..Self::default() }
    }

    pub(crate) fn for_worker(limits: Limits, cancelled: &'a AtomicBool) -> Self {
        Self { limits, cancelled: Some(cancelled), ..Self::default() }
    }

    pub fn progress(&self) -> Progress {
        self.progress
    }

    pub(crate) fn report(&mut self, done: usize, total: usize) {
        self.progress = Progress { done: done as u64, total: total as u64 };
    }

    /// The bytes that a method may use for its tables.
    pub(crate) fn room(&self) -> usize {
        self.limits.memory.saturating_sub(self.held)
    }

    pub(crate) fn has_room(&self, bytes: usize) -> bool {
        bytes <= self.room()
    }

    pub(crate) fn hold(&mut self, bytes: usize) {
        self.held += bytes;
    }

    pub(crate) fn release(&mut self, bytes: usize) {
        self.held -= bytes;
    }

    /// Runs `work`, and then releases whatever it still holds.
    pub(crate) fn releasing<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let held = self.held;
        let result = work(self);
        self.held = held;
        result
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent
    }

    /// The value of `spent` once `work` more is done.
    pub(crate) fn after(&self, work: u64) -> u64 {
        self.spent.saturating_add(work)
    }

    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), Stop> {
        self.spent += work as u64;
        if self.spent - self.last_check < WORK_BETWEEN_CLOCK_READS { Ok(()) } else { self.check() }
    }

    #[cold]
    pub(crate) fn check(&mut self) -> Result<(), Stop> {
        self.last_check = self.spent;
        let now = Instant::now();
        if self.limits.deadline.is_some_and(|deadline| now >= deadline) {
            return Err(Stop::Timeout);
        }
        if self.cancelled.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Err(Stop::Interrupted);
        }
        if let Some(watcher) = &mut self.watcher
            && now - *self.last_watch.get_or_insert(now) >= WATCH_INTERVAL
        {
            watcher(self.progress)?;
            self.last_watch = Some(Instant::now());
        }
        Ok(())
    }

    /// `vec![value; len]` that neither aborts nor overruns the deadline while pages are faulted in.
    pub(crate) fn filled<T: Clone>(&mut self, len: usize, value: T) -> Result<Vec<T>, Stop> {
        let mut items = Vec::new();
        self.refill(&mut items, len, value)?;
        Ok(items)
    }

    pub(crate) fn refill<T: Clone>(&mut self, items: &mut Vec<T>, len: usize, value: T) -> Result<(), Stop> {
        items.clear();
        items.try_reserve_exact(len)?;
        while items.len() < len {
            let chunk = (len - items.len()).min(1 << 16);
            items.resize(items.len() + chunk, value.clone());
            self.spend(chunk / 8)?;
        }
        Ok(())
    }
}

/// `Vec::with_capacity` that does not abort.
pub(crate) fn reserved<T>(capacity: usize) -> Result<Vec<T>, Stop> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity)?;
    Ok(items)
}

/// `to_vec` that does not abort.
pub(crate) fn copied<T: Copy>(items: &[T]) -> Result<Vec<T>, Stop> {
    let mut copy = reserved(items.len())?;
    copy.extend_from_slice(items);
    Ok(copy)
}

impl From<std::collections::TryReserveError> for Stop {
    fn from(_: std::collections::TryReserveError) -> Self {
        Self::OutOfMemory
    }
}
