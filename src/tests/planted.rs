//! Seeded mazes far beyond brute force, with rules that a known walk obeys.

use super::brute_force::{Place, Spec};
use super::samples::{add_one_way, maze_of, random_grid};
use crate::base::random::Random;
use crate::maze::Maze;

/// Each with the steps of its walk.
pub fn planted(seed: u64, count: usize) -> impl Iterator<Item = (Maze, u32)> {
    let mut random = Random::new(seed);
    std::iter::repeat_with(move || plant(&mut random)).flatten().take(count)
}

/// The deepest branch of a random depth-first tree.
fn wander(spec: &Spec, random: &mut Random) -> Vec<Place> {
    let mut trail = Vec::from_iter(spec.starts.iter().copied());
    let (mut seen, mut deepest) = (spec.starts.clone(), Vec::new());
    while let Some(&here) = trail.last() {
        let touches = |next| spec.around(next).any(|other| other != here && trail.contains(&other));
        let ahead: Vec<_> = spec
            .around(here)
            .filter(|&next| !(seen.contains(&next) || spec.no_touching && touches(next)))
            .filter(|&next| spec.keeps_clear(&[&trail[..], &[next]].concat(), trail.len()))
            .collect();
        if ahead.is_empty() {
            if trail.len() > deepest.len() {
                deepest.clone_from(&trail);
            }
            trail.pop();
        } else {
            trail.push(ahead[random.below(ahead.len())]);
            seen.extend(trail.last());
        }
    }
    deepest
}

fn plant(random: &mut Random) -> Option<(Maze, u32)> {
    let (rows, cols, walls) = (8 + random.below(16), 8 + random.below(16), random.below(35));
    let grid = random_grid(random, rows, cols, walls);
    let mut spec = Spec { no_touching: random.below(4) == 0, ..Spec::plain(&grid) };
    spec.clearance = [1, 2, 3].get(random.below(12)).copied().unwrap_or(0);
    let mut walk = wander(&spec, random);
    let is_loop = !spec.no_touching && spec.clearance == 0 && random.below(4) == 0;
    let closes = |place: &Place| spec.around(*place).any(|other| other == walk[0]);
    let last = if is_loop { walk.iter().rposition(closes)? } else { random.below(walk.len()) };
    walk.truncate(Some(last + 1).filter(|&cells| cells > 8)?);
    if random.below(3) == 0 {
        spec.floor = walk.iter().copied().collect();
        spec.visit = spec.floor.clone();
    }
    if random.below(3) == 0 {
        add_one_way(&mut spec, random);
        let steps = walk.iter().zip(walk.iter().cycle().skip(1));
        steps.for_each(|(&from, &to)| _ = spec.one_way.remove(&(to, from)));
    }
    spec.doors = walk.last().filter(|_| !is_loop).into_iter().copied().collect();
    for ends in [&mut spec.starts, &mut spec.doors] {
        if !is_loop && random.below(4) == 0 {
            ends.clone_from(&spec.floor);
        }
    }
    let mut some = || {
        let wanted = [0, 0, 2, 5, 20][random.below(5)];
        walk.iter().copied().enumerate().filter(|_| random.below(walk.len()) < wanted).collect::<Vec<_>>()
    };
    spec.via = some().into_iter().map(|entry| entry.1).collect();
    spec.at = some().into_iter().collect();
    spec.visit.extend(some().into_iter().map(|entry| entry.1));
    Some((maze_of(&grid, &spec), (last + usize::from(is_loop)) as u32))
}
