//! Presolve: a maze and its `t` are rewritten into their simplest equal before any method is chosen, so that speed does
//! not depend on how a question is spelled.
//!
//! Each reduction keeps the paths one for one. It may only take cells off their two ends, and those are put back
//! afterwards. The grid keeps its shape, so a cell is the same cell in both mazes.

mod forced;
mod reach;
mod roads;
mod spelling;
mod statement;

use crate::base::tables::{Growing, reserved};
use crate::base::{Budget, Stop};
use crate::maze::{Cell, Maze, Path, Steps};
use statement::{Halt, Statement};

/// Returns whether it changed anything.
pub(crate) type Reduction = fn(&mut Statement, &mut Budget) -> Result<bool, Halt>;

/// These run in turn until none has any effect.
pub(crate) const REDUCTIONS: [(&str, Reduction); 9] = [
    ("pins on the ends", spelling::pins_on_the_ends),
    ("idle waypoints", spelling::idle_waypoints),
    ("idle one-way steps", spelling::idle_one_way),
    ("forced steps", forced::forced_steps),
    ("a loop's first step", forced::first_step_of_a_loop),
    ("a fill by its length", spelling::fill_by_length),
    ("no room to touch", roads::no_room_to_touch),
    ("forced contacts", roads::forced_contacts),
    ("cells out of reach", reach::cells_out_of_reach),
];

/// It runs last, and only for a count: a search for one path does better with no one-way steps.
pub(crate) const ORIENTATION: (&str, Reduction) = ("steps with no way back", reach::orient);

pub(crate) struct Presolved {
    pub maze: Maze,
    pub t: Steps,
    /// For each end, the cells that every path has beyond the new one, from the outside in.
    taken: [Vec<Cell>; 2],
}

impl Presolved {
    /// `None` if it is evident that there is no path.
    pub fn new(maze: &Maze, t: Steps, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        let reductions = if maze.is_plain() { &[][..] } else { &REDUCTIONS };
        Self::by(reductions, None, maze, t, budget)
    }

    /// The same, for a question about all the paths together.
    pub fn for_counting(maze: &Maze, t: Steps, budget: &mut Budget) -> Result<Option<Self>, Stop> {
        Self::by(&REDUCTIONS, Some(ORIENTATION.1), maze, t, budget)
    }

    pub fn by(
        reductions: &[(&str, Reduction)],
        last: Option<Reduction>,
        maze: &Maze,
        t: Steps,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Stop> {
        let mut statement = Statement::new(maze, t)?;
        let mut reduce = || {
            // How many reductions in a row have had no effect.
            let (mut idle, mut turns) = (0, reductions.iter().cycle());
            while let Some((_, reduction)) = turns.next().filter(|_| idle < reductions.len()) {
                budget.spend(8 + statement.rules.items())?;
                idle = if reduction(&mut statement, budget)? { 0 } else { idle + 1 };
            }
            last.map_or(Ok(false), |reduction| reduction(&mut statement, budget))
        };
        match reduce() {
            Ok(_) => {
                let Statement { floor, rules, t, taken } = statement;
                Ok(Some(Self { maze: Maze::with_rules(floor, rules), t, taken }))
            }
            Err(Halt::NoPath) => Ok(None),
            Err(Halt::Stopped(stop)) => Err(stop),
        }
    }

    /// The cells that were taken off every path. Each stands for one step.
    pub fn taken(&self) -> impl Iterator<Item = Cell> {
        self.taken.iter().flatten().copied()
    }

    pub fn steps_taken(&self) -> u32 {
        (self.taken[0].len() + self.taken[1].len()) as u32
    }

    /// The path of the user's maze and `t` that some cells of the new maze stand for. It is checked against the user's rules.
    pub fn path(&self, cells: Vec<Cell>, maze: &Maze, t: Steps, budget: &mut Budget) -> Result<Path, Stop> {
        let mut whole = cells;
        if self.steps_taken() > 0 {
            let inner = std::mem::replace(&mut whole, reserved(self.steps_taken() as usize)?);
            whole
                .try_extend(self.taken[0].iter().chain(&inner).chain(self.taken[1].iter().rev()).copied())?;
        }
        Path::found(maze, whole, t, budget)
    }

    /// The reverse of `path`.
    pub fn inner<'a>(&self, path: &'a Path) -> &'a [Cell] {
        &path.cells()[self.taken[0].len()..path.cells().len() - self.taken[1].len()]
    }
}
