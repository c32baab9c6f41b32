//! The methods. None knows of another; `solver` chooses among them.

pub(crate) mod backtrack;
pub(crate) mod bitboard;

/// What an engine has to say once its allowance of work is spent.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Outcome<T> {
    Found(T),
    /// Proved: there is none, or none left.
    Exhausted,
    NotYet,
}
