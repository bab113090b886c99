//! Finding one race's rows: in a file that holds many, and in the tables that lie beside it.

use std::collections::{HashMap, HashSet};

use super::Job;
use crate::table::{Error, Header, Row, Sheet, fold};

/// The names that one column goes by.
pub type Aliases = &'static [&'static str];

/// What to say when the rows of one race go on too long.
pub const TOO_MANY_RUNNERS: &str = "a race has at most 40 runners; if this is several races, add a race_id column";
const MOST_RACES: usize = 200_000;
const MOST_REMARKS: usize = 5;
const RACES_LISTED: usize = 30;

/// A row whose cells are found by name.
#[derive(Clone, Copy)]
pub struct Named<'a> {
    pub row: Row<'a>,
    pub header: &'a Header,
}

impl Named<'_> {
    /// A cell's text, which is empty if there is no such column.
    pub fn text(&self, column: Aliases) -> String {
        self.header.find(column).map(|column| self.row.text(column).into_owned()).unwrap_or_default()
    }

    /// A cell's value, if it has one. One that `parse` cannot read is an error that ends with `remedy`.
    pub fn value<T>(
        &self,
        column: Aliases,
        parse: impl Fn(&str) -> Option<T>,
        remedy: &str,
    ) -> Result<Option<T>, Error> {
        self.header.find(column).map_or(Ok(None), |column| cell_value(self.row, column, parse, remedy))
    }

    /// A cell's number, if it has one.
    pub fn number(&self, column: Aliases) -> Result<Option<f64>, Error> {
        self.header.find(column).map_or(Ok(None), |column| self.row.number(column))
    }
}

/// As [`Named::value`], for a column that has been found.
pub fn cell_value<T>(
    row: Row,
    column: usize,
    parse: impl Fn(&str) -> Option<T>,
    remedy: &str,
) -> Result<Option<T>, Error> {
    let text = row.text(column);
    if ["", "-", "--", "---", "na", "n/a", "nan", "null"].contains(&fold(&text).as_str()) {
        return Ok(None);
    }
    parse(&text).map(Some).ok_or_else(|| row.cell_error(column, remedy))
}

/// Says which rows belong to the race that was asked for, or else to the first in the file.
pub struct Picker {
    columns: Vec<usize>,
    asked: bool,
    wanted: Option<String>,
    /// The verdict on each spelling of a race's cells, so that millions of rows cost one look-up each.
    verdicts: HashMap<Vec<u8>, bool>,
    key: Vec<u8>,
    ids: Vec<String>,
    remarks: usize,
}

impl Picker {
    /// `columns` together name a row's race. With none, the file holds one race.
    pub fn new(job: &Job, columns: Vec<usize>) -> Self {
        let wanted = job.request.race_id.as_deref().map(canonical);
        Self {
            columns,
            asked: wanted.is_some(),
            wanted,
            verdicts: HashMap::new(),
            key: Vec::new(),
            ids: Vec::new(),
            remarks: 0,
        }
    }

    /// Whether `row` is one of the race's. A line of words with no other cells, such as a footnote, never is.
    pub fn accepts(&mut self, job: &mut Job, row: Row) -> Result<bool, Error> {
        if (1..row.width()).all(|column| row.bytes(column).is_empty()) && super::values::count(&row.text(0)).is_none() {
            if self.remarks == MOST_REMARKS {
                return Err(row.error("this and many lines before it have one cell; use the header's separator in all"));
            }
            self.remarks += 1;
            job.note(format_args!("line {} has only one cell, and is left out", row.line()));
            return Ok(false);
        }
        if self.columns.is_empty() {
            return Ok(true);
        }
        self.key.clear();
        for &column in &self.columns {
            self.key.extend_from_slice(row.bytes(column));
            self.key.push(b'-');
        }
        if let Some(&verdict) = self.verdicts.get(&self.key) {
            return Ok(verdict);
        }
        if self.verdicts.len() == MOST_RACES || self.key.len() > 100 {
            return Err(row.error("this does not name a race, or there are over 200,000 of them; check the columns"));
        }
        // Only where the race is named first: elsewhere, Max may be a horse.
        if self.columns.contains(&0) && row.is_total() {
            job.note(format_args!("line {} is a total or an average, and is left out", row.line()));
            self.verdicts.insert(self.key.clone(), false);
            return Ok(false);
        }
        let id = race_id(row, &self.columns);
        let verdict = *self.wanted.get_or_insert_with(|| canonical(&id)) == canonical(&id);
        self.verdicts.insert(self.key.clone(), verdict);
        self.ids.push(id);
        Ok(verdict)
    }

