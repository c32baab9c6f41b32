//! Runs the program on cases, judges what comes back, and remembers it.

use std::collections::HashSet;
use std::iter;
use std::time::{Duration, Instant};

use super::case::{Case, LineEnd};
use super::program::{Ending, Program, Reply, Run};
use crate::base::Budget;
use crate::base::error::ReadError;
use crate::solver::solve;

/// A batch ends at so many cases or so many walks, which take a slow program about a second.
const BATCH_CASES: usize = 2500;
const BATCH_WALKS: usize = 300_000;
/// A batch that runs out of time is split so many ways. A part that passes costs far less than one that hangs.
const PARTS: usize = 16;
/// The runs that may go into making a failure smaller, and how many of them a run that hangs counts as. A call
/// or two of a function is free.
const EFFORT: usize = 120;
const HANG_EFFORT: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fault {
    WrongAnswer,
    /// Something other than YES or NO.
    NotAnAnswer,
    TooFewLines,
    TooManyLines,
    Crash,
    OutOfTime,
}

#[derive(Clone)]
pub(super) struct Failure {
    /// Never empty. Where it is certain which case failed, they end with that one.
    pub cases: Vec<Case>,
    /// The first case without a right reply. A command's may be innocent, if lines were lost or added.
    pub suspect: Case,
    pub fault: Fault,
    pub run: Run,
    /// How many cases the program had been given in all, up to the last of these.
    pub asked: usize,
    /// Whether the same cases passed in another run.
    pub is_flaky: bool,
    /// Unless it is plain, the same cases pass with plain lines.
    pub line_end: LineEnd,
}

/// Why the trials end early.
pub(super) enum Halt {
    Failed(Box<Failure>),
    Error(ReadError),
}

impl From<Failure> for Halt {
    fn from(failure: Failure) -> Self {
        Self::Failed(Box::new(failure))
    }
}

impl From<ReadError> for Halt {
    fn from(error: ReadError) -> Self {
        Self::Error(error)
    }
}

pub(super) struct Examiner<'a, 'b> {
    pub program: &'a mut dyn Program,
    pub timeout: Duration,
    pub budget: &'a mut Budget<'b>,
    /// Every case that it was given, in order.
    pub history: Vec<Case>,
    /// Every YES or NO that is known to belong to its case.
    pub answers: Vec<(Case, bool)>,
    pub passed: HashSet<Case>,
    pub line_end: LineEnd,
    /// How long the latest run took.
    pub time: Duration,
    /// How long the quickest did, which is about what a command takes to start.
    pub start_up: Duration,
    /// How many runs crashed, and how the first of them did.
    pub crashes: Option<(usize, String)>,
    effort_left: usize,
}

impl<'a, 'b> Examiner<'a, 'b> {
    pub fn new(program: &'a mut dyn Program, timeout: Duration, budget: &'a mut Budget<'b>) -> Self {
        let (history, answers, passed, time, crashes) = Default::default();
        let (line_end, start_up) = (LineEnd::Plain, timeout);
        Self {
            program,
            timeout,
            budget,
            history,
            answers,
            passed,
            line_end,
            time,
            start_up,
            crashes,
            effort_left: usize::MAX,
        }
    }

    pub fn restarts(&self) -> bool {
        self.program.function_name().is_none()
    }

    pub fn limit_effort(&mut self) {
        self.effort_left = EFFORT;
    }

    pub fn has_effort_left(&self) -> bool {
        self.effort_left > 0
    }

    /// The first failure among any number of light cases.
    pub fn examine(&mut self, cases: &[Case]) -> Result<Option<Failure>, ReadError> {
        for batch in batches(cases) {
            let failure = match self.run(batch)? {
                Some(late) if late.fault == Fault::OutOfTime && self.restarts() && batch.len() > 1 => {
                    self.find_hang(&late)?
                }
                other => other,
            };
            if failure.is_some() {
                return Ok(failure);
            }
        }
        Ok(None)
    }

