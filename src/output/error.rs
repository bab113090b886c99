//! Why a file could not be written, and what to do about it.

use std::io;
use std::path::{Path, PathBuf};

/// A file could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}; {}", path.display(), remedy(cause))]
pub struct WriteError {
    path: PathBuf,
    cause: io::Error,
}

impl WriteError {
    /// `cause` was met while writing `path`.
    pub fn new(path: &Path, cause: io::Error) -> Self {
        Self { path: path.to_owned(), cause }
    }
}

fn remedy(cause: &io::Error) -> &'static str {
    use io::ErrorKind::*;
    match cause.kind() {
        NotFound | NotADirectory => "create the folder or choose another",
        StorageFull | QuotaExceeded | FileTooLarge => "free some space or choose another disk",
        PermissionDenied | ReadOnlyFilesystem => "choose a place that you can write to",
        TimedOut => "choose a faster disk",
        _ => "choose another file name",
    }
}
