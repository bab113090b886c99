//! The stream of rows, through one buffer of fixed size.

use std::io::Read;
use std::path::Path;

use super::number::DecimalMarks;
use super::split::{Ending, Extent, Splitter, find_row};
use super::{Error, Header, Row, Sheet};

/// Also the longest row. Small enough to stay in the processor's cache.
const BUFFER_BYTES: usize = 256 << 10;

/// The rows of a [`Sheet`]. Blank rows and repeats of the header are passed over.
pub struct Table {
    sheet: Sheet,
    header: Header,
    pub(super) marks: DecimalMarks,
    splitter: Splitter,
    buffer: Vec<u8>,
    /// Where the next row starts in `buffer`, and its line.
    next: usize,
    next_line: u64,
    is_exhausted: bool,
}

impl Table {
    pub(super) fn starting_at(sheet: Sheet, header: Header) -> Result<Self, Error> {
        let mut marks = DecimalMarks::default();
        find_row(&sheet.start[header.offset..], sheet.start_is_whole(), header.separator, |cells, _, line| {
            marks.count(cells, header.line() + line - 1, header.separator);
            false
        });
        let mut table = Self {
            splitter: Splitter::new(header.separator),
            buffer: Vec::with_capacity(BUFFER_BYTES),
            next: 0,
            next_line: header.line(),
            is_exhausted: false,
            sheet,
            header,
            marks,
        };
        table.refill()?;
        table.next = table.header.offset;
        Ok(table)
    }

    pub(super) fn under(sheet: Sheet, header: Header) -> Result<Self, Error> {
        let mut table = Self::starting_at(sheet, header)?;
        table.advance()?;
        Ok(table)
    }

    /// The file's name in messages.
    pub fn path(&self) -> &Path {
        self.sheet.path()
    }

    /// The names of the columns.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The bytes of the file that have been read, and its size, which is 0 for a pipe.
    pub fn progress(&self) -> (u64, u64) {
        self.sheet.progress()
    }

    /// A message for the user, if it had to be assumed that `1,234` is a fraction, or `1.234` among semicolons.
    pub fn doubt(&self) -> Option<String> {
        self.marks.doubt()
    }

    /// The next row, or `None` at the end of the file.
    pub fn next_row(&mut self) -> Result<Option<Row<'_>>, Error> {
        while let Some(extent) = self.advance()? {
            let start = self.next - extent.bytes;
            let cells = self.splitter.cells(&self.buffer[start..]);
            if cells.is_blank() || self.header.is_repeated_by(cells) {
                continue;
            }
            return Ok(Some(Row {
                cells: self.splitter.cells(&self.buffer[start..]),
                line: self.next_line - extent.lines,
                is_unterminated: extent.ending == Ending::EndOfFile,
                table: self,
            }));
        }
        Ok(None)
    }

    /// Splits the next row and moves past it.
    fn advance(&mut self) -> Result<Option<Extent>, Error> {
        loop {
            match self.splitter.split(&self.buffer[self.next..], self.is_exhausted) {
                Some(Extent { ending: Ending::OpenQuote, .. }) => {
                    return Err(self.error("a quote opens here and is never closed; close it or remove it"));
                }
                Some(extent) => {
                    self.next += extent.bytes;
                    self.next_line += extent.lines;
                    return Ok(Some(extent));
                }
                None if self.is_exhausted => return Ok(None),
                None if self.next == 0 => {
                    return Err(self.error("this row is over the limit of 256 KB; look for a quote that is not closed"));
                }
                None => self.refill()?,
            }
        }
    }

    fn refill(&mut self) -> Result<(), Error> {
        self.buffer.drain(..self.next);
        self.next = 0;
        let room = (BUFFER_BYTES - self.buffer.len()) as u64;
        let read = (&mut self.sheet).take(room).read_to_end(&mut self.buffer);
        read.map_err(|cause| Error::unreadable(self.path(), &cause))?;
        self.is_exhausted = self.buffer.len() < BUFFER_BYTES;
        Ok(())
    }

    fn error(&self, message: &str) -> Error {
        Error::on_line(self.path(), self.next_line, message)
    }
}