    /// A command may hold back its output, so only smaller runs can tell a case that hangs from a batch that is
    /// slow in all.
    fn find_hang(&mut self, late: &Failure) -> Result<Option<Failure>, ReadError> {
        let began = Instant::now();
        let parts = late.cases.chunks(late.cases.len().div_ceil(PARTS));
        for part in iter::once(&[late.suspect][..]).chain(parts) {
            if let Some(failure) = self.examine(part)? {
                return Ok(Some(failure));
            }
        }
        // If the parts were quick, then one case may hang on what another leaves behind.
        let needed = began.elapsed();
        if needed > 2 * self.timeout {
            Ok(None)
        } else {
            self.run_for(&late.cases, self.timeout + 2 * needed)
        }
    }

    /// One run. A command must be given at least one case.
    pub fn run(&mut self, cases: &[Case]) -> Result<Option<Failure>, ReadError> {
        self.run_for(cases, self.timeout)
    }

    pub fn run_for(&mut self, cases: &[Case], limit: Duration) -> Result<Option<Failure>, ReadError> {
        let (mut run, before) = (self.program.run(cases, self.line_end, limit)?, self.history.len());
        let is_free = !self.restarts() && cases.len() <= 2;
        let effort = if run.ending == Ending::OutOfTime { HANG_EFFORT } else { usize::from(!is_free) };
        self.effort_left = self.effort_left.saturating_sub(effort);
        self.history.extend(cases);
        (self.time, self.start_up) = (run.time, self.start_up.min(run.time));
        if let Ending::Crashed(how) = &run.ending {
            self.crashes.get_or_insert_with(|| (0, how.clone())).0 += 1;
        }

        let is_aligned =
            !self.restarts() || (run.ending == Ending::Finished && run.replies.len() == cases.len());
        let mut first_bad = None;
        for (index, (&case, reply)) in cases.iter().zip(&run.replies).enumerate() {
            let right = solve(&case.maze(self.budget)?, case.t.into(), self.budget)?;
            if *reply != Reply::Answer(right) {
                first_bad.get_or_insert(index);
            } else if is_aligned {
                self.passed.insert(case);
            }
            if let (&Reply::Answer(said), true) = (reply, is_aligned) {
                self.answers.push((case, said));
            }
        }
        let fault = match (first_bad.filter(|_| is_aligned).map(|index| &run.replies[index]), &run.ending) {
            (Some(Reply::Answer(_)), _) => Fault::WrongAnswer,
            (Some(Reply::Other(_)), _) => Fault::NotAnAnswer,
            (None, Ending::Crashed(_)) => Fault::Crash,
            (None, Ending::OutOfTime) => Fault::OutOfTime,
            (None, Ending::Finished) if is_aligned => return Ok(None),
            (None, Ending::Finished) if run.replies.len() < cases.len() => Fault::TooFewLines,
            (None, Ending::Finished | Ending::Flooded) => Fault::TooManyLines,
        };
        let suspect = first_bad.unwrap_or(run.replies.len()).min(cases.len() - 1);
        let cases = if is_aligned { &cases[..=suspect] } else { cases };
        if is_aligned && first_bad.is_some() {
            run.replies.truncate(cases.len());
            run.ending = Ending::Finished;
        }
        let (suspect, asked) = (cases[suspect], before + cases.len());
        Ok(Some(Failure {
            cases: cases.to_vec(),
            suspect,
            fault,
            run,
            asked,
            is_flaky: false,
            line_end: self.line_end,
        }))
    }
}

pub(super) fn batches(mut cases: &[Case]) -> impl Iterator<Item = &[Case]> {
    iter::from_fn(move || {
        let mut walks = 0;
        let fits = |case: &&Case| {
            walks += case.walks();
            walks <= BATCH_WALKS
        };
        let batch;
        (batch, cases) = cases.split_at(cases.iter().take(BATCH_CASES).take_while(fits).count());
        Some(batch).filter(|batch| !batch.is_empty())
    })
}
