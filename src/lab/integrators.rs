//! The integrators against closed forms, and on a race's own speed curves.
//!
//! The curves are frozen. Simulating the race again at another rate would change who blocks whom, which is not
//! integration error.

use serde::Serialize;

use crate::motion::Integrator;
use crate::race::Race;

pub(super) const CASE_S: f64 = 4.0;

/// A motion whose distance is known exactly.
pub(super) struct Case {
    pub name: &'static str,
    pub description: &'static str,
    /// Distance, speed and acceleration at a time.
    pub at: fn(f64) -> [f64; 3],
}

pub(super) const CASES: [Case; 3] = [
    Case { name: "constant speed", description: "17 m/s", at: |t| [17.0 * t, 17.0, 0.0] },
    Case { name: "constant acceleration", description: "5 m/s² from rest", at: |t| [2.5 * t * t, 5.0 * t, 5.0] },
    RACING_START,
];

/// The fit to a tracked horse's start.
pub(super) const RACING_START: Case = Case {
    name: "varying acceleration",
    description: "a racing start, v = 18(1 − e^(−t/3.3)) m/s",
    at: |t| {
        let (top_mps, rise_s) = (18.0, 3.3);
        let speed_mps = -top_mps * (-t / rise_s).exp_m1();
        [top_mps * t - rise_s * speed_mps, speed_mps, (top_mps - speed_mps) / rise_s]
    },
};

/// How far an integrator is from a closed form after four seconds.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct MotionError {
    /// The integrator.
    #[serde(serialize_with = "super::by_name")]
    pub integrator: Integrator,
    /// The kind of motion.
    pub case: &'static str,
    /// Steps a second.
    pub fps: f64,
    /// Its distance less the true one.
    pub error_m: f64,
}

/// What an integrator does to a race's result.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct FinishShift {
    /// The integrator.
    #[serde(serialize_with = "super::by_name")]
    pub integrator: Integrator,
    /// Steps a second.
    pub fps: f64,
    /// The largest change in a finishing time; negative is early.
    pub max_shift_ms: f64,
    /// How many finishers would be passed by the one behind.
    pub places_swapped: usize,
}

pub(super) fn against_closed_forms(rates_fps: &[f64]) -> Vec<MotionError> {
    let mut errors = Vec::new();
    for case in &CASES {
        for integrator in Integrator::ALL {
            let error =
                |&fps| MotionError { integrator, case: case.name, fps, error_m: error_m(case, integrator, fps) };
            errors.extend(rates_fps.iter().map(error));
        }
    }
    errors
}

fn error_m(case: &Case, integrator: Integrator, fps: f64) -> f64 {
    let step_m = |step: u32| {
        let [from_s, to_s] = [step, step + 1].map(|step| (f64::from(step) / fps).min(CASE_S));
        let ([_, start_mps, acceleration_mps2], [_, end_mps, _]) = ((case.at)(from_s), (case.at)(to_s));
        integrator.distance_m(start_mps, end_mps, acceleration_mps2, to_s - from_s)
    };
    (0..(CASE_S * fps).ceil() as u32).map(step_m).sum::<f64>() - (case.at)(CASE_S)[0]
}

pub(super) fn on_race(race: &Race, fps: f64) -> impl Iterator<Item = FinishShift> {
    let finishers: Vec<_> = race
        .results
        .iter()
        .filter_map(|finish| finish.race_s.map(|true_s| (true_s, shifts_s(race, finish.runner, true_s, fps))))
        .collect();
    Integrator::ALL.into_iter().enumerate().map(move |(index, integrator)| {
        let shifts_s = finishers.iter().map(|(_, shifts_s)| shifts_s[index]);
        let is_swapped = |pair: &&[(f64, [f64; 3])]| {
            let [(ahead_s, ahead_shifts_s), (behind_s, behind_shifts_s)] = [pair[0], pair[1]];
            // A dead heat has no order to lose.
            behind_s - ahead_s > 1e-6 && behind_s + behind_shifts_s[index] < ahead_s + ahead_shifts_s[index]
        };
        FinishShift {
            integrator,
            fps,
            max_shift_ms: 1000.0 * shifts_s.max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or_default(),
            places_swapped: finishers.windows(2).filter(is_swapped).count(),
        }
    })
}

/// How much later than `true_s` each integrator brings a runner to the line.
fn shifts_s(race: &Race, runner: usize, true_s: f64, fps: f64) -> [f64; 3] {
    // Central differences over this time, of positions up to 8 km, keep about seven digits of the acceleration.
    const NUDGE_S: f64 = 1e-3;
    let motion_at = |race_s: f64| {
        let [before, now, after] =
            [-NUDGE_S, 0.0, NUDGE_S].map(|nudge_s| race.timeline.along_m(runner, race_s + nudge_s));
        [now, (after - before) / (2.0 * NUDGE_S), (after - 2.0 * now + before) / (NUDGE_S * NUDGE_S)]
    };
    let steps = (true_s * fps).ceil() as u32;
    let mut start = motion_at(0.0);
    let mut reached_m = [start[0]; 3];
    for step in 1..=steps {
        let to_s = (f64::from(step) / fps).min(true_s);
        let (end, dt_s) = (motion_at(to_s), to_s - f64::from(step - 1) / fps);
        for (reached_m, integrator) in reached_m.iter_mut().zip(Integrator::ALL) {
            *reached_m += integrator.distance_m(start[1], end[1], start[2], dt_s);
        }
        start = end;
    }
    // At the true time the runner is on the line; any distance still to go takes it that much longer.
    let [line_m, speed_mps, _] = start;
    reached_m.map(|reached_m| (line_m - reached_m) / speed_mps)
}
