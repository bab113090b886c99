//! A horse in the track's own terms, and how it changes lane: at a shallow angle, building and losing its drift gently.

use crate::math::ease;

/// The sharpest angle at which a horse crosses the track, as a slope.
const STEEPEST_DRIFT: f64 = 0.06;
const HARDEST_SWERVE_MPS2: f64 = 1.1;
/// The time constants of a cascade: lane, sideways speed, sideways acceleration. Each is short enough not to overshoot.
const LANE_LAG_S: f64 = 1.5;
const DRIFT_LAG_S: f64 = 0.4;
const SWERVE_LAG_S: f64 = 0.12;
/// How far ahead a rider judges another's drift.
const ANTICIPATION_S: f64 = 1.0;

/// A horse's place and motion along and across the track.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mover {
    pub along_m: f64,
    pub along_mps: f64,
    pub lane_m: f64,
    lane_mps: f64,
    lane_mps2: f64,
    asked_mps: f64,
}

impl Mover {
    pub fn standing(along_m: f64, lane_m: f64) -> Self {
        Self { along_m, lane_m, ..Self::default() }
    }

    /// Where its drift is taking it.
    pub fn coming_lane_m(&self) -> f64 {
        self.lane_m + self.lane_mps * ANTICIPATION_S
    }

    /// Steers for a lane. Horses keep straight for their first strides.
    pub fn aim_at(&mut self, lane_m: f64, race_s: f64) {
        let steepest_mps = STEEPEST_DRIFT * self.along_mps.max(0.0) * ease((race_s - 1.5) / 3.0);
        self.asked_mps = ((lane_m - self.lane_m) / LANE_LAG_S).clamp(-steepest_mps, steepest_mps);
    }

    /// Moves sideways for one step, and returns how far.
    pub fn drift(&mut self, dt_s: f64) -> f64 {
        let asked_mps2 =
            ((self.asked_mps - self.lane_mps) / DRIFT_LAG_S).clamp(-HARDEST_SWERVE_MPS2, HARDEST_SWERVE_MPS2);
        self.lane_mps2 += (asked_mps2 - self.lane_mps2) * dt_s / (SWERVE_LAG_S + dt_s / 2.0);
        self.lane_mps += self.lane_mps2 * dt_s;
        self.lane_m += self.lane_mps * dt_s;
        self.lane_mps * dt_s
    }
}
