//! The three ways of stepping ẋ = λ(g − x), by which a camera at x chases a goal g.
//!
//! Each is a case of one step, x += k(g₀ − x) + carry·(g₁ − g₀), where g₀ and g₁ are the last and the present goal. The
//! two usual laws chase the present goal alone, which is carry = k. So a law is no more than a choice of two [`Gains`].

use std::{fmt, str::FromStr};

use glam::DVec3;

use super::{Rate, UnknownName, choose};

/// The look-at point follows this much more tightly than the position, so the subject stays framed.
const LOOK_TIGHTNESS: f64 = 1.6;

/// How a frame's step is taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum Law {
    /// The same k in every frame, so the lag depends on the frame rate.
    Fixed,
    /// k = 1 − e^(−λΔt): exact for a goal that stands still.
    #[default]
    Exponential,
    /// Exact for a goal that moves in a straight line during the frame.
    Exact,
}

impl Law {
    /// Every law, in the order above. Flags, traces, the lab and the graphics all work from this list.
    pub const ALL: [Self; 3] = [Self::Fixed, Self::Exponential, Self::Exact];

    /// The name in flags and traces.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fixed => "fixed",
            Self::Exponential => "exponential",
            Self::Exact => "exact",
        }
    }

    /// Its place in [`Self::ALL`], which also gives it its colour.
    pub fn index(self) -> usize {
        self as usize
    }
}

impl fmt::Display for Law {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Law {
    type Err = UnknownName;

    fn from_str(word: &str) -> Result<Self, UnknownName> {
        choose(word, &Self::ALL, Self::name)
    }
}

/// A law with its constants.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Smoothing {
    /// The law in force.
    pub law: Law,
    /// The rate of the exponential and exact laws, per second. Above 0.
    pub lambda: f64,
    /// The factor of the fixed law. Above 0, at most 1.
    pub k: f64,
}

impl Default for Smoothing {
    fn default() -> Self {
        Self { law: Law::default(), lambda: 2.5, k: 0.08 }
    }
}

impl Smoothing {
    /// The same constants under another law.
    pub fn with_law(self, law: Law) -> Self {
        Self { law, ..self }
    }

    /// What the law does, in words that follow its name.
    pub fn description(self) -> String {
        match self.law {
            Law::Fixed => format!("with k = {} in every frame", self.k),
            Law::Exponential => format!("with k = 1 − e^(−λΔt) and λ = {}", self.lambda),
            Law::Exact => "which also allows for the goal moving during the frame".into(),
        }
    }

    /// The position's k in a frame of `dt_s`. It is 0 under every law when no time passes,
    /// so a pause holds the picture.
    pub fn factor(self, dt_s: f64) -> f64 {
        self.position_gains(dt_s).k
    }

    /// The rate at which the look-at point follows, which the exponential law nears as its frames get shorter.
    pub fn look_rate(self) -> Rate {
        Rate(LOOK_TIGHTNESS * self.lambda)
    }

    /// The frame rate at which the fixed and the exponential law have the same k, and so cannot be told apart.
    pub fn coinciding_fps(self) -> f64 {
        self.lambda / Rate::from_factor(self.k, 1.0).0
    }

    /// The time by which the position trails a goal at constant speed, in even frames of `dt_s`.
    pub fn lag_s(self, dt_s: f64) -> f64 {
        self.position_gains(dt_s).lag_s
    }

    pub(super) fn position_gains(self, dt_s: f64) -> Gains {
        self.gains(1.0, dt_s)
    }

    pub(super) fn look_gains(self, dt_s: f64) -> Gains {
        self.gains(LOOK_TIGHTNESS, dt_s)
    }

    fn gains(self, tightness: f64, dt_s: f64) -> Gains {
        let rate = Rate(tightness * self.lambda);
        if dt_s <= 0.0 {
            let lag_s = if self.law == Law::Fixed { 0.0 } else { rate.time_constant_s() };
            return Gains { k: 0.0, carry: 0.0, lag_s };
        }
        let towards_present_goal = |k: f64| {
            let k = (tightness * k).min(1.0);
            Gains { k, carry: k, lag_s: dt_s * (1.0 - k) / k }
        };
        match self.law {
            Law::Fixed => towards_present_goal(self.k),
            Law::Exponential => towards_present_goal(Rate(self.lambda).factor(dt_s)),
            Law::Exact => {
                let k = rate.factor(dt_s);
                Gains { k, carry: 1.0 - k / (rate.0 * dt_s), lag_s: rate.time_constant_s() }
            }
        }
    }
}

/// What a law does to one point in one frame.
#[derive(Debug, Clone, Copy)]
pub(super) struct Gains {
    /// The share of the gap to the last goal that closes.
    k: f64,
    /// The share of the goal's own movement that is followed at once.
    carry: f64,
    /// The time by which the point settles behind a steady goal, if every frame is like this one.
    pub lag_s: f64,
}

impl Gains {
    pub fn step(self, point: DVec3, last_goal: DVec3, goal: DVec3) -> DVec3 {
        point + self.k * (last_goal - point) + self.carry * (goal - last_goal)
    }
}
