//! What the split view compares.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::motion::{FPS, Law};

const PANES: RangeInclusive<usize> = 2..=6;

/// A follow law at a virtual frame rate. It is written `fixed@30`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trial {
    /// How the camera chases its goal.
    pub law: Law,
    /// How often it steps, whatever the monitor does.
    pub fps: f64,
}

/// The two to six trials of a split view. It is written as a list with commas.
#[derive(Clone, Debug, PartialEq)]
pub struct Split(Vec<Trial>);

/// Why some text is not a [`Split`].
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum SplitError {
    /// Too few panes, or too many.
    #[error("a split view has {least} to {most} panes, not {0}", least = PANES.start(), most = PANES.end())]
    Count(usize),
    /// A pane that does not begin with a law and `@`.
    #[error("'{0}' is not LAW@FPS, where LAW is one of {laws}", laws = Law::ALL.map(Law::name).join(", "))]
    Law(String),
    /// A pane with a bad frame rate.
    #[error("the frame rate in '{0}' must be a number from {least} to {most}", least = FPS.start(), most = FPS.end())]
    Rate(String),
}

impl Split {
    /// The panes, from the top left.
    pub fn trials(&self) -> &[Trial] {
        &self.0
    }
}

impl Default for Split {
    /// At 30 fps the two laws happen to agree, so it takes a second rate to tell them apart.
    fn default() -> Self {
        Self(
            [Law::Fixed, Law::Exponential]
                .into_iter()
                .flat_map(|law| [30.0, 144.0].map(|fps| Trial { law, fps }))
                .collect(),
        )
    }
}

impl FromStr for Trial {
    type Err = SplitError;

    fn from_str(text: &str) -> Result<Self, SplitError> {
        let (law, fps) = text
            .split_once('@')
            .and_then(|(name, fps)| Some((name.trim().parse().ok()?, fps)))
            .ok_or_else(|| SplitError::Law(text.to_owned()))?;
        let fps = fps.trim().parse().ok().filter(|fps| FPS.contains(fps));
        Ok(Self { law, fps: fps.ok_or_else(|| SplitError::Rate(text.to_owned()))? })
    }
}

impl FromStr for Split {
    type Err = SplitError;

    fn from_str(text: &str) -> Result<Self, SplitError> {
        let trials = text.split(',').map(str::parse).collect::<Result<Vec<_>, _>>()?;
        if PANES.contains(&trials.len()) { Ok(Self(trials)) } else { Err(SplitError::Count(trials.len())) }
    }
}

impl fmt::Display for Split {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let trials: Vec<_> = self.0.iter().map(|trial| format!("{}@{}", trial.law.name(), trial.fps)).collect();
        f.write_str(&trials.join(","))
    }
}
