//! What a search may use, passed down as one value: a clock, a meter of work, memory and a progress bar.

mod clock;
mod memory;
mod meter;
mod profile;
mod progress;

use std::time::Instant;

pub use clock::Watcher;
pub(crate) use clock::{Clock, Supervisor, WATCH_INTERVAL};
pub use memory::DEFAULT_MEMORY_LIMIT;
pub(crate) use memory::Memory;
pub(crate) use meter::{Meter, Quota};
pub use profile::Profile;
pub use progress::Progress;

use super::error::Stop;
use super::threads::Threads;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub deadline: Option<Instant>,
    /// Bytes for search tables.
    pub memory: usize,
    pub threads: Threads,
}

impl Default for Limits {
    fn default() -> Self {
        Self { deadline: None, memory: DEFAULT_MEMORY_LIMIT, threads: Threads::default() }
    }
}

pub struct Budget<'a> {
    pub(crate) clock: Clock<'a>,
    pub(crate) work: Meter,
    pub(crate) memory: Memory,
    pub(crate) threads: Threads,
    pub progress: Progress,
    pub profile: Option<Box<Profile>>,
}

impl Default for Budget<'_> {
    fn default() -> Self {
        Self::new(Limits::default(), None)
    }
}

impl<'a> Budget<'a> {
    #[inline]
    pub fn new(limits: Limits, watcher: Option<Watcher<'a>>) -> Self {
        Self::with_clock(Clock::watched(limits.deadline, watcher), limits)
    }

    /// For a thread that works on the caller's behalf.
    pub(crate) fn supervised(limits: Limits, supervisor: &'a dyn Supervisor) -> Self {
        Self::with_clock(Clock::supervised(limits.deadline, supervisor), limits)
    }

    #[inline]
    fn with_clock(clock: Clock<'a>, Limits { memory, threads, .. }: Limits) -> Self {
        Self {
            clock,
            work: Meter::default(),
            memory: Memory::new(memory),
            threads,
            progress: Progress::default(),
            profile: None,
        }
    }

    /// Every long loop calls this, which is what makes timeouts and Ctrl-C work.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), Stop> {
        if self.work.add(work) { self.check() } else { Ok(()) }
    }

    #[cold]
    pub(crate) fn check(&mut self) -> Result<(), Stop> {
        self.work.note_clock_read();
        if self
            .profile
            .as_ref()
            .and_then(|profile| profile.most_work)
            .is_some_and(|most| self.work.spent() > most)
        {
            return Err(Stop::Timeout);
        }
        self.clock.check(self.progress)
    }

    /// Runs `work` under another memory ledger.
    pub(crate) fn within<T>(&mut self, memory: Memory, work: impl FnOnce(&mut Self) -> T) -> T {
        let own = std::mem::replace(&mut self.memory, memory);
        let result = work(self);
        self.memory = own;
        result
    }

    /// Runs `work` with a share of the time that is left.
    pub(crate) fn with_share_of_time<T>(&mut self, share: f64, work: impl FnOnce(&mut Self) -> T) -> T {
        let (own, now) = (self.clock.deadline, Instant::now());
        self.clock.deadline = own.map(|own| now + own.saturating_duration_since(now).mul_f64(share));
        let result = work(self);
        self.clock.deadline = own;
        result
    }

    /// `vec![value; len]` that neither aborts nor overruns the deadline while pages are faulted in.
    pub(crate) fn filled<T: Clone>(&mut self, len: usize, value: T) -> Result<Vec<T>, Stop> {
        let mut items = Vec::new();
        self.refill(&mut items, len, value)?;
        Ok(items)
    }

    pub(crate) fn refill<T: Clone>(&mut self, items: &mut Vec<T>, len: usize, value: T) -> Result<(), Stop> {
        items.clear();
        self.extend_to(items, len, value)
    }

    pub(crate) fn extend_to<T: Clone>(
        &mut self,
        items: &mut Vec<T>,
        len: usize,
        value: T,
    ) -> Result<(), Stop> {
        items.try_reserve_exact(len.saturating_sub(items.len()))?;
        while items.len() < len {
            let chunk = (len - items.len()).min(1 << 16);
            items.resize(items.len() + chunk, value.clone());
            self.spend(chunk / 8)?;
        }
        Ok(())
    }
}
