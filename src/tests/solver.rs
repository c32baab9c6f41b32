use std::collections::HashSet;
use std::sync::Arc;
use std::time::Instant;

use super::brute_force::Spec;
use super::budget;
use super::samples::{Sample, entangled, from_grids, maze_of, mixed, random_grid, read, tile_grid};
use crate::base::random::Random;
use crate::{Budget, Limits, Maze, Path, Paths, Steps, Stop};

/// The same maze in a grid too large for the bitboard.
fn padded(sample: Sample) -> Sample {
    let grid: String =
        sample.maze.to_string().lines().map(|row| format!("{row}{}\n", "X".repeat(64))).collect();
    Sample { maze: maze_of(&grid, &sample.spec), ..sample }
}

fn limited(memory: usize) -> Budget<'static> {
    Budget::new(Limits { memory, ..Limits::default() }, None)
}

/// Every single t that matters, and some ranges.
fn questions(sample: &Sample) -> impl Iterator<Item = (Steps, u64)> {
    let longest = u64::from(sample.census.longest());
    let ranges =
        [Steps::ANY, Steps::NONE, Steps::range(longest / 2, longest, 3), Steps::range(2, longest * 2 / 3, 1)];
    let count = |t: Steps| {
        sample
            .census
            .counts
            .iter()
            .filter(|&(&length, _)| t.contains(length.into()))
            .map(|(_, count)| count)
            .sum()
    };
    (0..longest + 5).map(Steps::from).chain(ranges).map(move |t| (t, count(t)))
}

#[test]
fn every_question_matches_brute_force_at_any_memory_limit() {
    for (index, sample) in mixed(11, 3000)
        .chain(entangled(12, 800))
        .chain(from_grids(11, 300, tile_grid, false))
        .map(padded)
        .enumerate()
    {
        let (maze, census, memory) = (&sample.maze, &sample.census, [1, 20_000, 1 << 30][index % 3]);
        assert_eq!(crate::feasible_times(maze, &mut limited(memory)), Ok(census.times()), "{sample}");
        let longest = crate::longest_path(maze, Default::default(), &mut limited(memory)).unwrap().path;
        assert_eq!(longest.map_or(0, |path| sample.checked(&path)), census.longest(), "{sample}");
        let shortest = crate::shortest_path(maze, None, &mut limited(memory)).unwrap();
        assert_eq!(shortest.map(|path| sample.checked(&path)), census.times().first().copied(), "{sample}");
        for (t, count) in questions(&sample) {
            let path = crate::find_path(maze, t, &mut limited(memory)).unwrap();
            assert_eq!(
                path.map(|path| t.contains(sample.checked(&path).into())),
                (count > 0).then_some(true),
                "{t:?} {sample}"
            );
            assert_eq!(
                crate::count_paths(maze, t, &mut limited(memory.max(20_000))),
                Ok(count.into()),
                "{t:?} {sample}"
            );
        }
    }
}

#[test]
fn varied_paths_are_paths() {
    for (seed, sample) in (0..).zip(mixed(12, 400).chain(entangled(13, 200))) {
        for t in sample.census.times() {
            let path = crate::find_varied_path(
                &sample.maze,
                u64::from(t).into(),
                crate::Style { seed: Some(seed), turns: [None, Some(0.1), Some(0.9)][seed as usize % 3] },
                &mut budget(),
            )
            .unwrap();
            assert_eq!(sample.checked(&path.unwrap()), t);
        }
    }
}

/// With no memory the searches enumerate, and otherwise mostly the sweep goes back through its layers.
#[test]
fn samples_are_uniform_and_cell_counts_are_exact_by_every_method() {
    let mut compared = 0;
    for (seed, sample) in (0..).zip(mixed(15, 500)) {
        let (maze, memory) = (&sample.maze, [1, 1 << 30][seed as usize % 2]);
        for t in [Steps::ANY, Steps::range(u64::from(sample.census.longest()) % 4, 99, 4)] {
            let (paths, _) = list(maze, t, &mut budget());
            let mut expected = vec![0u32; maze.shape().0 * maze.shape().1];
            let cells = paths.iter().flat_map(|path| HashSet::<_>::from_iter(path.positions(maze)));
            cells.for_each(|(row, col)| expected[row * maze.shape().1 + col] += 1);
            let counts = crate::count_by_cell(maze, t, &mut limited(memory)).unwrap();
            assert!(counts.into_iter().eq(expected.into_iter().map(Into::into)), "{sample}");
            if (2..6).contains(&paths.len()) {
                // Two at a time is fewer than there are, so that routes pass through the reservoir.
                let draw =
                    |n| crate::sample_paths(maze, t, 2, 1000 * seed + n, &mut limited(memory)).unwrap();
                let pairs: Vec<_> = (0..150 * paths.len() as u64).map(draw).collect();
                let is_even = |count: usize| (100..205).contains(&count);
                assert!(is_even(pairs.iter().filter(|pair| pair[0] == pair[1]).count()), "{sample}");
                for (path, place) in paths.iter().flat_map(|path| [(path, 0), (path, 1)]) {
                    assert!(is_even(pairs.iter().filter(|pair| pair[place] == *path).count()), "{sample}");
                }
                compared += 1;
            }
        }
    }
    assert!(compared > 100, "{compared}");
}

