//! Test data. Hardly one random case in a hundred needs more than the simple checks, so cases are made to order:
//! each deck of them has one of every kind below, in a random order.

use std::ops::RangeInclusive;

use crate::base::error::{InputError, ReadError};
use crate::base::id::Id;
use crate::base::random::Random;
use crate::base::tables::{collected, ensure_room, reserved};
use crate::base::{Budget, Stop};
use crate::input::read_grid;
use crate::maze::{Cell, Direction, Maze, check_size};
use crate::output::{Reason, Verdict};
use crate::solver::{feasible_times_within, solve_within};

/// The judge's limits on rows and columns.
pub const JUDGE_SIDES: RangeInclusive<usize> = 2..=6;
pub(super) const JUDGE_T: usize = 49;
/// For one case, and for the times of one maze. Sizes that seldom give a kind get another case in its place.
const CASE_WORK: u64 = 1 << 23;
const MAZE_WORK: u64 = 1 << 20;
/// For one case, however much work is left. At the judge's sizes together, every kind comes far sooner.
const MOST_MAZES: usize = 1 << 12;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Shortest,
    Longest,
    /// Some path of a maze that is not square, if the sizes allow one.
    Oblong,
    No(Reason),
    /// A NO between two times that have paths.
    Gap,
    /// A NO that a step out of the start and back, or of the door, would make a YES.
    Revisit(usize),
    /// A NO on nearly open floor of the largest size, where a search without pruning tries nearly every path.
    Slow(Reason),
    /// A YES through every cell of open floor, which is lost for good by a wrong step near the start. A search learns that
    /// only by trying all that follows the step. It has the left end of the first row, and whether that is mirrored.
    Trap(&'static [u8], bool),
}

/// The first step must be into the corner. Every order of directions misses that here or in the mirror image.
const CORNER_FIRST: &[u8] = b".S";
/// The first steps must wind, so that every order goes wrong within a few of them, though less dearly.
const WINDING: &[u8] = b".D.S";

const DECK: [Kind; 23] = [
    Kind::Shortest,
    Kind::Longest,
    Kind::Longest,
    Kind::Oblong,
    Kind::Oblong,
    Kind::Oblong,
    Kind::Oblong,
    Kind::Oblong,
    Kind::No(Reason::Unreachable),
    Kind::No(Reason::Parity),
    Kind::No(Reason::TooSoon),
    Kind::No(Reason::TooFewCells),
    Kind::No(Reason::ColourShortage),
    Kind::No(Reason::NoSuchLength),
    Kind::Gap,
    Kind::Gap,
    Kind::Revisit(0),
    Kind::Revisit(1),
    Kind::Slow(Reason::Parity),
    Kind::Slow(Reason::ColourShortage),
    Kind::Trap(CORNER_FIRST, false),
    Kind::Trap(CORNER_FIRST, true),
    Kind::Trap(WINDING, false),
];

/// `sides` has the numbers of rows to choose from, and of columns.
pub fn make_cases(
    count: usize,
    seed: u64,
    sides: [&[usize]; 2],
    budget: &mut Budget,
) -> Result<Vec<(Maze, u64)>, ReadError> {
    let largest = sides.map(|sides| sides.iter().copied().max().unwrap_or(0));
    if sides.iter().any(|sides| sides.contains(&0)) || largest[0].saturating_mul(largest[1]) < 2 {
        return Err(InputError(
            "rows and cols must be at least 1, and leave room for a start and a door".into(),
        )
        .into());
    }
    check_size(largest[0] as u64, largest[1] as u64)?;
    let (mut maker, mut cases, mut deck) = (
        Maker { sides, largest, random: Random::new(seed), missed: Vec::new() },
        reserved(count)?,
        Vec::new(),
    );
    while cases.len() < count {
        if deck.is_empty() {
            deck.extend(DECK);
        }
        let kind = deck.swap_remove(maker.random.below(deck.len()));
        cases.push(maker.case(kind, budget)?);
    }
    Ok(cases)
}

