//! The methods. None knows of another; `solver` chooses among them.

pub(crate) mod backtrack;
pub(crate) mod bitboard;
pub(crate) mod classroom;
pub(crate) mod cover;
pub(crate) mod legs;
mod outcome;
pub(crate) mod puzzle;
pub(crate) mod ranked;
pub(crate) mod rope;
pub(crate) mod sweep;
pub(crate) mod walk;

pub(crate) use outcome::Outcome;
