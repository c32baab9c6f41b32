//! All that the search knows of the program under test: that it can be given cases, and what comes back.

use std::io;
use std::time::Duration;

use super::case::{Case, LineEnd};

pub trait Program {
    /// The name of a function, or `None` for a command. A command starts afresh in each run. A function keeps
    /// whatever earlier calls have left behind.
    fn function_name(&self) -> Option<&str>;

    /// Gives it the cases in order. `limit` is for the whole run of a command, and for each call of a function.
    /// Only a command sees the ends of lines.
    fn run(&mut self, cases: &[Case], line_end: LineEnd, limit: Duration) -> io::Result<Run>;
}

#[derive(Clone)]
pub struct Run {
    pub replies: Vec<Reply>,
    pub ending: Ending,
    /// With a command's start.
    pub time: Duration,
}

/// A line that a command printed, or a value that a function returned.
#[derive(Clone, PartialEq)]
pub enum Reply {
    Answer(bool),
    Other(String),
}

#[derive(Clone, PartialEq)]
pub enum Ending {
    Finished,
    /// With how: a signal, an exit status or an exception, and then any lines of detail.
    Crashed(String),
    OutOfTime,
    /// It was stopped for printing far more than any answers could fill.
    Flooded,
}

impl Reply {
    /// As a judge does, this overlooks white space at the end of a line, and at the end of the output.
    pub fn lines(output: &str) -> Vec<Self> {
        let reply = |line: &str| match line.trim_ascii_end() {
            "YES" => Self::Answer(true),
            "NO" => Self::Answer(false),
            other => Self::Other(other.into()),
        };
        output.trim_ascii_end().lines().map(reply).collect()
    }
}
