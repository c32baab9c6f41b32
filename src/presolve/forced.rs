//! Steps that every path begins or ends with. They are taken, and the cells behind them become walls.

use super::statement::{Halt, Statement, require};
use crate::base::Budget;
use crate::base::id::Id;
use crate::base::tables::{Growing, collected};
use crate::maze::{Cell, Cells};
use crate::problem::{Clearance, End, ways_nearer};

pub(super) fn forced_steps(statement: &mut Statement, budget: &mut Budget) -> Result<bool, Halt> {
    if statement.is_loop() {
        return Ok(false);
    }
    Ok(take_from(End::Start, statement, budget)? | take_from(End::Door, statement, budget)?)
}

/// After a pinned first step, a loop is a path back to its start that does not go straight there. A clearance
/// reaches round a loop both ways, so with one it stays a loop.
pub(super) fn first_step_of_a_loop(statement: &mut Statement, _: &mut Budget) -> Result<bool, Halt> {
    let rules = &mut statement.rules;
    let (Some(start), Some(&(1, next)), 0) = (rules.loop_start(), rules.at.first(), rules.clearance) else {
        return Ok(false);
    };
    if rules.via.contains(&start) || rules.at.iter().any(|pin| pin.1 == start) {
        return Ok(false);
    }
    require(statement.beside(start).any(|other| other == next) && statement.rules.allows_step(start, next))?;
    statement.set_end(End::Start, Cells::One(next))?;
    statement.taken[0].try_push(start)?;
    let rules = &mut statement.rules;
    let pair = (start.min(next), start.max(next));
    rules.barriers.try_push(pair)?;
    rules.barriers.sort_unstable();
    rules.at.iter_mut().for_each(|pin| pin.0 -= 1);
    statement.t = statement.t.after(1);
    Ok(true)
}

/// Moves a sole end inward for as long as a pin or the walls leave it one way to go.
fn take_from(end: End, statement: &mut Statement, budget: &mut Budget) -> Result<bool, Halt> {
    let Some(mut here) = statement.end(end).sole() else { return Ok(false) };
    let mut pinned = collected(statement.rules.at.iter().map(|pin| pin.1))?;
    pinned.sort_unstable();
    let (mut walked, mut open) = (Vec::new(), statement.floor.open.len());
    // A pin on the door fixes `t`, and that must be done first.
    while end == End::Start || pinned.binary_search(&here).is_err() {
        budget.spend(32)?;
        let (rules, steps) = (&statement.rules, walked.len() as u64 + 1);
        let step = if end == End::Start {
            Some(steps)
        } else {
            statement.t.sole().and_then(|t| t.checked_sub(steps))
        };
        let pin = step.and_then(|step| rules.at.binary_search_by_key(&step, |pin| pin.0).ok());
        let ways = statement.beside(here).filter(|&next| statement.leads(here, next, end.other()));
        let mut ways = ways.filter(|&next| pin.is_none_or(|place| rules.at[place].1 == next));
        let next = ways.next().ok_or(Halt::NoPath)?;
        // What is left must have a step, so the path must not be able to stop at `next`.
        let has_more_to_do = !statement.t.contains(steps)
            || rules.at.last().is_some_and(|last| last.0 > steps)
            || (rules.visit == Cells::All && open > 2);
        let other = statement.end(end.other());
        let may_stop = other.sole() == Some(next) || (other.contains(next) && !has_more_to_do);
        // A large shadow is costly to cast, and engines follow a corridor at once anyway.
        if ways.next().is_some() || may_stop || (rules.clearance > 1 && pin.is_none()) {
            break;
        }
        drop(ways);
        statement.floor.open.remove(here.index());
        wall_shadow(statement, here, next, budget)?;
        walked.try_push(here)?;
        (here, open) = (next, open - 1);
    }
    if walked.is_empty() {
        return Ok(false);
    }
    statement.set_end(end, Cells::One(here))?;
    drop_waypoints(end, &walked, statement)?;
    statement.t = statement.t.after(walked.len() as u64);
    statement.taken[end as usize].try_extend(walked)?;
    statement.tidy().map(|()| true)
}

/// The cells that a path may not come back to, once it has left its end at `here` for `next`.
fn wall_shadow(statement: &mut Statement, here: Cell, next: Cell, budget: &mut Budget) -> Result<(), Halt> {
    if statement.rules.clearance > 0 {
        let clearance = Clearance { cells: statement.rules.clearance_in_cells(), loop_start: None };
        let place = |cell| <[usize; 2]>::from(statement.floor.position(cell)).map(|along| along as u32);
        let [rows, cols] = clearance.area(place(here), ways_nearer(place(here), place(next)));
        for row in *rows.start()..statement.floor.rows.min(rows.end() + 1) {
            let cols = *cols.start()..statement.floor.cols.min(cols.end() + 1);
            budget.spend(cols.len())?;
            cols.into_iter()
                .try_for_each(|col| statement.wall(Cell(row * statement.floor.stride() + col)))?;
        }
    } else if !statement.rules.touching {
        let others = collected(statement.beside(here).filter(|&other| other != next))?;
        others.into_iter().try_for_each(|other| statement.wall(other))?;
    }
    Ok(())
}

/// Those that the walked cells have met in their turn. Any other on those cells is now on a wall.
fn drop_waypoints(end: End, walked: &[Cell], statement: &mut Statement) -> Result<(), Halt> {
    let rules = &mut statement.rules;
    let mut met = 0;
    for cell in walked {
        let place = if end == End::Start { met } else { rules.via.len().wrapping_sub(met + 1) };
        met += usize::from(rules.via.get(place) == Some(cell));
    }
    if end == End::Start {
        rules.via.drain(..met);
        let behind = rules.at.partition_point(|pin| pin.0 < walked.len() as u64);
        require(rules.at.drain(..behind).all(|(step, cell)| walked[step as usize] == cell))?;
        rules.at.iter_mut().for_each(|pin| pin.0 -= walked.len() as u64);
    } else {
        rules.via.truncate(rules.via.len() - met);
    }
    if !rules.visit.listed().is_empty() {
        let mut sorted = collected(walked.iter().copied())?;
        sorted.sort_unstable();
        let left = rules.visit.listed().iter().copied().filter(|cell| sorted.binary_search(cell).is_err());
        rules.visit = Cells::of(collected(left)?);
    }
    Ok(())
}
