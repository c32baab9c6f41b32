use super::*;
use crate::{Limits, Paths, Reason, Stop};

/// The same maze in a grid too large for the bitboard.
fn padded(maze: &Maze) -> Maze {
    read(&maze.to_string().lines().map(|row| format!("{row}{}\n", "X".repeat(64))).collect::<String>())
}

fn limited(memory: usize) -> Budget<'static> {
    Budget::new(Limits { deadline: None, memory }, None)
}

#[test]
fn every_question_matches_brute_force_at_any_memory_limit() {
    for (index, (maze, census)) in samples(11, 1500).enumerate() {
        let (maze, memory) = (padded(&maze), [1, 20_000, 1 << 30][index % 3]);
        assert_eq!(crate::feasible_times(&maze, &mut limited(memory)).unwrap(), census.times(), "{maze}");
        let longest = crate::longest_path(&maze, &mut limited(memory)).unwrap();
        assert_eq!(longest.map_or(0, |path| checked(&maze, &path)), census.longest(), "{maze}");
        for t in 0..census.longest() + 5 {
            let path = crate::find_path(&maze, t.into(), &mut limited(memory)).unwrap();
            assert_eq!(
                path.map(|path| checked(&maze, &path)),
                (census.count(t) > 0).then_some(t),
                "t={t}\n{maze}"
            );
            assert_eq!(
                crate::count_paths(&maze, t.into(), &mut budget()),
                Ok(census.count(t).into()),
                "t={t}\n{maze}"
            );
        }
    }
}

#[test]
fn varied_paths_are_paths() {
    for (seed, (maze, census)) in (0..).zip(samples(12, 200)) {
        for t in census.times() {
            let path = crate::find_varied_path(&maze, t.into(), seed, &mut budget()).unwrap();
            assert_eq!(checked(&maze, &path.unwrap()), t);
        }
    }
}

#[test]
fn a_listing_loses_nothing_when_it_is_stopped_again_and_again() {
    let maze = padded(&read("S....\n.....\n.....\n.....\n....D"));
    let (mut paths, mut listed, mut stops) = (Paths::new(&maze, 16), std::collections::HashSet::new(), 0);
    let mut late =
        Budget::new(Limits { deadline: Some(std::time::Instant::now()), ..Limits::default() }, None);
    loop {
        match paths.next(&maze, &mut late) {
            Ok(Some(path)) => assert!(checked(&maze, &path) == 16 && listed.insert(path)),
            Ok(None) => break,
            Err(stop) => stops += u32::from(stop == Stop::Timeout),
        }
    }
    assert!(stops > 10);
    assert_eq!(crate::count_paths(&maze, 16, &mut budget()), Ok(listed.len().into()));
}

#[test]
fn the_reason_is_the_first_that_applies() {
    for (maze, census) in samples(13, 600) {
        let (row, col) = maze.start();
        let like_start =
            census.shortest_through.keys().filter(|(r, c)| (r + c + row + col) % 2 == 0).count() as u32;
        let usable = census.shortest_through.len() as u32;
        for t in 0..usable + 3 {
            let expected = match census.times().first() {
                _ if census.count(t) > 0 => None,
                None => Some(Reason::Unreachable),
                Some(shortest) if shortest % 2 != t % 2 => Some(Reason::Parity),
                Some(&shortest) if t < shortest => Some(Reason::TooSoon),
                _ if t + 1 > usable => Some(Reason::TooFewCells),
                _ if t / 2 + 1 > like_start || t.div_ceil(2) > usable - like_start => {
                    Some(Reason::ColourShortage)
                }
                _ => Some(Reason::NoSuchLength),
            };
            assert_eq!(
                crate::explain(&maze, t.into(), &mut budget()).unwrap().reason(),
                expected,
                "t={t}\n{maze}"
            );
        }
    }
}

/// Wide blocks in a chain, where no sweep is affordable at first and the engines must share the work.
#[test]
fn times_agree_with_counts_on_larger_mazes() {
    let mut random = Random::new(14);
    for _ in 0..60 {
        let walls = 12 + random.below(22);
        let maze = read(&random_grid(&mut random, 9, 22, walls));
        let times: Vec<_> =
            crate::count_by_time(&maze, &mut budget()).unwrap().into_iter().map(|(t, _)| t).collect();
        assert_eq!(crate::feasible_times(&maze, &mut budget()).unwrap(), times, "{maze}");
        for t in 0..200 {
            let path = crate::find_path(&maze, t.into(), &mut budget()).unwrap();
            assert_eq!(
                path.map(|path| checked(&maze, &path)),
                times.contains(&t).then_some(t),
                "t={t}\n{maze}"
            );
        }
    }
}
