//! What `touching=False` and `clearance` come to, where the other rules leave them nothing to decide.

use super::reach::Ball;
use super::statement::{Halt, Statement, require};
use crate::base::id::Id;
use crate::base::tables::{Growing, collected};
use crate::base::union_find::UnionFind;
use crate::base::{Budget, Stop};
use crate::maze::{Cell, Cells};
use crate::problem::{End, Vertex};

/// A path that touches itself has a short cut, so a shortest path never does. One that is as short as on open floor
/// keeps any clearance too.
pub(super) fn no_room_to_touch(statement: &mut Statement, budget: &mut Budget) -> Result<bool, Halt> {
    let (rules, most) = (&statement.rules, statement.t.most());
    let (Some(start), Some(door)) = (rules.start.sole(), rules.door.sole()) else { return Ok(false) };
    if rules.may_touch() || start == door {
        return Ok(false);
    }
    let is_direct = most < statement.floor.direct_steps(start, door) + 2;
    let is_idle = is_direct
        || (rules.clearance == 0 && most < statement.floor.open.len() as u64 / 2) && {
            // A short cut may go against a one-way step, and still be a touch.
            let mut ball = Ball::new(statement, budget)?;
            ball.spread(statement, &rules.start, None, most - 2, Some(&rules.door), budget)?.is_none()
        };
    if is_idle {
        (statement.rules.touching, statement.rules.clearance) = (true, 0);
    }
    Ok(is_idle)
}

/// Two cells that a road must visit, and that lie side by side, are consecutive. So none has three such neighbours,
/// and they close no ring, unless that is the whole of a loop. If they are its ends, it has one step.
pub(super) fn forced_contacts(statement: &mut Statement, budget: &mut Budget) -> Result<bool, Halt> {
    let rules = &statement.rules;
    if rules.may_touch() {
        return Ok(false);
    }
    let ends = End::BOTH.map(|end| statement.end(end).sole());
    if let [Some(start), Some(door)] = ends
        && statement.t.most() > 1
        && statement.beside(start).any(|cell| cell == door)
    {
        return require(std::mem::replace(&mut statement.t, 1.into()).contains(1)).map(|()| true);
    }
    let everywhere = statement.floor.open_cells().take_while(|_| rules.visit == Cells::All);
    let mut cells = collected(
        rules.waypoints().map(|entry| entry.1).chain(ends.into_iter().flatten()).chain(everywhere),
    )?;
    cells.sort_unstable();
    cells.dedup();
    let between = in_line_between(statement, &cells, budget)?;
    require(between.iter().all(|&cell| statement.floor.is_open(cell)))?;
    cells.try_extend(between)?;
    cells.sort_unstable();
    cells.dedup();
    let (mut strands, mut links, mut rings) = (UnionFind::new(cells.len())?, 0, 0);
    for (place, &cell) in cells.iter().enumerate() {
        budget.spend(64)?;
        let contacts = statement.beside(cell).filter_map(|other: Cell| cells.binary_search(&other).ok());
        require(
            contacts.clone().count() <= 2 - usize::from(ends.contains(&Some(cell)) && !statement.is_loop()),
        )?;
        for other in contacts.filter(|&other| other < place) {
            links += 1;
            rings += usize::from(!strands.join(Vertex::at(place), Vertex::at(other)));
        }
    }
    require(rings == 0 || (statement.is_loop() && rings == 1 && links == cells.len())).map(|()| false)
}

/// Of some ascending cells, two that lie in line within the clearance are joined by the cells between them.
fn in_line_between(statement: &Statement, cells: &[Cell], budget: &mut Budget) -> Result<Vec<Cell>, Stop> {
    let (floor, mut between) = (&statement.floor, Vec::new());
    let mut places = collected(cells.iter().map(|&cell| <[usize; 2]>::from(floor.position(cell))))?;
    for (axis, stride) in
        [(1, 1), (0, floor.stride() as usize)].into_iter().filter(|_| statement.rules.clearance > 1)
    {
        budget.spend(32 * places.len())?;
        places.sort_unstable_by_key(|place| (place[1 - axis], place[axis]));
        for pair in places.windows(2).filter(|pair| pair[0][1 - axis] == pair[1][1 - axis]) {
            let (first, apart) =
                (pair[0][0] * floor.stride() as usize + pair[0][1], pair[1][axis] - pair[0][axis]);
            let steps = (1..apart).take_while(|_| apart as u64 <= statement.rules.clearance);
            between.try_extend(steps.map(|step| Cell::at(first + step * stride)))?;
        }
    }
    Ok(between)
}
