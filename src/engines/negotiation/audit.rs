//! Where a draft crosses itself or lies in its own shadow.
//!
//! Legs that keep out of each other's way mostly make a route. But under a clearance a leg can be too near to itself
//! or to a stop, and beside a one-way step it can touch itself. Then the whole draft is looked over after each pass.

use crate::base::tables::{Growing, copied};
use crate::base::{Budget, Stop};
use crate::problem::{Problem, Vertex};

pub(super) fn is_needed(problem: &Problem) -> bool {
    problem.side().clearance.is_some() || problem.side().no_touching && problem.has_one_way()
}

/// Both vertices of each pair that breaks a rule, ascending.
pub(super) fn faults(problem: &Problem, draft: &[Vertex], budget: &mut Budget) -> Result<Vec<Vertex>, Stop> {
    let (mut used, mut faults) = (copied(draft)?, Vec::new());
    used.sort_unstable();
    faults.try_extend(used.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]))?;
    let mut is_faulty = budget.filled(used.len(), false)?;
    for (place, &vertex) in draft.iter().enumerate() {
        budget.spend(8 + 2 * problem.shadow_work())?;
        let (links, mut is_to_blame) = (problem.links_at(draft, place), false);
        for shaded in problem.shadow(vertex, links).filter_map(|other| used.binary_search(&other).ok()) {
            (is_faulty[shaded], is_to_blame) = (true, true);
        }
        faults.try_extend((is_to_blame || problem.shades_loop_start(vertex, links)).then_some(vertex))?;
    }
    faults.try_extend(used.iter().zip(is_faulty).filter(|entry| entry.1).map(|entry| *entry.0))?;
    faults.sort_unstable();
    faults.dedup();
    Ok(faults)
}
