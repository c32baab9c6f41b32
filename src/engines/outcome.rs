//! What an engine has to say once its allowance of work is spent.

use crate::base::Stop;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Outcome<T> {
    Found(T),
    /// Proved: there is none, or none left.
    Exhausted,
    NotYet,
}

impl<T> Outcome<T> {
    pub fn try_map<U>(self, change: impl FnOnce(T) -> Result<U, Stop>) -> Result<Outcome<U>, Stop> {
        Ok(match self {
            Self::Found(found) => Outcome::Found(change(found)?),
            Self::Exhausted => Outcome::Exhausted,
            Self::NotYet => Outcome::NotYet,
        })
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Outcome<U> {
        match self {
            Self::Found(found) => Outcome::Found(change(found)),
            Self::Exhausted => Outcome::Exhausted,
            Self::NotYet => Outcome::NotYet,
        }
    }

    /// What was found or proved, unless it is too early to say.
    pub fn settled(self) -> Option<Option<T>> {
        match self {
            Self::Found(found) => Some(Some(found)),
            Self::Exhausted => Some(None),
            Self::NotYet => None,
        }
    }
}

/// Why an engine that has to run to its end did not. Another may do better.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    OutOfWork,
    /// More work would not help. The `Stop` is for a question that has no other way.
    TooLarge(Stop),
    Stopped(Stop),
}

impl Halt {
    pub const TOO_WIDE: Self = Self::TooLarge(Stop::TooWide);

    /// Takes a `Stop` out of a result, and leaves any other halt in it.
    pub fn unless_stopped<T>(result: Result<T, Self>) -> Result<Result<T, Self>, Stop> {
        if let Err(Self::Stopped(stop)) = result { Err(stop) } else { Ok(result) }
    }
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        if stop == Stop::OutOfMemory { Self::TooLarge(stop) } else { Self::Stopped(stop) }
    }
}
