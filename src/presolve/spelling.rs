//! Rules that say nothing new, or that say what a simpler rule would.

use super::statement::{Halt, Statement, require};
use crate::base::Budget;
use crate::base::tables::{Growing, collected};
use crate::maze::Cells;
use crate::problem::End;

/// A pin on step 0 is a start, one on the last step is a door, and one on the door is a value of `t`.
pub(super) fn pins_on_the_ends(statement: &mut Statement, _: &mut Budget) -> Result<bool, Halt> {
    let (at, is_loop) = (&statement.rules.at, statement.is_loop());
    let (Some(&first), Some(&(step, last))) = (at.first(), at.last()) else { return Ok(false) };
    if let (0, cell) = first {
        require(statement.rules.start.contains(cell))?;
        if !is_loop {
            statement.set_end(End::Start, Cells::One(cell))?;
        }
        statement.rules.at.remove(0);
    } else if !is_loop && (step >= statement.t.most() || statement.rules.door.sole() == Some(last)) {
        require(statement.t.contains(step) && statement.rules.door.contains(last))?;
        statement.set_end(End::Door, Cells::One(last))?;
        statement.t = step.into();
        statement.rules.at.pop();
    } else {
        return Ok(false);
    }
    Ok(true)
}

/// A sole end is visited anyway, and comes in its place. So do checkpoints that are all pinned.
pub(super) fn idle_waypoints(statement: &mut Statement, _: &mut Budget) -> Result<bool, Halt> {
    let (is_loop, rules) = (statement.is_loop(), &mut statement.rules);
    let (items, [start, door]) = (rules.items(), [rules.start.sole(), rules.door.sole()]);
    if start.is_some() && rules.via.first() == start.as_ref() {
        rules.via.remove(0);
    }
    rules.via.pop_if(|&mut last| Some(last) == door && !is_loop);
    let mut pins = collected(rules.at.iter().map(|&(step, cell)| (cell, step)))?;
    pins.sort_unstable();
    let step_of = |cell| pins.binary_search_by_key(cell, |pin| pin.0).ok().map(|place| pins[place].1);
    if rules.via.iter().all(|cell| step_of(cell).is_some()) {
        require(rules.via.iter().map(step_of).is_sorted())?;
        rules.via.clear();
    }
    if !rules.visit.listed().is_empty() {
        let mut known = collected(
            rules.via.iter().chain(pins.iter().map(|pin| &pin.0)).chain(&start).chain(&door).copied(),
        )?;
        known.sort_unstable();
        let others = rules.visit.listed().iter().copied().filter(|cell| known.binary_search(cell).is_err());
        rules.visit = Cells::of(collected(others)?);
    }
    Ok(rules.items() < items)
}

/// No path steps into its start, out of its door or through a barrier. And a pair that no path steps between is a
/// barrier, unless it matters that the two touch.
pub(super) fn idle_one_way(statement: &mut Statement, _: &mut Budget) -> Result<bool, Halt> {
    let (rules, is_loop) = (&statement.rules, statement.is_loop());
    let is_never_taken = |from, to| {
        rules.has_barrier(from, to)
            || (!is_loop && (rules.start.sole() == Some(to) || rules.door.sole() == Some(from)))
    };
    let (mut one_way, mut barriers) = (Vec::new(), Vec::new());
    for &(to, from) in rules.one_way.iter().filter(|&&(to, from)| !is_never_taken(from, to)) {
        let is_shut = rules.is_wrong_way(to, from) || is_never_taken(to, from);
        if is_shut && (rules.touching || rules.clearance > 0) {
            barriers.try_push((from.min(to), from.max(to)))?;
        } else {
            one_way.try_push((to, from))?;
        }
    }
    let (has_changed, rules) = (one_way.len() < rules.one_way.len(), &mut statement.rules);
    if has_changed {
        rules.one_way = one_way;
        rules.barriers.try_extend(barriers)?;
        rules.barriers.sort_unstable();
        rules.barriers.dedup();
    }
    Ok(has_changed)
}

/// A path with as many cells as the floor has visits them all.
pub(super) fn fill_by_length(statement: &mut Statement, _: &mut Budget) -> Result<bool, Halt> {
    let cells = statement.t.least().ok_or(Halt::NoPath)? + u64::from(!statement.is_loop());
    let is_fill = cells >= statement.floor.open.len() as u64 && statement.rules.visit != Cells::All;
    if is_fill {
        statement.rules.visit = Cells::All;
    }
    Ok(is_fill)
}
