//! A path through a maze, and the checker for paths that come from outside.

use crate::bits::Bits;
use crate::direction::Direction;
use crate::error::plural;
use crate::maze::{Cell, Position};
use crate::{InputError, Maze};

/// The cells from S to D, both included. It means something only beside its maze.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path {
    pub(crate) cells: Vec<Cell>,
}

impl Path {
    pub fn steps(&self) -> usize {
        self.cells.len() - 1
    }

    /// Where the walker stands after `step` steps.
    pub fn position(&self, maze: &Maze, step: usize) -> Option<Position> {
        self.cells.get(step).map(|&cell| maze.position(cell))
    }

    pub fn positions(&self, maze: &Maze) -> impl DoubleEndedIterator<Item = Position> + ExactSizeIterator {
        self.cells.iter().map(|&cell| maze.position(cell))
    }

    /// A letter a step: U, D, L or R.
    pub fn moves(&self) -> String {
        self.directions().map(Direction::letter).collect()
    }

    pub(crate) fn directions(&self) -> impl Iterator<Item = Direction> {
        self.cells.windows(2).map(|pair| Direction::between(pair[0], pair[1]))
    }

    /// Checks moves from S, such as `"DDRRR"`. Case, white space and commas do not matter.
    pub fn from_moves(maze: &Maze, moves: &str, t: Option<u64>) -> Result<Self, InputError> {
        let mut checker = Checker::new(maze, t);
        for letter in moves.chars().filter(|&letter| !letter.is_whitespace() && letter != ',') {
            let direction = Direction::ALL.into_iter().find(|d| d.letter().eq_ignore_ascii_case(&letter));
            let Some((down, right)) = direction.map(Direction::offset) else {
                return Err(checker.fault(&format!("is {letter:?}, but a move is U, D, L or R")));
            };
            checker.step((checker.here.0 + down, checker.here.1 + right))?;
        }
        checker.finish()
    }

    /// Checks `(row, col)` pairs, from S to D.
    pub fn from_positions(maze: &Maze, positions: &[(i64, i64)], t: Option<u64>) -> Result<Self, InputError> {
        let mut checker = Checker::new(maze, t);
        let start = checker.here;
        match positions {
            [] => Err(InputError(format!("the path is empty, but it must begin at S {start:?}"))),
            [first, ..] if *first != start => {
                Err(InputError(format!("step 0: the path starts at {first:?}, but S is at {start:?}")))
            }
            [_, rest @ ..] => {
                rest.iter().try_for_each(|&next| checker.step(next))?;
                checker.finish()
            }
        }
    }
}

struct Checker<'a> {
    maze: &'a Maze,
    t: Option<u64>,
    here: (i64, i64),
    cells: Vec<Cell>,
    entered: Bits,
}

impl<'a> Checker<'a> {
    fn new(maze: &'a Maze, t: Option<u64>) -> Self {
        let (row, col) = maze.start();
        let entered = Bits::from_iter([maze.start]);
        Self { maze, t, here: (row as i64, col as i64), cells: vec![maze.start], entered }
    }

    fn fault(&self, what: &str) -> InputError {
        InputError(format!("step {} {what}", self.cells.len()))
    }

    fn step(&mut self, next: (i64, i64)) -> Result<(), InputError> {
        let here = self.here;
        if self.entered.contains(self.maze.door) {
            return Err(self.fault(&format!("leaves the door at {here:?}, where the path must end")));
        }
        if here.0.abs_diff(next.0).saturating_add(here.1.abs_diff(next.1)) != 1 {
            return Err(self.fault(&format!("goes from {here:?} to {next:?}, which is not next to it")));
        }
        let Some(cell) = self.maze.cell(next) else {
            return Err(self.fault(&format!("leaves the grid, to {next:?}")));
        };
        if !self.maze.open.contains(cell) {
            return Err(self.fault(&format!("runs into the wall at {next:?}")));
        }
        if self.entered.contains(cell) {
            return Err(self.fault(&format!("enters {next:?} a second time")));
        }
        self.entered.insert(cell);
        self.cells.push(cell);
        self.here = next;
        Ok(())
    }

    fn finish(self) -> Result<Path, InputError> {
        let steps = self.cells.len() as u64 - 1;
        if !self.entered.contains(self.maze.door) {
            let (here, door) = (self.here, self.maze.door());
            return Err(InputError(format!(
                "the path ends at {here:?} after step {steps}, but D is at {door:?}"
            )));
        }
        match self.t {
            Some(t) if t != steps => Err(InputError(format!(
                "step {steps} reaches the door, but the path must take {}",
                plural(t, "step")
            ))),
            _ => Ok(Path { cells: self.cells }),
        }
    }
}
