//! What a vertex may be to a route. Most rules come down to this.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Start,
    Door,
}

impl End {
    pub const BOTH: [Self; 2] = [Self::Start, Self::Door];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// The role of a vertex that may be this end.
    #[inline]
    pub fn role(self) -> Role {
        Role(1 << self as u8)
    }
}

/// A set of the flags below. With none, a route may pass through the vertex or leave it out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Role(pub(super) u8);

impl Role {
    pub const START: Self = Self(1);
    pub const DOOR: Self = Self(2);
    /// Every route has it.
    pub const REQUIRED: Self = Self(4);
    /// No route passes through it.
    pub const END_ONLY: Self = Self(8);
    /// One of the problem's `via`.
    pub const CHECKPOINT: Self = Self(16);
    /// One of the problem's `at`.
    pub const TIMED: Self = Self(32);

    /// Of the only vertex that can be an end.
    #[inline]
    pub fn sole(end: End) -> Self {
        end.role() | Self::REQUIRED | Self::END_ONLY
    }

    /// Whether it has any of the flags.
    #[inline]
    pub fn is(self, flags: Self) -> bool {
        self.0 & flags.0 != 0
    }

    pub fn remove(&mut self, flags: Self) {
        self.0 &= !flags.0;
    }
}

impl std::ops::BitOr for Role {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl std::ops::BitOrAssign for Role {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
