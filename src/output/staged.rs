//! Output files that appear whole or not at all.
//!
//! A [`StagedFile`] is written under a temporary name beside its destination and renamed over it at the end, so a run
//! that fails leaves an existing file as it was. Creating one first also proves, before any long work, that the
//! destination can be written.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::names::resolved;
use super::{Draft, WriteError, is_stream, open_stream};

/// An output that is known to be writable, and takes its destination's place only when it is whole.
#[derive(Debug, Clone)]
pub struct StagedFile {
    /// The destination as the user named it, for messages.
    name: PathBuf,
    /// The destination with links followed, so that a link is written through and not replaced.
    pub(super) destination: PathBuf,
}

impl StagedFile {
    /// Checks that `path` can be written. Nothing stays on the disk yet, so Ctrl-C during long work leaves nothing.
    pub fn create(path: &Path) -> Result<Self, WriteError> {
        let destination = resolved(path).map_err(|cause| WriteError::new(path, cause))?;
        let file = Self { name: path.to_owned(), destination };
        if !is_stream(path) {
            file.begin()?;
        }
        Ok(file)
    }

    /// The destination.
    pub fn path(&self) -> &Path {
        &self.name
    }

    /// Fills the file, and puts it in place.
    pub fn write(self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), WriteError> {
        self.draft(fill)?.map_or(Ok(()), Draft::commit)
    }

    /// Fills the file, and leaves it to the caller to put in place.
    /// A pipe or a device is written at once and has no draft.
    pub fn draft(self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Option<Draft>, WriteError> {
        let fill = |file: &File| {
            let mut buffer = BufWriter::with_capacity(1 << 16, file);
            fill(&mut buffer).and_then(|()| buffer.flush())
        };
        if is_stream(&self.name) {
            return match open_stream(&self.name).and_then(|stream| fill(&stream)) {
                Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(self.error(cause)),
                _ => Ok(None),
            };
        }
        let draft = self.begin()?;
        fill(draft.file()).map_err(|cause| self.error(cause))?;
        Ok(Some(draft))
    }

    /// Makes an empty draft, for another thread or process to fill.
    pub fn begin(&self) -> Result<Draft, WriteError> {
        Draft::new(self.clone()).map_err(|cause| self.error(cause))
    }

    pub(super) fn error(&self, cause: io::Error) -> WriteError {
        WriteError::new(&self.name, cause)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn names(folder: &Path) -> Vec<String> {
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
    }

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.txt");
        fs::write(&path, "old").unwrap();
        let failed = StagedFile::create(&path).unwrap().write(|file| {
            file.write_all(b"half")?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert!(failed.unwrap_err().to_string().contains("free some space"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(names(folder.path()), ["out.txt"]);

        StagedFile::create(&path).unwrap().write(|file| file.write_all(b"new")).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
        assert_eq!(names(folder.path()), ["out.txt"]);
    }

    #[test]
    fn a_missing_folder_or_a_folder_in_the_way_is_refused_at_once() {
        let folder = tempfile::tempdir().unwrap();
        let missing = StagedFile::create(&folder.path().join("nowhere/out.png")).unwrap_err().to_string();
        assert!(missing.contains("create the folder"), "{missing}");
        assert!(StagedFile::create(folder.path()).is_err());
        assert!(StagedFile::create(&folder.path().join("nowhere/")).is_err());
    }

    #[cfg(unix)]
    #[test]
    fn a_link_is_written_through() {
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        fs::write(&real, "old").unwrap();
        std::os::unix::fs::symlink(&real, &link).unwrap();
        StagedFile::create(&link).unwrap().write(|file| file.write_all(b"new")).unwrap();
        assert_eq!(fs::read_to_string(&real).unwrap(), "new");
        assert!(link.is_symlink());
    }
}
