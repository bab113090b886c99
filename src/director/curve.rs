//! Smooth functions. A camera's goal is built from these alone, because every kink in it shows as a jolt.

use crate::math::b_spline;

/// A function of time with continuous acceleration: a uniform cubic B-spline. It is constant beyond its ends.
#[derive(Clone, Debug)]
pub(super) struct Curve {
    start_s: f64,
    knots: Vec<f64>,
}

impl Curve {
    /// Time between knots.
    pub const STEP_S: f64 = 0.25;

    /// The curve through `knots`, the first of which is at `start_s`.
    pub fn new(start_s: f64, knots: Vec<f64>) -> Self {
        Self { start_s, knots }
    }

    /// Replaces each knot by the greatest or least (as `pick` has it) within `radius` knots. Done before a blur, this
    /// makes a frame open ahead of the horse that needs it.
    pub fn widened(self, radius: isize, pick: fn(f64, f64) -> f64) -> Self {
        self.filtered(|near| (-radius..=radius).map(near).fold(near(0), pick))
    }

    /// Three box filters, which come close to a Gaussian. A steady speed passes through with no delay.
    pub fn blurred(self, radius: isize) -> Self {
        let mean = |near: &dyn Fn(isize) -> f64| (-radius..=radius).map(near).sum::<f64>() / (2 * radius + 1) as f64;
        self.filtered(mean).filtered(mean).filtered(mean)
    }

    fn filtered(&self, filter: impl Fn(&dyn Fn(isize) -> f64) -> f64) -> Self {
        let knots = (0..self.knots.len() as isize).map(|i| filter(&|offset| self.knot(i + offset)));
        Self::new(self.start_s, knots.collect())
    }

    fn knot(&self, index: isize) -> f64 {
        self.knots[index.clamp(0, self.knots.len() as isize - 1) as usize]
    }

    pub fn at(&self, time_s: f64) -> f64 {
        let place = ((time_s - self.start_s) / Self::STEP_S).clamp(-1.0, self.knots.len() as f64);
        let (index, t) = (place.floor() as isize, place - place.floor());
        b_spline([-1, 0, 1, 2].map(|offset| self.knot(index + offset)), t).0
    }
}

/// The lesser of two values, with the corner rounded off where they are within `blend` of each other.
pub(super) fn soft_min(a: f64, b: f64, blend: f64) -> f64 {
    let overlap = (blend - (a - b).abs()).max(0.0);
    a.min(b) - overlap * overlap / (4.0 * blend)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_steady_speed_is_not_delayed() {
        let knots = (0..80).map(|i| 17.0 * (f64::from(i) * Curve::STEP_S - 3.0)).collect();
        let curve = Curve::new(-3.0, knots).blurred(3);
        for time_s in [1.0, 4.37, 9.999] {
            assert!((curve.at(time_s) - 17.0 * time_s).abs() < 1e-9);
        }
    }
}
