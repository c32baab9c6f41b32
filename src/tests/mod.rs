//! Each rule, bound and engine alone against brute force, on mazes too small to reach it otherwise.

mod acyclic;
mod bounds;
pub mod brute_force;
mod checker;
mod clauses;
pub mod cover;
mod frontier;
mod input;
mod journal;
mod lengths;
mod local_search;
mod patching;
pub mod planted;
mod presolve;
mod ranked;
mod routing;
pub mod samples;
mod searches;
mod solver;
mod verdicts;
mod windows;

use crate::base::Budget;

fn budget() -> Budget<'static> {
    Budget::default()
}
