//! PresentMon's tables in each version, and those of OCAT, FrameView and CapFrameX, which are built on it.

use std::collections::HashMap;
use std::path::Path;

use super::{Format, FrameTimes, ReadOptions, fault_in_time, streams, time};
use crate::table::{Error, Header, Row};
use crate::trace::{Capture, Presentation, Process};

const MAX_STREAMS: usize = 10_000;

/// The tool that is known by each column, the more particular first.
const TOOLS: [(&str, &str); 2] = [("GPU0Clk(MHz)", "FrameView"), ("Motherboard", "OCAT")];

struct PresentMon {
    tool: &'static str,
    /// The frame time is one column or, in version 2.0, the sum of two.
    frame_ms: Vec<usize>,
    /// Application, process id and swap chain.
    identity: [Option<usize>; 3],
    dropped: Option<usize>,
    latency_ms: Option<usize>,
    animation_error_ms: Option<usize>,
    streams: Vec<Stream>,
    /// From a row's identity cells, joined, to its stream.
    stream_index: HashMap<Vec<u8>, usize>,
    key: Vec<u8>,
}

#[derive(Default)]
struct Stream {
    process: Process,
    times: FrameTimes,
    presentation: Presentation,
}

pub(super) fn recognise(header: &Header, _: &ReadOptions) -> Option<Box<dyn Format>> {
    let identity = ["Application", "ProcessID", "SwapChainAddress"].map(|name| header.find(&[name]));
    // Other tools have a `FrameTime` too, in other units.
    let is_version_2 = identity[1].or(header.find(&["CPUBusy"])).is_some();
    let whole = header.find(&["MsBetweenPresents"]).or(header.find(&["FrameTime"]).filter(|_| is_version_2));
    let frame_ms = match whole {
        Some(column) => vec![column],
        None => vec![header.find(&["CPUBusy"])?, header.find(&["CPUWait"])?],
    };
    Some(Box::new(PresentMon {
        tool: TOOLS.iter().find(|(column, _)| header.find(&[column]).is_some()).map_or("PresentMon", |&(_, tool)| tool),
        frame_ms,
        identity,
        dropped: header.find(&["Dropped"]),
        latency_ms: header.find(&["MsUntilDisplayed", "DisplayLatency"]),
        animation_error_ms: header.find(&["MsAnimationError", "AnimationError"]),
        streams: Vec::new(),
        stream_index: HashMap::new(),
        key: Vec::new(),
    }))
}

impl PresentMon {
    fn stream_of(&mut self, row: &Row) -> Result<usize, Error> {
        self.key.clear();
        for &column in self.identity.iter().flatten() {
            self.key.extend(row.bytes(column).iter().map(u8::to_ascii_lowercase).chain([0]));
        }
        if let Some(&index) = self.stream_index.get(&self.key) {
            return Ok(index);
        }
        if self.streams.len() == MAX_STREAMS {
            return Err(row.error("this is past the limit of 10,000 streams; keep only the rows of one process"));
        }
        let [name, pid, swap_chain] =
            self.identity.map(|column| column.map(|at| row.text(at)).unwrap_or_default().into());
        self.stream_index.insert(self.key.clone(), self.streams.len());
        self.streams.push(Stream { process: Process { name, pid, swap_chain }, ..Stream::default() });
        Ok(self.streams.len() - 1)
    }
}

impl Format for PresentMon {
    fn take(&mut self, row: &Row) -> Result<(), Error> {
        // OCAT adds a description of the machine to the first row, with unquoted commas in it.
        if !self.streams.is_empty() {
            row.check_width()?;
        }
        let frame_ms: Option<f64> = self.frame_ms.iter().map(|&column| time(row, column, 1.0)).sum::<Result<_, _>>()?;
        let index = self.stream_of(row)?;
        let Stream { times, presentation, .. } = &mut self.streams[index];
        times.push(row, frame_ms);

        let signed_ms = |column: Option<usize>| {
            let Some(column) = column else { return Ok(None) };
            let value = row.number(column)?;
            value.map(f64::abs).and_then(fault_in_time).map_or(Ok(value), |fault| Err(row.cell_error(column, fault)))
        };
        let latency_ms = signed_ms(self.latency_ms)?;
        let is_dropped = match self.dropped {
            Some(column) => {
                !row.text(column).eq_ignore_ascii_case("false") && !matches!(row.number(column), Ok(Some(0.0)))
            }
            None => latency_ms.is_none_or(|latency_ms| latency_ms == 0.0),
        };
        if is_dropped {
            presentation.dropped += 1;
        } else if self.animation_error_ms.is_some() {
            presentation.animation_errors_ms.extend(signed_ms(self.animation_error_ms)?);
        } else if let Some(latency_ms) = latency_ms {
            presentation.show(latency_ms);
        }
        Ok(())
    }

    fn finish(self: Box<Self>, path: &Path, options: &ReadOptions) -> Result<Capture, Error> {
        let captures = self.streams.into_iter().map(|Stream { process, times, presentation }| {
            // With display tracking off, no frame has a latency; that does not make them all dropped.
            let is_tracked = self.dropped.is_some() || presentation.dropped < times.frames_ms.len();
            Capture {
                process: (process != Process::default()).then_some(process),
                presentation: is_tracked.then_some(presentation),
                ..times.into_capture(self.tool)
            }
        });
        streams::choose(captures.collect(), options.process, path)
    }
}
