//! The line that the command prints for a case.

use super::verdict::{Verdict, explain};
use crate::base::tables::{Growing, ensure_room};
use crate::base::{Budget, Stop};
use crate::input::Case;
use crate::maze::{Maze, Path, Score, Steps};
use crate::solver::{count_paths, feasible_times, find_path, find_path_at_once, solve, solve_at_once};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Report {
    Answer,
    Path,
    Explain { with_path: bool },
    Times,
    Count,
}

/// What a path was asked to be.
#[derive(Clone, Copy)]
pub enum Extreme {
    Shortest,
    /// With the bound on its steps.
    Longest(Score),
}

impl Report {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "answer" => Self::Answer,
            "path" => Self::Path,
            "explain" => Self::Explain { with_path: false },
            "explain+path" => Self::Explain { with_path: true },
            "times" => Self::Times,
            "count" => Self::Count,
            _ => return None,
        })
    }

    /// Appends the line and returns true, unless that would take long enough to need a budget.
    #[inline]
    pub fn write_at_once(self, case: &Case, output: &mut Vec<u8>) -> bool {
        match self {
            Self::Answer => solve_at_once(&case.maze, case.t).map(|yes| write_answer(yes, output)),
            Self::Path => {
                find_path_at_once(&case.maze, case.t).and_then(|path| write_path(path.as_ref(), output).ok())
            }
            _ => None,
        }
        .is_some()
    }

    pub fn write(self, maze: &Maze, t: Steps, output: &mut Vec<u8>, budget: &mut Budget) -> Result<(), Stop> {
        match self {
            Self::Answer => write_answer(solve(maze, t, budget)?, output),
            Self::Path => write_path(find_path(maze, t, budget)?.as_ref(), output)?,
            Self::Explain { with_path } => {
                write_line(&explanation(maze, &explain(maze, t, budget)?, with_path)?, output)?
            }
            Self::Times => {
                let times = feasible_times(maze, budget)?;
                ensure_room(times.len(), 80)?;
                write_line(&times.iter().map(u32::to_string).collect::<Vec<_>>().join(" "), output)?
            }
            Self::Count => write_line(&count_paths(maze, t, budget)?.to_string(), output)?,
        }
        Ok(())
    }

    /// As `write`, but about the verdict's own path. A bare answer for an extreme path has its steps, and any
    /// answer has the bound that the path falls short of.
    pub fn write_about(
        self,
        maze: &Maze,
        verdict: &Verdict,
        extreme: Option<Extreme>,
        output: &mut Vec<u8>,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let steps = verdict.path().map(Path::steps);
        let (length, claim, is_proved) = match steps.zip(extreme) {
            None => (String::new(), String::new(), true),
            Some((steps, Extreme::Shortest)) => (format!(" {steps}"), " None is shorter.".into(), true),
            Some((steps, Extreme::Longest(Score::Integer(most)))) if steps as i64 == most => {
                (format!(" {steps}"), " None is longer.".into(), true)
            }
            Some((steps, Extreme::Longest(most))) => {
                (format!(" {steps} of at most {most}"), format!(" None has more than {most} steps."), false)
            }
        };
        match (self, verdict.path()) {
            (Self::Answer, path) => write_line(&path.map_or("NO".into(), |_| format!("YES{length}")), output),
            (Self::Path, Some(path)) if !is_proved => {
                write_line(&format!("{} -{length}", yes_with_moves(path)?), output)
            }
            (Self::Path, path) => write_path(path, output),
            (Self::Explain { with_path }, _) => {
                write_line(&(explanation(maze, verdict, with_path)? + &claim), output)
            }
            (Self::Times | Self::Count, _) => self.write(maze, verdict.t, output, budget),
        }
    }
}

#[inline]
fn write_answer(yes: bool, output: &mut Vec<u8>) {
    output.extend_from_slice(if yes { b"YES\n" } else { b"NO\n" });
}

fn write_path(path: Option<&Path>, output: &mut Vec<u8>) -> Result<(), Stop> {
    match path {
        Some(path) => write_line(&yes_with_moves(path)?, output)?,
        None => write_answer(false, output),
    }
    Ok(())
}

fn yes_with_moves(path: &Path) -> Result<String, Stop> {
    // The moves are copied into the answer, and that into a line.
    ensure_room(path.steps(), 4)?;
    Ok(format!("YES {}", path.moves()?))
}

fn write_line(line: &str, output: &mut Vec<u8>) -> Result<(), Stop> {
    output.try_extend(line.bytes().chain([b'\n']))
}

/// The answer stays the first word, and the moves or the reason the second.
fn explanation(maze: &Maze, verdict: &Verdict, with_path: bool) -> Result<String, Stop> {
    let answer = match (verdict.reason(), verdict.path().filter(|_| with_path)) {
        (Some(reason), _) => format!("NO {}", reason.name()),
        (None, Some(path)) => yes_with_moves(path)?,
        (None, None) => "YES".into(),
    };
    Ok(format!("{answer} - {}", verdict.words(maze)))
}
