//! Anyone's column of frame times or of timestamps, with the unit in its name: `frame_ms`, `Delta time (s)`,
//! `timestampUs`.

use std::path::Path;

use super::{Format, FrameTimes, ReadOptions, fault_in_time, is_likely_frame, is_summary};
use crate::table::{Error, Header, Row, fold};
use crate::trace::Capture;

pub(super) const HOW_TO_NAME: &str = "head the column like frame_ms or timestamp_s, with s, ms, us or ns as the unit";

/// Each unit's length in milliseconds, and its spellings.
const UNITS: [(f64, &[&str]); 4] = [
    (1e3, &["s", "sec", "secs", "second", "seconds"]),
    (1.0, &["ms", "msec", "millis", "millisecond", "milliseconds"]),
    (1e-3, &["us", "μs", "usec", "micros", "microsecond", "microseconds"]),
    (1e-6, &["ns", "nsec", "nanos", "nanosecond", "nanoseconds"]),
];
/// Names without their unit, spaces or plural, the likeliest first.
const FRAME_TIME_NAMES: [&str; 9] =
    ["frametime", "frame", "frameinterval", "frameduration", "deltatime", "delta", "dt", "interval", "duration"];
const TIMESTAMP_NAMES: [&str; 5] = ["timestamp", "frametimestamp", "presenttime", "wall", "clock"];
const OTHER_TIME_NAMES: [&str; 5] = ["", "time", "t", "elapsed", "elapsedtime"];
/// Frame times rise from one row to the next about half of the time.
const LEAST_SHARE_RISING: f64 = 0.9;

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    FrameTimes,
    Timestamps,
    /// A name such as `time_ms` could be either. Timestamps nearly always rise, and frame times do not.
    Unknown,
}

struct Plain {
    column: usize,
    name: String,
    unit_ms: f64,
    meaning: Meaning,
    /// The cells in the column's own unit, until it is known what they mean.
    values: FrameTimes,
    /// The first fault that they have as frame times, and as timestamps.
    frame_time_fault: Option<Error>,
    timestamp_fault: Option<Error>,
    is_cut_short: bool,
}

/// A column's name as its words without the unit, and that unit.
fn parse_name(name: &str) -> (String, Option<f64>) {
    let mut spaced = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    let (mut stem, mut unit_ms) = (String::new(), None);
    for word in fold(&spaced).split(|letter: char| !letter.is_alphanumeric()).filter(|&word| word != "in") {
        match UNITS.iter().find(|(_, spellings)| spellings.contains(&word)) {
            Some(&(length_ms, _)) => unit_ms = Some(length_ms),
            None => stem.push_str(word),
        }
    }
    (stem.trim_end_matches('s').to_owned(), unit_ms)
}

fn column_named(header: &Header, stems: &[&str], meaning: Meaning) -> Option<Box<dyn Format>> {
    let parsed: Vec<_> = header.names().iter().map(|name| parse_name(name)).collect();
    let column =
        stems.iter().find_map(|wanted| parsed.iter().position(|(stem, unit)| stem == wanted && unit.is_some()))?;
    Some(Box::new(Plain {
        column,
        name: header.names()[column].clone(),
        unit_ms: parsed[column].1?,
        meaning,
        values: FrameTimes::default(),
        frame_time_fault: None,
        timestamp_fault: None,
        is_cut_short: false,
    }))
}

pub(super) fn recognise_frame_times(header: &Header, _: &ReadOptions) -> Option<Box<dyn Format>> {
    column_named(header, &FRAME_TIME_NAMES, Meaning::FrameTimes).filter(|_| !is_summary(header))
}

/// Timestamps, or times of which the name says no more.
pub(super) fn recognise_times(header: &Header, _: &ReadOptions) -> Option<Box<dyn Format>> {
    let only_column = || match header.names() {
        // A title such as "Run of 30 s" has a unit too, but also a number.
        [name] if !name.contains(char::is_numeric) => column_named(header, &[&parse_name(name).0], Meaning::Unknown),
        _ => None,
    };
    column_named(header, &TIMESTAMP_NAMES, Meaning::Timestamps)
        .or_else(|| column_named(header, &OTHER_TIME_NAMES, Meaning::Unknown))
        .or_else(only_column)
        .filter(|_| !is_summary(header))
}

/// The name of a column that would be read if its unit were known.
pub(super) fn column_without_unit(header: &Header) -> Option<&str> {
    // `frame` alone is a count.
    let names = || header.names().iter().filter(|name| parse_name(name).0 != "frame");
    let starting = |start: &&str| names().find(|name| parse_name(name).0.starts_with(start));
    ["frametime", "delta", "dt", "time", "interval", "duration", "frame"].iter().find_map(starting).map(String::as_str)
}

impl Format for Plain {
    fn take(&mut self, row: &Row) -> Result<(), Error> {
        row.check_width()?;
        let is_typical = |mean| self.meaning != Meaning::FrameTimes || is_likely_frame(mean * self.unit_ms);
        let value = row.number_like(self.column, is_typical)?;
        if let Some(value) = value {
            let step = self.values.frames_ms.last().map_or(0.0, |last| value - last);
            if self.meaning == Meaning::Timestamps && step < 0.0 && row.is_unterminated() {
                self.is_cut_short = true;
                return Ok(());
            }
            let note = |first: &mut Option<Error>, fault: Option<&str>| {
                if let (None, Some(fault)) = (&first, fault) {
                    *first = Some(row.cell_error(self.column, fault));
                }
            };
            let backwards = "it is earlier than the row above, which makes a negative frame time; sort the rows";
            note(&mut self.frame_time_fault, fault_in_time(value * self.unit_ms));
            note(
                &mut self.timestamp_fault,
                if step < 0.0 { Some(backwards) } else { fault_in_time(step * self.unit_ms) },
            );
        }
        self.values.push(row, value);
        Ok(())
    }

    fn finish(self: Box<Self>, _: &Path, _: &ReadOptions) -> Result<Capture, Error> {
        let values = &self.values.frames_ms;
        let rises = values.windows(2).filter(|pair| pair[1] > pair[0]).count();
        let are_timestamps = match self.meaning {
            Meaning::Unknown => rises as f64 > LEAST_SHARE_RISING * values.len().saturating_sub(1) as f64,
            meaning => meaning == Meaning::Timestamps,
        };
        let (format, fault) =
            if are_timestamps { ("timestamps", self.timestamp_fault) } else { ("frame times", self.frame_time_fault) };
        if let Some(fault) = fault {
            return Err(fault);
        }
        let mut capture = self.values.into_capture(format);
        if are_timestamps {
            capture.frames_ms = capture.frames_ms.windows(2).map(|pair| pair[1] - pair[0]).collect();
        }
        capture.frames_ms.iter_mut().for_each(|time| *time *= self.unit_ms);
        if self.meaning == Meaning::Unknown {
            let name = self.name;
            capture.notes.push(format!("\"{name:.60}\" is read as {format}; to say which it is, {HOW_TO_NAME}"));
        }
        if self.is_cut_short {
            capture.notes.push("the last line is cut short and was left out".into());
        }
        Ok(capture)
    }
}
