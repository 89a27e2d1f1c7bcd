//! Failures that leave no answer. What only makes an answer incomplete is a `Bound`.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::Serialize;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "EngineErrorCode"))]
#[serde(rename_all = "kebab-case")]
pub enum ErrorCode {
    Usage,
    BadRegex,
    NotFound,
    OutsideBoundary,
    Denied,
    Io,
    Aborted,
    Internal,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "EngineError", optional_fields))]
pub struct Error {
    pub code: ErrorCode,
    pub message: String,
    /// The path that it is about, as the caller wrote it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    /// Which of the request's `deny` rules refused that path, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<usize>,
}

impl Error {
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Error {
        Error { code, message: message.into(), path: None, rule: None }
    }

    pub fn usage(message: impl Into<String>) -> Error {
        Error::new(ErrorCode::Usage, message)
    }

    pub(crate) fn about(path: &str, code: ErrorCode, problem: &str) -> Error {
        Error { path: Some(path.into()), ..Error::new(code, format!("{path}: {problem}")) }
    }

    /// A failure to reach `path`.
    pub(crate) fn io(path: &str, error: &io::Error) -> Error {
        match is_missing(error) {
            true => Error::about(path, ErrorCode::NotFound, "no such file or folder"),
            false => Error::about(path, ErrorCode::Io, &cause_of(error)),
        }
    }
}

/// Turns a panic in `work` into an error that has its message.
pub fn catching<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str);
        let message = message.or(panic.downcast_ref().copied()).unwrap_or("no message");
        let message = format!("the search engine panicked ({message}); please report this");
        Err(Error::new(ErrorCode::Internal, message))
    })
}

pub(crate) fn is_missing(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

/// The system's words without its error number.
pub(crate) fn cause_of(error: &io::Error) -> String {
    let words = error.to_string();
    words.split(" (os error").next().unwrap_or_default().to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error_with_its_message() {
        let plain = catching::<()>(|| panic!("on purpose")).unwrap_err();
        let formatted = catching::<()>(|| panic!("row {}", std::hint::black_box(7))).unwrap_err();
        assert_eq!(plain.code, ErrorCode::Internal);
        assert!(plain.message.contains("(on purpose)") && formatted.message.contains("(row 7)"));
    }
}
