//! The line that the command prints for a case.

use crate::input::Case;
use crate::{Budget, Path, Stop, find_path, find_path_at_once, solve, solve_at_once};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Report {
    Answer,
    Path,
}

impl Report {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "answer" => Self::Answer,
            "path" => Self::Path,
            _ => return None,
        })
    }

    /// Appends the line and returns true, unless that would take long enough to need a budget.
    #[inline]
    pub fn write_at_once(self, case: &Case, output: &mut Vec<u8>) -> bool {
        match self {
            Self::Answer => solve_at_once(&case.maze, case.t).map(|yes| write_answer(yes, output)),
            Self::Path => find_path_at_once(&case.maze, case.t).map(|path| write_path(path, output)),
        }
        .is_some()
    }

    pub fn write(self, case: &Case, output: &mut Vec<u8>, budget: &mut Budget) -> Result<(), Stop> {
        let Case { maze, t, .. } = case;
        match self {
            Self::Answer => write_answer(solve(maze, *t, budget)?, output),
            Self::Path => write_path(find_path(maze, *t, budget)?, output),
        }
        Ok(())
    }
}

#[inline]
fn write_answer(yes: bool, output: &mut Vec<u8>) {
    output.extend_from_slice(if yes { b"YES\n" } else { b"NO\n" });
}

fn write_path(path: Option<Path>, output: &mut Vec<u8>) {
    match path {
        Some(path) => output.extend(format!("YES {}\n", path.moves()).bytes()),
        None => write_answer(false, output),
    }
}
