//! Lines that end in a space or in CR LF, as a judge's files may. A reader that takes a character at a time trips on them.

use super::case::{Case, LineEnd};
use super::examiner::{Examiner, Failure, Fault};
use crate::base::error::ReadError;

/// For a program that is right on plain lines. A function reads no file, so it has no such failure.
pub(super) fn failure(examiner: &mut Examiner) -> Result<Option<Failure>, ReadError> {
    let cases = [("S.\n.D", 2), ("S.X\n..D", 3), ("X.D\n.X.\nS..", 4), ("SX\nX.\n.D", 3), ("D.\nXS", 2)];
    let cases = cases.map(|(grid, t)| Case::from_text(grid, t));
    let line_ends = if examiner.restarts() { &[LineEnd::Space, LineEnd::CrLf][..] } else { &[] };
    for &line_end in line_ends {
        let Some(all) = run(examiner, &cases, line_end)? else { continue };
        // One case is easiest to follow. A hang costs the whole timeout, so it is not tried again.
        let alone = if all.fault == Fault::OutOfTime { None } else { run(examiner, &cases[..1], line_end)? };
        let failure = alone.unwrap_or(all);
        return Ok(Some(examiner.run(&failure.cases)?.unwrap_or(failure)));
    }
    Ok(None)
}

fn run(examiner: &mut Examiner, cases: &[Case], line_end: LineEnd) -> Result<Option<Failure>, ReadError> {
    examiner.line_end = line_end;
    let failure = examiner.run(cases);
    examiner.line_end = LineEnd::Plain;
    failure
}
