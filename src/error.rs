//! The library's one error type.

use std::io;
use std::path::{Path, PathBuf};

/// Why a call failed. The message is written for the user, and ends with the cause where there is
/// one. That cause is also the error's [`source`](std::error::Error::source).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request makes no sense, or lies past a stated limit.
    #[error("{0}")]
    Invalid(String),
    /// A line of a text or table cannot be understood.
    #[error("{file}: line {line} {cause}")]
    Line {
        /// The name of the input.
        file: String,
        /// The line, counted from 1.
        line: u64,
        /// What is wrong, worded to follow "line N".
        cause: String,
    },
    /// A file or folder cannot be read or written.
    #[error("cannot {action} {}: {cause}", path.display())]
    File {
        /// `read` or `write`.
        action: &'static str,
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        #[source]
        cause: io::Error,
    },
    /// The job was cancelled through its engine before it had a result.
    #[error("the job was cancelled")]
    Cancelled,
    /// The system would not start the engine's threads.
    #[error("cannot start the threads: {0}")]
    Threads(#[source] Box<dyn std::error::Error + Send + Sync>),
    /// The caller's writer failed.
    #[error("cannot write the output: {0}")]
    Output(#[source] io::Error),
    /// Some other input or output failed. This is what `?` makes of an [`io::Error`].
    #[error("{0}")]
    Io(#[from] io::Error),
}

/// The result of a fallible call.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::File { action: "read", path: path.to_owned(), cause }
    }

    pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::File { action: "write", path: path.to_owned(), cause }
    }
}

/// Returns [`Error::Invalid`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::error::Error::Invalid(format!($($message)*)))
    };
}
pub(crate) use refuse;
