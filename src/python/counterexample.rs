//! `counterexample` and `tempter.Counterexample`.

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use num_bigint::BigInt;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::arguments::seed_or_random;
use super::call;
use super::maze::PyMaze;
use super::memory::{decoded, with_room};
use crate::base::Budget;
use crate::base::budget::Limits;
use crate::base::tables::ensure_room;
use crate::teaching::check::{
    self, Case, Counterexample, Ending, Finding, LineEnd, Program, Reply, Run, judge_file,
};

/// As good as no timeout, and short enough for any system's timers.
const LONGEST_SECONDS: f64 = 1e6;
/// More than a check keeps in memory at once. The judge's limits bound that, so it is asked for only here.
const CHECK_BYTES: usize = 32 << 20;

/// A small case on which your own program fails, as a Counterexample, or None if none is found.
///
/// `solver` is a function `(rows: list[str], t: int) -> bool`, or a command that reads a judge file and
/// prints YES or NO for each case: a file's path, a list of words, or a string that is split as a shell would.
/// `timeout` is the seconds that it may take over one case. Another `seed` tries other large cases.
///
/// A search without parity pruning fails as too slow. After a pass, what was tried goes to standard error, with
/// the slowest case and advice on pruning.
///
/// >>> def at_most(rows, t):
/// ...     return any(steps <= t for steps in tempter.feasible_times(rows))
/// >>> tempter.counterexample(at_most).cases
/// [(Maze('SD\nXX'), 2)]
#[pyfunction]
#[pyo3(signature = (solver, *, seed=Some(BigInt::ZERO), timeout=Some(5.0)))]
#[pyo3(text_signature = "(solver, *, seed=0, timeout=5.0)")]
pub fn counterexample(
    solver: &Bound<'_, PyAny>,
    seed: Option<BigInt>,
    timeout: Option<f64>,
) -> PyResult<Option<PyCounterexample>> {
    let (found, text) = _check(solver, seed, timeout)?;
    let errors = solver.py().import("sys")?.getattr("stderr")?;
    if found.is_none() && !errors.is_none() {
        errors.call_method1("write", (text + "\n",))?;
    }
    Ok(found)
}

/// The counterexample if there is one, and the report either way.
#[pyfunction]
#[pyo3(signature = (solver, seed, timeout=Some(5.0)))]
pub fn _check(
    solver: &Bound<'_, PyAny>,
    seed: Option<BigInt>,
    timeout: Option<f64>,
) -> PyResult<(Option<PyCounterexample>, String)> {
    let py = solver.py();
    let seed = seed_or_random(seed.map(|seed| seed.into_bound_py_any(py)).transpose()?.as_ref(), py)?;
    let has_timeout = timeout.is_some_and(f64::is_finite);
    let timeout = match timeout.unwrap_or(LONGEST_SECONDS) {
        seconds if seconds > 0.0 => Duration::from_secs_f64(seconds.min(LONGEST_SECONDS)),
        _ => return Err(PyValueError::new_err("timeout must be None or a number of seconds, more than 0")),
    };
    let program: &mut dyn Program = if solver.is_callable() {
        &mut Function::new(solver, has_timeout)?
    } else {
        &mut Command::new(solver)?
    };
    ensure_room(1, CHECK_BYTES)?;
    Ok(match call::attached(Limits::default(), |budget| Ok(check::check(program, seed, timeout, budget)?))? {
        Finding::Passed(text) => (None, text),
        Finding::Failed(found) => {
            let text = found.text();
            (Some(PyCounterexample(found)), text)
        }
    })
}

/// How a run ended, as the runners in Python give it: a word, and the details of a crash.
fn ending((word, details): (String, Vec<u8>)) -> PyResult<Ending> {
    Ok(match word.as_str() {
        "crashed" => Ending::Crashed(decoded(&details)?.into()),
        "out of time" => Ending::OutOfTime,
        "flooded" => Ending::Flooded,
        _ => Ending::Finished,
    })
}

struct Function<'py> {
    runner: Bound<'py, PyAny>,
    name: String,
}

#[derive(FromPyObject)]
enum Returned {
    Answer(bool),
    Other(Vec<u8>),
}

impl<'py> Function<'py> {
    fn new(solver: &Bound<'py, PyAny>, has_timeout: bool) -> PyResult<Self> {
        let runner =
            solver.py().import("tempter._run_function")?.call_method1("Function", (solver, has_timeout))?;
        Ok(Self { name: runner.getattr("name")?.extract()?, runner })
    }
}

impl Program for Function<'_> {
    fn function_name(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn run(&mut self, cases: &[Case], _: LineEnd, limit: Duration) -> io::Result<Run> {
        let (cases, began) = (Vec::from_iter(cases.iter().map(|case| (case.grid(), case.t))), Instant::now());
        let (values, end): (Vec<Returned>, _) =
            self.runner.call_method1("run", (cases, limit.as_secs_f64()))?.extract()?;
        let reply = |value| match value {
            Returned::Answer(answer) => Reply::Answer(answer),
            Returned::Other(text) => Reply::Other(String::from_utf8_lossy(&text).into()),
        };
        Ok(Run {
            replies: values.into_iter().map(reply).collect(),
            ending: ending(end)?,
            time: began.elapsed(),
        })
    }
}

struct Command<'py>(Bound<'py, PyAny>);

impl<'py> Command<'py> {
    fn new(solver: &Bound<'py, PyAny>) -> PyResult<Self> {
        solver.py().import("tempter._run_command")?.call_method1("Command", (solver,)).map(Self)
    }
}

impl Program for Command<'_> {
    fn function_name(&self) -> Option<&str> {
        None
    }

    fn run(&mut self, cases: &[Case], line_end: LineEnd, limit: Duration) -> io::Result<Run> {
        let began = Instant::now();
        let (output, end): (Vec<u8>, _) =
            self.0.call_method1("run", (judge_file(cases, line_end), limit.as_secs_f64()))?.extract()?;
        Ok(Run { replies: Reply::lines(&decoded(&output)?), ending: ending(end)?, time: began.elapsed() })
    }
}

/// A failure of a program. `print` it for the input to paste, what the program said, and the right answer.
#[pyclass(name = "Counterexample", module = "tempter", frozen)]
pub struct PyCounterexample(Counterexample);

#[pymethods]
impl PyCounterexample {
    /// A list of (Maze, t) whose last one fails. Any before it are needed to make it fail.
    #[getter]
    fn cases(&self) -> PyResult<Vec<(PyMaze, u64)>> {
        let budget = &mut Budget::default();
        with_room(&self.0.cases)?.map(|case| Ok((case.maze(budget)?.into(), case.t))).collect()
    }

    /// Writes the report, with its pictures, to an HTML file.
    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        if !path
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("html") || end.eq_ignore_ascii_case("htm"))
        {
            return Err(PyValueError::new_err(format!("a report's name must end in .html, unlike {path:?}")));
        }
        py.import("tempter._save")?
            .call_method1("write_file", (path.as_os_str(), self.0.page().as_bytes()))
            .map(drop)
    }

    fn _repr_html_(&self) -> String {
        self.0.html()
    }

    fn __str__(&self) -> String {
        self.0.text()
    }

    fn __repr__(&self) -> String {
        format!("<Counterexample {}>", self.0.summary)
    }
}
