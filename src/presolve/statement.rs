//! A question while it is being rewritten.

use crate::base::Stop;
use crate::base::id::Id;
use crate::maze::{Cell, Cells, Direction, Floor, Maze, Rules, Steps};
use crate::problem::End;

/// Why presolve ends early.
pub(crate) enum Halt {
    NoPath,
    Stopped(Stop),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// Every path must meet the condition.
pub(super) fn require(condition: bool) -> Result<(), Halt> {
    if condition { Ok(()) } else { Err(Halt::NoPath) }
}

pub(crate) struct Statement {
    pub(super) floor: Floor,
    pub(super) rules: Rules,
    pub(super) t: Steps,
    pub(super) taken: [Vec<Cell>; 2],
}

impl Statement {
    pub(super) fn new(maze: &Maze, t: Steps) -> Result<Self, Stop> {
        Ok(Self {
            floor: maze.floor.try_clone()?,
            rules: maze.rules().try_clone()?,
            t,
            taken: Default::default(),
        })
    }

    pub(super) fn is_loop(&self) -> bool {
        self.rules.loop_start().is_some()
    }

    pub(super) fn end(&self, end: End) -> &Cells {
        [&self.rules.start, &self.rules.door][end as usize]
    }

    /// For a path that is no loop. It cannot begin and end on one cell, and would read as a loop if it had to.
    pub(super) fn set_end(&mut self, end: End, cells: Cells) -> Result<(), Halt> {
        require(cells != Cells::NONE && (cells.sole().is_none() || cells != *self.end(end.other())))?;
        *[&mut self.rules.start, &mut self.rules.door][end as usize] = cells;
        Ok(())
    }

    /// The open neighbours that no barrier parts from a cell.
    pub(super) fn beside(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        let around = Direction::ALL.map(|way| self.floor.beside(cell, way));
        around
            .into_iter()
            .filter(move |&other| self.floor.is_open(other) && !self.rules.has_barrier(cell, other))
    }

    /// Whether a path can have `next` one step nearer to an end than its neighbour `here`.
    pub(super) fn leads(&self, here: Cell, next: Cell, toward: End) -> bool {
        if toward == End::Door {
            self.rules.allows_step(here, next)
        } else {
            self.rules.allows_step(next, here)
        }
    }

    /// Makes a wall of a cell that no path uses. `tidy` must follow.
    pub(super) fn wall(&mut self, cell: Cell) -> Result<(), Halt> {
        if self.floor.is_open(cell) {
            require(self.rules.visit != Cells::All)?;
            self.floor.open.remove(cell.index());
        }
        Ok(())
    }

    /// Takes new walls out of the rules.
    pub(super) fn tidy(&mut self) -> Result<(), Halt> {
        let floor = &self.floor;
        require(self.rules.waypoints().all(|(_, cell)| floor.is_open(cell)))?;
        for pairs in [&mut self.rules.barriers, &mut self.rules.one_way] {
            pairs.retain(|&(one, other)| floor.is_open(one) && floor.is_open(other));
        }
        for end in End::BOTH {
            let listed = self.end(end).listed();
            if !listed.iter().all(|&cell| self.floor.is_open(cell)) {
                self.set_end(
                    end,
                    Cells::of(listed.iter().copied().filter(|&cell| self.floor.is_open(cell)).collect()),
                )?;
            }
        }
        Ok(())
    }
}
