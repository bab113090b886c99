//! From a thing's movement to a steady speed, and from that speed to the pace of its gait.

use glam::DVec3;

use super::Rate;

/// The speed at which a gallop clip plays as it was made.
const GALLOP_SPEED_MPS: f64 = 15.0;
/// Any slower, and a gallop looks like slow motion.
const SLOWEST_GALLOP: f64 = 0.35;

/// The factor on a gallop clip's step at a smoothed speed: max(0.35, v/15).
pub fn gallop_time_scale(speed_mps: f64) -> f64 {
    (speed_mps / GALLOP_SPEED_MPS).max(SLOWEST_GALLOP)
}

/// An exponential moving average, stated in time so that it is the same at any frame rate.
#[derive(Debug, Clone, Copy, PartialEq)]
struct MovingAverage {
    rate: Rate,
    value: f64,
}

impl MovingAverage {
    /// An average that starts at `value`.
    fn new(rate: Rate, value: f64) -> Self {
        Self { rate, value }
    }

    /// Takes in a `sample` that held for `dt_s`, and returns the new average.
    fn update(&mut self, sample: f64, dt_s: f64) -> f64 {
        self.value += self.rate.factor(dt_s) * (sample - self.value);
        self.value
    }

    /// The present average.
    fn value(&self) -> f64 {
        self.value
    }
}

/// Measures speed from movement, and smooths it by 20% of the way in a 60 fps frame.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Speedometer {
    position: DVec3,
    raw_mps: f64,
    smoothed_mps: MovingAverage,
}

impl Speedometer {
    /// A speedometer on something that is at `position` and has been moving at `speed_mps`.
    pub fn new(position: DVec3, speed_mps: f64) -> Self {
        Self { position, raw_mps: speed_mps, smoothed_mps: MovingAverage::new(Rate::from_factor(0.2, 60.0), speed_mps) }
    }

    /// Notes that `position` was reached in `dt_s`, and returns the smoothed speed. A paused frame changes neither.
    pub fn update(&mut self, position: DVec3, dt_s: f64) -> f64 {
        if dt_s > 0.0 {
            self.raw_mps = position.distance(self.position) / dt_s;
            self.smoothed_mps.update(self.raw_mps, dt_s);
        }
        self.position = position;
        self.smoothed_mps()
    }

    /// The distance covered in the latest frame, over its step.
    pub fn raw_mps(&self) -> f64 {
        self.raw_mps
    }

    /// The moving average of the raw speed.
    pub fn smoothed_mps(&self) -> f64 {
        self.smoothed_mps.value()
    }
}
