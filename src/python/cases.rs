//! Judge cases: reading them, answering them for the command, making them and writing them.

use std::io::{self, BufRead, Read};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};

use super::arguments::{Allowance, Given, at_most, count, integer, pair, seed_or_random, steps, wrong_type};
use super::call;
use super::errors::stopped;
use super::grid::Grid;
use super::maze::PyMaze;
use super::memory::{Text, ensure_room_at, with_room};
use super::questions::name_case;
use crate::base::budget::Limits;
use crate::base::error::{InputError, ReadError};
use crate::base::tables::{Growing, ensure_room};
use crate::input::{Cases, OPENING_BYTES, with_flags};
use crate::maze::MAX_CELLS;
use crate::output::Report;
use crate::teaching::{self, JUDGE_SIDES};

/// Bytes from a Python function that returns whatever has arrived, and `b""` at the end.
struct Source {
    read: Py<PyAny>,
    chunk: Vec<u8>,
    consumed: usize,
    /// The first bytes, which may show that it is no judge file.
    opening: Vec<u8>,
    /// Is given `output` before each wait for input and each long search, so that no answer is held back.
    write: Option<Py<PyAny>>,
    output: Vec<u8>,
}

impl Source {
    fn new(read: Py<PyAny>, write: Option<Py<PyAny>>) -> Self {
        Self { read, chunk: Vec::new(), consumed: 0, opening: Vec::new(), write, output: Vec::new() }
    }

    fn flush(&mut self, py: Python<'_>) -> PyResult<()> {
        if let Some(write) = self.write.as_ref().filter(|_| !self.output.is_empty()) {
            ensure_room(self.output.len(), 1)?;
            let output = PyBytes::new(py, &self.output);
            self.output.clear();
            write.call1(py, (output,))?;
        }
        Ok(())
    }

    fn refill(&mut self, py: Python<'_>) -> PyResult<()> {
        self.flush(py)?;
        py.check_signals()?;
        let chunk = self.read.bind(py).call0()?;
        let chunk = chunk.cast::<PyBytes>()?.as_bytes();
        // The decoder makes copies too, in which one byte can become three.
        ensure_room(chunk.len(), 8)?;
        chunk.clone_into(&mut self.chunk);
        self.opening.extend(chunk.iter().take(OPENING_BYTES - self.opening.len()));
        self.consumed = 0;
        Ok(())
    }
}

impl BufRead for Source {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.consumed == self.chunk.len() {
            Python::attach(|py| self.refill(py))?;
        }
        Ok(&self.chunk[self.consumed..])
    }

    fn consume(&mut self, amount: usize) {
        self.consumed += amount;
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let amount = self.fill_buf()?.read(buffer)?;
        self.consume(amount);
        Ok(amount)
    }
}

#[pyclass(module = "tempter._core", frozen)]
pub struct CaseReader {
    cases: Mutex<Cases<Source>>,
    asked: AtomicUsize,
}

