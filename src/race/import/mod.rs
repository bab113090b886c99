//! A file in, a race out.
//!
//! The kind of file is told from its header, never from its name. Each format is a table of column names ([`results`],
//! [`gps`]) over shared value parsers ([`values`]); what they read goes to code that knows no format. Whatever had to
//! be assumed, or was taken from another file, is said in [`Opened::notes`].

mod card;
mod gps;
mod results;
mod select;
mod values;

use std::io::Read;
use std::path::{Path, PathBuf};

use super::{Options, Race};
use crate::course::Layout;
use crate::motion::Integrator;
use crate::table::{Error, Sheet};

pub use card::to_card;
pub use values::{parse_laps, parse_time};

/// What the user says about a race. It outranks the file; each value must be within its limit.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// Picks the luck, and whatever the file leaves open.
    pub seed: Option<u64>,
    /// The size of a made-up field.
    pub horses: Option<usize>,
    /// The official distance.
    pub distance_m: Option<f64>,
    /// The course, for anything but tracking.
    pub course: Option<Layout>,
    /// For a simulated race.
    pub integrator: Option<Integrator>,
    /// For a simulated race.
    pub sim_rate_hz: Option<f64>,
    /// Which race, of a file that holds several.
    pub race_id: Option<String>,
    /// The leader's 200 m laps, for a result table.
    pub laps_s: Option<Vec<f64>>,
    /// Sets the clock of tracking.
    pub winning_time_s: Option<f64>,
    /// The two ends of the line, in the tracking's own coordinates.
    pub finish_line: Option<[f64; 4]>,
}

impl Request {
    /// `options`, with whatever is asked for here in place of their own.
    pub fn applied_to(&self, options: Options) -> Options {
        Options {
            seed: self.seed.unwrap_or(options.seed),
            horses: self.horses.unwrap_or(options.horses),
            distance_m: self.distance_m.unwrap_or(options.distance_m),
            course: self.course.unwrap_or(options.course),
            integrator: self.integrator.unwrap_or(options.integrator),
            sim_rate_hz: self.sim_rate_hz.unwrap_or(options.sim_rate_hz),
        }
    }
}

/// A race from a file.
#[derive(Debug)]
pub struct Opened {
    /// The race.
    pub race: Race,
    /// What the user should be told about how it was read.
    pub notes: Vec<String>,
}

/// One file being opened.
struct Job<'a> {
    path: &'a Path,
    request: &'a Request,
    notes: Vec<String>,
}

impl Job<'_> {
    fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::in_file(self.path, message)
    }

    fn note(&mut self, message: impl std::fmt::Display) {
        self.notes.push(crate::table::printable(&message.to_string()));
    }

    /// What to call a race that has no name of its own.
    fn title(&self) -> String {
        crate::table::printable(&self.path.file_stem().unwrap_or_default().to_string_lossy())
    }
}

/// Opens a race card, a list of names, a result table or tracking. `progress` hears the bytes read and the file's size.
pub fn open(path: &Path, request: &Request, progress: &mut dyn FnMut(u64, u64)) -> Result<Opened, Error> {
    read(Sheet::open(path)?, request, progress)
}

/// As [`open`], for a file that is already open or in memory.
pub fn read(sheet: Sheet, request: &Request, progress: &mut dyn FnMut(u64, u64)) -> Result<Opened, Error> {
    const LONGEST_CARD_BYTES: u64 = 1 << 20;
    let path = sheet.path().to_owned();
    let mut job = Job { path: &path, request, notes: Vec::new() };
    let is_card = card::is_toml(&path, &sheet.start());
    let race = if !is_card && let Some(layout) = gps::recognise(&sheet) {
        gps::read(&mut job, sheet, layout, progress)?
    } else if !is_card && let Some(layout) = results::recognise(&sheet) {
        results::read(&mut job, sheet, layout)?
    } else {
        let mut bytes = Vec::new();
        sheet.take(LONGEST_CARD_BYTES + 1).read_to_end(&mut bytes).map_err(|cause| job.error(cause))?;
        let text = String::from_utf8_lossy(&bytes);
        match is_card {
            true if bytes.len() as u64 > LONGEST_CARD_BYTES => return Err(job.error("a card is limited to 1 MB")),
            true => card::read_toml(&mut job, &text)?,
            false => card::read_names(&mut job, &text)?,
        }
    };
    Ok(Opened { race, notes: job.notes })
}

/// The tables that [`open`] may read along with `path`, whether or not they exist.
pub fn companions(path: &Path) -> impl Iterator<Item = PathBuf> {
    [results::RACES, gps::new_york::RACES, gps::new_york::RUNNERS].into_iter().map(|name| path.with_file_name(name))
}
