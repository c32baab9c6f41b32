//! A file of one maze: the command's answer to it, and its advice if the file cannot be read.

use pyo3::prelude::*;

use super::arguments::{Allowance, Given, steps};
use super::call;
use super::cases::named;
use super::errors::stopped;
use super::maze::PyMaze;
use super::memory::Text;
use crate::base::budget::Limits;
use crate::input::{likely_alphabet, with_flags};
use crate::maze::Steps;
use crate::output::Verdict;
use crate::output::picture::verdict_svg;
use crate::solver::{Unfinished, find_path, longest_path};

/// The command's line for one maze, and its picture if it `draws`. With no `t`, it asks for the longest path.
#[pyfunction]
#[pyo3(signature = (maze, t, *, report, draws, timeout, memory_limit, threads))]
pub fn _answer_maze(
    maze: &Bound<'_, PyMaze>,
    t: Given,
    report: &str,
    draws: bool,
    timeout: Given,
    memory_limit: Given,
    threads: Given,
) -> PyResult<(Text, Option<Text>)> {
    let (py, maze, report, t) = (maze.py(), &maze.get().maze, named(report)?, t.map(steps).transpose()?);
    call::detached(py, Allowance::new(timeout, memory_limit, threads)?.limits(), |budget| {
        let (mut line, mut picture) = (Vec::new(), None);
        if let Some(t) = t.filter(|_| !draws) {
            report.write(maze, t, &mut line, budget)?;
        } else {
            let path = match t {
                Some(t) => find_path(maze, t, budget)?,
                None => longest_path(maze, Default::default(), budget).map_err(unproved)?.path,
            };
            let asked = t.or(path.as_ref().map(|path| (path.steps() as u64).into())).unwrap_or(Steps::ANY);
            let verdict = Verdict::of(maze, asked, path, budget)?;
            report.write_about(maze, &verdict, t.is_none(), &mut line, budget)?;
            picture = draws.then(|| verdict_svg(maze, &verdict, Default::default())).transpose()?;
        }
        Ok::<_, PyErr>((Text(String::from_utf8(line).unwrap_or_default()), picture.map(Text)))
    })
}

fn unproved(Unfinished { stop, so_far: crate::Incumbent { path: best, at_most } }: Unfinished) -> PyErr {
    let known = best.map(|best| {
        format!("; the longest path has from {0} to {at_most} steps, so try --steps {0}", best.steps())
    });
    stopped(stop, format!("{stop}{}", known.unwrap_or_default()))
}

#[pyfunction]
pub fn _with_flags(message: String, content: &[u8], kind: &str) -> String {
    with_flags(message, content, kind)
}

#[pyfunction]
pub fn _likely_alphabet(py: Python<'_>, content: &[u8], given: [String; 4]) -> PyResult<Option<[String; 4]>> {
    call::detached(py, Limits::default(), |budget| likely_alphabet(content, given, budget))
}
