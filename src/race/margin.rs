//! The distance between two horses, as racing names it.

use std::fmt;

/// A length.
pub const LENGTH_M: f64 = 2.4;

/// The margins that a judge gives, and what each stands for in metres.
#[rustfmt::skip]
const SCALE: [(&str, f64); 22] = [
    ("dead heat", 0.0), ("nose", 0.2), ("head", 0.4), ("neck", 0.8), ("½", 1.2), ("¾", 1.8), ("1", 2.4), ("1¼", 3.0),
    ("1½", 3.6), ("1¾", 4.2), ("2", 4.8), ("2½", 6.0), ("3", 7.2), ("3½", 8.4), ("4", 9.6), ("5", 12.0), ("6", 14.4),
    ("7", 16.8), ("8", 19.2), ("9", 21.6), ("10", 24.0), ("distance", 26.4),
];

/// The nearest step on the judge's scale to a gap. It displays as `nose`, `neck`, `1¼` (lengths) or `distance`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Margin(usize);

impl Margin {
    /// Nothing between them.
    pub const DEAD_HEAT: Self = Self(0);

    /// The margin for a gap. However small the gap, it is at least a nose.
    pub fn from_metres(gap_m: f64) -> Self {
        Self(1 + SCALE[1..].windows(2).take_while(|pair| gap_m > (pair[0].1 + pair[1].1) / 2.0).count())
    }

    /// The margin with this label.
    pub(super) fn labelled(label: &str) -> Option<Self> {
        SCALE.iter().position(|step| step.0 == label).map(Self)
    }

    /// The gap that it stands for.
    pub fn metres(self) -> f64 {
        SCALE[self.0].1
    }

    /// What the judge calls it.
    pub fn label(self) -> &'static str {
        SCALE[self.0].0
    }
}

impl fmt::Display for Margin {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.label())
    }
}
