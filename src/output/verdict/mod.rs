//! An answer with its reason, in words that suit a class.

mod words;

use crate::base::tables::ensure_available;
use crate::base::{Budget, Stop};
use crate::maze::{Maze, Path, Steps};
use crate::reasons::Grounds;
pub use crate::reasons::Reason;
use crate::solver::find_path;

pub struct Verdict {
    pub t: Steps,
    pub(super) finding: Result<Path, Grounds>,
}

/// Answers as `solve` does, and says why.
pub fn explain(maze: &Maze, t: Steps, budget: &mut Budget) -> Result<Verdict, Stop> {
    Verdict::of(maze, t, find_path(maze, t, budget)?, budget)
}

impl Verdict {
    /// `path` is what `find_path` returned. The reason for a NO is found afterwards, from the whole maze, so
    /// that `solve` need not keep track of it.
    pub fn of(maze: &Maze, t: Steps, path: Option<Path>, budget: &mut Budget) -> Result<Self, Stop> {
        let finding = match path {
            Some(path) => Ok(path),
            None => Err(Grounds::find(maze, t, budget)?),
        };
        Ok(Self { t, finding })
    }

    pub fn path(&self) -> Option<&Path> {
        self.finding.as_ref().ok()
    }

    pub fn reason(&self) -> Option<Reason> {
        self.finding.as_ref().err().map(Grounds::reason)
    }

    /// The sentences that follow YES or NO. `maze` must be the one that it is about.
    pub fn words(&self, maze: &Maze) -> String {
        words::of(maze, self.t, &self.finding)
    }

    /// YES or NO, and the words.
    pub fn text(&self, maze: &Maze) -> Result<String, Stop> {
        // The words are made in many small allocations, and the first may need a fresh megabyte of heap.
        ensure_available(2 << 20)?;
        Ok(format!("{}: {}", if self.path().is_some() { "YES" } else { "NO" }, self.words(maze)))
    }
}
