//! Mistakes whose answers depend on what lies in memory or on a limit, so that no search can imitate them. Each is named
//! only if the program is right on a whole family of cases that keeps clear of it.

use super::case::{Case, HEAVY_WALKS};
use super::examiner::{Examiner, Failure, Fault, batches};
use super::mistakes::Diagnosis;
use super::program::Reply;
use super::suite;
use crate::base::error::ReadError;

/// No search would give up within so few.
const FEW_WALKS: usize = 100;

pub(super) fn likely(examiner: &mut Examiner, failure: &Failure, seed: u64) -> Result<Diagnosis, ReadError> {
    let mut diagnosis = Diagnosis::default();
    let (&[case], Fault::WrongAnswer | Fault::Crash | Fault::TooFewLines | Fault::TooManyLines, false) =
        (&failure.cases[..], failure.fault, failure.is_flaky)
    else {
        return Ok(diagnosis);
    };
    let light = [suite::small(), suite::roomy(), suite::large(seed, examiner.budget)?.0].concat();
    // Each family has the failing case too if it can, changed only so as to belong.
    let family = |applies: bool, member: &dyn Fn(Case) -> Option<Case>| {
        let cases = [case, case.squared()].into_iter().chain(light.iter().copied());
        Vec::from_iter(cases.filter(|_| applies).filter_map(member))
    };
    // A wall all round also makes the maze larger, so the failure must stay if the same walls leave a corner bare.
    let in_corners =
        Vec::from_iter([(0, 0), (0, 2), (2, 0), (2, 2)].into_iter().filter_map(|corner| case.padded(corner)));
    let is_at_an_edge = !passes(examiner, &in_corners)?;
    // If it takes a long path or a long search too, then smaller mazes prove nothing.
    let is_only_large = examiner.restarts() && case.side() >= 5 && case.t <= 12 && case.walks() < FEW_WALKS;
    let is_only_long = case.walks() >= FEW_WALKS && is_right_on_as_many_steps(examiner, failure);
    let probes: [(&[&str], _, _); 4] = [
        (
            &[
                "N and M are swapped somewhere. N counts the rows and M the columns: check the reading, the loops and the bounds.",
            ],
            "square mazes".into(),
            family(case.rows != case.cols, &|case| (case.rows == case.cols).then_some(case)),
        ),
        (
            &[
                "it reads or writes outside the array. Check the bounds before a cell is touched.",
                "its bounds leave out an edge of the maze, or let a step wrap round to another row.",
            ],
            "mazes with a wall all round".into(),
            family(is_at_an_edge, &|case| case.padded((1, 1))),
        ),
        (
            &[
                "it has an array that is too small. Leave room for 6 rows and columns, a border, and a string's last zero.",
                "a mask of visited cells has too few bits. An int has 32, so use 64, and shift 1LL, not 1.",
            ],
            format!("mazes with sides below {}", case.side()),
            family(is_only_large, &|other| (other.side() < case.side()).then_some(other)),
        ),
        (
            &[
                "it gives up after so many nodes or so much time. Any answer is then a guess, so prune more instead.",
                "a shortcut or a rule of pruning is not always true.",
            ],
            "mazes that leave little to search, and on a case with the same answer and no fewer steps".into(),
            family(is_only_long, &|case| (case.walks() < FEW_WALKS).then_some(case)),
        ),
    ];
    for (causes, name, cases) in probes {
        if !cases.is_empty() && passes(examiner, &cases)? {
            diagnosis.causes.extend(causes);
            diagnosis.evidence.push(format!("It was right on all {} cases of {name}.", cases.len()));
        }
    }
    Ok(diagnosis)
}

/// If so, its wrong answer is not due to the length of the path alone.
fn is_right_on_as_many_steps(examiner: &Examiner, failure: &Failure) -> bool {
    let (Fault::WrongAnswer, Some(&Reply::Answer(wrong))) = (failure.fault, failure.run.replies.last())
    else {
        return false;
    };
    let is_alike = |(case, said): &(Case, bool)| *said != wrong && case.t >= failure.suspect.t;
    examiner.answers.iter().any(|answer| is_alike(answer) && examiner.passed.contains(&answer.0))
}

/// For a program that seems to give up on a heavy case, its failure on a trap. The smallest case would lie just beyond
/// its limit, and if that is a clock's, it might not fail there again.
pub(super) fn trapped(examiner: &mut Examiner, failure: &Failure) -> Result<Option<Failure>, ReadError> {
    if failure.fault != Fault::WrongAnswer || failure.suspect.walks() < HEAVY_WALKS {
        return Ok(None);
    }
    let (mut trapped, mut has_passed) = (None, false);
    // Some image of a snake suits its order of directions, and shows that it can find a path so long.
    for case in suite::traps().chain(suite::fills().take(1).flat_map(Case::images)) {
        match examiner.run(&[case])? {
            None => has_passed = true,
            Some(failure) if failure.fault == Fault::WrongAnswer => trapped = trapped.or(Some(failure)),
            Some(_) => break,
        }
        if has_passed && trapped.is_some() {
            return Ok(trapped);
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
