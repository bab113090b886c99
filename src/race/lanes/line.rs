//! The line that a rider would take with nobody in the way: over to the rail, round it, and out again for the run home.

use std::f64::consts::TAU;
use std::ops::Range;

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::{Mover, RAIL_ROOM_M};
use crate::course::Course;
use crate::race::Gate;

/// Riders start to fan out when the last turn has this much left.
const TURNING_IN_M: Range<f64> = 0.0..130.0;

/// One rider's line.
pub struct Line {
    lane_m: f64,
    /// Where the field fans out, until this rider has.
    fan_at_m: Option<f64>,
    /// How much wider this rider comes than the others do.
    fan_m: f64,
    /// No horse runs dead straight: each wanders with this period and phase.
    wander: (f64, f64),
}

impl Line {
    pub fn new(course: &Course, gate: &Gate, stall: usize, rng: &mut Pcg64Mcg) -> Self {
        let fan_at_m = course.turns(gate.along_m).last().map(|turn| turn.end - rng.random_range(TURNING_IN_M));
        let rail_lane_m = RAIL_ROOM_M + rng.random_range(0.3..0.9);
        Self {
            // With no turn to save ground on, the field only closes up.
            lane_m: rail_lane_m + if fan_at_m.is_some() { 0.0 } else { 1.5 + 0.65 * gate.lane_m(stall) },
            fan_at_m,
            fan_m: rng.random_range(0.0..2.0),
            wander: (rng.random_range(10.0..18.0), rng.random_range(0.0..TAU)),
        }
    }

    /// Whether there is still ground to be saved by keeping in.
    pub fn has_turn_to_come(&self) -> bool {
        self.fan_at_m.is_some()
    }

    /// The lane to be in now. Those who turn for home wide come wider still, which is what opens gaps.
    pub fn ideal_lane_m(&mut self, mover: &Mover, race_s: f64) -> f64 {
        if self.fan_at_m.take_if(|at_m| mover.along_m >= *at_m).is_some() {
            self.lane_m = mover.lane_m + (0.7 * (mover.lane_m - self.lane_m)).clamp(0.0, 4.0) + self.fan_m;
        }
        self.lane_m + 0.2 * libm::sin(TAU * race_s / self.wander.0 + self.wander.1)
    }
}
