//! Failures that leave no answer. What only makes an answer incomplete is a `report::Gap`.

use std::{fmt, io};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug)]
pub struct Error {
    pub code: &'static str,
    pub message: String,
}

impl Error {
    pub fn new(code: &'static str, message: impl Into<String>) -> Error {
        Error { code, message: message.into() }
    }

    pub fn usage(message: impl Into<String>) -> Error {
        Error::new("usage", message)
    }

    /// A failure to reach `path`, named as the caller wrote it.
    pub(crate) fn io(path: &str, error: &io::Error) -> Error {
        if is_missing(error) {
            return Error::new("not-found", format!("{path}: no such file or folder"));
        }
        Error::new("io", format!("{path}: {}", cause_of(error)))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {}", self.code, self.message)
    }
}

pub(crate) fn is_missing(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

/// The system's words without its error number.
pub(crate) fn cause_of(error: &io::Error) -> String {
    let words = error.to_string();
    words.split(" (os error").next().unwrap_or_default().to_lowercase()
}
