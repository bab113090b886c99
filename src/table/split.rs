//! Bytes to the cells of one row.
//!
//! Nearly every row of a large file has no quotes. Such a row is scanned 64 bytes at a time, and its cells are only
//! marked where they lie. A row with a quote goes through `csv_core`, which copies its cells out.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::text::cell_text;

/// How a row ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    LineBreak,
    /// The file ends with no line break.
    EndOfFile,
    /// The file ends inside a quote that was opened on an earlier line.
    OpenQuote,
}

/// The extent of a row in its input.
#[derive(Debug, Clone, Copy)]
pub(super) struct Extent {
    /// Its length, with its line break.
    pub bytes: usize,
    pub lines: u64,
    pub ending: Ending,
}

/// The cells of a row: each ends at one of `ends`, and the next starts one byte later.
#[derive(Clone, Copy)]
pub(super) struct Cells<'a> {
    pub bytes: &'a [u8],
    pub ends: &'a [u32],
}

impl<'a> Cells<'a> {
    pub fn count(self) -> usize {
        self.ends.len()
    }

    /// A short row's missing cells are empty.
    #[inline]
    pub fn get(self, column: usize) -> &'a [u8] {
        let Some(&end) = self.ends.get(column) else { return &[] };
        let start = column.checked_sub(1).map_or(0, |before| self.ends[before] + 1);
        &self.bytes[start as usize..end as usize]
    }

    pub fn iter(self) -> impl Iterator<Item = &'a [u8]> {
        (0..self.count()).map(move |column| self.get(column))
    }

    #[inline]
    pub fn is_blank(self) -> bool {
        !self.get(0).first().is_some_and(u8::is_ascii_alphanumeric)
            && self.iter().all(|cell| cell_text(cell).is_empty())
    }
}

pub(super) struct Splitter {
    separator: u8,
    /// Made at the first quote: building its tables costs more than searching a small file for its header.
    quoted_reader: Option<Box<Reader>>,
    unquoted: Vec<u8>,
    ends: Vec<u32>,
    processor: Level,
}

impl Splitter {
    pub fn new(separator: u8) -> Self {
        Self { separator, quoted_reader: None, unquoted: Vec::new(), ends: Vec::new(), processor: Level::new() }
    }

    /// Splits the first row of `input`. `None` when there is none, or more input is needed to see its end.
    pub fn split(&mut self, input: &[u8], is_whole: bool) -> Option<Extent> {
        self.unquoted.clear();
        self.ends.clear();
        let stop = dispatch!(self.processor, simd => mark_cells(simd, input, self.separator, &mut self.ends));
        let (length, lines) = if input.get(stop) == Some(&b'"') {
            let length = self.split_quoted(input);
            (length, 1 + line_breaks(&input[..length]))
        } else {
            (stop, 1)
        };
        let (line_break, ending) = match input[length..] {
            [] | [b'\r'] if !is_whole || input.is_empty() => return None,
            [] if lines > 1 && memchr::memchr_iter(b'"', input).count() % 2 == 1 => (0, Ending::OpenQuote),
            [] => (0, Ending::EndOfFile),
            [b'\r', b'\n', ..] => (2, Ending::LineBreak),
            _ => (1, Ending::LineBreak),
        };
        Some(Extent { bytes: length + line_break, lines, ending })
    }

    /// The cells of the row that was last split from `input`.
    #[inline]
    pub fn cells<'a>(&'a self, input: &'a [u8]) -> Cells<'a> {
        Cells { bytes: if self.unquoted.is_empty() { input } else { &self.unquoted }, ends: &self.ends }
    }

    /// The text of that row's cells if it had quotes. Otherwise nothing: they are in the input.
    pub fn unquoted(&self) -> &[u8] {
        &self.unquoted
    }

    /// Returns the row's length without its line break, which is all of `input` if it has none.
    fn split_quoted(&mut self, input: &[u8]) -> usize {
        let build = || Box::new(ReaderBuilder::new().delimiter(self.separator).build());
        let mut reader = self.quoted_reader.take().unwrap_or_else(build);
        reader.reset();
        self.ends.clear();
        let (mut read, mut piece) = (0, [0; 256]);
        let length = loop {
            let (result, taken, written) = reader.read_field(&input[read..], &mut piece);
            read += taken;
            self.unquoted.extend_from_slice(&piece[..written]);
            match result {
                ReadFieldResult::OutputFull => {}
                ReadFieldResult::Field { record_end: true } if taken > 0 => break read - 1,
                ReadFieldResult::Field { record_end: false } => self.end_quoted_cell(),
                _ => break input.len(),
            }
        };
        self.end_quoted_cell();
        self.quoted_reader = Some(reader);
        length
    }

    fn end_quoted_cell(&mut self) {
        self.ends.push(self.unquoted.len() as u32);
        self.unquoted.push(self.separator);
    }
}

/// Notes where each cell ends, up to the first line break or quote, and returns where that is.
// It has to be inlined to be compiled for the processor that `dispatch!` has found.
#[inline(always)]
fn mark_cells<S: Simd>(simd: S, input: &[u8], separator: u8, ends: &mut Vec<u32>) -> usize {
    const BLOCK: usize = 64;
    let mut offset = 0;
    loop {
        let rest = &input[offset..];
        let block = rest.first_chunk().copied().unwrap_or_else(|| {
            let mut padded = [b'\n'; BLOCK];
            padded[..rest.len()].copy_from_slice(rest);
            padded
        });
        let block = u8x64::from_slice(simd, &block);
        let stops = (block.simd_eq(b'\n') | block.simd_eq(b'\r') | block.simd_eq(b'"')).to_bitmask();
        // A bit for each separator before the first stop, and one for that stop.
        let mut marks = (block.simd_eq(separator).to_bitmask() | stops) & (stops ^ stops.wrapping_sub(1));
        while marks != 0 {
            ends.push(offset as u32 + marks.trailing_zeros());
            marks &= marks - 1;
        }
        if stops != 0 {
            return offset + stops.trailing_zeros() as usize;
        }
        offset += BLOCK;
    }
}

fn line_breaks(text: &[u8]) -> u64 {
    memchr::memchr2_iter(b'\n', b'\r', text).filter(|&at| !text[at..].starts_with(b"\r\n")).count() as u64
}

/// Calls `visit` with each whole row of `sample` that is not blank, its offset and its line, until it returns `true`.
pub(super) fn find_row(sample: &[u8], is_whole: bool, separator: u8, mut visit: impl FnMut(Cells, usize, u64) -> bool) {
    let (mut splitter, mut offset, mut line) = (Splitter::new(separator), 0, 1);
    while let Some(extent) = splitter.split(&sample[offset..], is_whole) {
        let cells = splitter.cells(&sample[offset..]);
        if !cells.is_blank() && visit(cells, offset, line) {
            return;
        }
        offset += extent.bytes;
        line += extent.lines;
    }
}
