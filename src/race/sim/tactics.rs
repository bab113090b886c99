//! What a rider wants: a station in the field, and a moment to go for home.
//!
//! The tempo is set by an imaginary pacemaker, which dashes from the gate, settles, and winds up again before the last
//! turn. Each rider holds a station behind it until their own moment comes, and from then on spends all that is left.

use std::f64::consts::TAU;

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::body::Body;
use crate::math::ease;
use crate::race::Style;

/// When the pacemaker is away, which is when the quickest real starter is.
pub const AWAY_S: f64 = 0.25;
/// The speed of the scramble for places.
const DASH_MPS: f64 = 18.25;
/// Riders go for home a little harder than they can keep up, so the last furlong is run on empty.
const EAGERNESS: f64 = 1.012;

/// The imaginary horse that the field follows.
pub struct Pacemaker {
    pub along_m: f64,
    pub speed_mps: f64,
    body: Body,
    pub distance_m: f64,
    even_mps: f64,
    cruise_mps: f64,
}

impl Pacemaker {
    pub fn new(gate_m: f64, going: f64, rng: &mut Pcg64Mcg) -> Self {
        let body = Body::par(going);
        let even_mps = body.sustainable_mps(-gate_m);
        let cruise_mps = even_mps * rng.random_range(0.97..0.99);
        Self { along_m: gate_m, speed_mps: 0.0, body, distance_m: -gate_m, even_mps, cruise_mps }
    }

    pub fn advance(&mut self, dt_s: f64) {
        let settled = ease((self.distance_m + self.along_m - 240.0) / 260.0);
        let winding_up = ease((self.along_m + 850.0) / 400.0);
        let running_mps = self.cruise_mps + (self.even_mps - self.cruise_mps) * winding_up;
        let dash_mps = DASH_MPS.max(1.03 * self.even_mps);
        let wanted_mps = dash_mps + (running_mps - dash_mps) * settled;
        let gain_mps = (wanted_mps - self.speed_mps).min(self.body.best_acceleration_mps2(self.speed_mps)) * dt_s;
        self.along_m += (self.speed_mps + gain_mps / 2.0) * dt_s;
        self.speed_mps += gain_mps;
    }
}

/// One rider's plan.
pub struct Tactics {
    /// How far behind the pacemaker to sit.
    pub station_m: f64,
    /// How far out to go for home.
    move_at_m: f64,
    /// Nobody holds a station exactly: each wanders with this period and phase.
    wander: (f64, f64),
}

impl Tactics {
    /// A plan for one of a field of `runners`.
    pub fn new(style: Style, distance_m: f64, runners: usize, rng: &mut Pcg64Mcg) -> Self {
        let (station_m, move_at_m) = match style {
            Style::FrontRunner => (0.0..1.5, 420.0..520.0),
            Style::Stalker => (3.0..9.0, 440.0..560.0),
            Style::Closer => (8.0..17.0, 500.0..640.0),
            Style::DeepCloser => (16.0..25.0, 560.0..720.0),
        };
        let spread = (distance_m / 1600.0).min(1.15) * (runners as f64 / 12.0).sqrt().max(0.6);
        Self {
            station_m: rng.random_range(station_m) * spread,
            move_at_m: rng.random_range(move_at_m),
            wander: (rng.random_range(22.0..40.0), rng.random_range(0.0..TAU)),
        }
    }

    /// From 0 while waiting to 1 when riding a finish.
    pub fn urgency(&self, along_m: f64) -> f64 {
        ease((along_m + self.move_at_m) / 100.0 + 0.5)
    }

    /// The speed to ask for. `stretch` is the cost of the present lane.
    pub fn speed_mps(&self, body: &Body, along_m: f64, stretch: f64, pacemaker: &Pacemaker, race_s: f64) -> f64 {
        let taken_up = ease((pacemaker.distance_m + along_m) / 330.0).max(0.35 * ease(race_s / 8.0));
        let station_m = (self.station_m + self.wandering(race_s) * (0.1 * self.station_m).min(1.6)) * taken_up;
        let astray_m = pacemaker.along_m - station_m - along_m;
        // Out of the gate everyone rides as hard as they can.
        let hurry_mps = 6.0 * (1.0 - ease(race_s / 4.0));
        let waiting_mps = (pacemaker.speed_mps + (0.3 * astray_m).clamp(-1.0, 0.6)) * stretch + hurry_mps;
        // A beaten horse is kept up with the rest until it cracks.
        let driving_mps = (body.sustainable_mps(-along_m) * EAGERNESS).max(pacemaker.even_mps * 0.99);
        waiting_mps + (driving_mps - waiting_mps) * self.urgency(along_m)
    }

    fn wandering(&self, race_s: f64) -> f64 {
        libm::sin(TAU * race_s / self.wander.0 + self.wander.1)
    }
}
