//! When a search must stop: at a deadline, or because the caller says so.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::progress::Progress;
use crate::base::error::Stop;

/// Watching takes Python's lock, which is slow while another thread is busy.
pub(crate) const WATCH_INTERVAL: Duration = Duration::from_millis(40);

/// Called now and then during a search, which an error ends.
pub type Watcher<'a> = &'a mut (dyn FnMut(Progress) -> Result<(), Stop> + Send);

/// Asked at every look at the clock, unlike a `Watcher`. It may block, which pauses the search.
pub(crate) trait Supervisor: Sync {
    fn permit(&self) -> Result<(), Stop>;
}

/// A flag that another thread raises to end the search.
impl Supervisor for AtomicBool {
    fn permit(&self) -> Result<(), Stop> {
        if self.load(Ordering::Relaxed) { Err(Stop::Interrupted) } else { Ok(()) }
    }
}

#[derive(Default)]
pub(crate) struct Clock<'a> {
    pub(super) deadline: Option<Instant>,
    watcher: Option<Watcher<'a>>,
    supervisor: Option<&'a dyn Supervisor>,
    last_watch: Option<Instant>,
}

impl<'a> Clock<'a> {
    #[inline]
    pub fn watched(deadline: Option<Instant>, watcher: Option<Watcher<'a>>) -> Self {
        Self { deadline, watcher, ..Self::default() }
    }

    pub fn supervised(deadline: Option<Instant>, supervisor: &'a dyn Supervisor) -> Self {
        Self { deadline, supervisor: Some(supervisor), ..Self::default() }
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    pub fn check(&mut self, progress: Progress) -> Result<(), Stop> {
        let now = Instant::now();
        if self.deadline.is_some_and(|deadline| now >= deadline) {
            return Err(Stop::Timeout);
        }
        self.supervisor.map_or(Ok(()), Supervisor::permit)?;
        if let Some(watcher) = &mut self.watcher
            && now - *self.last_watch.get_or_insert(now) >= WATCH_INTERVAL
        {
            watcher(progress)?;
            self.last_watch = Some(Instant::now());
        }
        Ok(())
    }
}
