//! The two ways to get no answer: bad input, and a search that had to stop.

use std::fmt;

/// Input that is not a maze, or not a path in its maze. The message names the cause and the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError(pub String);

impl InputError {
    pub(crate) fn on_line(self, line: u64) -> Self {
        Self(format!("line {line}: {}", self.0))
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for InputError {}

/// Why a search ended without an answer. None of these ever means NO.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Timeout,
    Interrupted,
    /// The system refused an allocation.
    OutOfMemory,
    /// Counting needs larger tables than the memory limit allows.
    TooWide,
    /// So does a narrow maze, if it is long enough for its counts to be that many and that large.
    TooLong,
    /// Counting meets more strands side by side, or more that its rules must remember, than one of its states can record.
    TooManyStrands,
    /// Sampling can neither count the paths nor draw them one by one.
    TooSlowToDraw,
    /// The solver broke a rule of its own, as when the checker rejects one of its paths.
    Fault,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Timeout => "the search timed out before it had an answer",
            Self::Interrupted => "the search was interrupted",
            Self::OutOfMemory => "the system has no more memory for this search",
            Self::TooWide => "the maze is too wide to count its paths within the memory limit",
            Self::TooLong => "the maze is too long to count its paths within the memory limit",
            Self::TooManyStrands => {
                "the maze is too wide to count its paths: a count cannot record all that they and their rules need \
                 across it, whatever the memory limit"
            }
            Self::TooSlowToDraw => {
                "the maze is too wide to count its paths, and they are too slow to draw one by one: that needs a \
                 narrow range of t (never over 128 steps wide), a few hundred steps, and room for most walks"
            }
            Self::Fault => {
                "tempter's own check rejected its result; this is a bug, so please report the maze"
            }
        })
    }
}

impl std::error::Error for Stop {}

impl From<std::collections::TryReserveError> for Stop {
    fn from(_: std::collections::TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

/// Why reading ended without a maze.
#[derive(Debug)]
pub enum ReadError {
    Input(InputError),
    Stopped(Stop),
    Io(std::io::Error),
}

impl ReadError {
    pub(crate) fn on_line(self, line: u64) -> Self {
        if let Self::Input(error) = self { error.on_line(line).into() } else { self }
    }
}

impl From<InputError> for ReadError {
    fn from(error: InputError) -> Self {
        Self::Input(error)
    }
}

impl From<Stop> for ReadError {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<std::io::Error> for ReadError {
    fn from(error: std::io::Error) -> Self {
        Self::Io(error)
    }
}

/// "1 cell", "2 cells".
pub(crate) fn plural(count: impl fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
