//! Seeded mazes, plain or with a random mix of rules, and what brute force knows of each.

use std::collections::BTreeSet;
use std::fmt;

use super::brute_force::{Census, Place, Spec};
use super::budget;
use crate::base::random::Random;
use crate::bounds::chain::usable_part;
use crate::input::GridReader;
use crate::maze::{Cell, Choice, Keywords, Maze, Path};
use crate::problem::{LOOP_STEPS, Problem, Route, Vertex, pose};

pub struct Sample {
    pub maze: Maze,
    pub spec: Spec,
    pub census: Census,
}

impl fmt::Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{}\n{:?}", self.maze, self.maze.keywords())
    }
}

pub fn read(grid: &str) -> Maze {
    crate::input::read_grid(grid, &mut budget()).unwrap()
}

pub fn random_grid(random: &mut Random, rows: usize, cols: usize, wall_percent: usize) -> String {
    let mut cells: Vec<_> =
        (0..rows * cols).map(|_| if random.below(100) < wall_percent { 'X' } else { '.' }).collect();
    let start = random.below(cells.len());
    let door = (start + 1 + random.below(cells.len() - 1)) % cells.len();
    (cells[start], cells[door]) = ('S', 'D');
    cells.chunks(cols).map(String::from_iter).collect::<Vec<_>>().join("\n")
}

/// Corridors on a lattice, some of them blocked, with the ends anywhere on them.
pub fn tile_grid(random: &mut Random) -> String {
    let (down, across) = (2 + random.below(3), 2 + random.below(3));
    let (down, across) = if random.below(4) == 0 { (down, across) } else { (down, down) };
    let (rows, cols) = (1 + down * (1 + random.below(3)), 1 + across * (1 + random.below(4)));
    let letter = |index| {
        if (index / cols % down == 0 || index % cols % across == 0) && random.below(25) > 0 {
            '.'
        } else {
            'X'
        }
    };
    let mut cells: Vec<_> = (0..rows * cols).map(letter).collect();
    for end in ['S', 'D'] {
        let floor: Vec<_> = (0..cells.len()).filter(|&index| cells[index] == '.').collect();
        cells[floor[random.below(floor.len())]] = end;
    }
    cells.chunks(cols).map(String::from_iter).collect::<Vec<_>>().join("\n")
}

/// The larger ones have more walls, to stay countable.
fn small_grid(random: &mut Random) -> String {
    let (rows, cols) = (1 + random.below(9), 2 + random.below(8));
    let walls = rows * cols / 3 + random.below(12);
    random_grid(random, rows, cols, walls)
}

pub fn plain(seed: u64, count: usize) -> impl Iterator<Item = Sample> {
    from_grids(seed, count, small_grid, false)
}

pub fn ruled(seed: u64, count: usize) -> impl Iterator<Item = Sample> {
    let grid = |random: &mut Random| match random.below(3) {
        0 => small_grid(random),
        _ => {
            let (rows, cols, walls) = (2 + random.below(4), 2 + random.below(4), random.below(20));
            random_grid(random, rows, cols, walls)
        }
    };
    from_grids(seed, count, grid, true)
}

/// A third plain, and the rest with rules.
pub fn mixed(seed: u64, count: usize) -> impl Iterator<Item = Sample> {
    plain(seed, count / 3).chain(ruled(seed, count - count / 3))
}

pub fn from_grids(
    seed: u64,
    count: usize,
    grid: impl Fn(&mut Random) -> String,
    has_rules: bool,
) -> impl Iterator<Item = Sample> {
    let mut random = Random::new(seed);
    let attempts = std::iter::repeat_with(move || {
        let grid = grid(&mut random);
        let spec = if has_rules { with_rules(Spec::plain(&grid), &mut random)? } else { Spec::plain(&grid) };
        Some(Sample { maze: maze_of(&grid, &spec), census: Census::of(&spec)?, spec })
    });
    attempts.flatten().take(count)
}

