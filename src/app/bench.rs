//! Timing frames.
//!
//! The timed frames are spread evenly over the span, and each is waited for. The steps between them are played but not
//! drawn, so that every timed frame is an ordinary one, with the camera where a viewer would find it.

use std::ops::Range;
use std::time::Instant;

use super::studio::{Audience, milliseconds_since};
use super::{Error, Take};
use crate::trace::Spread;

/// Frames drawn before the first that is timed.
const WARM_UP_FRAMES: usize = 5;

/// What a benchmark measured. Times are in milliseconds from the start of a frame.
#[derive(Clone, Debug, serde::Serialize)]
pub struct BenchReport {
    /// The adapter's name and back end.
    pub adapter: String,
    /// Width and height in pixels.
    pub size: [u32; 2],
    /// The quality level.
    pub quality: &'static str,
    /// The size of the field.
    pub runners: usize,
    /// How many frames were timed.
    pub frames: usize,
    /// The most in any frame, shadows included and graphics apart.
    pub draw_calls: u32,
    /// The median, counted as the draw calls are.
    pub triangles: u64,
    /// Until the frame's commands are recorded.
    pub before_submit_ms_p50: f64,
    /// Until submitting them has returned.
    pub cpu_ms_p50: f64,
    /// Until the GPU has finished.
    pub frame_ms_p50: f64,
    /// The same for the slowest frame in a hundred.
    pub frame_ms_p99: f64,
}

impl Take {
    /// Times `count` frames, at least one, from `span_s`. `progress` hears the share done.
    pub fn bench(mut self, span_s: Range<f64>, count: usize, progress: impl Fn(f64)) -> Result<BenchReport, Error> {
        let (count, gpu) = (count.max(1), self.studio.gpu.clone());
        let spacing_s = (span_s.end - span_s.start) / count as f64;
        self.clock.step_at_most(spacing_s);
        self.start(span_s.clone())?;
        self.studio.warm_up();
        if self.broadcast().photo_s().is_some_and(|on_air_s| on_air_s.start < span_s.end) {
            self.studio.expose_photo(self.offscreen.target().size, usize::MAX, false)?;
        }
        for _ in 0..WARM_UP_FRAMES {
            self.draw(Audience::Aside)?;
        }
        gpu.wait(None)?;

        let (mut draw_calls, first_began) = (0, Instant::now());
        let mut columns: [Vec<f64>; 4] = Default::default();
        for frame in 0..count {
            let mut skipped = false;
            while !self.studio.has_reached(span_s.start + spacing_s * frame as f64) {
                self.step();
                skipped = true;
            }
            let began = Instant::now();
            self.step();
            let drawn = self.draw(Audience::Recording)?;
            gpu.wait(None)?;
            let frame_ms = milliseconds_since(began);

            self.studio.record.wall_s = (began - first_began).as_secs_f64();
            self.studio.record.frame_ms = Some(frame_ms);
            self.studio.record.cut |= skipped;
            self.studio.log();
            draw_calls = draw_calls.max(drawn.stats.draw_calls);
            let row = [drawn.stats.triangles as f64, drawn.before_submit_ms, drawn.cpu_ms, frame_ms];
            columns.iter_mut().zip(row).for_each(|(column, value)| column.push(value));
            progress(frame as f64 / count as f64);
        }
        self.close(|| Ok(()))?;

        let [triangles, before_submit_ms, cpu_ms, frame_ms] =
            columns.map(|column| Spread::of(column).expect("at least one frame was timed"));
        let info = gpu.adapter.get_info();
        Ok(BenchReport {
            adapter: format!("{} ({})", info.name, info.backend),
            size: self.offscreen.target().size.into(),
            quality: self.studio.level().name,
            runners: self.broadcast().race().runners.len(),
            frames: count,
            draw_calls,
            triangles: triangles.percentile(50.0) as u64,
            before_submit_ms_p50: before_submit_ms.percentile(50.0),
            cpu_ms_p50: cpu_ms.percentile(50.0),
            frame_ms_p50: frame_ms.percentile(50.0),
            frame_ms_p99: frame_ms.percentile(99.0),
        })
    }
}
