//! The core's errors as Python's exceptions.

use magicwater::Error;
use pyo3::PyErr;
use pyo3::exceptions::{PyRuntimeError, PyValueError};

/// An exception. Being this crate's own type, it lets `?` take errors from either side.
pub struct Raised(PyErr);

pub type Result<T> = std::result::Result<T, Raised>;

impl Raised {
    pub fn value(message: impl Into<String>) -> Self {
        Self(PyValueError::new_err(message.into()))
    }
}

impl From<Error> for Raised {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        match error {
            Error::Threads(_) | Error::Cancelled => Self(PyRuntimeError::new_err(message)),
            // The reader's remedy is an option of the command, and an argument here.
            _ => Self::value(message.replace("--shape", "shape=(rows, columns)")),
        }
    }
}

impl From<PyErr> for Raised {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Raised> for PyErr {
    fn from(raised: Raised) -> Self {
        raised.0
    }
}
