//! The usual mistakes, each as the textbook search with one thing changed. A mistake is named only if such a
//! search gives the program's answer, right or wrong, to every small case and to all else that was tried.

use std::collections::HashSet;

use super::case::HEAVY_WALKS;
use super::examiner::{Examiner, Failure, Fault, batches};
use super::program::Reply;
use super::suite;
use super::textbook::{Arrival, Cutoff, OFTEN, Search, Sum};
use crate::base::error::ReadError;

/// Every mistake that fits the evidence. There may be none.
#[derive(Default)]
pub(super) struct Diagnosis {
    /// Each can follow "Likely cause: ", and its first sentence can stand alone.
    pub causes: Vec<&'static str>,
    /// The false path that the first finds in the failing case, as indices into `MOVES`. It may be empty.
    pub moves: Vec<usize>,
    pub evidence: Vec<String>,
}

pub(super) fn likely(examiner: &mut Examiner, failure: &Failure) -> Result<Diagnosis, ReadError> {
    let mut diagnosis = Diagnosis::default();
    let ([case], Fault::WrongAnswer, false) = (&failure.cases[..], failure.fault, failure.is_flaky) else {
        return Ok(diagnosis);
    };
    // No known mistake waits for a heavy case to show, and to try each on one would take minutes.
    if case.walks() == HEAVY_WALKS {
        return Ok(diagnosis);
    }
    // Many mistakes agree on the first few cases. All the small ones together tell most of them apart.
    let cases = [suite::small(), suite::roomy()].concat();
    for batch in batches(&cases) {
        let answered = examiner.answers.len();
        examiner.run(batch)?;
        if examiner.answers.len() - answered < batch.len() {
            return Ok(diagnosis);
        }
    }
    let said = failure.run.replies.last();
    let mut answers = examiner.answers.clone();
    answers.sort_by_cached_key(|(case, _)| case.size());
    for (cause, searches) in known() {
        for search in searches.into_iter().flat_map(Search::with_each_shortcut) {
            let (answer, walk) = search.answer(case);
            if said == Some(&Reply::Answer(answer)) && search.agrees_with(&mut answers, examiner.budget)? {
                if diagnosis.causes.is_empty() {
                    diagnosis.moves = walk.moves;
                }
                diagnosis.causes.push(cause);
                break;
            }
        }
    }
    let count = answers.iter().map(|answer| answer.0).collect::<HashSet<_>>().len();
    let which = if diagnosis.causes.len() == 1 { "that mistake" } else { "any one of these mistakes" };
    diagnosis
        .evidence
        .push(format!("A search with {which} agrees with yours on all {count} cases that it answered."));
    Ok(diagnosis)
}

