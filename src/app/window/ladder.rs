//! The levels that `--quality auto` moves between, and what it is told about each frame.

use super::governor::Governor;
use crate::app::studio::{Level, Studio};
use crate::render::{Gpu, Settings};
use crate::stage::Quality;

/// Below `low` the models get coarser, and then the resolution falls: name, share of `low`'s width and height,
/// relative cost.
const SMALLER: [(&str, f32, f64); 5] = [
    ("low-100", 1.0, 0.28),
    ("low-85", 0.85, 0.235),
    ("low-70", 0.7, 0.2),
    ("low-55", 0.55, 0.17),
    ("low-40", 0.4, 0.15),
];
const SMALLER_DETAIL: f32 = 0.42;
/// The named levels and their costs, as `furlong bench` finds them on a software rasteriser.
const NAMED: [(Quality, f64); 3] = [(Quality::High, 1.0), (Quality::Medium, 0.5), (Quality::Low, 0.38)];
/// With fewer, a software rasteriser cannot hold the levels above `low` through a cut to a dearer shot.
const SOFTWARE_CORES_TO_CLIMB: usize = 4;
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
    /// Stands on the best level that is likely to hold.
    pub fn new(gpu: &Gpu) -> Self {
        let few_cores = std::thread::available_parallelism().is_ok_and(|cores| cores.get() < SOFTWARE_CORES_TO_CLIMB);
        let named = if gpu.is_software() && few_cores { &NAMED[NAMED.len() - 1..] } else { &NAMED };
        let first = if gpu.is_software() { named.len() - 1 } else { 0 };
        let low = Settings { detail: SMALLER_DETAIL, ..Quality::Low.settings() };
        let smaller = SMALLER.map(|(name, share, cost)| {
            (Level { name, settings: Settings { resolution_scale: low.resolution_scale * share, ..low } }, cost)
        });
        let (levels, costs) = named.iter().map(|&(quality, cost)| (Level::from(quality), cost)).chain(smaller).unzip();
        Self { levels, governor: Governor::new(costs, first) }
    }

    pub fn level(&self) -> Level {
        self.levels[self.governor.level()]
    }

    /// Readies every level ahead, so that moving between them never stalls a frame.
    pub fn take_charge(&self, studio: &mut Studio) {
        // The smaller levels have the pipelines of `low`.
        for &level in &self.levels[..self.levels.len() - SMALLER.len()] {
            studio.set_level(level);
            studio.warm_up();
        }
        studio.set_level(self.level());
        studio.log.always_timed = !studio.gpu.is_software();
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