/// A case as a judge file has it. `t` is in digits, since it may be of any size.
pub fn judge_text(maze: &Maze, t: &str) -> Result<String, ReadError> {
    if !maze.is_plain() {
        return Err(InputError(
            "a judge file holds only plain mazes: one start, one door and no other rule".into(),
        )
        .into());
    }
    let (rows, cols) = maze.shape();
    ensure_room(maze.floor.size() + t.len(), 4)?;
    Ok(format!("{rows} {cols} {t}\n{maze}\n"))
}

struct Maker<'a> {
    sides: [&'a [usize]; 2],
    largest: [usize; 2],
    random: Random,
    /// The kinds that a full search has failed to find.
    missed: Vec<Kind>,
}

impl Maker<'_> {
    fn case(&mut self, kind: Kind, budget: &mut Budget) -> Result<(Maze, u64), ReadError> {
        // A tiny size has few mazes to try, and a kind that was missed once gets only a glance.
        let divisor = if self.missed.contains(&kind) { 64 } else { 1 };
        let quota = budget.work.quota(CASE_WORK / divisor);
        let mut mazes_left =
            MOST_MAZES.min(8 << (self.largest[0] * self.largest[1]).min(16)) as u64 / divisor;
        loop {
            let maze = self.maze(kind, budget)?;
            let times = feasible_times_within(&maze, MAZE_WORK, budget)?;
            let fitting =
                times.as_ref().map(|times| self.time(kind, &maze, times, budget)).transpose()?.flatten();
            mazes_left = mazes_left.saturating_sub(1);
            if fitting.is_some() || mazes_left == 0 || budget.work.has_used(quota) {
                if fitting.is_none() && divisor == 1 {
                    self.missed.push(kind);
                }
                let t = fitting.unwrap_or(1 + self.random.below(maze.floor.open.len()) as u32);
                return Ok((maze, t.into()));
            }
        }
    }

    fn maze(&mut self, kind: Kind, budget: &mut Budget) -> Result<Maze, ReadError> {
        if let Kind::Trap(corner, is_mirrored) = kind
            && self.largest.iter().all(|&side| side >= WINDING.len())
        {
            return self.trap(corner, is_mirrored, budget);
        }
        let random = &mut self.random;
        let ([mut rows, mut cols], mut walls) =
            (self.sides.map(|sides| sides[random.below(sides.len())]), random.below(40));
        if matches!(kind, Kind::Slow(_)) || rows * cols < 2 {
            ([rows, cols], walls) = (self.largest, random.below(5));
        }
        // Pillars at every other cell make gaps at any size.
        let has_pillars = !matches!(kind, Kind::Slow(_)) && random.below(8) == 0;
        budget.spend(200 + 4 * rows * cols)?;
        let letter = |place: usize| match (place / (cols + 1), place % (cols + 1)) {
            (_, col) if col == cols => b'\n',
            (row, col) if has_pillars && row % 2 == 1 && col % 2 == 1 => b'X',
            _ if random.below(100) < walls / if has_pillars { 3 } else { 1 } => b'X',
            _ => b'.',
        };
        let mut text = collected((0..rows * (cols + 1)).map(letter))?;
        let start = random.below(rows * cols);
        let door = (start + 1 + random.below(rows * cols - 1)) % (rows * cols);
        (text[start + start / cols], text[door + door / cols]) = (b'S', b'D');
        read_grid(&String::from_utf8_lossy(&text), budget)
    }

    /// Any walls lie in the last row, where they take least from the search, and so does the door if `corner` has none.
    fn trap(&mut self, corner: &[u8], is_mirrored: bool, budget: &mut Budget) -> Result<Maze, ReadError> {
        let ([rows, cols], random) = (self.largest, &mut self.random);
        let [is_transposed, is_upside_down] = [(); 2].map(|_| random.below(2) == 0);
        let [height, width] = if is_transposed { [cols, rows] } else { [rows, cols] };
        budget.spend(200 + 4 * rows * cols)?;
        let mut text = collected((0..rows * (cols + 1)).map(|place| b".\n"[place % (cols + 1) / cols]))?;
        let mut put = |row: usize, col: usize, letter| {
            let row = if is_upside_down { height - 1 - row } else { row };
            let col = if is_mirrored { width - 1 - col } else { col };
            text[if is_transposed { col * (cols + 1) + row } else { row * (cols + 1) + col }] = letter;
        };
        (0..random.below(3)).for_each(|_| put(height - 1, random.below(width), b'X'));
        if !corner.contains(&b'D') {
            put(height - 1, random.below(width), b'D');
        }
        corner.iter().enumerate().for_each(|(col, &letter)| put(0, col, letter));
        read_grid(&String::from_utf8_lossy(&text), budget)
    }

    /// A time of the kind, if a few tries find one. `times` are those that have paths.
    fn time(
        &mut self,
        kind: Kind,
        maze: &Maze,
        times: &[u32],
        budget: &mut Budget,
    ) -> Result<Option<u32>, Stop> {
        const TRIES: usize = 8;
        let ((rows, cols), cells) = (maze.shape(), maze.floor.open.len());
        let (Some(&shortest), Some(&longest)) = (times.first(), times.last()) else {
            return Ok((kind == Kind::No(Reason::Unreachable)).then(|| 1 + self.random.below(cells) as u32));
        };
        let most = (cells + 4).min(JUDGE_T.max(rows * cols + 4));
        let is_oblong = rows != cols || self.sides.iter().all(|&sides| sides == [rows]);
        for _ in 0..TRIES {
            let (feasible, any) = (times[self.random.below(times.len())], 1 + self.random.below(most) as u32);
            let t = match kind {
                Kind::Shortest => return Ok(Some(shortest)),
                Kind::Longest => return Ok(Some(longest).filter(|_| times.len() > 2)),
                Kind::Oblong => return Ok(Some(feasible).filter(|_| is_oblong && times.len() > 1)),
                Kind::Trap(..) => return Ok(Some(longest).filter(|_| longest as usize + 1 == cells)),
                Kind::Gap | Kind::Revisit(_) | Kind::No(Reason::NoSuchLength) => feasible + 2,
                Kind::Slow(Reason::Parity) => longest.max(2) - 1,
                Kind::Slow(_) | Kind::No(Reason::ColourShortage) => longest + 2,
                Kind::No(_) => any,
            };
            let fits = times.binary_search(&t).is_err()
                && match kind {
                    Kind::No(reason) | Kind::Slow(reason) => {
                        Verdict::of(maze, u64::from(t).into(), None, budget)?.reason() == Some(reason)
                    }
                    Kind::Revisit(end) => can_spare_a_neighbour(maze, end, feasible, budget)?,
                    _ => t < longest,
                };
            if fits {
                return Ok(Some(t));
            }
        }
        Ok(None)
    }
}

/// Whether some path of `t` steps leaves a neighbour of the start, or of the door, free.
fn can_spare_a_neighbour(maze: &Maze, end: usize, t: u32, budget: &mut Budget) -> Result<bool, Stop> {
    let Some(plain) = maze.plain() else { return Ok(false) };
    let ends = [plain.start, plain.door];
    let is_plain_floor = |cell: &Cell| maze.floor.is_open(*cell) && !ends.contains(cell);
    for spared in Direction::ALL
        .map(|direction| maze.floor.beside(ends[end], direction))
        .into_iter()
        .filter(is_plain_floor)
    {
        let mut floor = maze.floor.try_clone()?;
        *floor.open.word_mut(spared.index() / 64) ^= 1 << (spared.index() % 64);
        let maze = Maze::between(floor, ends[0], ends[1]);
        if solve_within(&maze, u64::from(t).into(), MAZE_WORK, budget)? == Some(true) {
            return Ok(true);
        }
    }
    Ok(false)
}
