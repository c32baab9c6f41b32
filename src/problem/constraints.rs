//! The kinds of rule that a problem can have, by which a method says what it can handle.
//!
//! Barriers and loops are not among them: the graph and its ends express those, so every method obeys them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Constraint {
    /// The start or the door is one of several vertices.
    FreeEnd,
    /// Some vertex other than a fixed end is required, as those of `via` and `at` are too.
    Visit,
    Via,
    At,
    NoTouching,
    OneWay,
    /// It comes with `NoTouching`, which it implies.
    Clearance,
}

impl Constraint {
    /// For a bound, which may ignore any rule. A method names each rule that it honours, so that a new one is in no such
    /// list until somebody adds it there.
    pub const ALL: &[Self] =
        &[Self::FreeEnd, Self::Visit, Self::Via, Self::At, Self::NoTouching, Self::OneWay, Self::Clearance];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Constraints(u8);

impl Constraints {
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn are_among(self, allowed: &[Constraint]) -> bool {
        self.without(allowed) == Self::NONE
    }

    #[inline]
    pub fn without(self, constraints: &[Constraint]) -> Self {
        Self(constraints.iter().fold(self.0, |bits, &constraint| bits & !(1 << constraint as u8)))
    }

    pub fn with_if(self, constraint: Constraint, applies: bool) -> Self {
        Self(self.0 | u8::from(applies) << constraint as u8)
    }
}
