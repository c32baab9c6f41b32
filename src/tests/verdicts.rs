use super::brute_force::{Census, Spec};
use super::budget;
use super::planted::planted;
use super::samples::{Sample, mixed, scrambled};
use crate::maze::Steps;
use crate::output::{Reason, explain};

/// The first of the reasons that need no search, from the paths that the ends and barriers allow.
fn simple_reason(sample: &Sample, bare: &Census, t: u32) -> Option<Reason> {
    let spec = &sample.spec;
    let Some(&shortest) = bare.times().first() else { return Some(Reason::Unreachable) };
    let colour = |&(row, col): &(usize, usize)| (row + col) % 2;
    let has_one_colour = |ends: &std::collections::BTreeSet<_>| {
        *ends != spec.floor && ends.iter().map(colour).min() == ends.iter().map(colour).max()
    };
    let of_colour =
        |wanted| bare.shortest_through.keys().filter(|&place| colour(place) == wanted).count() as u32;
    let (own, cells) = (spec.starts.first().map_or(0, colour), t + u32::from(!spec.doors.is_empty()));
    let needed_of_own = if has_one_colour(&spec.starts) { cells.div_ceil(2) } else { cells / 2 };
    if has_one_colour(&spec.starts) && has_one_colour(&spec.doors) && shortest % 2 != t % 2 {
        Some(Reason::Parity)
    } else if t < shortest {
        Some(Reason::TooSoon)
    } else if cells > of_colour(0) + of_colour(1) {
        Some(Reason::TooFewCells)
    } else {
        (needed_of_own > of_colour(own) || cells / 2 > of_colour(1 - own)).then_some(Reason::ColourShortage)
    }
}

#[test]
fn the_reason_is_the_first_that_applies() {
    let mut unmet = 0;
    // Among one-way steps, the cells that lie on some path are not known exactly.
    for sample in mixed(13, 1900).filter(|sample| sample.spec.one_way.is_empty()) {
        let (spec, maze) = (sample.spec.clone(), &sample.maze);
        let bare = Spec {
            floor: spec.floor,
            starts: spec.starts,
            doors: spec.doors,
            barriers: spec.barriers,
            ..Spec::default()
        };
        let Some(bare) = Census::of(&bare) else { continue };
        for t in 0..bare.shortest_through.len() as u32 + 3 {
            let reason = explain(maze, u64::from(t).into(), &mut budget()).unwrap().reason();
            let has_waypoints = sample.spec.via.len() + sample.spec.at.len() + sample.spec.visit.len() > 0;
            match simple_reason(&sample, &bare, t) {
                _ if sample.census.count(t) > 0 => assert_eq!(reason, None),
                None if has_waypoints && reason == Some(Reason::UnmetRule) => unmet += 1,
                simple => assert_eq!(reason, simple.or(Some(Reason::NoSuchLength)), "t={t} {sample}"),
            }
        }
    }
    assert!(unmet > 500, "{unmet}");
}

/// Each reason but the last is an argument that must never apply where there is a path.
#[test]
fn no_argument_is_made_against_a_path_that_exists() {
    for sample in mixed(14, 2500).chain(scrambled(15, 500)) {
        let ranges = [Steps::ANY, Steps::range(1, 9, 1), Steps::range(4, 30, 3)];
        for t in sample.census.times().into_iter().map(|t| u64::from(t).into()).chain(ranges) {
            if sample.census.times().into_iter().any(|length| t.contains(length.into())) {
                let verdict = crate::output::Verdict::of(&sample.maze, t, None, &mut budget()).unwrap();
                let words = verdict.words(&sample.maze);
                assert!(
                    words.contains("a complete search") || words.starts_with("A complete"),
                    "{words} {sample}"
                );
            }
        }
    }
}

#[test]
fn no_argument_is_made_against_a_planted_path() {
    for (maze, t) in planted(16, 150) {
        let verdict = crate::output::Verdict::of(&maze, u64::from(t).into(), None, &mut budget()).unwrap();
        assert_eq!(verdict.reason(), Some(Reason::NoSuchLength), "{}\n{maze}", verdict.words(&maze));
    }
}
