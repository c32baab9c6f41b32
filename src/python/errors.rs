//! The core's errors as Python exceptions.

use pyo3::exceptions::{PyKeyboardInterrupt, PyMemoryError, PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;
use pyo3::{PyErrArguments, create_exception};

use crate::base::error::{InputError, ReadError, Stop};

create_exception!(
    tempter,
    MazeError,
    PyValueError,
    "The input is not a maze. The message says why and where."
);

create_exception!(
    tempter,
    LongestPathTimeout,
    PyTimeoutError,
    "`longest_path` timed out. `.best` is the longest path so far; no path has more than `.at_most` steps."
);

create_exception!(
    tempter,
    BestPathTimeout,
    PyTimeoutError,
    "`best_path` timed out. `.best` is the best path so far; no path scores more than `.at_most`."
);

impl From<InputError> for PyErr {
    fn from(error: InputError) -> Self {
        MazeError::new_err(error.0)
    }
}

impl From<Stop> for PyErr {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::OutOfMemory => PyMemoryError::new_err(NoMemory),
            _ => stopped(stop, stop.to_string()),
        }
    }
}

/// The message of a refused allocation. It has no size, so raising it needs no memory that could be refused too.
struct NoMemory;

impl PyErrArguments for NoMemory {
    fn arguments(self, py: Python<'_>) -> Py<PyAny> {
        let message = PyString::from_bytes(py, b"the system has no more memory for this call");
        message.map_or_else(|_| py.None(), |message| message.into_any().unbind())
    }
}

pub fn stopped(stop: Stop, message: String) -> PyErr {
    match stop {
        Stop::Timeout => PyTimeoutError::new_err(message),
        Stop::Interrupted => PyKeyboardInterrupt::new_err(message),
        Stop::OutOfMemory | Stop::TooWide | Stop::TooLong | Stop::TooManyStrands | Stop::TooSlowToDraw => {
            PyMemoryError::new_err(message)
        }
        Stop::Fault => PyRuntimeError::new_err(message),
    }
}

impl From<ReadError> for PyErr {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Input(error) => error.into(),
            ReadError::Stopped(stop) => stop.into(),
            ReadError::Io(error) => error.into(),
        }
    }
}

/// A path that breaks a rule raises a plain ValueError, since MazeError would blame the maze.
pub fn bad_path(error: ReadError) -> PyErr {
    if let ReadError::Input(error) = error { PyValueError::new_err(error.0) } else { error.into() }
}
