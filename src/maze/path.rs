//! A path through a maze. Each way to make one goes through the checker.

use super::checker::{Checker, wrong_start};
use super::direction::Direction;
use super::floor::{Cell, Position, Spot};
use super::layout::Maze;
use super::steps::Steps;
use crate::base::Budget;
use crate::base::error::{InputError, ReadError, Stop};
use crate::base::id::Id;
use crate::base::tables::{Growing, collected, copied, ensure_room};

/// The cells from the start to the door, both included. It means something only beside its maze.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Path {
    cells: Vec<Cell>,
}

impl Path {
    /// Checks cells that the solver found.
    pub(crate) fn found(maze: &Maze, cells: Vec<Cell>, t: Steps, budget: &mut Budget) -> Result<Self, Stop> {
        let (Some(lowest), Some(highest)) = (cells.iter().min(), cells.iter().max()) else {
            return Err(Stop::Fault);
        };
        let rules = maze.rules();
        let mut check = || {
            let mut checker =
                Checker::new(&maze.floor, &rules, cells[0], lowest.index()..highest.index() + 1)?;
            for chunk in cells[1..].chunks(1 << 12) {
                budget.spend(chunk.len() / 2)?;
                if !checker.accepts_steps(chunk) {
                    return Err(Stop::Fault.into());
                }
            }
            checker.finish(t)
        };
        match check() {
            Ok(()) => Ok(Self { cells }),
            Err(ReadError::Stopped(stop)) => Err(stop),
            Err(_) => Err(Stop::Fault),
        }
    }

    /// `found` for the bitboard search, which the check would slow by well over 5%. Test builds make it.
    pub(crate) fn found_at_once(maze: &Maze, cells: Vec<Cell>, t: u64) -> Self {
        debug_assert!(Self::found(maze, cells.clone(), t.into(), &mut Budget::default()).is_ok());
        Self { cells }
    }

    /// The path of no steps on the cell of the highest `value`, if the rules and `t` allow one.
    pub(crate) fn standing(maze: &Maze, t: Steps, value: impl Fn(Cell) -> i64) -> Result<Option<Self>, Stop> {
        let rules = maze.rules();
        if !t.contains(0) || maze.is_plain() {
            return Ok(None);
        }
        let suits = |&cell: &Cell| {
            rules.start.contains(cell)
                && rules.door.contains(cell)
                && rules.waypoints().all(|named| named.1 == cell)
        };
        let best = maze.floor.open_cells().filter(suits).min_by_key(|&cell| -value(cell));
        match best.map(|cell| Self::from_positions(maze, &[maze.floor.spot(cell)], t)) {
            Some(Err(ReadError::Stopped(stop))) => Err(stop),
            checked => Ok(checked.and_then(Result::ok)),
        }
    }

    pub(crate) fn into_cells(self) -> Vec<Cell> {
        self.cells
    }

    /// Checks moves from the start, such as `"DDRRR"`. Case, white space and commas do not matter.
    pub fn from_moves(maze: &Maze, moves: &str, t: Steps) -> Result<Self, ReadError> {
        let rules = maze.rules();
        let timed = rules.at.first().filter(|entry| entry.0 == 0).map(|entry| entry.1);
        let Some(first) = rules.start.sole().or(timed) else {
            let message =
                "moves do not say where the path starts, and this maze has several starts: give cells";
            return Err(InputError(message.into()).into());
        };
        Self::from_moves_at(maze, maze.floor.spot(first), moves, t)
    }

    pub fn from_moves_at(maze: &Maze, first: Spot, moves: &str, t: Steps) -> Result<Self, ReadError> {
        let letters = moves.chars().filter(|&letter| !letter.is_whitespace() && letter != ',');
        Self::walked(maze, first, letters, t, |(row, col), letter| {
            let direction = Direction::ALL.into_iter().find(|d| d.letter().eq_ignore_ascii_case(&letter));
            let (down, right) =
                direction.ok_or_else(|| format!("is {letter:?}, but a move is U, D, L or R"))?.offset();
            Ok((row + down, col + right))
        })
    }

    /// Checks `(row, col)` pairs, from the start to the door.
    pub fn from_positions(maze: &Maze, positions: &[Spot], t: Steps) -> Result<Self, ReadError> {
        let [first, rest @ ..] = positions else {
            let start = maze.rules().start.sole().map(|start| format!("S {:?}", maze.floor.position(start)));
            let start = start.unwrap_or_else(|| "a start".into());
            return Err(InputError(format!("the path is empty, but it must begin at {start}")).into());
        };
        Self::walked(maze, *first, rest.iter(), t, |_, &next| Ok(next))
    }

    /// `go` says where a step leads from a position, or what is wrong with it.
    fn walked<Step>(
        maze: &Maze,
        first: Spot,
        steps: impl Iterator<Item = Step>,
        t: Steps,
        go: impl Fn(Spot, Step) -> Result<Spot, String>,
    ) -> Result<Self, ReadError> {
        let (floor, rules) = (&maze.floor, maze.rules());
        let first = floor.cell(first).ok_or_else(|| InputError(wrong_start(floor, &rules, first)))?;
        let mut checker = Checker::new(floor, &rules, first, 0..floor.size())?;
        let mut cells = collected([first])?;
        for step in steps {
            let here = floor.spot(checker.here);
            let next = go(here, step).map_err(|fault| checker.bad_step(format_args!("{fault}")))?;
            checker.may_go_on()?;
            let cell = floor.cell(next).ok_or_else(|| {
                checker.bad_step(format_args!(
                    "{}",
                    match here.0.abs_diff(next.0).checked_add(here.1.abs_diff(next.1)) {
                        Some(1) => format!("leaves the grid, to {next:?}"),
                        _ => format!("goes from {here:?} to {next:?}, which is not next to it"),
                    }
                ))
            })?;
            checker.step(cell)?;
            cells.try_push(cell)?;
        }
        checker.finish(t).map(|()| Self { cells })
    }

    pub fn try_clone(&self) -> Result<Self, Stop> {
        Ok(Self { cells: copied(&self.cells)? })
    }

    pub(crate) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn steps(&self) -> usize {
        self.cells.len() - 1
    }

    /// Where the walker stands after `step` steps.
    pub fn position(&self, maze: &Maze, step: usize) -> Option<Position> {
        self.cells.get(step).map(|&cell| maze.floor.position(cell))
    }

    /// The first position and the last.
    pub fn ends(&self, maze: &Maze) -> [Position; 2] {
        [0, self.steps()].map(|step| maze.floor.position(self.cells[step]))
    }

    pub fn positions(&self, maze: &Maze) -> impl DoubleEndedIterator<Item = Position> + ExactSizeIterator {
        self.cells.iter().map(|&cell| maze.floor.position(cell))
    }

    /// A letter a step: U, D, L or R.
    pub fn moves(&self) -> Result<String, Stop> {
        ensure_room(self.steps(), 1)?;
        Ok(self.directions().map(Direction::letter).collect())
    }

    pub(crate) fn directions(&self) -> impl Iterator<Item = Direction> {
        self.cells.windows(2).map(|pair| pair[0].direction_to(pair[1]))
    }
}
