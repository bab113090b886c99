//! The file of a trace that is being recorded, which always ends with a whole row.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::record::HEADER;
use crate::output::{Draft, StagedFile, WriteError, is_stream, open_stream};

pub struct RowFile {
    file: File,
    /// The name that the user gave, for messages.
    name: PathBuf,
    whole_bytes: u64,
}

impl RowFile {
    /// Writes the header. A new trace is written in place, so that a killed run leaves it; over an older file,
    /// it is a draft.
    pub fn create(path: &Path) -> Result<(Self, Option<Draft>), WriteError> {
        let is_stream = is_stream(path);
        let (is_new, has_older) = (!is_stream && path.symlink_metadata().is_err(), !is_stream && path.is_file());
        let draft = has_older.then(|| StagedFile::create(path)?.begin()).transpose()?;
        let file = match &draft {
            Some(draft) => draft.file().try_clone(),
            None if is_stream => open_stream(path),
            None => File::create(path),
        };
        let file = file.map_err(|cause| WriteError::new(path, cause))?;
        let whole_bytes = file.metadata().map_or(0, |existing| existing.len());
        let mut file = Self { file, name: path.to_owned(), whole_bytes };
        let begun = file.append(HEADER.as_bytes());
        if begun.is_err() && is_new {
            let _ = fs::remove_file(path);
        }
        begun.map(|()| (file, draft))
    }

    pub fn append(&mut self, rows: &[u8]) -> Result<(), WriteError> {
        // A reader that has seen enough, such as `head`, is not a failure.
        if let Err(cause) = self.file.write_all(rows)
            && cause.kind() != ErrorKind::BrokenPipe
        {
            // A pipe cannot be cut back, and the write's error is the one that matters.
            let _ = self.file.set_len(self.whole_bytes);
            return Err(WriteError::new(&self.name, cause));
        }
        self.whole_bytes += rows.len() as u64;
        Ok(())
    }
}
