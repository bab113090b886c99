//! Choosing and comparing the names of outputs.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// The first of `stem-1.extension`, `stem-2.extension` and so on that `folder` does not hold.
pub fn unused_name(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut names = (1_u64..).map(|number| folder.join(format!("{stem}-{number}.{extension}")));
    names.find(|name| name.symlink_metadata().is_err()).expect("a folder cannot hold every number")
}

/// Whether two names are of one file, which need not exist yet.
pub fn same_file(one: &Path, other: &Path) -> bool {
    resolved(one).is_ok_and(|one| resolved(other).is_ok_and(|other| one == other))
}

/// An absolute path with links followed. Only its folder has to exist.
pub(super) fn resolved(path: &Path) -> io::Result<PathBuf> {
    if path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    fs::canonicalize(path).or_else(|missing| {
        let path = std::path::absolute(path)?;
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(missing)?;
        Ok(fs::canonicalize(folder)?.join(name))
    })
}
