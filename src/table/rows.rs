//! The stream of rows under a header.

use std::path::{Path, PathBuf};

use super::number::DecimalMarks;
use super::scan::{Batch, Batches};
use super::sheet::Progress;
use super::split::find_row;
use super::{Error, Header, Row, Sheet};

/// The rows of a [`Sheet`]. Blank rows and repeats of the header are passed over.
pub struct Table {
    path: PathBuf,
    header: Header,
    progress: Progress,
    pub(super) marks: DecimalMarks,
    batches: Batches,
    batch: Batch,
    rows_taken: usize,
}

impl Table {
    pub(super) fn new(sheet: Sheet, header: Header, is_header_a_row: bool) -> Result<Self, Error> {
        let mut marks = DecimalMarks::new(header.separator);
        find_row(&sheet.start[header.offset..], sheet.start_is_whole(), header.separator, |cells, _, _| {
            marks.count(cells);
            false
        });
        let (path, progress) = (sheet.path().to_owned(), sheet.progress.clone());
        let batches = Batches::start(sheet, header.clone(), is_header_a_row)?;
        Ok(Self { path, header, progress, marks, batches, batch: Batch::default(), rows_taken: 0 })
    }

    /// The file's name in messages.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The names of the columns.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The bytes of the file that have been read, and its size, which is 0 for a pipe.
    pub fn progress(&self) -> (u64, u64) {
        self.progress.get()
    }

    /// The next row, or `None` at the end of the file.
    #[inline]
    pub fn next_row(&mut self) -> Result<Option<Row<'_>>, Error> {
        while self.rows_taken == self.batch.rows.len() {
            if let Some(fault) = self.batch.fault.take() {
                return Err(fault);
            }
            if !self.batches.advance(&mut self.batch) {
                return Ok(None);
            }
            self.rows_taken = 0;
        }
        self.rows_taken += 1;
        let place = &self.batch.rows[self.rows_taken - 1];
        let cells = self.batch.cells(place);
        Ok(Some(Row { table: self, cells, line: place.line, is_unterminated: place.is_unterminated }))
    }
}
