//! Each bound and each engine alone against brute force, on mazes too small to reach it otherwise.

mod bounds;
mod brute_force;
mod engines;
mod input;
mod solver;

use crate::bounds::blocks::Chain;
use crate::bounds::screen;
use crate::graph::{Graph, Route};
use crate::random::Random;
use crate::{Budget, Maze, Path};
use brute_force::Census;

fn budget() -> Budget<'static> {
    Budget::default()
}

fn read(grid: &str) -> Maze {
    crate::input::read_grid(grid, &mut budget()).unwrap()
}

fn random_grid(random: &mut Random, rows: usize, cols: usize, wall_percent: usize) -> String {
    let mut cells: Vec<_> =
        (0..rows * cols).map(|_| if random.below(100) < wall_percent { 'X' } else { '.' }).collect();
    let start = random.below(cells.len());
    let door = (start + 1 + random.below(cells.len() - 1)) % cells.len();
    (cells[start], cells[door]) = ('S', 'D');
    cells.chunks(cols).map(String::from_iter).collect::<Vec<_>>().join("\n")
}

/// Seeded mazes with what brute force knows of them. The larger ones have more walls, to stay countable.
fn samples(seed: u64, count: usize) -> impl Iterator<Item = (Maze, Census)> {
    let mut random = Random::new(seed);
    let attempts = std::iter::repeat_with(move || {
        let (rows, cols) = (1 + random.below(9), 2 + random.below(8));
        let walls = rows * cols / 3 + random.below(12);
        let grid = random_grid(&mut random, rows, cols, walls);
        Census::of(&grid).map(|census| (read(&grid), census))
    });
    attempts.flatten().take(count)
}

fn chain(maze: &Maze) -> Option<Chain> {
    screen::survey_all(maze, &mut budget()).unwrap()
}

/// The maze with everything but one block walled up, and that block's ends for its own.
fn block_alone(maze: &Maze, block: &Graph) -> Maze {
    let (start, door) = (block.cell(block.start), block.cell(block.door));
    Maze { start, door, open: block.cells.iter().copied().collect(), ..*maze }
}

/// Every block of some samples as a maze of its own, with its graph and its shortest route.
fn blocks(seed: u64, count: usize) -> impl Iterator<Item = (Maze, Census, Graph, Route)> {
    samples(seed, count).flat_map(|(maze, _)| {
        chain(&maze).into_iter().flat_map(|chain| chain.blocks).map(move |block| {
            let graph = block.graph;
            let alone = block_alone(&maze, &graph);
            let census = Census::of(&alone.to_string()).unwrap();
            (alone, census, graph, block.shortest)
        })
    })
}

/// Checks a path with the brute force's rules, and returns its steps.
fn checked(maze: &Maze, path: &Path) -> u32 {
    assert!(
        brute_force::is_path(&maze.to_string(), &path.positions(maze).collect::<Vec<_>>()),
        "{path:?} in\n{maze}"
    );
    path.steps() as u32
}
