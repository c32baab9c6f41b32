use std::collections::BTreeSet;

use super::brute_force::{Census, Place, Spec};
use super::budget;
use super::planted::planted;
use super::samples::{Sample, mixed, ruled, scrambled};
use crate::maze::{Cell, Steps};
use crate::output::{Reason, explain};
use crate::reasons::{Grounds, Unmet};

/// The first of the reasons that need no search, from the paths that the ends and barriers allow.
fn simple_reason(sample: &Sample, bare: &Census, t: u32) -> Option<Reason> {
    let spec = &sample.spec;
    let Some(&shortest) = bare.times().first() else { return Some(Reason::Unreachable) };
    let colour = |&(row, col): &(usize, usize)| (row + col) % 2;
    let has_one_colour = |ends: &BTreeSet<_>| {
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

/// The ends, the barriers, the one-way steps, and what the rules ask of the named cells.
fn naming_only(spec: &Spec, named: &[Place]) -> Spec {
    let mut spec = Spec { no_touching: false, clearance: 0, ..spec.clone() };
    let is_fill = spec.visit == spec.floor;
    spec.via.retain(|place| named.contains(place));
    spec.at.retain(|_, place| named.contains(place));
    spec.visit.retain(|place| named.contains(place) && !is_fill);
    spec
}

/// Whether some two of the ends and the waypoints lie apart once the doorways and a loop's start are walls.
fn are_parted(spec: &Spec, doorways: &[Place]) -> bool {
    let is_open =
        |place: &Place| !(doorways.contains(place) || spec.doors.is_empty() && spec.starts.contains(place));
    let is_shut = |one, other| spec.one_way.contains(&(one, other)) && spec.one_way.contains(&(other, one));
    let beside_start =
        spec.starts.iter().flat_map(|&start| spec.around(start)).filter(|_| spec.doors.is_empty());
    let named =
        spec.via.iter().chain(spec.at.values()).chain(&spec.visit).chain(&spec.starts).chain(&spec.doors);
    let named = Vec::from_iter(named.copied().chain(beside_start).filter(is_open));
    let (mut reached, mut queue) = (BTreeSet::from([named[0]]), vec![named[0]]);
    while let Some(place) = queue.pop() {
        queue.extend(
            spec.around(place)
                .filter(|&next| is_open(&next) && !is_shut(place, next) && reached.insert(next)),
        );
    }
    named.iter().any(|place| !reached.contains(place))
}

/// The words name a few cells and no other rule, so what they say must hold without the rest.
#[test]
fn each_claim_holds_for_the_cells_that_it_names() {
    let mut seen = [0; 6];
    for sample in ruled(21, 2500).chain(scrambled(22, 2500)) {
        let spec = &sample.spec;
        let places =
            |cells: &[Cell]| Vec::from_iter(cells.iter().map(|&cell| sample.maze.floor.position(cell)));
        let times = |spec: &Spec| Census::of(spec).unwrap().times();
        let shortest = sample.census.times().first().copied().unwrap_or(12);
        for t in shortest.saturating_sub(4)..shortest {
            let grounds = Grounds::find(&sample.maze, u64::from(t).into(), &mut budget()).unwrap();
            let Grounds::UnmetRule(_, unmet) = grounds else { continue };
            let named = places(unmet.blamed());
            let freer = naming_only(spec, &named);
            let (kind, holds) = match unmet {
                Unmet::Tour(_, least) => (0, times(&freer).iter().all(|&steps| u64::from(steps) >= least)),
                Unmet::Crossing(_) => (1, times(&freer).is_empty()),
                Unmet::OffPath(..) => (
                    2,
                    times(&Spec { visit: named.into_iter().collect(), ..naming_only(spec, &[]) }).is_empty(),
                ),
                Unmet::Untimely { .. } => (3, times(&freer).is_empty()),
                Unmet::Bottleneck { .. } => (4, sample.census.times().is_empty() && are_parted(spec, &named)),
                // These words name the other rules too.
                Unmet::Conflict(_) => {
                    let visit = if spec.visit == spec.floor { spec.visit.clone() } else { freer.visit };
                    (5, times(&Spec { via: freer.via, at: freer.at, visit, ..spec.clone() }).is_empty())
                }
                Unmet::Fill(_) | Unmet::Imbalance(_) => continue,
            };
            assert!(holds, "claim {kind} about {:?} at t={t} {sample}", places(unmet.blamed()));
            seen[kind] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 20), "{seen:?}");
}