/// Each mistake, with the ways in which it is written.
fn known() -> Vec<(&'static str, Vec<Search>)> {
    let right = Search::RIGHT;
    let arriving = |arrival| vec![Search { arrival, ..right }];
    vec![
        ("it never enters D. A search that steps only on '.' never says YES.", arriving(Arrival::Never)),
        (
            "a success is lost. Pass it back up the recursion, and do not clear its flag.",
            arriving(Arrival::Never),
        ),
        (
            "a test turns every path back. Parity may be the wrong way round, or S marked before the search asks if it is free.",
            arriving(Arrival::Never),
        ),
        ("it says YES even with no path, because its flag is true at first.", arriving(Arrival::Always)),
        ("its search returns true, or nothing, where every direction has failed.", arriving(Arrival::Always)),
        ("it accepts a path of at most t steps. The path must take exactly t.", arriving(Arrival::ByT)),
        (
            "it looks only at the shortest path. A longer one may take exactly t steps.",
            arriving(Arrival::Soonest),
        ),
        (
            "the start is not marked as visited, so a path can step on S again.",
            [2, OFTEN].map(|start_entries| Search { start_entries, ..right }).into(),
        ),
        (
            "a path can walk through the door and come back. Reaching D too early must end that path.",
            [2, OFTEN].map(|door_entries| Search { door_entries, passes_door: true, ..right }).into(),
        ),
        (
            "cells are not marked as visited, so a path can enter them again.",
            [(1, false), (OFTEN, false), (OFTEN, true)]
                .map(|(start_entries, passes_door)| Search {
                    start_entries,
                    passes_door,
                    door_entries: OFTEN,
                    floor_entries: OFTEN,
                    ..right
                })
                .into(),
        ),
        (
            "the check for enough cells is too strict. A path of t steps needs t + 1 cells, counting S and D.",
            [2, 3].map(|cells| Search { cells_beyond_t: Some(cells), ..right }).into(),
        ),
        (
            "the count of steps is off by one. Standing on S is step 0, and entering D is step t.",
            [-1, 1].map(|extra_steps| Search { extra_steps, ..right }).into(),
        ),
        (
            "N and M, the rows and the columns, are swapped in the check of the bounds.",
            [b'X', b'.'].map(|outside| Search { swapped_bounds: Some(outside), ..right }).into(),
        ),
        (
            "parity is tested with the % of a negative number. In C, C++ and Java, -1 % 2 is -1, so take abs() first.",
            signed_parity(),
        ),
        ("it walks through walls.", vec![Search { passes_walls: true, ..right }]),
        (
            "one of the four directions is never tried.",
            [[1, 1, 2, 3], [0, 0, 2, 3], [0, 0, 1, 3], [0, 0, 1, 2]]
                .map(|order| Search { order, ..right })
                .into(),
        ),
        (
            "a cell stays marked when the search backs out of it or returns early, so no other path can use it.",
            never_unmarking(),
        ),
        (
            "an early return leaves its cell marked, so no other path can use it. Unmark it there too, or mark it later.",
            returning_early(),
        ),
        (
            "it remembers that a cell failed at some step. That depends on the cells that the path has used.",
            orders().map(|order| Search { remembers_failures: true, order, ..right }).collect(),
        ),
    ]
}

/// The rows and columns to the door, or from it, are added up before or after each is divided.
fn signed_parity() -> Vec<Search> {
    let sums: [Sum; 4] = [|a, b| a + b, |a, b| -a - b, |a, b| a % 2 + b % 2, |a, b| -a % 2 - b % 2];
    let tests = sums.into_iter().flat_map(|sum| [(sum, false), (sum, true)]);
    tests.map(|test| Search { signed_parity: Some(test), ..Search::RIGHT }).collect()
}

fn orders() -> impl Iterator<Item = [usize; 4]> {
    let orders = (0..256).map(|code| [0, 2, 4, 6].map(|shift| code >> shift & 3));
    orders.filter(|order| (0..4).all(|direction| order.contains(&direction)))
}

/// Which cells stay marked depends on every detail of the search, so this has each choice of them.
fn never_unmarking() -> Vec<Search> {
    let mut searches = Vec::new();
    for order in orders() {
        for cutoff in [Cutoff::None, Cutoff::OutOfSteps, Cutoff::PastT, Cutoff::TooFar] {
            for (door_entries, passes_door) in [(1, false), (OFTEN, false), (1, true)] {
                let search =
                    Search { unmarks: false, order, cutoff, door_entries, passes_door, ..Search::RIGHT };
                searches.extend([false, true].map(|marks_first| Search { marks_first, ..search }));
            }
        }
    }
    searches
}

/// The mark is set before the test for the door, before that for the steps left, or between two such tests.
fn returning_early() -> Vec<Search> {
    let mut searches = Vec::new();
    for order in orders() {
        for cutoff in [Cutoff::OutOfSteps, Cutoff::PastT, Cutoff::TooFar] {
            for (door_entries, passes_door) in [(1, false), (OFTEN, false), (1, true)] {
                let search =
                    Search { marks_first: true, order, cutoff, door_entries, passes_door, ..Search::RIGHT };
                let leaks = [
                    (true, i32::MAX),
                    (true, i32::MIN),
                    (true, 0),
                    (true, 1),
                    (false, i32::MIN),
                    (false, 0),
                    (false, 1),
                ];
                let leaks = leaks.into_iter().filter(|&(at_door, from)| {
                    at_door || from == i32::MIN || matches!(cutoff, Cutoff::TooFar)
                });
                searches.extend(leaks.map(|(leaves_door_marked, leaves_mark_from)| Search {
                    leaves_door_marked,
                    leaves_mark_from,
                    ..search
                }));
            }
        }
    }
    searches
}
