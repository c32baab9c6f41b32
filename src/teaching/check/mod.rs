//! Finds a small case on which someone else's program fails.
//!
//! This is property-based testing. Cases are tried from the smallest up, in batches, since a process is slow to
//! start. The first failure is cut down to the cases that it needs, and those are shrunk until a person can
//! see the cause.

mod case;
mod examiner;
mod left_over;
mod line_ends;
mod mistakes;
mod probes;
mod program;
mod pruning;
mod report;
mod shrink;
mod speed;
mod suite;
mod textbook;
mod wording;

use std::time::Duration;

use crate::base::Budget;
use crate::base::error::ReadError;
pub use case::{Case, LineEnd, judge_file};
use examiner::{Examiner, Halt};
use mistakes::Diagnosis;
pub use program::{Ending, Program, Reply, Run};
pub use report::Counterexample;

pub enum Finding {
    Failed(Counterexample),
    /// With what was tried, and advice on speed.
    Passed(String),
}

/// `timeout` is how long the program may take over one case.
pub fn check(
    program: &mut dyn Program,
    seed: u64,
    timeout: Duration,
    budget: &mut Budget,
) -> Result<Finding, ReadError> {
    let examiner = &mut Examiner::new(program, timeout, budget);
    let mut failure = match trials(examiner, seed) {
        Ok(finding) => return Ok(finding),
        Err(Halt::Error(error)) => return Err(error),
        Err(Halt::Failed(failure)) => *failure,
    };
    let mut diagnosis = Diagnosis::default();
    if failure.line_end == LineEnd::Plain {
        if let Some(trapped) = probes::trapped(examiner, &failure)? {
            failure = trapped;
        } else {
            examiner.limit_effort();
            failure = left_over::isolate(examiner, failure)?;
            failure = shrink::shrink(examiner, failure)?;
        }
        diagnosis = mistakes::likely(examiner, &failure)?;
        if diagnosis.causes.is_empty() {
            diagnosis = probes::likely(examiner, &failure, seed)?;
        }
    }
    wording::report(examiner, failure, diagnosis).map(Finding::Failed)
}

/// Answers come first, then reading, then speed.
fn trials(examiner: &mut Examiner, seed: u64) -> Result<Finding, Halt> {
    let halt_on = |failure: Option<_>| failure.map(Halt::from).map_or(Ok(()), Err);
    let small = suite::small();
    // A command that never answers should cost one wait, so its first run has one case.
    let opening = if examiner.restarts() { small[..1].to_vec() } else { left_over::opening() };
    let (tiny, rest) = small.split_at(small.partition_point(|case| case.cells() == 4));
    for cases in [&opening, tiny, rest] {
        halt_on(examiner.examine(cases)?)?;
    }
    let (light, heavy) = suite::large(seed, examiner.budget)?;
    halt_on(examiner.examine(&light)?)?;
    halt_on(line_ends::failure(examiner)?)?;
    Ok(match speed::missing_parity(examiner)? {
        Some(slow) => Finding::Failed(pruning::too_slow(examiner, &slow)?),
        None => {
            let heavy = speed::heavy(examiner, &heavy)?;
            Finding::Passed(pruning::pass(examiner, [small.len(), light.len()], &heavy)?)
        }
    })
}
