//! SplitMix64. It is spelled out here because a seed's path must not change with a dependency's version.

use num_bigint::BigUint;

#[derive(Clone)]
pub(crate) struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(scramble(seed))
    }

    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        scramble(self.0)
    }

    /// In `0..bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.word()) * bound as u128) >> 64) as usize
    }

    /// Exactly uniform in `0..bound`, which must not be empty.
    pub fn below_integer(&mut self, bound: &BigUint) -> BigUint {
        let digits = bound.bits().div_ceil(32);
        loop {
            let drawn = BigUint::new((0..digits).map(|_| self.word() as u32).collect())
                >> (32 * digits - bound.bits());
            if drawn < *bound {
                return drawn;
            }
        }
    }

    /// In `1..=most`, with each power of two about as likely as any other.
    pub fn at_any_scale(&mut self, most: usize) -> usize {
        let scale = 2 << self.below(most.ilog2() as usize + 1);
        1 + self.below(most.min(scale))
    }

    /// Close to exponential with mean 1. It avoids `ln`, whose last digit differs between platforms.
    pub fn exponential(&mut self) -> f64 {
        let word = self.word();
        let halvings = f64::from(word.trailing_zeros()) + (word >> 40) as f64 / f64::from(1 << 24);
        halvings / 1.5
    }
}

pub(crate) fn scramble(mut word: u64) -> u64 {
    word = (word ^ word >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ word >> 31
}