/// The paths, and how often the listing was stopped.
fn list(maze: &Maze, t: Steps, budget: &mut Budget) -> (Vec<Path>, u32) {
    let (mut paths, mut listed, mut stops) =
        (Paths::new(Arc::new(maze.try_clone().unwrap()), t), Vec::new(), 0);
    loop {
        match paths.next_at_once().map_or_else(|| paths.next(budget), Ok) {
            Ok(Some(path)) => listed.push(path),
            Ok(None) => break,
            Err(stop) => (assert_eq!(stop, Stop::Timeout), stops += 1).0,
        }
    }
    assert_eq!(HashSet::<_>::from_iter(&listed).len(), listed.len());
    (listed, stops)
}

#[test]
fn listings_match_brute_force() {
    for sample in mixed(13, 500) {
        for (t, count) in questions(&sample) {
            let (paths, _) = list(&sample.maze, t, &mut budget());
            assert_eq!(paths.len() as u64, count, "{t:?} {sample}");
            assert!(paths.iter().all(|path| t.contains(sample.checked(path).into())));
        }
    }
}

#[test]
fn a_listing_is_the_same_when_it_is_stopped_again_and_again() {
    let open = format!("S....{0}\n.....{0}\n.....{0}\n.....{0}\n....D{0}", "X".repeat(9));
    // In the second, the depth-first search gets lost and the sweep takes over.
    let rings = "............\n............\n....XXXX....\n...X.....X.D\n...X.....X..\n...XXXXXXX..\n.........S..\n............";
    for (grid, t) in [(&*open, 16), (rings, 69)] {
        let late = &mut Budget::new(Limits { deadline: Some(Instant::now()), ..Limits::default() }, None);
        let (paths, stops) = list(&read(grid), t.into(), late);
        assert!(stops > 2, "{stops}");
        assert!(paths == list(&read(grid), t.into(), &mut budget()).0);
        assert_eq!(crate::count_paths(&read(grid), t.into(), &mut budget()), Ok(paths.len().into()));
    }
}

/// Wide blocks in a chain, where no sweep is affordable at first and the engines must share the work.
#[test]
fn times_paths_and_listings_agree_with_counts_on_larger_mazes() {
    let mut random = Random::new(14);
    for round in 0..90 {
        let walls = 12 + random.below(22);
        let grid = random_grid(&mut random, if round < 60 { 9 } else { 6 }, 22, walls);
        let mut spec = Spec::plain(&grid);
        let floor = Vec::from_iter(spec.floor.iter().copied());
        if round >= 60 {
            match round % 3 {
                0 => spec.doors = spec.floor.clone(),
                1 => spec.doors.clear(),
                _ => spec.via = vec![floor[floor.len() / 3], floor[floor.len() / 2]],
            }
            spec.no_touching = round % 4 == 0;
        }
        let maze = maze_of(&grid, &spec);
        let counts = crate::count_by_time(&maze, Steps::ANY, &mut budget()).unwrap();
        let times: Vec<_> = counts.iter().map(|&(t, _)| t).collect();
        assert_eq!(crate::feasible_times(&maze, &mut budget()).unwrap(), times, "{maze}");
        for t in 0..200 {
            let path = crate::find_path(&maze, u64::from(t).into(), &mut budget()).unwrap();
            let places = path.map(|path| path.positions(&maze).collect::<Vec<_>>());
            assert_eq!(
                places.map(|places| spec.obeys(&places) && places.len() == t as usize + 1),
                times.contains(&t).then_some(true),
                "t={t}\n{maze}"
            );
        }
        for (t, count) in counts.into_iter().filter(|(_, count)| *count < 3000u32.into()) {
            assert_eq!(
                count,
                list(&maze, u64::from(t).into(), &mut budget()).0.len().into(),
                "t={t}\n{maze}"
            );
        }
    }
}
