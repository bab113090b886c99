//! The names of the shots. To add one, add it here and give it a set-up in `setups.rs`.

use std::fmt;
use std::str::FromStr;

/// One way of looking at the race.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shot {
    /// Beside the leaders, from a tracking car.
    Follow,
    /// The stalls from the front quarter; it backs away as the field comes on.
    Gate,
    /// The whole field from a tower.
    HighPan,
    /// From straight ahead of the leaders.
    HeadOn,
    /// Most of the field, through a long lens from high up the track.
    Turn,
    /// Every contender, from a camera that comes to rest square to the line.
    Straight,
    /// The leaders, low and side on, up to the line.
    Finish,
    /// One horse from the front quarter.
    Closeup,
    /// The whole field from above.
    Aerial,
    /// Through a jockey's eyes.
    Jockey,
    /// Wherever the viewer puts it, around the leaders.
    Orbit,
}

impl Shot {
    /// Every shot, in the order that the viewer steps through them.
    pub const ALL: [Self; 11] = [
        Self::Follow,
        Self::Gate,
        Self::HighPan,
        Self::HeadOn,
        Self::Turn,
        Self::Straight,
        Self::Finish,
        Self::Closeup,
        Self::Aerial,
        Self::Jockey,
        Self::Orbit,
    ];

    /// The name used on the command line and in traces.
    pub fn name(self) -> &'static str {
        self.names().0
    }

    /// The name shown on screen.
    pub fn title(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Follow => ("follow", "Follow"),
            Self::Gate => ("gate", "Gate"),
            Self::HighPan => ("high-pan", "High pan"),
            Self::HeadOn => ("head-on", "Head-on"),
            Self::Turn => ("turn", "Long lens"),
            Self::Straight => ("straight", "Home straight"),
            Self::Finish => ("finish", "Finish line"),
            Self::Closeup => ("closeup", "Close-up"),
            Self::Aerial => ("aerial", "Aerial"),
            Self::Jockey => ("jockey", "Jockey’s view"),
            Self::Orbit => ("orbit", "Orbit"),
        }
    }

    /// Whether the camera stays on the line and lets the horses run out of the picture.
    pub fn stops_at_the_line(self) -> bool {
        matches!(self, Self::Straight | Self::Finish)
    }
}

/// Who picks the shots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ShotChoice {
    /// The director cuts between them as television does.
    #[default]
    Auto,
    /// One shot throughout.
    Hold(Shot),
}

impl ShotChoice {
    /// Every choice, `Auto` first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        std::iter::once(Self::Auto).chain(Shot::ALL.map(Self::Hold))
    }

    /// The name of every choice.
    pub fn names() -> impl Iterator<Item = &'static str> {
        Self::all().map(Self::name)
    }

    /// The name used on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Hold(shot) => shot.name(),
        }
    }

    /// The choice after this one, and after the last, `Auto` again.
    pub fn next(self) -> Self {
        Self::all().skip_while(|&choice| choice != self).nth(1).unwrap_or_default()
    }
}

impl fmt::Display for ShotChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A name that is not a shot's.
#[derive(Debug, thiserror::Error)]
#[error("the shots are {}", ShotChoice::names().collect::<Vec<_>>().join(", "))]
pub struct UnknownShot;

impl FromStr for ShotChoice {
    type Err = UnknownShot;

    fn from_str(name: &str) -> Result<Self, UnknownShot> {
        Self::all().find(|choice| choice.name().eq_ignore_ascii_case(name)).ok_or(UnknownShot)
    }
}
