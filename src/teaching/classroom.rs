//! The depth-first search as it is taught, with a choice of pruning rules and a record of every node.
//!
//! It is written to be watched, not to be fast.

use crate::base::id::{Id, id};
use crate::base::tables::{Growing, collected};
use crate::base::{Budget, Stop};
use crate::maze::{Cell, Direction, Plain};

id!(pub(crate) Node);

/// A reason to turn back early. They are tried in this order, and each counts only the cells that the chosen
/// ones before it have left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prune {
    Parity,
    Distance,
    Reach,
    DeadEnds,
    Colours,
}

impl Prune {
    pub const ALL: [Self; 5] = [Self::Parity, Self::Distance, Self::Reach, Self::DeadEnds, Self::Colours];

    pub fn name(self) -> &'static str {
        ["parity", "distance", "reach", "dead_ends", "colours"][self as usize]
    }
}

/// What the search made of a cell that it entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    WentOn,
    Found,
    /// At the door with steps to spare.
    Early,
    /// Out of steps, and not at the door.
    Late,
    /// With no free neighbour.
    Stuck,
    /// With the number that the rule counted: steps to the door, or cells.
    Cut(Prune, u32),
}

#[derive(Clone, Copy)]
pub(crate) struct Visit {
    pub cell: Cell,
    /// `NONE` for the start.
    pub parent: Node,
    pub event: Event,
}

/// The nodes in the order of the search, and whether it came to its end within `limit` of them.
pub(crate) fn search(
    maze: Plain,
    t: u64,
    rules: &[Prune],
    limit: u32,
    budget: &mut Budget,
) -> Result<(Vec<Visit>, bool), Stop> {
    let mut visits = Vec::new();
    let nodes = explore(maze, t, rules, limit, |visit| visits.try_push(visit), budget)?;
    Ok((visits, nodes.is_some()))
}

/// Hands over each node in turn. Returns their number, unless there are more than `limit`.
pub(crate) fn explore(
    maze: Plain,
    t: u64,
    rules: &[Prune],
    limit: u32,
    mut record: impl FnMut(Visit) -> Result<(), Stop>,
    budget: &mut Budget,
) -> Result<Option<u32>, Stop> {
    let mut free = budget.filled(maze.floor.size(), false)?;
    maze.floor.open_cells().for_each(|cell| free[cell] = true);
    let rules = &collected(Prune::ALL.into_iter().filter(|rule| rules.contains(rule)))?;
    let mut judge = Judge { maze, rules, free, usable: Vec::new(), pending: Vec::new() };
    // The path so far, each node with its cell and how many of its moves have been tried.
    let (mut nodes, mut path, mut next) = (0, Vec::<(Node, Cell, usize)>::new(), Some(maze.start));
    loop {
        budget.spend(4)?;
        if let Some(cell) = next.take() {
            if nodes == limit {
                return Ok(None);
            }
            judge.free[cell] = false;
            let event = judge.event(cell, t - path.len() as u64, budget)?;
            record(Visit { cell, parent: path.last().map_or(Node::NONE, |last| last.0), event })?;
            path.try_push((Node(nodes), cell, if event == Event::WentOn { 0 } else { 4 }))?;
            nodes += 1;
            if event == Event::Found {
                return Ok(Some(nodes));
            }
        }
        let Some((_, cell, tried)) = path.last_mut() else { return Ok(Some(nodes)) };
        if let Some(&direction) = Direction::ALL.get(*tried) {
            *tried += 1;
            next = Some(maze.floor.beside(*cell, direction)).filter(|&next| has(&judge.free, next));
        } else {
            judge.free[*cell] = true;
            path.pop();
        }
    }
}

fn has(cells: &[bool], cell: Cell) -> bool {
    cells.get(cell.index()) == Some(&true)
}

struct Judge<'a> {
    maze: Plain<'a>,
    /// In the order in which they are tried.
    rules: &'a [Prune],
    /// Open, and not on the path.
    free: Vec<bool>,
    /// The free cells that the rules so far have left.
    usable: Vec<bool>,
    pending: Vec<Cell>,
}

impl Judge<'_> {
    fn around(&self, cell: Cell) -> [Cell; 4] {
        Direction::ALL.map(|direction| self.maze.floor.beside(cell, direction))
    }

    fn event(&mut self, here: Cell, left: u64, budget: &mut Budget) -> Result<Event, Stop> {
        if here == self.maze.door {
            return Ok(if left == 0 { Event::Found } else { Event::Early });
        } else if left == 0 {
            return Ok(Event::Late);
        }
        let [one, other] = [here, self.maze.door].map(|cell| self.maze.floor.position(cell));
        let distance = (one.0.abs_diff(other.0) + one.1.abs_diff(other.1)) as u64;
        if self.rules.iter().any(|&rule| rule >= Prune::Reach) {
            budget.spend(8 * self.free.len())?;
            self.usable.clear();
            self.usable.try_extend(self.free.iter().copied())?;
        }
        for &rule in self.rules {
            let short_of = |needed: u64, cells: u64| (cells < needed).then_some(cells);
            let count = match rule {
                Prune::Parity => (distance % 2 != left % 2).then_some(distance),
                Prune::Distance => (distance > left).then_some(distance),
                Prune::Reach => short_of(left, self.keep_reached(here)?),
                Prune::DeadEnds => short_of(left, self.peel(here)?),
                Prune::Colours => short_of(left, self.steps_by_colour(here)),
            };
            if let Some(count) = count {
                return Ok(Event::Cut(rule, count as u32));
            }
        }
        Ok(if self.around(here).iter().any(|&next| has(&self.free, next)) {
            Event::WentOn
        } else {
            Event::Stuck
        })
    }

    /// Keeps the cells that can be reached without passing the door, and counts them: 0 if the door is not one.
    fn keep_reached(&mut self, here: Cell) -> Result<u64, Stop> {
        self.usable.fill(false);
        self.pending.try_push(here)?;
        while let Some(cell) = self.pending.pop() {
            for next in self.around(cell) {
                if cell != self.maze.door
                    && has(&self.free, next)
                    && !std::mem::replace(&mut self.usable[next], true)
                {
                    self.pending.try_push(next)?;
                }
            }
        }
        Ok(if self.usable[self.maze.door] { self.cells().count() as u64 } else { 0 })
    }

    /// Drops the cells that a path could not leave again, and counts the rest.
    fn peel(&mut self, here: Cell) -> Result<u64, Stop> {
        self.pending = collected(self.cells())?;
        while let Some(cell) = self.pending.pop() {
            let ways =
                self.around(cell).into_iter().filter(|&next| next == here || has(&self.usable, next)).count();
            if has(&self.usable, cell) && ways < 2 && cell != self.maze.door {
                self.usable[cell] = false;
                let around = self.around(cell);
                self.pending.try_extend(around)?;
            }
        }
        Ok(self.cells().count() as u64)
    }

    /// The most steps that can alternate colours.
    fn steps_by_colour(&self, here: Cell) -> u64 {
        let other = self.cells().filter(|cell| cell.colour() != here.colour()).count() as u64;
        (2 * other).min(2 * (self.cells().count() as u64 - other) + 1)
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        Cell::first(self.usable.len()).filter(|&cell| self.usable[cell])
    }
}
