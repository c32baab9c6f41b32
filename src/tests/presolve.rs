//! Each reduction alone, and all together: the new maze must have the very same paths, by brute force on both.

use std::collections::BTreeSet;

use super::brute_force::{Place, Spec};
use super::budget;
use super::samples::{Sample, entangled, maze_of, mixed, pinned_late, scrambled};
use crate::base::random::Random;
use crate::maze::{Cell, Cells, Maze, Steps};
use crate::presolve::{ORIENTATION, Presolved, REDUCTIONS};

fn spec_of(maze: &Maze) -> Spec {
    let (rules, place) = (maze.rules(), |cell: Cell| maze.floor.position(cell));
    let floor = BTreeSet::from_iter(maze.floor.open_cells().map(place));
    let places = |cells: &Cells| match cells {
        Cells::All => floor.clone(),
        _ => cells.listed().iter().copied().map(place).collect(),
    };
    let pairs =
        |pairs: &[(Cell, Cell)]| pairs.iter().map(|&(one, other)| (place(one), place(other))).collect();
    Spec {
        starts: places(&rules.start),
        doors: if rules.loop_start().is_some() { BTreeSet::new() } else { places(&rules.door) },
        via: rules.via.iter().copied().map(place).collect(),
        at: rules.at.iter().map(|&(step, cell)| (step as usize, place(cell))).collect(),
        visit: places(&rules.visit),
        barriers: pairs(&rules.barriers),
        no_touching: !rules.touching,
        one_way: pairs(&rules.one_way),
        clearance: rules.clearance as usize,
        floor,
    }
}

fn paths(spec: &Spec, t: Steps) -> BTreeSet<Vec<Place>> {
    let mut paths = BTreeSet::new();
    spec.walks(u32::MAX, &mut |walk| {
        if t.contains(walk.len() as u64 - 1) && spec.allows(walk) {
            paths.insert(walk.to_vec());
        }
    });
    paths
}

/// With pins on the first and last steps of a path, which the usual samples seldom have.
fn with_moves_played(sample: &Sample, random: &mut Random) -> Maze {
    let (mut spec, path) = (sample.spec.clone(), &sample.census.witness);
    let (first, last) = (random.below(2)..random.below(5), path.len().saturating_sub(random.below(4)));
    let steps =
        path.iter().copied().enumerate().take(path.len().saturating_sub(spec.doors.is_empty().into()));
    spec.at.extend(steps.filter(|(step, _)| first.contains(step) || *step >= last));
    maze_of(&sample.maze.to_string(), &spec)
}

#[test]
fn each_reduction_keeps_the_paths_one_for_one() {
    let alone = REDUCTIONS.iter().map(|reduction| (reduction.0, std::slice::from_ref(reduction), None));
    let together = [(ORIENTATION.0, &[][..], Some(ORIENTATION.1)), ("all", &REDUCTIONS, Some(ORIENTATION.1))];
    let (trials, mut random) = (Vec::from_iter(alone.chain(together)), Random::new(60));
    let mut effects = vec![0; trials.len()];
    for sample in
        mixed(61, 2400).chain(entangled(62, 300)).chain(scrambled(63, 300)).chain(pinned_late(64, 300))
    {
        let maze = if random.below(3) == 0 {
            with_moves_played(&sample, &mut random)
        } else {
            sample.maze.try_clone().unwrap()
        };
        let [shortest, longest] =
            [sample.census.times().first().copied().unwrap_or(6), sample.census.longest()].map(u64::from);
        let t = [
            Steps::ANY,
            shortest.into(),
            longest.into(),
            Steps::range(1, shortest + 2, 1),
            Steps::range(2, longest, 3),
        ][random.below(5)];
        let right = paths(&spec_of(&maze), t);
        for (&(name, reductions, last), effects) in trials.iter().zip(&mut effects) {
            let context = || format!("{name}, {t:?}\n{maze}\n{:?}", maze.keywords());
            let Some(simplest) = Presolved::by(reductions, last, &maze, t, &mut budget()).unwrap() else {
                assert!(right.is_empty(), "{}", context());
                *effects += 1;
                continue;
            };
            if simplest.maze == maze && simplest.t == t {
                continue;
            }
            *effects += 1;
            let restored = paths(&spec_of(&simplest.maze), simplest.t).into_iter().map(|places| {
                let cells = places.iter().filter_map(|&(row, col)| maze.floor.cell((row as i64, col as i64)));
                let path = simplest
                    .path(cells.collect(), &maze, t, &mut budget())
                    .unwrap_or_else(|_| panic!("{}", context()));
                Vec::from_iter(path.cells().iter().map(|&cell| maze.floor.position(cell)))
            });
            assert_eq!(restored.collect::<BTreeSet<_>>(), right, "{}", context());
        }
    }
    assert!(effects.iter().all(|&count| count >= 10), "{effects:?}");
}
