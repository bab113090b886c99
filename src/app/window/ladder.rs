//! The levels that `--quality auto` moves between, and what it is told about each frame.

use super::governor::Governor;
use crate::app::studio::{Level, Studio};
use crate::render::Settings;
use crate::stage::Quality;

/// Below `low`, only the resolution falls, and the detail with it: name, share of `low`'s width and height, relative cost.
const SMALLER: [(&str, f32, f64); 4] =
    [("low-85", 0.85, 0.3), ("low-70", 0.7, 0.25), ("low-55", 0.55, 0.21), ("low-40", 0.4, 0.18)];

/// The named levels and their costs, as `furlong bench` finds them on a software rasteriser.
const NAMED: [(Quality, f64); 3] = [(Quality::High, 1.0), (Quality::Medium, 0.45), (Quality::Low, 0.35)];

/// A software rasteriser presents by copying, in about this time at most. Any more is a wait for the monitor.
const MAX_COPY_MS: f64 = 6.0;

/// Where a frame's time went.
pub struct Work {
    pub cpu_ms: f64,
    /// Waiting for a software rasteriser, which is not done for a real GPU.
    pub raster_ms: Option<f64>,
    pub present_ms: f64,
}

pub struct Ladder {
    levels: Vec<Level>,
    governor: Governor,
}

impl Ladder {
    /// Readies every level, and puts the studio on the first that is likely to hold.
    pub fn new(studio: &mut Studio) -> Self {
        let low = Quality::Low.settings();
        let smaller = SMALLER.map(|(name, share, cost)| {
            (Level { name, settings: Settings { resolution_scale: low.resolution_scale * share, ..low } }, cost)
        });
        let named = NAMED.map(|(quality, cost)| (Level::from(quality), cost));
        let (levels, costs): (Vec<_>, _) = named.into_iter().chain(smaller).unzip();
        let first = if studio.gpu.is_software() { NAMED.len() - 1 } else { 0 };
        for &level in &levels[..NAMED.len()] {
            studio.set_level(level);
            studio.warm_up();
        }
        studio.set_level(levels[first]);
        studio.log.always_timed = !studio.gpu.is_software();
        Self { levels, governor: Governor::new(costs, first) }
    }

    pub fn picture_resized(&mut self) {
        self.governor.forget();
    }

    pub fn observe(&mut self, studio: &mut Studio, work: &Work, dt_s: f64) {
        let work_ms = match work.raster_ms {
            Some(raster_ms) => work.cpu_ms + raster_ms + work.present_ms.min(MAX_COPY_MS),
            // A real GPU works beside the CPU, and no level makes the CPU's part much cheaper.
            None => studio.log.gpu_ms.unwrap_or(0.0),
        };
        if let Some(level) = self.governor.observe(work_ms, dt_s) {
            studio.set_level(self.levels[level]);
        }
    }
}
