//! The path of a camera that has no frames: ẋ = λ(g − x), solved by the classical Runge–Kutta method.

use std::ops::Range;

use glam::DVec3;

use crate::math::hermite;

/// The method is of fourth order, so at this step it is within a few nanometres on a smooth goal.
const STEP_S: f64 = 1.0 / 400.0;

/// A solution that can be sampled at any time in its span.
#[derive(Debug, Clone)]
pub struct ContinuousPath {
    start_s: f64,
    /// Position and velocity after each step.
    knots: Vec<(DVec3, DVec3)>,
}

impl ContinuousPath {
    /// Solves for a point that starts at its goal.
    /// `lambda` may be up to about 1,000, beyond which the step is too long.
    ///
    /// Several points are solved at once, because one call gives the goals of all.
    pub fn solve<const N: usize>(
        goals: impl Fn(f64) -> [DVec3; N],
        lambdas: [f64; N],
        span_s: Range<f64>,
    ) -> [Self; N] {
        let steps = ((span_s.end - span_s.start) / STEP_S) as usize + 1;
        let mut paths =
            goals(span_s.start).map(|goal| Self { start_s: span_s.start, knots: vec![(goal, DVec3::ZERO)] });
        for step in 0..steps {
            let [middle, end] = [0.5, 1.0].map(|share| goals(span_s.start + (step as f64 + share) * STEP_S));
            for (index, path) in paths.iter_mut().enumerate() {
                let slope = |goal: DVec3, point: DVec3| lambdas[index] * (goal - point);
                let (point, first) = path.knots[step];
                let second = slope(middle[index], point + first * (STEP_S / 2.0));
                let third = slope(middle[index], point + second * (STEP_S / 2.0));
                let fourth = slope(end[index], point + third * STEP_S);
                let next = point + (first + 2.0 * (second + third) + fourth) * (STEP_S / 6.0);
                path.knots.push((next, slope(end[index], next)));
            }
        }
        paths
    }

    /// The position at `time_s`, by the cubic through the two nearest knots and their velocities.
    pub fn at(&self, time_s: f64) -> DVec3 {
        let steps = (time_s - self.start_s) / STEP_S;
        let before = (steps as usize).min(self.knots.len() - 2);
        hermite([self.knots[before], self.knots[before + 1]], STEP_S, steps - before as f64)
    }
}
