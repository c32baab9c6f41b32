//! A file of one maze: the command's answer to it, and its advice if the file cannot be read.

use pyo3::prelude::*;

use super::arguments::{Allowance, Given, steps, wishes};
use super::call;
use super::cases::named;
use super::errors::stopped;
use super::maze::PyMaze;
use super::memory::Text;
use crate::base::Stop;
use crate::base::budget::Limits;
use crate::input::{likely_alphabet, with_flags};
use crate::maze::{Path, Score, Steps};
use crate::output::picture::{path_svg, verdict_svg};
use crate::output::{Extreme, Verdict};
use crate::solver::{Incumbent, Unfinished, find_path, find_varied_path, longest_path, shortest_path};

/// The command's line for one maze, its picture if it `draws`, and the error that is to follow those. `t` may also be
/// "shortest" or "longest".
#[pyfunction]
#[pyo3(signature = (maze, t, *, report, draws, effort, seed, timeout, memory_limit, threads))]
#[expect(clippy::too_many_arguments, reason = "they are the keywords that Python sees")]
pub fn _answer_maze(
    maze: &Bound<'_, PyMaze>,
    t: &Bound<'_, PyAny>,
    report: &str,
    draws: bool,
    effort: Given,
    seed: Given,
    timeout: Given,
    memory_limit: Given,
    threads: Given,
) -> PyResult<(Text, Option<Text>, Option<PyErr>)> {
    let (py, maze, report, wishes) =
        (maze.py(), &maze.get().maze, named(report)?, wishes(effort, seed, None)?);
    let (is_shortest, is_longest) = (t.eq("shortest")?, t.eq("longest")?);
    let t = if is_shortest || is_longest { None } else { Some(steps(t)?) };
    call::detached(py, Allowance::new(timeout, memory_limit, threads)?.limits(), |budget| {
        let (mut line, view) = (Vec::new(), Default::default());
        let (path, extreme) = match (t, wishes.style) {
            (Some(t), None) if !draws => {
                report.write(maze, t, &mut line, budget)?;
                return Ok((Text(String::from_utf8(line).unwrap_or_default()), None, None));
            }
            (Some(t), None) => (find_path(maze, t, budget)?, None),
            (Some(t), Some(style)) => (find_varied_path(maze, t, style, budget)?, None),
            (None, style) if is_shortest => (shortest_path(maze, style, budget)?, Some(Extreme::Shortest)),
            (None, _) => match longest_path(maze, wishes, budget) {
                Ok(Incumbent { path, at_most }) => (path, Some(Extreme::Longest(at_most))),
                Err(Unfinished { stop: Stop::Timeout, so_far: Incumbent { path: Some(best), at_most } }) => {
                    let picture = draws.then(|| path_svg(maze, &best, Some(at_most), view)).transpose()?;
                    return Ok((Text(String::new()), picture.map(Text), Some(unproved(&best, at_most))));
                }
                Err(unfinished) => return Err(unfinished.stop.into()),
            },
        };
        let asked = t.or(path.as_ref().map(|path| (path.steps() as u64).into())).unwrap_or(Steps::ANY);
        let verdict = Verdict::of(maze, asked, path, budget)?;
        report.write_about(maze, &verdict, extreme, &mut line, budget)?;
        let picture = draws.then(|| match verdict.path().zip(extreme) {
            Some((path, Extreme::Longest(at_most))) => path_svg(maze, path, Some(at_most), view),
            _ => verdict_svg(maze, &verdict, view),
        });
        Ok::<_, PyErr>((
            Text(String::from_utf8(line).unwrap_or_default()),
            picture.transpose()?.map(Text),
            None,
        ))
    })
}

fn unproved(best: &Path, at_most: Score) -> PyErr {
    let (stop, steps) = (Stop::Timeout, best.steps());
    stopped(
        stop,
        format!(
            "{stop}; the longest path has from {steps} to {at_most} steps, so try --steps {steps}, or --effort 1"
        ),
    )
}

#[pyfunction]
pub fn _with_flags(message: String, content: &[u8], kind: &str) -> String {
    with_flags(message, content, kind)
}

#[pyfunction]
pub fn _likely_alphabet(py: Python<'_>, content: &[u8], given: [String; 4]) -> PyResult<Option<[String; 4]>> {
    call::detached(py, Limits::default(), |budget| likely_alphabet(content, given, budget))
}
