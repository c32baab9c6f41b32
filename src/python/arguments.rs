//! Numbers from Python: t, timeouts, limits and positions.

use std::ops::Range;
use std::time::{Duration, Instant};

use num_bigint::{BigInt, Sign};
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyRange, PySlice, PyString};

use super::errors::MazeError;
use crate::base::budget::{DEFAULT_MEMORY_LIMIT, Limits};
use crate::base::random::scramble;
use crate::base::threads::Threads;
use crate::looks::Style;
use crate::maze::{HUGE_T, Maze, Spot, Steps, huge_t};
use crate::output::picture::Crop;
use crate::solver::Wishes;

/// An optional argument.
pub type Given<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// A number of steps (anything with `__index__`), a range of them, or `"any"`.
#[inline]
pub fn steps(t: &Bound<'_, PyAny>) -> PyResult<Steps> {
    match t.extract::<i64>() {
        Ok(t) if (0..HUGE_T as i64).contains(&t) => Ok((t as u64).into()),
        _ => unusual_steps(t),
    }
}

#[cold]
fn unusual_steps(t: &Bound<'_, PyAny>) -> PyResult<Steps> {
    if t.is_instance_of::<PyRange>() {
        return range_of_steps(t);
    } else if t.cast::<PyString>().is_ok_and(|word| word == "any") {
        return Ok(Steps::ANY);
    }
    let t = integer(t, "t must be an integer, a range or \"any\"")?;
    if t.sign() == Sign::Minus {
        return Err(PyValueError::new_err("t counts steps, so it cannot be negative"));
    }
    Ok(huge_t(t.bit(0)).into())
}

/// No path has a negative number of steps, so a range may begin below 0.
fn range_of_steps(range: &Bound<'_, PyAny>) -> PyResult<Steps> {
    if !range.is_truthy()? {
        return Ok(Steps::NONE);
    }
    let [first, last] = [0, -1].map(|end| range.get_item(end)?.extract::<BigInt>());
    let (first, last, stride) = (first?, last?, range.getattr("step")?.extract::<BigInt>()?);
    let (mut least, most, stride) =
        if first <= last { (first, last, stride) } else { (last, first, -stride) };
    if least.sign() == Sign::Minus {
        let stride = BigInt::from(stride.magnitude().clone());
        least = (least % &stride + &stride) % &stride;
    }
    let small = |number: &BigInt| u64::try_from(number).ok().filter(|&number| number < HUGE_T);
    Ok(match small(&least) {
        _ if least > most => Steps::NONE,
        Some(least) => {
            Steps::range(least, small(&most).unwrap_or(HUGE_T), small(&stride).unwrap_or(2 * HUGE_T))
        }
        None if least < most && stride.bit(0) => Steps::range(HUGE_T, HUGE_T + 1, 1),
        None => huge_t(least.bit(0)).into(),
    })
}

/// The options `seed` and `turns`, if either is given.
#[inline]
pub fn style(seed: Option<&Bound<'_, PyAny>>, turns: Option<&Bound<'_, PyAny>>) -> PyResult<Option<Style>> {
    let (seed, turns) = (seed.map(seed_bits).transpose()?, turns.map(share).transpose()?);
    Ok((seed.is_some() || turns.is_some()).then_some(Style { seed, turns }))
}

/// The options `effort`, `seed` and `turns`.
pub fn wishes(effort: Given, seed: Given, turns: Given) -> PyResult<Wishes> {
    let rule = "effort must be None or a positive number, where 1 is about a second of work";
    let positive = |effort| match number(effort, rule)? {
        effort if effort > 0.0 => Ok(effort),
        _ => Err(PyValueError::new_err(rule)),
    };
    Ok(Wishes { effort: effort.map(positive).transpose()?, style: style(seed, turns)? })
}

fn share(turns: &Bound<'_, PyAny>) -> PyResult<f64> {
    let rule = "turns must be None or a share of the steps, from 0 to 1";
    match number(turns, rule)? {
        share @ 0.0..=1.0 => Ok(share),
        _ => Err(PyValueError::new_err(rule)),
    }
}

