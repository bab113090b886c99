//! Output files that appear whole or not at all.
//!
//! A [`StagedFile`] is written under a temporary name beside its destination and renamed over it at the end, so a run
//! that fails leaves an existing file as it was. Creating one first also proves, before any long work, that the
//! destination can be written.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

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
        _ => "choose another file name",
    }
}

/// An output that is known to be writable, and takes its destination's place only when it is whole.
#[derive(Debug)]
pub struct StagedFile {
    /// The destination as the user named it, for messages.
    name: PathBuf,
    /// The destination with links followed, so that a link is written through and not replaced.
    destination: PathBuf,
}

impl StagedFile {
    /// Checks that `path` can be written. Nothing stays on the disk yet, so Ctrl-C during long work leaves nothing.
    pub fn create(path: &Path) -> Result<Self, WriteError> {
        let destination = fs::canonicalize(path).or_else(|_| std::path::absolute(path));
        let file = Self { name: path.to_owned(), destination: destination.map_err(|e| WriteError::new(path, e))? };
        if !file.is_stream() {
            file.begin()?;
        }
        Ok(file)
    }

    /// The destination.
    pub fn path(&self) -> &Path {
        &self.name
    }

    /// Fills the file through a buffer, and puts it in place.
    pub fn write(self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), WriteError> {
        let fill = |file: &File| {
            let mut buffer = BufWriter::with_capacity(1 << 16, file);
            fill(&mut buffer).and_then(|()| buffer.flush())
        };
        if self.is_stream() {
            return match File::create(&self.destination).and_then(|stream| fill(&stream)) {
                Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(self.error(cause)),
                _ => Ok(()),
            };
        }
        let temporary = self.begin()?;
        fill(temporary.as_file()).map_err(|cause| self.error(cause))?;
        self.commit(temporary)
    }

    /// Makes the empty temporary file, which removes itself unless it is committed. Its path is absolute.
    pub(super) fn begin(&self) -> Result<NamedTempFile, WriteError> {
        self.try_begin().map_err(|cause| self.error(cause))
    }

    fn try_begin(&self) -> io::Result<NamedTempFile> {
        let existing = match fs::metadata(&self.destination) {
            Ok(existing) if !existing.is_file() => return Err(io::Error::other("it is not an ordinary file")),
            Ok(existing) if existing.permissions().readonly() => return Err(io::ErrorKind::PermissionDenied.into()),
            Ok(existing) => Some(existing),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let folder = self.destination.parent().ok_or(io::ErrorKind::NotFound)?;
        // Opened by us, so that it has a new file's usual permissions and not a temporary file's private ones.
        let temporary = tempfile::Builder::new()
            .prefix(".furlong-")
            .suffix(".part")
            .make_in(folder, |path| File::create_new(path))?;
        if let Some(existing) = existing {
            temporary.as_file().set_permissions(existing.permissions())?;
        }
        Ok(temporary)
    }

    /// Puts what [`begin`](Self::begin) made in the destination's place.
    pub(super) fn commit(self, temporary: NamedTempFile) -> Result<(), WriteError> {
        temporary.persist(&self.destination).map(drop).map_err(|failed| self.error(failed.error))
    }

    /// Pipes and devices, such as `/dev/stdout`, are written in place: there is nothing in them to keep.
    fn is_stream(&self) -> bool {
        fs::metadata(&self.destination).is_ok_and(|existing| !existing.is_file() && !existing.is_dir())
    }

    fn error(&self, cause: io::Error) -> WriteError {
        WriteError::new(&self.name, cause)
    }
}

#[cfg(test)]
mod tests {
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
