//! What `furlong race --positions` knows that other tracking does not: the line, the distance and the clock.

use glam::FloatExt;

use crate::race::DISTANCE_M;
use crate::race::tracking::Fix;

/// The post is the origin, and the line runs from it along z, to whichever side the track lies.
pub const FINISH_LINE: [f64; 4] = [0.0, -10.0, 0.0, 10.0];
/// No track is wider, and no back straight is nearer.
const ON_THE_LINE_M: f64 = 60.0;

/// A fix, and the distance from the official start that has been run to it.
pub type Passing = (Fix, f64);

/// The moments at which the official clock starts and stops, as far as the rows so far tell.
#[derive(Default)]
pub struct Timekeeper {
    start_s: Option<f64>,
    /// The furthest that anyone has run to the line, as a long race passes it early too, and when the first did.
    finish: Option<(f64, f64)>,
}

impl Timekeeper {
    /// Takes two rows of one runner.
    pub fn watch(&mut self, (from, from_m): Passing, (to, to_m): Passing) {
        if !(0.0..ON_THE_LINE_M).contains(&(to_m - from_m)) {
            return;
        }
        if from_m < 0.0 && to_m >= 0.0 {
            let time_s = from.time_s.lerp(to.time_s, f64::inverse_lerp(from_m, to_m, 0.0));
            self.start_s = Some(self.start_s.map_or(time_s, |start_s| start_s.min(time_s)));
        }
        if (from.position.x < 0.0) != (to.position.x < 0.0) && to.position.y.abs() < ON_THE_LINE_M {
            let share = f64::inverse_lerp(from.position.x, to.position.x, 0.0);
            // To the decimetre, which hides the rounding of the file's digits.
            let (run_m, time_s) =
                ((10.0 * from_m.lerp(to_m, share)).round() / 10.0, from.time_s.lerp(to.time_s, share));
            let is_better =
                |(best_m, best_s): (f64, f64)| run_m > best_m + 1.0 || (run_m > best_m - 1.0 && time_s < best_s);
            if self.finish.is_none_or(is_better) {
                self.finish = Some((run_m, time_s));
            }
        }
    }

    pub fn distance_m(&self) -> Option<f64> {
        self.finish.map(|(distance_m, _)| distance_m).filter(|distance_m| DISTANCE_M.contains(distance_m))
    }

    pub fn winning_time_s(&self) -> Option<f64> {
        self.distance_m().and(Some(self.finish?.1 - self.start_s?))
    }
}
