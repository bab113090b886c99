//! Captures in Chrome's trace event format, which Perfetto opens.
//!
//! Each capture is a process. Slices on one thread must nest exactly, so both ends of each are rounded from one clock
//! to whole microseconds, and the GPU, which overlaps the next frame, has a thread of its own.

use std::io::{self, Write};
use std::ops::Range;

use serde_json::json;

use super::{Capture, FrameRecord};

const FRAME_THREAD: u32 = 1;
const GPU_THREAD: u32 = 2;

/// Writes `captures` as one trace. Those that hold their records also get stages, the GPU and the camera.
pub fn write_perfetto(captures: &[Capture], out: &mut dyn Write) -> io::Result<()> {
    write!(out, r#"{{"displayTimeUnit":"ms","traceEvents":["#)?;
    for (pid, capture) in (1..).zip(captures) {
        let name = json!({"ph": "M", "pid": pid, "name": "process_name", "args": {"name": capture.name()}});
        write!(out, "{}\n{name}", if pid == 1 { "" } else { "," })?;
        let mut events = Events { out, pid };
        events.thread(FRAME_THREAD, if capture.is_sampled { "Sampled frames, end to end" } else { "Frames" })?;
        if capture.records.is_empty() {
            events.frames(&capture.frames_ms)?
        } else {
            events.records(&capture.records)?
        }
    }
    writeln!(out, "\n]}}")
}

fn whole_us(time_ms: f64) -> u64 {
    (time_ms * 1000.0).round() as u64
}

/// The events of one process. Their names are ours, so they need no escaping.
struct Events<'a> {
    out: &'a mut dyn Write,
    pid: usize,
}

impl Events<'_> {
    fn frames(&mut self, frames_ms: &[f64]) -> io::Result<()> {
        let mut clock_ms = 0.0;
        for &frame_ms in frames_ms {
            self.slice(FRAME_THREAD, "frame", whole_us(clock_ms)..whole_us(clock_ms + frame_ms))?;
            self.counter("frame_ms", whole_us(clock_ms), frame_ms)?;
            clock_ms += frame_ms;
        }
        Ok(())
    }

    /// A row's stages come after its interval was measured, so its slice lasts until the next row begins.
    fn records(&mut self, records: &[FrameRecord]) -> io::Result<()> {
        self.thread(GPU_THREAD, "GPU")?;
        let (mut clock_us, mut gpu_free_us, mut law) = (0, 0, None);
        for (index, record) in records.iter().enumerate() {
            let frame_ms = record.frame_ms.unwrap_or(record.dt_ms);
            let end_us = match records.get(index + 1) {
                Some(next) if next.wall_s >= record.wall_s => whole_us(1000.0 * (next.wall_s - records[0].wall_s)),
                _ => clock_us + whole_us(frame_ms),
            };
            let frame_us = clock_us..end_us.max(clock_us);
            clock_us = frame_us.end;
            self.slice(FRAME_THREAD, "frame", frame_us.clone())?;

            let mut at_us = frame_us.start;
            let mut stage = |events: &mut Self, name, time_ms: Option<f64>| {
                let span_us = at_us..(at_us + time_ms.map_or(0, whole_us)).min(frame_us.end);
                at_us = span_us.end;
                if span_us.is_empty() { Ok(at_us) } else { events.slice(FRAME_THREAD, name, span_us).map(|()| at_us) }
            };
            stage(self, "acquire", record.acquire_ms)?;
            let submitted_us = stage(self, "cpu", record.cpu_ms)?;
            stage(self, "present", record.present_ms)?;
            if let Some(gpu_ms) = record.gpu_ms {
                let start_us = submitted_us.max(gpu_free_us);
                gpu_free_us = start_us + whole_us(gpu_ms);
                self.slice(GPU_THREAD, "gpu", start_us..gpu_free_us)?;
            }

            self.counter("frame_ms", frame_us.start, frame_ms)?;
            self.counter("lag_m", frame_us.start, record.camera.distance(record.goal))?;
            self.counter("k", frame_us.start, record.k)?;
            if law.replace(record.law) != Some(record.law) {
                self.instant(&format!("law: {}", record.law), frame_us.start)?;
            }
            if record.cut {
                self.instant(&format!("cut: {}", record.shot), frame_us.start)?;
            }
        }
        Ok(())
    }

    fn event(&mut self, phase: char, name: &str, fields: std::fmt::Arguments) -> io::Result<()> {
        write!(self.out, ",\n{{\"ph\":\"{phase}\",\"pid\":{},\"name\":\"{name}\",{fields}}}", self.pid)
    }

    fn thread(&mut self, tid: u32, name: &str) -> io::Result<()> {
        self.event('M', "thread_name", format_args!(r#""tid":{tid},"args":{{"name":"{name}"}}"#))
    }

    fn slice(&mut self, tid: u32, name: &str, span_us: Range<u64>) -> io::Result<()> {
        self.event(
            'X',
            name,
            format_args!(r#""tid":{tid},"ts":{},"dur":{}"#, span_us.start, span_us.end - span_us.start),
        )
    }

    fn counter(&mut self, name: &str, at_us: u64, value: f64) -> io::Result<()> {
        self.event('C', name, format_args!(r#""ts":{at_us},"args":{{"value":{}}}"#, json!(value)))
    }

    fn instant(&mut self, name: &str, at_us: u64) -> io::Result<()> {
        self.event('i', name, format_args!(r#""tid":{FRAME_THREAD},"ts":{at_us},"s":"p""#))
    }
}
