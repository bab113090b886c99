//! What is wrong with a file, and where.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::printable;

/// A fault in a file, shown as `laps.csv, line 4: what is wrong; what to do`.
#[derive(Debug, thiserror::Error)]
#[error("{}{}: {message}", path.display(), line.map(|line| format!(", line {line}")).unwrap_or_default())]
pub struct Error {
    path: PathBuf,
    line: Option<u64>,
    message: String,
}

impl Error {
    /// A fault of the file as a whole.
    pub fn in_file(path: &Path, message: impl Display) -> Self {
        Self { path: path.to_owned(), line: None, message: printable(&message.to_string()) }
    }

    /// A fault on one line, counted from 1.
    pub fn on_line(path: &Path, line: u64, message: impl Display) -> Self {
        Self { line: Some(line), ..Self::in_file(path, message) }
    }

    pub(super) fn unreadable(path: &Path, cause: &std::io::Error) -> Self {
        Self::in_file(path, format_args!("cannot read it: {cause}"))
    }
}
