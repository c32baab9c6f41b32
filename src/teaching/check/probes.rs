//! Mistakes whose answers depend on what lies in memory, so that no search can imitate them. Each is named only if the
//! program is right on a whole family of cases that keeps clear of it.

use super::case::Case;
use super::examiner::{Examiner, Failure, Fault, batches};
use super::mistakes::Mistake;
use super::suite;
use crate::base::error::ReadError;

pub(super) fn likely(
    examiner: &mut Examiner,
    failure: &Failure,
    seed: u64,
) -> Result<Option<Mistake>, ReadError> {
    let (&[case], Fault::WrongAnswer | Fault::Crash | Fault::TooFewLines | Fault::TooManyLines) =
        (&failure.cases[..], failure.fault)
    else {
        return Ok(None);
    };
    if failure.is_flaky {
        return Ok(None);
    }
    let light = [vec![case], suite::small(), suite::roomy(), suite::large(seed, examiner.budget)?.0].concat();
    let family = |applies: bool, member: fn(Case) -> Option<Case>| {
        Vec::from_iter(light.iter().copied().filter(|_| applies).filter_map(member))
    };
    // A wall all round also makes the maze larger, so the failure must stay if the same walls leave a corner bare.
    let in_corners =
        Vec::from_iter([(0, 0), (0, 2), (2, 0), (2, 2)].into_iter().filter_map(|corner| case.padded(corner)));
    let is_at_an_edge = !passes(examiner, &in_corners)?;
    // The light cases could not show a mistake that needs a long path.
    let is_only_large = examiner.restarts() && case.is_at_the_limit() && case.t <= 12;
    let probes = [
        (
            "N and M are swapped somewhere. N counts the rows and M the columns: check the reading, the loops and the bounds.",
            "square mazes",
            family(case.rows != case.cols, |case| (case.rows == case.cols).then_some(case)),
        ),
        (
            "it reads or writes outside the array, or misses an edge of the maze. Check the bounds, before a cell is touched.",
            "mazes with a wall all round",
            family(is_at_an_edge, |case| case.padded((1, 1))),
        ),
        (
            "it writes outside an array that is too small. Leave room for 6 rows and columns, a border, and a string's last zero.",
            "mazes with sides below 6",
            family(is_only_large, |case| (!case.is_at_the_limit()).then_some(case)),
        ),
    ];
    for (cause, name, cases) in probes {
        if !cases.is_empty() && passes(examiner, &cases)? {
            let evidence = format!("It was right on all {} cases of {name}.", cases.len());
            return Ok(Some(Mistake { cause, moves: Vec::new(), evidence }));
        }
    }
    Ok(None)
}

fn passes(examiner: &mut Examiner, cases: &[Case]) -> Result<bool, ReadError> {
    for batch in batches(cases) {
        if examiner.run(batch)?.is_some() {
            return Ok(false);
        }
    }
    Ok(true)
}
