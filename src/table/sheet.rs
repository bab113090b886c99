//! Opening a file as text, and finding its header.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::split::find_row;
use super::{Error, Header, Table};

const MAX_FILE_BYTES: u64 = 1 << 30;
const TOO_LARGE: &str = "it is over the limit of 1 GB; split it, or keep only the part that you need";
/// The encoding, the header and the decimal mark are all learnt from this much of the file.
const START_BYTES: usize = 64 << 10;
const ROWS_SEARCHED_FOR_HEADER: usize = 100;
/// The first is no separator at all: in a table of one column, a comma can only be part of a number.
const SEPARATORS: [u8; 5] = [0, b',', b'\t', b';', b'|'];

/// A text file in any encoding, opened but not yet understood. As a [`Read`] it gives the text in UTF-8.
pub struct Sheet {
    path: PathBuf,
    pub(super) start: Vec<u8>,
    /// How much of `start` has been given out by `read`.
    start_taken: usize,
    rest: Box<dyn Read + Send>,
    pub(super) progress: Progress,
}

/// How far the reading of a file has come. Clones share the count.
#[derive(Clone)]
pub(super) struct Progress {
    bytes_read: Arc<AtomicU64>,
    bytes_total: u64,
}

impl Progress {
    pub fn get(&self) -> (u64, u64) {
        (self.bytes_read.load(Ordering::Relaxed), self.bytes_total)
    }
}

impl Sheet {
    /// Opens a file of up to 1 GB.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let unreadable = |cause| Error::unreadable(path, &cause);
        let file = File::open(path).map_err(unreadable)?;
        let bytes_total = file.metadata().map_err(unreadable)?.len();
        Self::new(path, file, bytes_total)
    }

    /// Opens a file that is already in memory. `name` stands for it in messages.
    pub fn from_bytes(name: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) -> Result<Self, Error> {
        let bytes = bytes.into();
        let bytes_total = bytes.len() as u64;
        Self::new(name.as_ref(), Cursor::new(bytes), bytes_total)
    }

    fn new(path: &Path, source: impl Read + Send + 'static, bytes_total: u64) -> Result<Self, Error> {
        if bytes_total > MAX_FILE_BYTES {
            return Err(Error::in_file(path, TOO_LARGE));
        }
        let unreadable = |cause| Error::unreadable(path, &cause);
        let bytes_read = Arc::default();
        let mut rest = decoded(Counted { source, bytes_read: Arc::clone(&bytes_read) }).map_err(unreadable)?;
        let start = read_start(&mut rest).map_err(unreadable)?;
        if start.iter().take(1024).any(|&byte| byte == 0) {
            let message =
                "it is not text (a workbook, an archive, or UTF-16 with no byte-order mark); save it as UTF-8";
            return Err(Error::in_file(path, message));
        }
        let progress = Progress { bytes_read, bytes_total };
        Ok(Self { path: path.to_owned(), start, start_taken: 0, rest: Box::new(rest), progress })
    }

    /// The file's name in messages.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The first 64 KB of the text, for telling what kind of file this is.
    pub fn start(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.start)
    }

    /// The first row that `accept` takes for the header, under any separator. Only the first hundred are tried.
    pub fn header(&self, accept: impl Fn(&Header) -> bool) -> Option<Header> {
        let found = SEPARATORS.into_iter().filter_map(|separator| {
            let (mut found, mut tried) = (None, 0);
            find_row(&self.start, self.start_is_whole(), separator, |cells, offset, line| {
                // Left whole by the wrong separator, `frame,ms` would pass for one column,
                // and its row `1,16` for a number.
                let is_unsplit = cells.count() == 1
                    && cells.get(0).iter().any(|byte| *byte != separator && SEPARATORS.contains(byte));
                let header = (!is_unsplit).then(|| Header::new(cells, line, offset, separator));
                found = header.filter(&accept).map(|header| (header, cells.count()));
                tried += 1;
                found.is_some() || tried == ROWS_SEARCHED_FOR_HEADER
            });
            found
        });
        found.min_by_key(|(header, cells)| (header.line(), Reverse(*cells))).map(|(header, _)| header)
    }

    /// The rows below `header`.
    pub fn rows_under(self, header: Header) -> Result<Table, Error> {
        Table::new(self, header, false)
    }

    /// The rows of a table with no header, from `first_row` on.
    pub fn rows_from(self, first_row: Header) -> Result<Table, Error> {
        Table::new(self, first_row.unnamed(), true)
    }

    /// The bytes of the file that have been read, and its size, which is 0 for a pipe.
    pub fn progress(&self) -> (u64, u64) {
        self.progress.get()
    }

    /// Makes `read` begin `offset` bytes into the start.
    pub(super) fn skip_start(&mut self, offset: usize) {
        self.start_taken = offset;
    }

    pub(super) fn start_is_whole(&self) -> bool {
        self.start.len() < START_BYTES
    }
}

impl Read for Sheet {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.start_taken == self.start.len() {
            return self.rest.read(buffer);
        }
        let taken = (&self.start[self.start_taken..]).read(buffer)?;
        self.start_taken += taken;
        Ok(taken)
    }
}

fn read_start(source: impl Read) -> io::Result<Vec<u8>> {
    let mut start = Vec::with_capacity(START_BYTES);
    source.take(START_BYTES as u64).read_to_end(&mut start)?;
    Ok(start)
}

/// `source` in UTF-8. A byte-order mark outranks the detector, and UTF-8 passes through without a copy.
fn decoded(mut source: impl Read) -> io::Result<impl Read> {
    let start = read_start(&mut source)?;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&start, start.len() < START_BYTES);
    let encoding = Some(detector.guess(None, Utf8Detection::Allow)).filter(|&guess| guess != encoding_rs::UTF_8);
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(encoding).bom_override(true).strip_bom(true).utf8_passthru(true);
    Ok(builder.build(Cursor::new(start).chain(source)))
}

/// Counts what is read, which also holds a pipe to the limit on size.
struct Counted<R> {
    source: R,
    bytes_read: Arc<AtomicU64>,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        if self.bytes_read.fetch_add(count as u64, Ordering::Relaxed) > MAX_FILE_BYTES {
            return Err(io::Error::other(TOO_LARGE));
        }
        Ok(count)
    }
}
