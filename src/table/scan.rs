//! Reading and splitting on a thread of their own, a few batches ahead of whoever parses the cells.
//!
//! That is a third of the work on a trace, and most of it where only a few cells of each row are wanted. Used batches
//! go back to the thread, so the memory is fixed however long the file is.

use std::io::Read;
use std::ops::Range;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use super::split::{Cells, Ending, Splitter};
use super::{Error, Header, Sheet};

/// Also the longest row. Small enough to stay in the processor's cache.
const BATCH_BYTES: usize = 256 << 10;
const BATCHES: usize = 4;

/// A stretch of the file, split into rows.
#[derive(Default)]
pub(super) struct Batch {
    /// The text as it was read, and after it the cells of rows that had quotes.
    bytes: Vec<u8>,
    ends: Vec<u32>,
    pub rows: Vec<Place>,
    /// What stopped the reading after these rows.
    pub fault: Option<Error>,
}

/// Where a row is in its batch and in the file.
pub(super) struct Place {
    start: usize,
    ends: Range<usize>,
    pub line: u64,
    pub is_unterminated: bool,
}

impl Batch {
    #[inline]
    pub fn cells(&self, place: &Place) -> Cells<'_> {
        Cells { bytes: &self.bytes[place.start..], ends: &self.ends[place.ends.clone()] }
    }
}

/// The batches of a file, in order. The thread ends with the file, or when this is dropped.
pub(super) struct Batches {
    filled: Receiver<Batch>,
    used: Sender<Batch>,
}

impl Batches {
    /// Starts at `header`'s row. Blank rows are left out, and so is a header that names its columns,
    /// wherever it recurs.
    pub fn start(sheet: Sheet, header: Header, is_header_a_row: bool) -> Result<Self, Error> {
        let ((used, empty), (sender, filled)) = (channel(), channel());
        let path = sheet.path().to_owned();
        let mut scanner = Scanner {
            splitter: Splitter::new(header.separator),
            rest: Vec::new(),
            line: header.line(),
            skips_row: !is_header_a_row,
            sheet,
            header,
        };
        scanner.sheet.skip_start(scanner.header.offset);
        let scan = move || {
            for mut batch in std::iter::repeat_with(Batch::default).take(BATCHES - 1).chain(empty) {
                let has_more = scanner.fill(&mut batch).unwrap_or_else(|fault| {
                    batch.fault = Some(fault);
                    false
                });
                if sender.send(batch).is_err() || !has_more {
                    return;
                }
            }
        };
        thread::Builder::new().name("table".into()).spawn(scan).map_err(|cause| Error::unreadable(&path, &cause))?;
        Ok(Self { filled, used })
    }

    /// Puts the next batch in the place of `batch`, if there is one.
    pub fn advance(&self, batch: &mut Batch) -> bool {
        let Ok(next) = self.filled.recv() else { return false };
        // A thread that has reached the end wants no more.
        let _ = self.used.send(std::mem::replace(batch, next));
        true
    }
}

struct Scanner {
    sheet: Sheet,
    header: Header,
    splitter: Splitter,
    /// The start of a row that the last batch ended in, and its line.
    rest: Vec<u8>,
    line: u64,
    skips_row: bool,
}

impl Scanner {
    /// Returns whether the file goes on.
    fn fill(&mut self, batch: &mut Batch) -> Result<bool, Error> {
        let Batch { bytes, ends, rows, .. } = batch;
        rows.clear();
        ends.clear();
        bytes.resize(BATCH_BYTES, 0);
        bytes[..self.rest.len()].copy_from_slice(&self.rest);
        let length = self.rest.len() + self.read(&mut bytes[self.rest.len()..])?;
        let (is_last, mut next) = (length < BATCH_BYTES, 0);

        while let Some(extent) = self.splitter.split(&bytes[next..length], is_last) {
            if extent.ending == Ending::OpenQuote {
                return Err(self.error("a quote opens here and is never closed; close it or remove it"));
            }
            let cells = self.splitter.cells(&bytes[next..]);
            if !(std::mem::take(&mut self.skips_row) || cells.is_blank() || self.header.is_repeated_by(cells)) {
                let (unquoted, first_end) = (self.splitter.unquoted(), ends.len());
                ends.extend_from_slice(cells.ends);
                rows.push(Place {
                    start: if unquoted.is_empty() { next } else { bytes.len() },
                    ends: first_end..ends.len(),
                    line: self.line,
                    is_unterminated: extent.ending == Ending::EndOfFile,
                });
                bytes.extend_from_slice(unquoted);
            }
            next += extent.bytes;
            self.line += extent.lines;
        }
        if next == 0 && !is_last {
            return Err(self.error("this row is over the limit of 256 KB; look for a quote that is not closed"));
        }
        bytes[next..length].clone_into(&mut self.rest);
        Ok(!is_last)
    }

    /// Fills `buffer` unless the file ends first.
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Error> {
        let mut length = 0;
        while length < buffer.len() {
            match self.sheet.read(&mut buffer[length..]) {
                Ok(0) => break,
                Ok(count) => length += count,
                Err(cause) if cause.kind() == std::io::ErrorKind::Interrupted => {}
                Err(cause) => return Err(Error::unreadable(self.sheet.path(), &cause)),
            }
        }
        Ok(length)
    }

    fn error(&self, message: &str) -> Error {
        Error::on_line(self.sheet.path(), self.line, message)
    }
}
