//! What is wrong with a file, and where.

use std::fmt::Display;
use std::path::Path;

use super::printable;

/// A fault in a file, shown as `laps.csv, line 4: what is wrong; what to do`.
// It is kept small because reading any cell may return one.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(Box<str>);

impl Error {
    /// A fault of the file as a whole.
    pub fn in_file(path: &Path, message: impl Display) -> Self {
        Self(printable(&format!("{}: {message}", path.display())).into())
    }

    /// A fault on one line, counted from 1.
    pub fn on_line(path: &Path, line: u64, message: impl Display) -> Self {
        Self(printable(&format!("{}, line {line}: {message}", path.display())).into())
    }

    pub(super) fn unreadable(path: &Path, cause: &std::io::Error) -> Self {
        Self::in_file(path, format_args!("cannot read it: {cause}"))
    }
}
