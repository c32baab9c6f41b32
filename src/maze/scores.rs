//! A score for each cell. Searches add them up as whole *points*, so that every comparison is exact.

use num_integer::Integer;

use super::floor::{Cell, Position};
use super::layout::Maze;
use super::path::Path;
use crate::base::error::{InputError, ReadError, Stop};
use crate::base::tables::{Growing, collected};

/// The scores of the floor, without their signs, must add up to less. Then no sum or difference overflows.
const MOST_POINTS: u128 = 1 << 62;
/// Floats are rounded so that the largest, on every cell, would add up to less than two to this power.
const FLOAT_BITS: i32 = 56;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Score {
    Integer(i64),
    Float(f64),
}

impl Score {
    pub(crate) fn as_float(self) -> f64 {
        match self {
            Self::Integer(score) => score as f64,
            Self::Float(score) => score,
        }
    }
}

impl std::fmt::Display for Score {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Integer(score) => write!(formatter, "{score}"),
            Self::Float(score) => write!(formatter, "{score:?}"),
        }
    }
}

pub struct Scores {
    /// In reading order, and 0 for a wall. They have no common divisor, which lets a bound be rounded down further.
    points: Vec<i64>,
    divisor: i64,
    /// `None` if all are integers.
    floats: Option<Floats>,
}

struct Floats {
    given: Vec<f64>,
    /// The power of two to whose multiples they were rounded.
    step: f64,
    /// The lowest of them, and what it counts as. People forbid cells with one huge cost, such as -1e9. Any cost that
    /// outweighs all the other scores together ranks the paths alike, and a smaller one leaves those more digits.
    lowest: f64,
    floor: f64,
}

/// A number for each cell, in reading order.
pub enum Numbers {
    Integers(Vec<i64>),
    Floats(Vec<f64>),
}

impl Numbers {
    /// One float makes floats of them all.
    pub fn push(&mut self, score: Score) -> Result<(), Stop> {
        match (&mut *self, score) {
            (Self::Integers(all), Score::Integer(score)) => all.try_push(score),
            (Self::Floats(all), _) => all.try_push(score.as_float()),
            (Self::Integers(all), Score::Float(score)) => {
                collected(all.iter().map(|&whole| whole as f64).chain([score]))
                    .map(|all| *self = Self::Floats(all))
            }
        }
    }
}

impl Scores {
    /// Those of walls are ignored.
    pub fn new(maze: &Maze, given: Numbers) -> Result<Self, ReadError> {
        let (mut points, floats) = match given {
            Numbers::Integers(integers) => (without_walls(maze, integers), None),
            Numbers::Floats(floats) => {
                let floats = Floats::new(maze, without_walls(maze, floats))?;
                (collected(floats.counted().map(|score| (score / floats.step).round() as i64))?, Some(floats))
            }
        };
        if points.iter().map(|points| u128::from(points.unsigned_abs())).sum::<u128>() >= MOST_POINTS {
            return Err(Self::overflow().into());
        }
        let with = |common: i64, points: &i64| if *points == common { common } else { common.gcd(points) };
        let common = points
            .iter()
            .try_fold(0, |common, points| Some(with(common, points)).filter(|&common| common != 1));
        let divisor = common.unwrap_or(1).max(1);
        if divisor > 1 {
            points.iter_mut().for_each(|points| *points /= divisor);
        }
        Ok(Self { points, divisor, floats })
    }

    pub(crate) fn overflow() -> InputError {
        InputError(
            "the scores are so large that a sum could overflow, so scale them down; without their signs, integers must add up to less than 2**62, and floats to less than 1e300"
                .into(),
        )
    }

    #[inline]
    pub(crate) fn points(&self, maze: &Maze, cell: Cell) -> i64 {
        self.points[index(maze, cell)]
    }

    pub(crate) fn points_along(&self, maze: &Maze, path: &Path) -> i64 {
        each_once(path).iter().map(|&cell| self.points(maze, cell)).sum()
    }

    /// Whether every open cell has one and the same positive score, so that the longest path is the best.
    pub(crate) fn count_cells(&self, maze: &Maze) -> bool {
        self.points.iter().filter(|&&points| points == 1).count() == maze.floor.open.len()
    }

    /// No path of at most so many cells has more points.
    pub(crate) fn most_points(&self, cells: u64) -> i64 {
        let gains = self.points.iter().filter(|&&points| points > 0);
        let largest =
            gains.clone().max().map_or(0, |&points| points.saturating_mul(cells.min(1 << 32) as i64));
        largest.min(gains.sum())
    }

