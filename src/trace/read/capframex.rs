//! CapFrameX's JSON: PresentMon's columns as arrays, for each of one or more runs.

use std::io::{BufReader, Read};

use serde::Deserialize;

use super::{MAX_FRAMES, ReadOptions, TOO_MANY_FRAMES, fault_in_time, streams};
use crate::table::{Error, Sheet};
use crate::trace::{Capture, Presentation, Process};

/// Its arrays are held whole, so it has a lower limit than a table. An hour's capture is about 20 MB.
const MAX_BYTES: u64 = 128 << 20;

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Session {
    info: Option<Info>,
    runs: Vec<Run>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Info {
    process_name: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Run {
    capture_data: Columns,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Columns {
    ms_between_presents: Vec<f64>,
    ms_until_displayed: Option<Vec<f64>>,
    dropped: Option<Vec<bool>>,
}

pub(super) fn read(sheet: Sheet, options: &ReadOptions) -> Result<Capture, Error> {
    let path = &sheet.path().to_owned();
    if sheet.progress().1 > MAX_BYTES {
        return Err(Error::in_file(path, "it is over the limit of 128 MB for JSON; export it as CSV"));
    }
    let session: Session = serde_json::from_reader(BufReader::new(sheet.take(MAX_BYTES))).map_err(|cause| {
        Error::in_file(path, format_args!("it is JSON, but not a whole CapFrameX capture: {:.200}", cause.to_string()))
    })?;
    if session.runs.iter().map(|run| run.capture_data.ms_between_presents.len()).sum::<usize>() > MAX_FRAMES {
        return Err(Error::in_file(path, TOO_MANY_FRAMES));
    }
    let name = session.info.and_then(|info| info.process_name);
    let process = name.map(|name| Process { name, ..Process::default() });
    let mut capture = Capture { format: "CapFrameX", process, ..Capture::default() };
    if session.runs.len() > 1 {
        capture.notes.push(format!("its {} runs are taken as one, end to end", session.runs.len()));
    }
    for (run, Run { capture_data: columns }) in (1..).zip(session.runs) {
        for (frame, &frame_ms) in (1..).zip(&columns.ms_between_presents) {
            if let Some(fault) = fault_in_time(frame_ms) {
                return Err(Error::in_file(
                    path,
                    format_args!("frame {frame} of run {run} is {frame_ms:?} ms; {fault}"),
                ));
            }
        }
        capture.frames_ms.extend(&columns.ms_between_presents);
        if let Some(of_run) = presentation(columns) {
            let whole = capture.presentation.get_or_insert_default();
            whole.dropped += of_run.dropped;
            whole.animation_errors_ms.extend(of_run.animation_errors_ms);
        }
    }
    if capture.frames_ms.is_empty() {
        return Err(Error::in_file(path, "there are no frames in it; record for longer"));
    }
    streams::choose(vec![capture], options.process, path)
}

fn presentation(columns: Columns) -> Option<Presentation> {
    let (mut presentation, latencies_ms) = (Presentation::default(), columns.ms_until_displayed.unwrap_or_default());
    for (frame, is_dropped) in columns.dropped?.into_iter().enumerate() {
        if is_dropped {
            presentation.dropped += 1;
        } else if let Some(&latency_ms) = latencies_ms.get(frame) {
            presentation.show(latency_ms);
        }
    }
    Some(presentation)
}
