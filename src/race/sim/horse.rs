//! One horse and rider in the race. The rider decides ten times a second; the horse answers smoothly, at every step.

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::body::Body;
use super::tactics::{Pacemaker, Tactics};
use super::traffic::Traffic;
use crate::course::Course;
use crate::math::ease;
use crate::motion::Integrator;
use crate::race::lanes::{Line, Mover};
use crate::race::{Form, Gate, pull_up};

/// How long a horse takes to answer its rider.
const PACE_LAG_S: f64 = 0.25;
/// A rider keeps to a chosen line for this long before thinking again.
const COMMITMENT_S: f64 = 0.9;

/// What every rider knows.
pub struct Outlook<'a> {
    pub pacemaker: &'a Pacemaker,
    pub race_s: f64,
    pub first_home_s: Option<f64>,
}

pub struct Horse {
    pub mover: Mover,
    pub tactics: Tactics,
    pub home_s: Option<f64>,
    body: Body,
    line: Line,
    /// When it leaves the stall.
    break_s: f64,
    speed_mps: f64,
    acceleration_mps2: f64,
    /// Ground for each metre along the rail, in the present lane.
    stretch: f64,
    shelter: f64,
    asked_mps2: f64,
    /// The line that the rider has chosen, and when to think about it again.
    line_m: f64,
    rethink_s: f64,
}

impl Horse {
    pub fn new(form: Form, stall: usize, gate: &Gate, course: &Course, going: f64, rng: &mut Pcg64Mcg) -> Self {
        let lane_m = gate.lane_m(stall);
        let (luck, dwell): (f64, f64) = (rng.random_range(-7.0..7.0), rng.random());
        Self {
            mover: Mover::standing(gate.along_m, lane_m),
            tactics: Tactics::new(form.style, -gate.along_m, gate.stalls, rng),
            home_s: None,
            body: Body::new(form, luck, going),
            line: Line::new(course, gate, stall, rng),
            break_s: 0.08 + 0.25 * dwell * dwell,
            speed_mps: 0.0,
            acceleration_mps2: 0.0,
            stretch: 1.0,
            shelter: 0.0,
            asked_mps2: 0.0,
            line_m: lane_m,
            // Riders keep straight for the first strides.
            rethink_s: rng.random_range(3.0..4.5),
        }
    }

    /// Looks round and chooses a pace and a line.
    pub fn decide(&mut self, traffic: &Traffic, outlook: &Outlook) {
        let along_m = self.mover.along_m;
        let limit_mps2 = (traffic.speed_limit_mps() * self.stretch - self.speed_mps) * 1.6;
        let wanted_mps2 = if let Some((home_s, first_home_s)) = self.home_s.zip(outlook.first_home_s) {
            let wanted_mps = pull_up::speed_mps(outlook.race_s - first_home_s) * self.stretch;
            // One that was checked behind another walks on again.
            let catching_up =
                ((wanted_mps - self.speed_mps) / 0.9).clamp(0.0, 0.3) * ease((outlook.race_s - home_s) / 9.0);
            pull_up::acceleration_mps2(self.speed_mps, wanted_mps, outlook.race_s - home_s) + catching_up
        } else {
            let wanted_mps =
                self.tactics.speed_mps(&self.body, along_m, self.stretch, outlook.pacemaker, outlook.race_s);
            if outlook.race_s >= self.rethink_s {
                self.line_m = self.choose_line(traffic, outlook, wanted_mps / self.stretch);
                self.rethink_s = outlook.race_s + COMMITMENT_S;
            }
            (wanted_mps - self.speed_mps).max(-0.6).min(self.body.best_acceleration_mps2(self.speed_mps))
        };
        self.asked_mps2 = wanted_mps2.min(limit_mps2.max(-2.2));
        self.shelter = traffic.shelter();

        let (inner_m, outer_m) = traffic.room_m();
        let aim_m = if inner_m > outer_m { (inner_m + outer_m) / 2.0 } else { self.line_m.clamp(inner_m, outer_m) };
        self.mover.aim_at(aim_m, outlook.race_s);
    }

    /// The best of the lanes within reach: near the rider's own line, but not behind a slower horse.
    fn choose_line(&mut self, traffic: &Traffic, outlook: &Outlook, wanted_mps: f64) -> f64 {
        let Mover { along_m, lane_m, .. } = self.mover;
        let ideal_m = self.line.ideal_lane_m(&self.mover, outlook.race_s);
        let cost_per_m = if self.line.has_turn_to_come() { 0.12 } else { 0.05 };
        let impatience = 0.25 + 0.75 * self.tactics.urgency(along_m);
        let cost = |line_m: f64| {
            let dither = 0.03 * (line_m - self.line_m).abs().min(1.5);
            cost_per_m * (line_m - ideal_m).abs() + impatience * traffic.hindrance_mps(line_m, wanted_mps) + dither
        };
        let (inner_m, outer_m) = traffic.room_m();
        let sidesteps = (-6..=8).map(|step| lane_m + 0.45 * f64::from(step));
        let lines = [ideal_m.clamp(lane_m - 3.0, lane_m + 3.0), self.line_m].into_iter().chain(sidesteps);
        let reachable = lines.map(|line_m| line_m.min(outer_m).max(inner_m));
        let best = reachable.map(|line_m| (line_m, cost(line_m))).min_by(|a, b| a.1.total_cmp(&b.1));
        best.map_or(lane_m, |(line_m, _)| line_m)
    }

    /// Runs for one step that ends at `race_s`.
    pub fn advance(&mut self, course: &Course, integrator: Integrator, race_s: f64, dt_s: f64) {
        if race_s - dt_s < self.break_s {
            return;
        }
        let (from_mps, from_mps2) = (self.speed_mps, self.acceleration_mps2);
        self.acceleration_mps2 += (self.asked_mps2 - from_mps2) * dt_s / (PACE_LAG_S + dt_s / 2.0);
        self.speed_mps = (from_mps + (from_mps2 + self.acceleration_mps2) / 2.0 * dt_s).max(0.0);
        self.body.work(self.speed_mps, self.acceleration_mps2, self.shelter, dt_s);

        let mover = &mut self.mover;
        let across_m = mover.drift(dt_s);
        let ground_m = integrator.distance_m(from_mps, self.speed_mps, from_mps2, dt_s);
        self.stretch = course.frame(mover.along_m).stretch(mover.lane_m);
        mover.along_m += (ground_m * ground_m - across_m * across_m).max(0.0).sqrt() / self.stretch;
        mover.along_mps = self.speed_mps / self.stretch;
        if mover.along_m >= 0.0 && self.home_s.is_none() {
            self.home_s = Some(race_s);
        }
    }
}