    pub fn at(&self, maze: &Maze, (row, col): Position) -> Score {
        let index = row * maze.shape().1 + col;
        match &self.floats {
            Some(floats) => Score::Float(floats.given[index]),
            None => Score::Integer(self.points[index] * self.divisor),
        }
    }

    pub fn of_path(&self, maze: &Maze, path: &Path) -> Score {
        match &self.floats {
            Some(floats) => {
                Score::Float(each_once(path).iter().map(|&cell| floats.given[index(maze, cell)]).sum())
            }
            None => Score::Integer(self.points_along(maze, path) * self.divisor),
        }
    }

    /// No path of at most so many points and cells has a higher score, however floats were rounded.
    pub(crate) fn at_most(&self, points: i64, cells: u64) -> Score {
        let points = points.saturating_mul(self.divisor);
        match &self.floats {
            Some(floats) => Score::Float(floats.at_most(points, cells.min(self.points.len() as u64))),
            None => Score::Integer(points),
        }
    }
}

#[inline]
fn index(maze: &Maze, cell: Cell) -> usize {
    let (row, col) = maze.floor.position(cell);
    row * maze.shape().1 + col
}

fn without_walls<T: Default>(maze: &Maze, mut numbers: Vec<T>) -> Vec<T> {
    for (row, numbers) in (0..).zip(numbers.chunks_mut(maze.shape().1)) {
        let walls =
            (row * maze.floor.stride()..).zip(numbers).filter(|&(cell, _)| !maze.floor.is_open(Cell(cell)));
        walls.for_each(|(_, number)| *number = T::default());
    }
    numbers
}

/// A loop has its start twice.
fn each_once(path: &Path) -> &[Cell] {
    let cells = path.cells();
    &cells[usize::from(cells.len() > 1 && cells.first() == cells.last())..]
}

impl Floats {
    fn new(maze: &Maze, given: Vec<f64>) -> Result<Self, InputError> {
        let fault = |index: usize, words: String| {
            let place = (index / maze.shape().1, index % maze.shape().1);
            Err(InputError(format!("the score at (row, col) = {place:?} is {words}")))
        };
        if let Some(index) = given.iter().position(|score| !score.is_finite()) {
            return fault(
                index,
                format!(
                    "{}, and that cell is floor; give it a finite number, or make it a wall",
                    given[index]
                ),
            );
        } else if given.iter().map(|score| score.abs()).sum::<f64>() >= 1e300 {
            return Err(Scores::overflow());
        }
        let lowest = given.iter().copied().fold(0.0, f64::min);
        let others = given.iter().filter(|&&score| score != lowest).map(|score| score.abs()).sum::<f64>();
        let floor = if others > 0.0 { lowest.max(-4.0 * others) } else { lowest };
        let mut floats = Self { given, step: 0.0, lowest, floor };
        let largest = floats.counted().fold(0.0, |largest: f64, score| largest.max(score.abs()));
        let power_of_two =
            f64::from_bits((largest * (maze.floor.open.len() + 1) as f64).to_bits() >> 52 << 52);
        floats.step = (power_of_two / (1u64 << (FLOAT_BITS - 1)) as f64).max(f64::from_bits(1));
        // A path may well have none of the huge scores, and then the others decide, so they must keep their digits.
        let is_huge = |score: f64| score.abs() > largest / 1024.0;
        let rounded = || floats.counted().filter(|&score| !is_huge(score) && score % floats.step != 0.0);
        let next = floats
            .counted()
            .filter(|&score| !is_huge(score))
            .fold(0.0, |most: f64, score| most.max(score.abs()));
        let are_lost = next < 1e6 * floats.step && 8 * rounded().count() > maze.floor.open.len();
        let huge = floats.counted().position(is_huge);
        match huge.filter(|_| are_lost) {
            Some(index) => fault(
                index,
                format!(
                    "so huge that scores such as {next:e} would lose their digits; to forbid cells, use one cost for them all or make them walls"
                ),
            ),
            None => Ok(floats),
        }
    }

    fn counted(&self) -> impl Iterator<Item = f64> + use<'_> {
        self.given.iter().map(|score| score.max(self.floor))
    }

    fn at_most(&self, points: i64, cells: u64) -> f64 {
        let counted = (points as f64 + 32.0 * cells as f64) * self.step;
        // So many of the huge costs are sure to be paid, and in full.
        let paid = if self.lowest < self.floor { (counted / self.floor).round().max(0.0) } else { 0.0 };
        counted + paid * (self.lowest - self.floor) * (1.0 - cells as f64 * f64::EPSILON)
    }
}
