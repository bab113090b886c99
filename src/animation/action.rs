//! One playback of a clip.

use std::sync::Arc;

use super::Clip;

/// What an action does at the end of its clip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Looping {
    /// It begins again.
    #[default]
    Repeat,
    /// It holds the last pose.
    Once,
}

/// Where a clip has got to, how fast it plays and how much it counts.
#[derive(Clone, Debug)]
pub struct Action {
    /// What is played.
    pub clip: Arc<Clip>,
    /// Seconds into the clip.
    pub time: f32,
    /// Multiplies each step of time, so changing it never makes the pose jump. Below 0 the clip plays backwards.
    pub time_scale: f32,
    /// Its share in a blend. At 0 it costs nothing to pose.
    pub weight: f32,
    /// What happens at the end.
    pub looping: Looping,
}

impl Action {
    /// Plays the clip from its start, at its own speed and full weight, over and over.
    pub fn new(clip: Arc<Clip>) -> Self {
        Self { clip, time: 0.0, time_scale: 1.0, weight: 1.0, looping: Looping::Repeat }
    }

    /// Moves on by `dt_s` times the time scale.
    pub fn update(&mut self, dt_s: f32) {
        let (time, duration_s) = (self.time + dt_s * self.time_scale, self.clip.duration_s());
        self.time = match self.looping {
            Looping::Repeat if duration_s > 0.0 => time.rem_euclid(duration_s),
            _ => time.clamp(0.0, duration_s),
        };
    }
}
