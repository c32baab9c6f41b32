//! The cases to try: every small one, and a choice of larger ones.

use super::case::{Case, HEAVY_WALKS, sorted};
use crate::base::Budget;
use crate::base::error::ReadError;
use crate::base::random::Random;
use crate::solver::feasible_times;
use crate::teaching::cases::{JUDGE_SIDES, JUDGE_T, make_cases};

const MADE_TO_ORDER: usize = 200;
const MAZES_OF_A_SHAPE: usize = 30;
const REPEATED: usize = 500;
/// For each number of open cells.
const HEAVY_CASES: usize = 6;

/// Every maze of up to six cells, with each `t` up to one more than its cells. Smallest first.
pub(super) fn small() -> Vec<Case> {
    let mut cases = Vec::new();
    for (rows, cols) in [(2, 2), (2, 3), (3, 2)] {
        for walls in 0..1 << (rows * cols) {
            let floor = Case::new(rows, cols, 0, |(row, col)| b".X"[walls >> (row * cols + col) & 1]);
            let open = || floor.places().filter(|&place| floor.letter(place) == b'.');
            for start in open() {
                for door in open().filter(|&door| door != start) {
                    let maze = floor.with(start, b'S').with(door, b'D');
                    cases.extend((1..=maze.cells() as u64 + 1).map(|t| maze.with_t(t)));
                }
            }
        }
    }
    sorted(cases)
}

/// Cases up to the judge's limits: the light ones, smallest first, and the heavy ones, by their open cells.
pub(super) fn large(seed: u64, budget: &mut Budget) -> Result<(Vec<Case>, Vec<Case>), ReadError> {
    let (random, sides) = (&mut Random::new(seed), Vec::from_iter(JUDGE_SIDES));
    let made = make_cases(MADE_TO_ORDER, random.word(), [&sides, &sides], budget)?;
    let mut cases: Vec<_> = made.iter().map(|(maze, t)| Case::from_text(&maze.to_string(), *t)).collect();
    for rows in JUDGE_SIDES {
        for cols in JUDGE_SIDES {
            for _ in 0..MAZES_OF_A_SHAPE {
                let maze = scattered(rows as i32, cols as i32, random);
                cases.extend(telling_times(maze, random, budget)?.into_iter().map(|t| maze.with_t(t)));
            }
        }
    }
    let (light, mut heavy): (Vec<_>, _) = cases.into_iter().partition(|case| case.walks() < HEAVY_WALKS);
    let mut light = sorted(light);
    // Some come again in no order, since what a large case leaves behind may spoil only a smaller one.
    let repeated: Vec<_> = (0..REPEATED).map(|_| light[random.below(light.len())]).collect();
    light.extend(repeated);
    heavy.sort_by_cached_key(|case| (case.open(), random.word()));
    let groups = heavy.chunk_by(|one, other| one.open() == other.open());
    let heavy = groups.flat_map(|group| group.iter().take(HEAVY_CASES)).copied().collect();
    Ok((light, heavy))
}

/// The longest paths that the judge allows, for a program whose array or depth limit is a little too small.
pub(super) fn fills() -> impl Iterator<Item = Case> {
    (0..6).map(|walls| {
        // The path snakes along the rows, and the walls cut its last row short.
        let maze = Case::new(
            6,
            6,
            35 - walls as u64,
            |(row, col)| if row == 5 && col < walls { b'X' } else { b'.' },
        );
        maze.with((0, 0), b'S').with((5, walls), b'D')
    })
}

/// The YES cases that cost a search most: the first step must be into the corner, a different way in each. In any
/// order of directions, a search that prunes by parity and distance has over eight million nodes on one. Last comes a
/// NO that costs it more, for a search that gives up with YES.
pub(super) fn traps() -> impl Iterator<Item = Case> {
    let floor = Case::new(6, 6, 35, |_| b'.').with((5, 5), b'D');
    [(0, 1), (1, 0)]
        .into_iter()
        .flat_map(move |start| [0, 3].map(|flips| floor.with(start, b'S').mirrored(flips)))
        .chain([floor.with((0, 0), b'S').with((2, 2), b'X').with_t(34)])
}

/// Open floor, on which mistakes that agree on every small case part ways.
pub(super) fn roomy() -> Vec<Case> {
    let mut cases = Vec::new();
    for floor in [(3, 3), (3, 4)].map(|(rows, cols)| Case::new(rows, cols, 0, |_| b'.')) {
        for start in floor.places() {
            for door in floor.places().filter(|&door| door != start) {
                let parity = (start.0 + start.1 + door.0 + door.1) as u64 % 2;
                cases.extend([6, 8].map(|t| floor.with(start, b'S').with(door, b'D').with_t(t - parity)));
            }
        }
    }
    cases
}

fn scattered(rows: i32, cols: i32, random: &mut Random) -> Case {
    let walls = random.below(45);
    let maze = Case::new(rows, cols, 0, |_| if random.below(100) < walls { b'X' } else { b'.' });
    let mut places = Vec::from_iter(maze.places());
    let mut draw = || places.swap_remove(random.below(places.len()));
    maze.with(draw(), b'S').with(draw(), b'D')
}

/// The times where the answer changes, and two at random.
fn telling_times(maze: Case, random: &mut Random, budget: &mut Budget) -> Result<Vec<u64>, ReadError> {
    let feasible = feasible_times(&maze.maze(budget)?, budget)?;
    let mut times = Vec::from([maze.open(), JUDGE_T].map(|most| 1 + random.below(most) as u64));
    if let (Some(&shortest), Some(&longest)) = (feasible.first(), feasible.last()) {
        times.extend([shortest, shortest + 2, longest, longest + 2].map(u64::from));
    }
    Ok(times)
}