/// Waypoints mostly lie along a path that the other rules allow, so that most mazes have one.
fn with_rules(mut spec: Spec, random: &mut Random) -> Option<Spec> {
    let floor = Vec::from_iter(spec.floor.iter().copied());
    let some = |from: &[Place], most: usize, random: &mut Random| -> BTreeSet<Place> {
        (0..=random.below(most)).map(|_| from[random.below(from.len())]).collect()
    };
    for ends in [&mut spec.starts, &mut spec.doors] {
        match random.below(5) {
            0 => ends.extend(some(&floor, 3, random)),
            1 => ends.extend(&floor),
            _ => {}
        }
    }
    if spec.starts.len() == 1 && random.below(4) == 0 {
        spec.doors.clear();
    }
    for place in some(&floor, 4, random).into_iter().take(4 * usize::from(random.below(3) == 0)) {
        let other = spec.around(place).next();
        spec.barriers.extend(other.map(|other| (place.min(other), place.max(other))));
    }
    spec.no_touching = random.below(4) == 0;
    spec.clearance = [1, 1, 2, 3, 40].get(random.below(25)).copied().unwrap_or(0);
    if random.below(3) == 0 {
        add_one_way(&mut spec, random);
    }
    let mut path = Census::of(&spec)?.witness;
    path.truncate(path.len().saturating_sub(usize::from(spec.doors.is_empty())));
    if path.is_empty() || random.below(6) == 0 {
        path = floor.clone();
    }
    if random.below(3) == 0 {
        let chosen = some(&path, 5, random);
        spec.via = path.iter().copied().filter(|place| chosen.contains(place)).collect();
    }
    if random.below(4) == 0 {
        let chosen = some(&path, 3, random);
        spec.at = path.iter().copied().enumerate().filter(|(_, place)| chosen.contains(place)).collect();
    }
    if random.below(6) == 0 {
        entangle(&mut spec, &path, random);
    }
    match random.below(6) {
        0 => spec.visit = some(&path, 4, random),
        1 if spec.starts.len() > 1 || spec.doors.len() > 1 => {
            // Walls on all the rest make a fill that has a solution.
            spec.floor = path.iter().copied().collect();
            for places in [&mut spec.starts, &mut spec.doors] {
                places.retain(|place| path.contains(place));
            }
            spec.barriers.retain(|(one, other)| path.contains(one) && path.contains(other));
            spec.one_way.retain(|(one, other)| path.contains(one) && path.contains(other));
            spec.visit = spec.floor.clone();
        }
        1 | 2 => spec.visit = spec.floor.clone(),
        _ => {}
    }
    (spec.starts.len() > 1 || spec.starts != spec.doors).then_some(spec)
}

/// A few or many, or else slopes that all lead down and so leave no cycle.
pub fn add_one_way(spec: &mut Spec, random: &mut Random) {
    let percent = [0, 4, 10, 25][random.below(4)];
    let pairs = spec.floor.iter().flat_map(|&one| spec.around(one).map(move |other| (one, other)));
    spec.one_way =
        pairs.filter(|(one, other)| random.below(100) < percent || percent == 0 && one.0 < other.0).collect();
}

/// Makes `via` and `at` share cells, with each other and with the ends, in orders that often contradict. The steps
/// keep their parity, so that the contradiction is not plain at sight.
fn entangle(spec: &mut Spec, path: &[Place], random: &mut Random) {
    let mut steps: Vec<_> = (0..2 + random.below(3)).map(|_| random.below(path.len())).collect();
    if random.below(2) == 0 {
        steps.sort_unstable();
    }
    (spec.via, spec.at) = Default::default();
    for step in steps {
        if random.below(3) > 0 && !spec.via.contains(&path[step]) {
            spec.via.push(path[step]);
        }
        if random.below(3) > 0 {
            spec.at.insert([step, step, step + 2, step.abs_diff(2)][random.below(4)], path[step]);
        }
    }
}

/// Only those where `via` and `at` are both in force.
pub fn entangled(seed: u64, count: usize) -> impl Iterator<Item = Sample> {
    ruled(seed, usize::MAX)
        .filter(|sample| !sample.spec.via.is_empty() && !sample.spec.at.is_empty())
        .take(count)
}

/// Checkpoints in no natural order, which often cannot be met.
pub fn scrambled(seed: u64, count: usize) -> impl Iterator<Item = Sample> {
    let mut random = Random::new(seed);
    let attempts = std::iter::repeat_with(move || {
        let (rows, cols, walls) = (3 + random.below(3), 4 + random.below(3), random.below(20));
        let grid = random_grid(&mut random, rows, cols, walls);
        let mut spec = with_rules(Spec::plain(&grid), &mut random)?;
        let mut floor = Vec::from_iter(spec.floor.iter().copied());
        let count = (2 + random.below(3)).min(floor.len());
        (spec.via, spec.at) =
            ((0..count).map(|_| floor.swap_remove(random.below(floor.len()))).collect(), [].into());
        Some(Sample { maze: maze_of(&grid, &spec), census: Census::of(&spec)?, spec })
    });
    attempts.flatten().take(count)
}

/// One or two pins anywhere, at steps of the right parity that often leave a leg too little room.
pub fn pinned_late(seed: u64, count: usize) -> impl Iterator<Item = Sample> {
    let mut random = Random::new(seed);
    plain(seed, count).filter_map(move |Sample { maze, mut spec, .. }| {
        let (floor, start) = (Vec::from_iter(spec.floor.iter().copied()), *spec.starts.first()?);
        for _ in 0..=random.below(2) {
            let (row, col) = floor[random.below(floor.len())];
            spec.at.insert(row.abs_diff(start.0) + col.abs_diff(start.1) + 2 * random.below(6), (row, col));
        }
        Some(Sample { maze: maze_of(&maze.to_string(), &spec), census: Census::of(&spec)?, spec })
    })
}

