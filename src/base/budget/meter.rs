//! Work, counted in units of about one cell visit.
//!
//! Methods take turns by counted work, never by the clock, so the same question always gives the same path.

const WORK_BETWEEN_CLOCK_READS: u64 = 1 << 14;

#[derive(Default)]
pub(crate) struct Meter {
    spent: u64,
    last_clock_read: u64,
    foreseen: u64,
}

/// The reading of the meter at which some work is to end.
#[derive(Clone, Copy)]
pub(crate) struct Quota(u64);

impl Quota {
    pub const ENDLESS: Self = Self(u64::MAX);
}

impl Meter {
    /// Returns whether it is time to look at the clock.
    #[inline]
    pub(super) fn add(&mut self, work: usize) -> bool {
        self.spent += work as u64;
        self.spent - self.last_clock_read >= WORK_BETWEEN_CLOCK_READS
    }

    pub(super) fn note_clock_read(&mut self) {
        self.last_clock_read = self.spent;
    }

    #[inline]
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Tells it of work that is sure to come.
    pub fn foresee(&mut self, work: u64) {
        self.foreseen = self.spent.saturating_add(work);
    }

    /// The least that will have been spent in the end.
    pub fn expected(&self) -> u64 {
        self.spent.max(self.foreseen)
    }

    #[inline]
    pub fn quota(&self, work: u64) -> Quota {
        Quota(self.spent.saturating_add(work))
    }

    #[inline]
    pub fn left_of(&self, quota: Quota) -> u64 {
        quota.0.saturating_sub(self.spent)
    }

    #[inline]
    pub fn has_used(&self, quota: Quota) -> bool {
        self.spent > quota.0
    }
}
