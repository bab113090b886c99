//! The row that names the columns.

use super::fold;
use super::split::Cells;
use super::text::cell_text;

/// A row near the start of a [`Sheet`](super::Sheet), seen as the names of columns.
#[derive(Debug, Clone)]
pub struct Header {
    names: Vec<String>,
    keys: Vec<String>,
    line: u64,
    pub(super) offset: usize,
    pub(super) separator: u8,
}

impl Header {
    pub(super) fn new(cells: Cells, line: u64, offset: usize, separator: u8) -> Self {
        let mut names: Vec<_> = cells.iter().map(|cell| cell_text(cell).into_owned()).collect();
        // Spreadsheets pad every row to the widest.
        while names.pop_if(|name| name.is_empty()).is_some() {}
        Self { keys: names.iter().map(|name| key(name)).collect(), names, line, offset, separator }
    }

    /// The column with the first of `aliases` that is present.
    ///
    /// Only letters and digits count, in any case or width: `time_s` finds `Time (s)`.
    pub fn find(&self, aliases: &[&str]) -> Option<usize> {
        aliases.iter().map(|alias| key(alias)).find_map(|wanted| self.keys.iter().position(|key| *key == wanted))
    }

    /// The cells, trimmed, up to the last that is not empty.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The row's line in the file, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The same place in the file, with the column names that its format implies.
    pub fn named(self, names: &[&str]) -> Self {
        Self {
            keys: names.iter().map(|name| key(name)).collect(),
            names: names.iter().map(|&name| name.into()).collect(),
            ..self
        }
    }

    /// Whether `cells` are this row again, as in files that were joined end to end.
    #[inline]
    pub(super) fn is_repeated_by(&self, cells: Cells) -> bool {
        let first_byte = self.names.first().and_then(|name| name.as_bytes().first());
        first_byte.is_some_and(|byte| cells.get(0).first() == Some(byte))
            && self.names.iter().enumerate().all(|(column, name)| cells.get(column).trim_ascii() == name.as_bytes())
    }

    /// The same place in the file, with columns that are known only by their numbers.
    pub(super) fn unnamed(self) -> Self {
        let names = (1..=self.names.len()).map(|column| format!("column {column}")).collect();
        Self { names, keys: Vec::new(), ..self }
    }
}

fn key(name: &str) -> String {
    let mut key = fold(name);
    key.retain(char::is_alphanumeric);
    key
}