/// The option `seed`, or a random seed from the system if it is not given.
pub fn seed_or_random(seed: Option<&Bound<'_, PyAny>>, py: Python<'_>) -> PyResult<u64> {
    seed.map_or_else(|| seed_bits(&py.import("secrets")?.call_method1("randbits", (64,))?), seed_bits)
}

/// A number of things. One beyond 64 bits is clamped, since no memory could hold that many anyway.
pub fn count(value: &Bound<'_, PyAny>, name: &str) -> PyResult<usize> {
    let count = clamped(value).ok_or_else(|| wrong_type(value, &format!("{name} must be an integer")))?;
    usize::try_from(count).map_err(|_| PyValueError::new_err(format!("{name} cannot be negative")))
}

/// The options `rows` and `cols` of a picture. What lies beyond the maze is left off, as in a slice.
pub fn crop(maze: &Maze, given: [Option<&Bound<'_, PyAny>>; 2]) -> PyResult<Option<Crop>> {
    let mut crop = <[usize; 2]>::from(maze.shape()).map(|size| [0, size as u32]);
    for ((extent, given), name) in crop.iter_mut().zip(given).zip(["rows", "cols"]) {
        let Some(given) = given else { continue };
        let (rule, size) =
            (format!("{name} must be a range or a slice that has no step"), i64::from(extent[1]));
        let [first, stop, step] = match given.cast::<PySlice>() {
            Ok(slice) => slice
                .indices(size as isize)
                .map(|found| [found.start, found.stop, found.step].map(|index| index as i64))?,
            _ if given.is_instance_of::<PyRange>() => ["start", "stop", "step"]
                .map(|part| given.getattr(part).ok().and_then(|part| clamped(&part)).unwrap_or(0)),
            _ => return Err(wrong_type(given, &rule)),
        };
        *extent = [first, stop].map(|index| index.clamp(0, size) as u32);
        if step != 1 {
            return Err(PyValueError::new_err(rule));
        } else if extent[0] >= extent[1] {
            return Err(PyValueError::new_err(format!(
                "{name} has none of the maze's, which go from 0 to {}",
                size - 1
            )));
        }
    }
    Ok(Some(Crop(crop)))
}

/// The indices that `start` and `stop` of a sequence's `index` method cover, as in a slice.
pub fn searched(py: Python<'_>, [start, stop]: [Given; 2], len: usize) -> PyResult<Range<usize>> {
    let found = py.get_type::<PySlice>().call1((start, stop))?.cast::<PySlice>()?.indices(len as isize)?;
    Ok(found.start as usize..found.stop as usize)
}

/// Any integer, folded into 64 bits.
fn seed_bits(seed: &Bound<'_, PyAny>) -> PyResult<u64> {
    let (sign, words) = integer(seed, "seed must be an integer")?.to_u64_digits();
    Ok(words.iter().fold(1 + u64::from(sign == Sign::Minus), |bits, word| scramble(bits) ^ word))
}

pub fn integer(value: &Bound<'_, PyAny>, rule: &str) -> PyResult<BigInt> {
    value.extract().map_err(|error: PyErr| match error.is_instance_of::<PyTypeError>(value.py()) {
        true => wrong_type(value, rule),
        false => error,
    })
}

pub fn wrong_type(value: &Bound<'_, PyAny>, rule: &str) -> PyErr {
    value
        .get_type()
        .name()
        .map_or_else(|error| error, |name| PyTypeError::new_err(format!("{rule}, not {name}")))
}

/// A number. An integer too large for a float becomes infinity.
pub fn number(value: &Bound<'_, PyAny>, rule: &str) -> PyResult<f64> {
    value.extract().or_else(|error: PyErr| match error.is_instance_of::<PyOverflowError>(value.py()) {
        true => Ok(if value.lt(0)? { f64::NEG_INFINITY } else { f64::INFINITY }),
        false if error.is_instance_of::<PyTypeError>(value.py()) => Err(wrong_type(value, rule)),
        false => Err(error),
    })
}

/// The options `timeout`, `memory_limit` and `threads`.
#[derive(Clone, Copy)]
pub struct Allowance {
    timeout: Option<Duration>,
    memory: usize,
    threads: Threads,
}

impl Allowance {
    #[inline]
    pub fn new(
        timeout: Option<&Bound<'_, PyAny>>,
        memory_limit: Option<&Bound<'_, PyAny>>,
        threads: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let timeout = timeout.map_or(Ok(None), seconds)?;
        Ok(Self {
            timeout,
            memory: memory_limit.map_or(Ok(DEFAULT_MEMORY_LIMIT), bytes)?,
            threads: threads.map_or(Ok(Threads::default()), thread_count)?,
        })
    }

    /// The timeout counts from this call.
    #[inline]
    pub fn limits(self) -> Limits {
        Limits {
            deadline: self.timeout.and_then(|timeout| Instant::now().checked_add(timeout)),
            memory: self.memory,
            threads: self.threads,
        }
    }
}

/// `None` if the timeout is too long for a `Duration`, which is as good as no timeout.
fn seconds(timeout: &Bound<'_, PyAny>) -> PyResult<Option<Duration>> {
    let rule = "timeout must be None or a number of seconds, 0 or more";
    match number(timeout, rule)? {
        seconds @ 0.0.. => Ok(Duration::try_from_secs_f64(seconds).ok()),
        _ => Err(PyValueError::new_err(rule)),
    }
}

fn bytes(memory_limit: &Bound<'_, PyAny>) -> PyResult<usize> {
    let rule = "memory_limit must be None or a positive number of bytes";
    match number(memory_limit, rule)? {
        bytes @ 1.0.. => Ok(bytes as usize),
        _ => Err(PyValueError::new_err(rule)),
    }
}

/// The three options as `Limits`. The timeout counts from this call.
#[inline]
pub fn limits(
    timeout: Option<&Bound<'_, PyAny>>,
    memory_limit: Option<&Bound<'_, PyAny>>,
    threads: Option<&Bound<'_, PyAny>>,
) -> PyResult<Limits> {
    Allowance::new(timeout, memory_limit, threads).map(Allowance::limits)
}

fn thread_count(threads: &Bound<'_, PyAny>) -> PyResult<Threads> {
    const MOST_THREADS: i64 = 1024;
    match clamped(threads).ok_or_else(|| wrong_type(threads, "threads must be None or an integer"))? {
        ..=0 => Err(PyValueError::new_err("threads must be None or at least 1")),
        threads => Ok(Threads(std::num::NonZero::new(threads.min(MOST_THREADS) as usize))),
    }
}

/// The items of an iterator that may be endless. It notices Ctrl-C, and fails after `most` items.
pub fn at_most<'py>(
    items: impl Iterator<Item = PyResult<Bound<'py, PyAny>>>,
    most: usize,
    name: &str,
) -> impl Iterator<Item = PyResult<Bound<'py, PyAny>>> {
    items.enumerate().map(move |(index, item)| {
        let item = item?;
        item.py().check_signals()?;
        match index < most {
            true => Ok(item),
            false => Err(MazeError::new_err(format!("{name} has too many items: the limit is {most}"))),
        }
    })
}

/// The two items of a tuple, a list, an array or any other iterable of two.
#[inline]
pub fn pair<'py>(value: &Bound<'py, PyAny>) -> Option<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
    value.extract().ok().or_else(|| {
        let mut items = value.try_iter().ok()?;
        let pair = (items.next()?.ok()?, items.next()?.ok()?);
        items.next().is_none().then_some(pair)
    })
}

/// An integer. One beyond 64 bits is clamped, and so stays outside every grid.
pub fn clamped(value: &Bound<'_, PyAny>) -> Option<i64> {
    let clamp = |huge: BigInt| if huge.sign() == Sign::Minus { i64::MIN } else { i64::MAX };
    value.extract().ok().or_else(|| value.extract().ok().map(clamp))
}

/// A `(row, col)` pair.
pub fn position(value: &Bound<'_, PyAny>) -> Option<Spot> {
    let (row, col) = pair(value)?;
    clamped(&row).zip(clamped(&col))
}