#[pymethods]
impl CaseReader {
    #[new]
    fn new(read: Py<PyAny>) -> Self {
        Self { cases: Mutex::new(Cases::new(Source::new(read, None))), asked: AtomicUsize::new(0) }
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<(PyMaze, Py<PyAny>)>> {
        let mut cases =
            self.cases.try_lock().map_err(|_| PyValueError::new_err("the reader is already running"))?;
        ensure_room_at(self.asked.fetch_add(1, Ordering::Relaxed))?;
        let Some(case) = cases.next().transpose()? else { return Ok(None) };
        let t = case.exact_t.map_or_else(|| case.t.into_py_any(py), |t| t.into_py_any(py))?;
        Ok(Some((case.maze.into(), t)))
    }
}

/// Writes a line for each case. The limits are for one case.
#[pyfunction]
#[pyo3(signature = (read, write, *, report="answer", timeout=None, memory_limit=None, threads=None))]
pub fn answer_cases(
    py: Python<'_>,
    read: Py<PyAny>,
    write: Py<PyAny>,
    report: &str,
    timeout: Option<&Bound<'_, PyAny>>,
    memory_limit: Option<&Bound<'_, PyAny>>,
    threads: Option<&Bound<'_, PyAny>>,
) -> PyResult<()> {
    let report = named(report)?;
    let allowance = Allowance::new(timeout, memory_limit, threads)?;
    let mut cases = Cases::new(Source::new(read, Some(write)));
    let mut answer_all = || {
        let mut is_first = true;
        while let Some(case) = cases.next() {
            let source = cases.source();
            let case = case.map_err(|error| match error {
                ReadError::Input(error) if is_first => {
                    InputError(with_flags(error.0, &source.opening, "")).into()
                }
                other => other,
            })?;
            is_first = false;
            if report.write_at_once(&case, &mut source.output) {
                continue;
            }
            source.flush(py)?;
            call::attached(allowance.limits(), |budget| {
                let written =
                    py.detach(|| report.write(&case.maze, case.t.into(), &mut source.output, budget));
                written.map_err(|stop| stopped(stop, format!("line {}: {stop}", case.line)))
            })?;
        }
        Ok(())
    };
    let result = answer_all();
    cases.source().flush(py).and(result)
}

pub fn named(report: &str) -> PyResult<Report> {
    Report::named(report).ok_or_else(|| PyValueError::new_err("unknown report"))
}

/// `n` (Maze, t) cases that catch wrong programs.
///
/// They are within the judge's limits, unless `rows` or `cols` gives another number or a range of them.
/// An integer `seed` makes them repeatable.
///
/// >>> [maze.shape for maze, t in tempter.make_cases(2, seed=1, rows=3, cols=4)]
/// [(3, 4), (3, 4)]
#[pyfunction]
#[pyo3(signature = (n, *, seed=None, rows=None, cols=None))]
pub fn make_cases<'py>(
    n: &Bound<'py, PyAny>,
    seed: Given,
    rows: Given,
    cols: Given,
) -> PyResult<Bound<'py, PyList>> {
    let (py, n, rows, cols) = (n.py(), count(n, "n")?, sides(rows, "rows")?, sides(cols, "cols")?);
    let seed = seed_or_random(seed, py)?;
    let cases = call::detached(py, Limits::default(), |budget| {
        teaching::make_cases(n, seed, [&rows, &cols], budget)
    })?;
    PyList::new(py, with_room(cases)?.map(|(maze, t)| (PyMaze::from(maze), t)))
}

fn sides(sides: Given, name: &str) -> PyResult<Vec<usize>> {
    let Some(sides) = sides else { return Ok(JUDGE_SIDES.collect()) };
    // Every numpy array has `__index__`, so an integer is known by not being iterable.
    let each = match sides.try_iter() {
        Ok(each) => each,
        Err(_) if sides.hasattr("__index__")? => return Ok(vec![count(sides, name)?]),
        Err(_) => return Err(wrong_type(sides, &format!("{name} must be an integer or a range"))),
    };
    let mut all = Vec::new();
    for side in at_most(each, MAX_CELLS, name) {
        all.try_push(count(&side?, name)?)?;
    }
    Ok(all)
}

/// A judge file of (grid, t) pairs, ending in `0 0 0`.
#[pyfunction]
pub fn _judge_file(cases: &Bound<'_, PyAny>) -> PyResult<Text> {
    let text_of = |case: &Bound<'_, PyAny>| {
        let (grid, t) = pair(case).ok_or_else(|| PyTypeError::new_err("a case must be a (grid, t) pair"))?;
        let digits =
            integer(&t, "t must be an integer").and_then(|whole| steps(&t).map(|_| whole.to_string()))?;
        Ok(teaching::judge_text(&*Grid::new(&grid, Limits::default())?, &digits)?)
    };
    let mut file = String::new();
    for (index, case) in cases.try_iter()?.enumerate() {
        cases.py().check_signals()?;
        let text = text_of(&case?).map_err(|error| name_case(cases.py(), error, index))?;
        file.try_reserve(text.len() + 6).map_err(crate::base::Stop::from)?;
        file += &text;
    }
    Ok(Text(file + "0 0 0\n"))
}
