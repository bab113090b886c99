//! Choosing one stream of a file that holds the frames of several programs.

use std::cmp::Reverse;
use std::path::Path;

use crate::table::{Error, fold};
use crate::trace::{Capture, Process};

/// Windows' compositor, which presents at every refresh and so is often the busiest.
const COMPOSITOR: &str = "dwm";
const MOST_LISTED: usize = 12;

/// The busiest of `streams` that `wanted` names, or that is not the compositor. Its notes list the rest.
pub(super) fn choose(mut streams: Vec<Capture>, wanted: Option<&str>, path: &Path) -> Result<Capture, Error> {
    streams.retain(|stream| !stream.frames_ms.is_empty());
    if streams.iter().all(|stream| stream.process.is_none()) {
        return Ok(streams.pop().unwrap_or_default());
    }
    streams.sort_by_key(|stream| Reverse(stream.frames_ms.len()));
    let mut listed: Vec<_> =
        streams.iter().map(|stream| (stream.process.clone().unwrap_or_default(), stream.frames_ms.len())).collect();
    let is_wanted = |process: &Process| match wanted {
        Some(wanted) => program(&process.name) == program(wanted) || process.pid == wanted.trim(),
        None => program(&process.name) != COMPOSITOR,
    };
    let Some(chosen) = listed.iter().position(|(process, _)| is_wanted(process)) else {
        let problem = wanted.map_or("it has only the compositor's frames".into(), |name| format!("it has no {name}"));
        return Err(Error::in_file(path, format_args!("{problem}; --process can choose {}", list(&listed))));
    };
    let (process, _) = listed.remove(chosen);
    let mut capture = streams.swap_remove(chosen);
    if !listed.is_empty() {
        capture.notes.push(format!("using {process}; --process chooses another stream: {}", list(&listed)));
    }
    Ok(Capture { other_streams: listed, ..capture })
}

fn program(name: &str) -> String {
    fold(name).trim_end_matches(".exe").to_owned()
}

fn list(streams: &[(Process, usize)]) -> String {
    let mut items: Vec<_> =
        streams.iter().take(MOST_LISTED).map(|(process, frames)| format!("{process} with {frames} frames")).collect();
    if streams.len() > MOST_LISTED {
        items.push(format!("and {} more", streams.len() - MOST_LISTED));
    }
    items.join(", ")
}
