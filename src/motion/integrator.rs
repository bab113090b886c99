//! Distance as the area under the speed curve, one step at a time.

use std::{fmt, str::FromStr};

use super::{UnknownName, choose};

/// A rule for the distance covered in one step.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum Integrator {
    /// Δx = v₁Δt: exact only at constant speed.
    Rectangle,
    /// Δx = (v₀ + v₁)Δt/2: exact at constant acceleration, second order otherwise.
    #[default]
    Trapezoid,
    /// Δx = v₀Δt + aΔt²/2: assumes that the acceleration holds for the step.
    Kinematic,
}

impl Integrator {
    /// Every integrator.
    pub const ALL: [Self; 3] = [Self::Rectangle, Self::Trapezoid, Self::Kinematic];

    /// The name in flags and reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rectangle => "rectangle",
            Self::Trapezoid => "trapezoid",
            Self::Kinematic => "kinematic",
        }
    }

    /// The distance covered in `dt_s`, from the speeds at the step's two ends and the acceleration at its start.
    pub fn distance_m(self, start_mps: f64, end_mps: f64, acceleration_mps2: f64, dt_s: f64) -> f64 {
        match self {
            Self::Rectangle => end_mps * dt_s,
            Self::Trapezoid => (start_mps + end_mps) * dt_s / 2.0,
            Self::Kinematic => start_mps * dt_s + acceleration_mps2 * dt_s * dt_s / 2.0,
        }
    }
}

impl fmt::Display for Integrator {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Integrator {
    type Err = UnknownName;

    fn from_str(word: &str) -> Result<Self, UnknownName> {
        choose(word, &Self::ALL, Self::name)
    }
}
