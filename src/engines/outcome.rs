//! What an engine has to say once its allowance of work is spent.

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Outcome<T> {
    Found(T),
    /// Proved: there is none, or none left.
    Exhausted,
    NotYet,
}

impl<T> Outcome<T> {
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
