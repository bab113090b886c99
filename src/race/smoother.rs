//! A smooth curve through weighted observations: a penalised B-spline (Eilers and Marx's P-spline).
//!
//! Everything that is fitted here is fitted with this: a horse's place in the field, its GPS fixes, a rail. The curve
//! minimises the weighted squared misses plus the integral of a squared derivative. The equations are banded, so the
//! time is linear in the length.

use std::ops::Range;

/// A cubic B-spline touches four coefficients at a time.
const BAND: usize = 4;

/// A fit being put together.
#[derive(Clone)]
pub struct Smoother {
    start: f64,
    spacing: f64,
    /// Row i holds the normal matrix from its diagonal rightwards.
    bands: Vec<[f64; BAND]>,
    sums: Vec<f64>,
}

/// A fitted curve. Outside its span it carries straight on.
#[derive(Clone)]
pub struct Curve {
    start: f64,
    spacing: f64,
    coefficients: Vec<f64>,
}

impl Smoother {
    /// A curve over `span` that can bend about every `spacing`.
    pub fn new(span: Range<f64>, spacing: f64) -> Self {
        let count = ((span.end - span.start) / spacing).ceil().max(1.0) as usize + BAND - 1;
        Self { start: span.start, spacing, bands: vec![[0.0; BAND]; count], sums: vec![0.0; count] }
    }

    /// Charges `weight` times the integral of the square of the first, second or third derivative.
    pub fn stiffen(mut self, derivative: usize, weight: f64) -> Self {
        const DIFFERENCES: [[f64; BAND]; 3] = [[-1.0, 1.0, 0.0, 0.0], [1.0, -2.0, 1.0, 0.0], [-1.0, 3.0, -3.0, 1.0]];
        let weight = (0..derivative).fold(weight * self.spacing, |weight, _| weight / (self.spacing * self.spacing));
        for first in 0..self.sums.len() - derivative {
            self.add(first, &DIFFERENCES[derivative - 1][..=derivative], 0.0, weight);
        }
        self
    }

    /// The curve should be within about `tolerance` of `value` at `x`.
    pub fn observe(&mut self, x: f64, value: f64, tolerance: f64) {
        let (first, values, _) = basis((x - self.start) / self.spacing, self.sums.len());
        self.add(first, &values, value, 1.0 / (tolerance * tolerance));
    }

    /// The curve's slope should be within about `tolerance` of `slope` at `x`.
    pub fn observe_slope(&mut self, x: f64, slope: f64, tolerance: f64) {
        let (first, _, slopes) = basis((x - self.start) / self.spacing, self.sums.len());
        self.add(first, &slopes.map(|slope| slope / self.spacing), slope, 1.0 / (tolerance * tolerance));
    }

    fn add(&mut self, first: usize, row: &[f64], target: f64, weight: f64) {
        for (i, a) in row.iter().enumerate() {
            self.sums[first + i] += weight * a * target;
            for (offset, b) in row[i..].iter().enumerate() {
                self.bands[first + i][offset] += weight * a * b;
            }
        }
    }

    /// Solves by elimination, which needs no pivoting as the matrix is positive definite.
    pub fn solve(&self) -> Curve {
        let (mut bands, mut sums) = (self.bands.clone(), self.sums.clone());
        let count = sums.len();
        for i in 0..count {
            // Too few observations leave the curve undecided; this decides it rather than divide by zero.
            bands[i][0] = bands[i][0].max(self.bands[i][0] * 1e-13).max(1e-30);
            for below in 1..BAND.min(count - i) {
                let factor = bands[i][below] / bands[i][0];
                sums[i + below] -= factor * sums[i];
                for offset in below..BAND {
                    bands[i + below][offset - below] -= factor * bands[i][offset];
                }
            }
        }
        for i in (0..count).rev() {
            let known: f64 = (1..BAND.min(count - i)).map(|offset| bands[i][offset] * sums[i + offset]).sum();
            sums[i] = (sums[i] - known) / bands[i][0];
        }
        Curve { start: self.start, spacing: self.spacing, coefficients: sums }
    }
}

impl Curve {
    /// The value at `x`.
    pub fn at(&self, x: f64) -> f64 {
        let (first, values, _) = basis((x - self.start) / self.spacing, self.coefficients.len());
        self.combine(first, values)
    }

    /// The slope at `x`.
    pub fn slope(&self, x: f64) -> f64 {
        let (first, _, slopes) = basis((x - self.start) / self.spacing, self.coefficients.len());
        self.combine(first, slopes) / self.spacing
    }

    fn combine(&self, first: usize, weights: [f64; BAND]) -> f64 {
        weights.iter().zip(&self.coefficients[first..]).map(|(weight, coefficient)| weight * coefficient).sum()
    }
}

/// The first coefficient that matters at `knots` from the start, and the weights of the four in value and in slope.
fn basis(knots: f64, count: usize) -> (usize, [f64; BAND], [f64; BAND]) {
    let first = (knots.max(0.0) as usize).min(count - BAND);
    let t = (knots - first as f64).clamp(0.0, 1.0);
    let (u, beyond) = (1.0 - t, knots - first as f64 - t);
    let values = [u * u * u, 4.0 - 3.0 * t * t * (2.0 - t), 4.0 - 3.0 * u * u * (2.0 - u), t * t * t];
    let slopes = [-u * u / 2.0, t * (1.5 * t - 2.0), u * (2.0 - 1.5 * u), t * t / 2.0];
    (first, std::array::from_fn(|i| values[i] / 6.0 + slopes[i] * beyond), slopes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_parabola_costs_a_third_derivative_penalty_nothing() {
        let mut smoother = Smoother::new(0.0..10.0, 1.0).stiffen(3, 100.0);
        for x in [0.5, 4.2, 9.0] {
            smoother.observe(x, x * x - 3.0, 0.1);
        }
        let curve = smoother.solve();
        assert!((curve.at(7.0) - 46.0).abs() < 1e-6 && (curve.slope(7.0) - 14.0).abs() < 1e-6);
        assert!((curve.at(12.0) - (97.0 + 2.0 * 20.0)).abs() < 1e-6, "straight on beyond the span");
    }
}
