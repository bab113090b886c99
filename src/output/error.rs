//! Why a file could not be written, and what to do about it.

use std::io;
use std::path::{Path, PathBuf};

/// A file could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}; {}{}", path.display(), remedy(cause), whereabouts(part.as_deref()))]
pub struct WriteError {
    path: PathBuf,
    cause: io::Error,
    /// Where the part that was written has gone, if an older file has the name again.
    part: Option<PathBuf>,
}

impl WriteError {
    /// `cause` was met while writing `path`.
    pub fn new(path: &Path, cause: io::Error) -> Self {
        Self { path: path.to_owned(), cause, part: None }
    }

    pub(super) fn with_part_in(self, part: Option<PathBuf>) -> Self {
        Self { part, ..self }
    }
}

fn whereabouts(part: Option<&Path>) -> String {
    let name = part.and_then(Path::file_name);
    name.map_or_else(String::new, |name| {
        format!(". The older file is kept, and what was written is in {}", name.display())
    })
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
