//! Cells and steps that lie too far out of the way.
//!
//! `via` or `at` cuts a path into legs, and `t` leaves each of them so many steps. A step can be used only if, for some
//! leg, the way to it and the way on from it fit into those.

use super::statement::{Halt, Statement, require};
use crate::base::id::Id;
use crate::base::tables::{Growing, collected, reserved};
use crate::base::{Budget, Stop};
use crate::maze::{Cell, Cells, Direction};
use crate::problem::{End, FAR, Terrain, breadth_first};

/// A few long legs are worth measuring, and any number of short ones.
const WORK_PER_CELL: u64 = 32;
/// Beside the directions in which a path may leave a cell.
const USABLE: u8 = 1 << 4;

/// The floor, with the steps that lead toward an end, or with all that no barrier bars.
struct Walkable<'a>(&'a Statement, Option<End>);

impl Terrain for Walkable<'_> {
    type Place = Cell;

    fn size(&self) -> usize {
        self.0.floor.size()
    }

    fn neighbour(&self, cell: Cell, direction: Direction) -> Cell {
        let leads = |&next: &Cell| match self.1 {
            Some(toward) => self.0.leads(cell, next, toward),
            None => !self.0.rules.has_barrier(cell, next),
        };
        self.0.floor.neighbour(cell, direction).if_any().filter(leads).unwrap_or(Cell::NONE)
    }

    fn direction(&self, from: Cell, to: Cell) -> Direction {
        from.direction_to(to)
    }
}

/// The cells within some steps of others. To use it again costs only as much as it reaches.
pub(super) struct Ball {
    distances: Vec<u32>,
    cells: Vec<Cell>,
    /// The distance of the first goal that it met.
    met: Option<u32>,
}

impl Ball {
    pub fn new(statement: &Statement, budget: &mut Budget) -> Result<Self, Stop> {
        let cells = reserved(statement.floor.open.len())?;
        Ok(Self { distances: budget.filled(statement.floor.size(), FAR)?, cells, met: None })
    }

    /// Stops early at a `goal`, and returns its distance.
    pub fn spread(
        &mut self,
        statement: &Statement,
        origins: &Cells,
        toward: Option<End>,
        radius: u64,
        goal: Option<&Cells>,
        budget: &mut Budget,
    ) -> Result<Option<u32>, Stop> {
        self.cells.drain(..).for_each(|cell| self.distances[cell] = FAR);
        self.met = None;
        let reach = |ball: &mut Self, cell: Cell, _, distance| {
            let is_new = ball.distances[cell] == FAR;
            if is_new {
                ball.distances[cell] = distance;
                ball.cells.push(cell);
                ball.met = ball.met.or(goal.filter(|goal| goal.contains(cell)).map(|_| distance));
            }
            is_new
        };
        let everywhere = statement.floor.open_cells().take_while(|_| *origins == Cells::All);
        let ring = collected(origins.listed().iter().copied().chain(everywhere))?;
        ring.iter().for_each(|&cell| _ = reach(self, cell, Direction::UP, 0));
        let go_on = |ball: &Self, distance: u32| ball.met.is_none() && u64::from(distance) <= radius;
        breadth_first(&Walkable(statement, toward), ring, self, go_on, reach, budget)?;
        Ok(self.met)
    }
}