pub fn maze_of(grid: &str, spec: &Spec) -> Maze {
    let spot = |&(row, col): &Place| (row as i64, col as i64);
    let choice = |places: &BTreeSet<Place>, word: &str| match *places == spec.floor {
        true => Choice::Word(word.into()),
        false => Choice::Spots(places.iter().map(spot).collect()),
    };
    let keywords = Keywords {
        start: Some(choice(&spec.starts, "anywhere")),
        door: Some(if spec.doors.is_empty() {
            Choice::Word("start".into())
        } else {
            choice(&spec.doors, "anywhere")
        }),
        via: Some(spec.via.iter().map(spot).collect()),
        at: Some(spec.at.iter().map(|(&step, place)| (step as i64, spot(place))).collect()),
        visit: Some(choice(&spec.visit, "all")),
        barriers: Some(spec.barriers.iter().map(|(one, other)| (spot(other), spot(one))).collect()),
        touching: Some(!spec.no_touching),
        one_way: Some(spec.one_way.iter().map(|(one, other)| (spot(one), spot(other))).collect()),
        clearance: Some(spec.clearance as i64),
    };
    let row = |(r, row): (usize, &str)| {
        (0..row.len()).map(|c| if spec.floor.contains(&(r, c)) { '.' } else { 'X' }).collect()
    };
    let rows: Vec<String> = grid.lines().enumerate().map(row).collect();
    GridReader::with(keywords).read(&rows.join("\n"), &mut budget()).unwrap()
}

impl Sample {
    /// Checks cells by the brute force's rules, and returns their steps.
    pub fn steps_of(&self, cells: &[Cell]) -> u32 {
        let places: Vec<_> = cells.iter().map(|&cell| self.maze.floor.position(cell)).collect();
        assert!(self.spec.obeys(&places), "{places:?} in {self}");
        places.len() as u32 - 1
    }

    pub fn checked(&self, path: &Path) -> u32 {
        self.steps_of(path.cells())
    }

    /// The whole maze as one problem. `None` only if it has no path.
    pub fn posed(self) -> Option<Posed> {
        let posed = pose(&self.maze, u64::MAX, &mut budget()).unwrap();
        let problem = posed.and_then(|posed| usable_part(&posed, u64::MAX, &mut budget()).unwrap());
        assert!(problem.is_some() || self.census.counts.is_empty(), "{self}");
        let fixed = if self.spec.doors.is_empty() { LOOP_STEPS } else { 0 };
        Some(Posed { problem: problem?, fixed, sample: self })
    }
}

/// A sample, in the terms of the engines.
pub struct Posed {
    pub problem: Problem,
    pub sample: Sample,
    fixed: u32,
}

impl Posed {
    pub fn counts(&self) -> Vec<(u32, u64)> {
        self.sample.census.counts.iter().map(|(&t, &count)| (t - self.fixed, count)).collect()
    }

    pub fn lengths(&self) -> Vec<u32> {
        self.counts().into_iter().map(|(length, _)| length).collect()
    }

    pub fn count(&self, length: u32) -> u64 {
        self.sample.census.count(length + self.fixed)
    }

    /// 0 if there is no route.
    pub fn longest(&self) -> u32 {
        self.sample.census.longest().saturating_sub(self.fixed)
    }

    /// One of the longest routes, if there is any.
    pub fn witness(&self) -> Option<Route> {
        Some(self.route_along(&self.sample.census.witness)).filter(|route| !route.is_empty())
    }

    pub fn routes(&self) -> Vec<Route> {
        let (spec, mut routes) = (&self.sample.spec, Vec::new());
        spec.walks(u32::MAX, &mut |walk| routes.extend(spec.allows(walk).then(|| self.route_along(walk))));
        routes
    }

    fn route_along(&self, path: &[Place]) -> Route {
        let cells = path.iter().filter_map(|&(r, c)| self.sample.maze.floor.cell((r as i64, c as i64)));
        cells.filter_map(|cell| self.problem.vertex_at(cell)).collect()
    }

    /// Checks a route by the brute force's rules, and returns its steps.
    pub fn checked(&self, route: &[Vertex]) -> u32 {
        let loop_start = self.sample.maze.rules().loop_start();
        let cells: Vec<_> =
            loop_start.into_iter().chain(self.problem.cells_of(route).unwrap()).chain(loop_start).collect();
        self.sample.steps_of(&cells) - self.fixed
    }
}

pub fn problems(seed: u64, count: usize) -> impl Iterator<Item = Posed> {
    mixed(seed, count).filter_map(Sample::posed)
}