    /// The id of the race that was read, once it is certain that it was the right one.
    pub fn finish(mut self, job: &Job) -> Result<Option<String>, Error> {
        let mut seen = HashSet::new();
        self.ids.retain(|id| seen.insert(canonical(id)));
        let found = self.ids.iter().find(|id| Some(canonical(id)) == self.wanted);
        if self.ids.is_empty() || (found.is_some() && (self.asked || self.ids.len() == 1)) {
            return Ok(found.or(job.request.race_id.as_ref()).cloned());
        }
        // Numbers in the order of their values.
        self.ids.sort_by_cached_key(|id| id.split('-').map(|part| format!("{part:>12}")).collect::<Vec<_>>());
        let more = self.ids.len().checked_sub(RACES_LISTED + 1).map(|more| format!(" and {} more", more + 1));
        let list = self.ids[..self.ids.len().min(RACES_LISTED)].join(", ") + &more.unwrap_or_default();
        Err(job.error(match &job.request.race_id {
            Some(id) => format!("it has no race {id}; give --race-id one of {list}"),
            None => format!("it holds {} races; choose one with --race-id: {list}", self.ids.len()),
        }))
    }
}

fn race_id(row: Row, columns: &[usize]) -> String {
    columns
        .iter()
        .map(|&column| fold(&row.text(column)).trim_end_matches(".0").to_uppercase())
        .collect::<Vec<_>>()
        .join("-")
}

/// One spelling for `BEL-2019-06-08-3`, `bel 2019/6/8 R3` and the like.
pub fn canonical(id: &str) -> String {
    let id = fold(id);
    let parts = id.split(|letter: char| !letter.is_alphanumeric()).filter(|part| !part.is_empty());
    let tidy = |part: &str| part.trim_start_matches('r').parse::<u64>().map_or_else(|_| part.into(), |n| n.to_string());
    parts.map(tidy).collect::<Vec<String>>().join("-")
}

/// Visits the rows of the table called `name` beside the job's file, whose `key` columns satisfy `is_race` (which is
/// given them in [`canonical`] form). It is not an error if there is no such table, or it has other columns.
pub fn rows_beside(
    job: &mut Job,
    (name, holding): (&str, &str),
    key: &[Aliases],
    is_race: impl Fn(&str) -> bool,
    mut visit: impl FnMut(Named) -> Result<(), Error>,
) -> Result<(), Error> {
    let path = job.path.with_file_name(name);
    if path == job.path || !path.is_file() {
        return Ok(());
    }
    let sheet = Sheet::open(&path)?;
    let Some(header) = sheet.header(|row| key.iter().all(|column| row.find(column).is_some())) else { return Ok(()) };
    let columns: Vec<usize> = key.iter().filter_map(|column| header.find(column)).collect();
    let (mut table, mut used) = (sheet.rows_under(header.clone())?, false);
    while let Some(row) = table.next_row()? {
        if is_race(&canonical(&race_id(row, &columns))) {
            row.check_width()?;
            visit(Named { row, header: &header })?;
            used = true;
        }
    }
    if used {
        job.note(format_args!("using {} for {holding}", path.display()));
    }
    Ok(())
}
