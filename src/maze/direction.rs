//! The four moves.

use crate::base::bits::ones;

/// Numbered clockwise from up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Direction(u8);

impl Direction {
    pub const UP: Self = Self(0);
    pub const RIGHT: Self = Self(1);
    pub const DOWN: Self = Self(2);
    pub const LEFT: Self = Self(3);
    pub const ALL: [Self; 4] = [Self::UP, Self::RIGHT, Self::DOWN, Self::LEFT];

    /// Counts round and round.
    pub fn nth(index: usize) -> Self {
        Self(index as u8 & 3)
    }

    pub fn index(self) -> usize {
        usize::from(self.0 & 3)
    }

    pub fn turned(self, quarters_clockwise: usize) -> Self {
        Self::nth(self.index() + quarters_clockwise)
    }

    pub fn reversed(self) -> Self {
        self.turned(2)
    }

    /// This direction as a member of a four-bit set.
    pub fn bit(self) -> u8 {
        1 << self.index()
    }

    pub fn each_in(set: u8) -> impl Iterator<Item = Self> + Clone {
        ones(set.into()).map(Self::nth)
    }

    pub fn letter(self) -> char {
        ['U', 'R', 'D', 'L'][self.index()]
    }

    pub fn name(self) -> &'static str {
        ["up", "right", "down", "left"][self.index()]
    }

    /// The change in `(row, col)`.
    pub fn offset(self) -> (i64, i64) {
        [(-1, 0), (0, 1), (1, 0), (0, -1)][self.index()]
    }
}
