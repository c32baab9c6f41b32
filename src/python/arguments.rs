//! Numbers from Python: t, timeouts, limits and positions.

use std::time::{Duration, Instant};

use num_bigint::{BigInt, Sign};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::input::{HUGE_T, huge_t};
use crate::random::scramble;
use crate::{DEFAULT_MEMORY_LIMIT, Limits};

/// A number of steps: anything with `__index__`.
#[inline]
pub fn steps(t: &Bound<'_, PyAny>) -> PyResult<u64> {
    match t.extract::<i64>() {
        Ok(t) if (0..HUGE_T as i64).contains(&t) => Ok(t as u64),
        _ => unusual_steps(t),
    }
}

#[cold]
fn unusual_steps(t: &Bound<'_, PyAny>) -> PyResult<u64> {
    let t = integer(t, "t")?;
    if t.sign() == Sign::Minus {
        return Err(PyValueError::new_err("t counts steps, so it cannot be negative"));
    }
    Ok(huge_t(t.bit(0)))
}

/// Any integer, folded into 64 bits.
pub fn seed_bits(seed: &Bound<'_, PyAny>) -> PyResult<u64> {
    let (sign, words) = integer(seed, "seed")?.to_u64_digits();
    Ok(words.iter().fold(1 + u64::from(sign == Sign::Minus), |bits, word| scramble(bits) ^ word))
}

pub fn integer(value: &Bound<'_, PyAny>, name: &str) -> PyResult<BigInt> {
    value.extract().map_err(|error: PyErr| match error.is_instance_of::<PyTypeError>(value.py()) {
        true => wrong_type(value, &format!("{name} must be an integer")),
        false => error,
    })
}

pub fn wrong_type(value: &Bound<'_, PyAny>, rule: &str) -> PyErr {
    value
        .get_type()
        .name()
        .map_or_else(|error| error, |name| PyTypeError::new_err(format!("{rule}, not {name}")))
}

/// The clock starts now.
#[inline]
pub fn limits(timeout: Option<f64>, memory_limit: Option<i64>) -> PyResult<Limits> {
    if timeout.is_some_and(|seconds| seconds.is_nan() || seconds < 0.0) {
        return Err(PyValueError::new_err("timeout must be None or a number of seconds, 0 or more"));
    }
    let deadline =
        timeout.and_then(|seconds| Instant::now().checked_add(Duration::try_from_secs_f64(seconds).ok()?));
    let memory = match memory_limit {
        None => DEFAULT_MEMORY_LIMIT,
        Some(..=0) => {
            return Err(PyValueError::new_err("memory_limit must be None or a positive number of bytes"));
        }
        Some(bytes) => bytes.try_into().unwrap_or(usize::MAX),
    };
    Ok(Limits { deadline, memory })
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

/// A `(row, col)` pair. Numbers beyond 64 bits are clamped, and so stay outside every grid.
pub fn position(value: &Bound<'_, PyAny>) -> Option<(i64, i64)> {
    let coordinate = |value: Bound<'_, PyAny>| {
        let clamp = |huge: BigInt| if huge.sign() == Sign::Minus { i64::MIN } else { i64::MAX };
        value.extract().ok().or_else(|| value.extract().ok().map(clamp))
    };
    let (row, col) = pair(value)?;
    coordinate(row).zip(coordinate(col))
}
