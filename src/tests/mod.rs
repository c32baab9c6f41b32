//! Each rule, bound and engine alone against brute force, on mazes too small to reach it otherwise.

mod bounds;
mod brute_force;
mod checker;
mod clauses;
pub mod cover;
mod input;
mod lengths;
mod ranked;
mod routing;
pub mod samples;
mod searches;
mod solver;
mod sweep;
mod verdicts;
mod walk;

use crate::base::Budget;

fn budget() -> Budget<'static> {
    Budget::default()
}
