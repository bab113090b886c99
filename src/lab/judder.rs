//! Judder that comes after the camera: frames shown at other intervals than they were stepped by.
//!
//! A frame that is shown late shows the whole world late, so the ground is out of place by the camera's speed times the
//! animation error, under every law alike.

use serde::Serialize;

use super::{FollowShot, Settings};
use crate::trace::{Presentation, Spread};

/// How long a monitor is modelled for, unless the frames last longer.
const MODELLED_S: f64 = 60.0;
/// A frame that is ready within this share of a refresh has made it, whatever rounding says.
const ON_TIME: f64 = 1e-6;

/// The judder of one series of frames on one screen.
#[derive(Debug, Clone, Serialize)]
pub struct Judder {
    /// The frame rate, or the name of the frames.
    pub frames: String,
    /// The modelled monitor's refresh rate, or `None` for a capture's own display times.
    pub refresh_hz: Option<f64>,
    /// The share of the frames that are never shown.
    pub dropped_share: f64,
    /// The median size of the animation error.
    pub median_ms: f64,
    /// How far that puts the ground out of place.
    pub median_mm: f64,
    /// The same in a 1080p picture.
    pub median_px: f64,
    /// The largest displacement.
    pub max_mm: f64,
    /// The same in a 1080p picture.
    pub max_px: f64,
}

pub(super) fn measure(settings: &Settings, shot: &FollowShot) -> Vec<Judder> {
    let (speed_mps, speed_px_per_s) = shot.usual_pace();
    let judder = |frames: String, refresh_hz, shown: &Presentation, count: usize| {
        let errors_ms = Spread::of(shown.animation_errors_ms.iter().map(|error| error.abs()))?;
        let (median_ms, max_ms) = (errors_ms.percentile(50.0), errors_ms.max());
        Some(Judder {
            frames,
            refresh_hz,
            dropped_share: shown.dropped as f64 / count as f64,
            median_ms,
            median_mm: median_ms * speed_mps,
            median_px: median_ms / 1000.0 * speed_px_per_s,
            max_mm: max_ms * speed_mps,
            max_px: max_ms / 1000.0 * speed_px_per_s,
        })
    };
    let mut rows = Vec::new();
    if let Some(refresh_hz) = settings.refresh_hz {
        for fps in &settings.rates_fps {
            let (shown, count) = show_on_monitor(refresh_hz, 0, || 1.0 / fps);
            rows.push(judder(fps.to_string(), Some(refresh_hz), &shown, count));
        }
        if let Some(mut source) = settings.frames.clone() {
            let one_pass = source.capture().map_or(0, |capture| capture.frames_ms.len());
            let (shown, count) = show_on_monitor(refresh_hz, one_pass, || source.next_frame().interval_s);
            rows.push(judder(source.name(), Some(refresh_hz), &shown, count));
        }
    }
    if let Some(capture) = settings.frames.as_ref().and_then(|source| source.capture())
        && let Some(shown) = &capture.presentation
    {
        rows.push(judder(capture.name(), None, shown, capture.frames_ms.len()));
    }
    rows.into_iter().flatten().collect()
}

/// Each refresh shows the newest finished frame, as a compositor does. Returns the number of frames too.
fn show_on_monitor(
    refresh_hz: f64,
    least_frames: usize,
    mut next_interval_s: impl FnMut() -> f64,
) -> (Presentation, usize) {
    let refresh_after = |time_s: f64| (time_s * refresh_hz - ON_TIME).ceil();
    let (mut shown, mut count, mut ready_s) = (Presentation::default(), 0, 0.0);
    while ready_s < MODELLED_S || count < least_frames {
        let next_ready_s = ready_s + next_interval_s();
        if refresh_after(next_ready_s) == refresh_after(ready_s) {
            shown.dropped += 1;
        } else {
            shown.show(1000.0 * (refresh_after(ready_s) / refresh_hz - ready_s));
        }
        (ready_s, count) = (next_ready_s, count + 1);
    }
    (shown, count)
}
