//! Tells a case that fails by itself from one that fails on state left over from earlier cases.

use super::case::Case;
use super::examiner::{Examiner, Failure, Fault};
use super::program::Run;
use crate::base::error::ReadError;

/// How many of the cases that a function passed it is asked again, to see whether it has changed its mind.
const ASKED_AGAIN: usize = 300;

/// A function's first cases. It cannot be restarted, so the proof of left-over state is that a case passes and
/// later fails, and all the calls up to then must be reported. These give that proof early for the usual
/// kinds: a flag that stays set, marks that stay on a path, and the rim of a larger maze.
pub(super) fn opening() -> Vec<Case> {
    let (no, yes, no_way_round) = (("SXD\n.X.", 2), ("S.\nXD", 2), ("SXD\n.X.", 6));
    let cases = [no, yes, no, yes, no_way_round, ("S.D\n...\n...", 2), no_way_round];
    cases.map(|(grid, t)| Case::from_text(grid, t)).into()
}

/// The failure with one case if that is enough, and otherwise with the earlier ones that it needs.
pub(super) fn isolate(examiner: &mut Examiner, failure: Failure) -> Result<Failure, ReadError> {
    if examiner.restarts() { of_command(examiner, failure) } else { of_function(examiner, failure) }
}

/// Delta debugging: keeps a part of the cases that still fails, or else drops a part, with ever smaller parts.
fn of_command(examiner: &mut Examiner, mut failure: Failure) -> Result<Failure, ReadError> {
    if failure.cases.len() == 1 {
        return Ok(failure);
    } else if let Some(alone) = rerun(examiner, &failure, &[failure.suspect])? {
        return Ok(alone);
    }
    failure = match rerun(examiner, &failure, &failure.cases)? {
        Some(again) => again,
        None => return Ok(Failure { is_flaky: true, ..last_alone(failure) }),
    };
    let mut parts = 2;
    'smaller: while failure.cases.len() > 1 && examiner.has_effort_left() {
        let cases = failure.cases.clone();
        let length = cases.len().div_ceil(parts);
        let kept = cases.chunks(length).map(|part| (part.to_vec(), 2));
        let without = |first: usize| [&cases[..first], &cases[cases.len().min(first + length)..]].concat();
        let dropped = (0..cases.len()).step_by(length).filter(|_| parts > 2);
        for (fewer, next_parts) in kept.chain(dropped.map(|first| (without(first), parts - 1))) {
            if !examiner.has_effort_left() {
                break;
            } else if let Some(smaller) = rerun(examiner, &failure, &fewer)? {
                (failure, parts) = (smaller, next_parts);
                continue 'smaller;
            }
        }
        if length == 1 {
            break;
        }
        parts *= 2;
    }
    Ok(failure)
}

/// Running out of time counts only if that is what is being looked into, since it may be mere slowness.
pub(super) fn rerun(
    examiner: &mut Examiner,
    failure: &Failure,
    cases: &[Case],
) -> Result<Option<Failure>, ReadError> {
    let again = examiner.run(cases)?;
    Ok(again.filter(|again| again.fault != Fault::OutOfTime || failure.fault == Fault::OutOfTime))
}

fn of_function(examiner: &mut Examiner, failure: Failure) -> Result<Failure, ReadError> {
    let (case, history) = (failure.suspect, examiner.history[..failure.asked].to_vec());
    let [earlier @ .., previous, _] = &history[..] else { return Ok(failure) };
    let mut has_changed_its_mind = false;
    if failure.fault != Fault::OutOfTime {
        // The first call takes whatever the last case left, so that the second follows only itself.
        examiner.run(&[case])?;
        if examiner.run(&[case])?.is_none() {
            // The state does not last, so the case before may be all that it takes.
            if let Some(pair) = examiner.run(&[*previous, case])?.filter(|pair| pair.cases.len() == 2) {
                return Ok(pair);
            }
        } else if failure.fault != Fault::Crash {
            // A crash skips the function's own tidying up, so a change of mind after one would prove nothing.
            let passed = earlier.iter().chain([previous]).filter(|other| examiner.passed.contains(other));
            let again = Vec::from_iter(passed.take(ASKED_AGAIN).copied());
            has_changed_its_mind = examiner.run(&again)?.is_some();
        }
    }
    let alone = last_alone(failure);
    let needs_history = has_changed_its_mind || examiner.passed.contains(&case);
    Ok(if needs_history { Failure { cases: history, ..alone } } else { alone })
}

/// Keeps only the suspect, and what was said to it.
fn last_alone(failure: Failure) -> Failure {
    let Failure { cases, suspect, run, .. } = failure;
    let replies = run.replies.into_iter().skip(cases.len() - 1).collect();
    Failure { cases: vec![suspect], run: Run { replies, ..run }, ..failure }
}
