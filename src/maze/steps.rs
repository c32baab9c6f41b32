//! The `t` of a question: one number of steps, a range of them, or any.

/// Every t from here up is far too large for any maze, and differs from the others only in parity.
pub const HUGE_T: u64 = 1 << 62;

pub fn huge_t(is_odd: bool) -> u64 {
    HUGE_T + u64::from(is_odd)
}

/// `least, least + stride, ..., most`, or nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Steps {
    least: u64,
    most: u64,
    stride: u64,
}

impl Steps {
    pub const ANY: Self = Self { least: 0, most: HUGE_T, stride: 1 };
    pub const NONE: Self = Self { least: 1, most: 0, stride: 1 };

    /// Those of `least, least + stride, ...` that are at most `most`.
    pub fn range(least: u64, most: u64, stride: u64) -> Self {
        let Some(span) = most.checked_sub(least) else { return Self::NONE };
        let most = most - span.checked_rem(stride).unwrap_or(span);
        Self { least, most, stride: if least == most { 1 } else { stride } }
    }

    /// The arguments of `range` that give it back.
    pub fn parts(self) -> (u64, u64, u64) {
        (self.least, self.most, self.stride)
    }

    #[inline]
    pub fn sole(self) -> Option<u64> {
        (self.least == self.most).then_some(self.least)
    }

    pub fn least(self) -> Option<u64> {
        (self.least <= self.most).then_some(self.least)
    }

    /// 0 if there is none.
    pub fn most(self) -> u64 {
        self.most
    }

    #[inline]
    pub fn contains(self, steps: u64) -> bool {
        (self.least..=self.most).contains(&steps) && (steps - self.least).is_multiple_of(self.stride)
    }

    /// Those from `least` up.
    pub fn at_least(self, least: u64) -> Self {
        let skipped = least.saturating_sub(self.least).div_ceil(self.stride);
        Self::range(self.least.saturating_add(skipped.saturating_mul(self.stride)), self.most, self.stride)
    }

    /// What is left of each after so many steps.
    pub fn after(self, steps: u64) -> Self {
        let left = self.at_least(steps);
        left.least().map_or(Self::NONE, |least| Self::range(least - steps, left.most - steps, left.stride))
    }

    /// The even ones for 0, the odd ones for 1.
    pub fn of_parity(self, parity: u64) -> Self {
        match (self.least % 2 == parity, self.stride % 2 == 1) {
            (true, false) => self,
            (false, false) => Self::NONE,
            (first_fits, true) => {
                let least = self.least.saturating_add(if first_fits { 0 } else { self.stride });
                Self::range(least, self.most, self.stride.saturating_mul(2))
            }
        }
    }

    /// In words: "5 steps", "4 to 8 steps".
    pub(crate) fn described(self) -> String {
        let Self { least, most, stride } = self;
        let by = if stride > 1 { format!(" (by {stride}s)") } else { String::new() };
        match self {
            Self::ANY => "any number of steps".into(),
            Self::NONE => "a number of steps in an empty range".into(),
            _ if least >= HUGE_T => "that many steps".into(),
            _ if least == most => crate::base::error::plural(least, "step"),
            _ if most >= HUGE_T / 2 => format!("{least} or more steps{by}"),
            _ => format!("{least} to {most} steps{by}"),
        }
    }
}

impl From<u64> for Steps {
    #[inline]
    fn from(t: u64) -> Self {
        Self { least: t, most: t, stride: 1 }
    }
}