/// By cell, the directions in which some leg may leave it, and `USABLE`. `None` if `t` leaves too much room for that
/// to be worth finding out.
fn usable_steps(statement: &Statement, is_timed: bool, budget: &mut Budget) -> Result<Option<Vec<u8>>, Halt> {
    let (rules, most, open) = (&statement.rules, statement.t.most(), statement.floor.open.len() as u64);
    if most >= open {
        return Ok(None);
    }
    let waypoints = if is_timed {
        collected(rules.at.iter().map(|pin| pin.1))?
    } else {
        collected(rules.via.iter().copied())?
    };
    let waypoints = collected(waypoints.into_iter().map(Cells::One))?;
    let stops = collected([&rules.start].into_iter().chain(&waypoints).chain([&rules.door]))?;
    // With steps to spare for a trip across the maze and back, a leg can go nearly anywhere.
    let direct = |leg: &[&Cells]| {
        leg[0].sole().zip(leg[1].sole()).map_or(0, |(one, other)| statement.floor.direct_steps(one, other))
    };
    let (across, steps) =
        (u64::from(statement.floor.rows + statement.floor.cols), || rules.at.iter().map(|pin| pin.0));
    let dues = collected([0].into_iter().chain(steps()).chain([most]))?;
    if is_timed
        && dues.windows(2).zip(stops.windows(2)).any(|(due, leg)| due[1] > due[0] + direct(leg) + 2 * across)
    {
        return Ok(None);
    }
    let [mut from, mut to] = [Ball::new(statement, budget)?, Ball::new(statement, budget)?];
    let (quota, mut allowances) = (budget.work.quota(WORK_PER_CELL * open), Vec::new());
    if is_timed {
        require(dues.is_sorted())?;
        allowances.try_extend(dues.windows(2).map(|due| due[1] - due[0]))?;
    } else {
        for leg in stops.windows(2) {
            let least = from.spread(statement, leg[0], Some(End::Door), most, Some(leg[1]), budget)?;
            allowances.try_push(least.ok_or(Halt::NoPath)?.into())?;
            if budget.work.has_used(quota) {
                return Ok(None);
            }
        }
        let spare = most.checked_sub(allowances.iter().sum()).ok_or(Halt::NoPath)?;
        if spare > 2 * across {
            return Ok(None);
        }
        allowances.iter_mut().for_each(|allowance| *allowance += spare);
    }
    let mut usable = budget.filled(statement.floor.size(), 0)?;
    for (leg, allowance) in stops.windows(2).zip(allowances) {
        if budget.work.has_used(quota) {
            return Ok(None);
        }
        from.spread(statement, leg[0], Some(End::Door), allowance, None, budget)?;
        to.spread(statement, leg[1], Some(End::Start), allowance, None, budget)?;
        let fits = |before: Cell, steps, after: Cell| {
            u64::from(from.distances[before]) + steps + u64::from(to.distances[after]) <= allowance
        };
        for &cell in from.cells.iter().filter(|&&cell| fits(cell, 0, cell)) {
            budget.spend(4)?;
            let onward =
                statement.beside(cell).filter(|&next| fits(cell, 1, next) && rules.allows_step(cell, next));
            usable[cell] |= USABLE | onward.map(|next| cell.direction_to(next).bit()).sum::<u8>();
        }
    }
    Ok(Some(usable))
}

/// With no waypoints there is one leg, and the chain of blocks leaves out what that cannot reach.
pub(super) fn cells_out_of_reach(statement: &mut Statement, budget: &mut Budget) -> Result<bool, Halt> {
    let open = statement.floor.open.len();
    for (is_timed, is_empty) in
        [(true, statement.rules.at.is_empty()), (false, statement.rules.via.is_empty())]
    {
        if !is_empty && let Some(usable) = usable_steps(statement, is_timed, budget)? {
            wall_the_rest(statement, &usable)?;
        }
    }
    Ok(statement.floor.open.len() < open)
}

fn wall_the_rest(statement: &mut Statement, usable: &[u8]) -> Result<(), Halt> {
    let unused = collected(statement.floor.open_cells().filter(|&cell| usable[cell] == 0))?;
    unused.into_iter().try_for_each(|cell| statement.wall(cell))?;
    statement.tidy()
}

/// Where no leg has a step to spare, each edge can be taken one way at most. Saying so lets the paths be counted in
/// one pass, however wide the maze is.
pub(super) fn orient(statement: &mut Statement, budget: &mut Budget) -> Result<bool, Halt> {
    let rules = &statement.rules;
    // Free ends leave steps to spare, and this does not pay under rules that one pass cannot honour.
    let has_free_end = End::BOTH.into_iter().any(|end| *statement.end(end) == Cells::All);
    if has_free_end || !rules.may_touch() {
        return Ok(false);
    }
    let Some(usable) = usable_steps(statement, !rules.at.is_empty(), budget)? else { return Ok(false) };
    let (mut one_way, is_used) =
        (Vec::new(), |from: Cell, to| usable[from] & from.direction_to(to).bit() != 0);
    for cell in statement.floor.open_cells().filter(|&cell| usable[cell] != 0) {
        budget.spend(8)?;
        for other in statement.beside(cell).filter(|&other| usable[other] != 0) {
            match (is_used(cell, other), is_used(other, cell)) {
                (true, true) => return Ok(false),
                (_, false) => one_way.try_push((cell, other))?,
                _ => {}
            }
        }
    }
    one_way.sort_unstable();
    statement.rules.one_way = one_way;
    wall_the_rest(statement, &usable).map(|()| true)
}
