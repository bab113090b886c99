//! Builds the venue and the runners into a [`Scene`], and poses them for a moment of the race.
//!
//! The stage keeps no history: any moment can follow any other, which is what lets split panes, replays and the photo
//! finish share one scene.

pub mod guest;
mod kickback;
mod lettering;
mod numbers;
mod quality;
pub mod runner;
mod venue;

use std::sync::Arc;

use crate::race::{Race, RunnerState};
use crate::scene::Scene;
use kickback::Kickback;
use runner::{Field, HorseModel, Stride};
use venue::Venue;

pub use quality::Quality;

/// The scene of one race.
pub struct Stage {
    scene: Scene,
    venue: Venue,
    field: Field,
    kickback: Kickback,
}

impl Stage {
    /// Builds the course and its runners. [`pose`](Self::pose) it before it is drawn.
    pub fn new(race: Arc<Race>, horses: &HorseModel) -> Self {
        let mut scene = Scene::default();
        let field = Field::new(&mut scene, &race, horses);
        let venue = Venue::new(&mut scene, &race);
        let kickback = Kickback::new(&mut scene, race.course.surface(), race.runners.len());
        Self { scene, venue, field, kickback }
    }

    /// What there is to draw.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Puts everything where it is at `race_s`, given each runner's state and stride then.
    pub fn pose(&mut self, race_s: f64, states: &[RunnerState], strides: &[Stride]) {
        self.venue.pose(&mut self.scene, race_s);
        self.field.pose(&mut self.scene, race_s, states, strides);
        self.kickback.pose(&mut self.scene, race_s, states);
    }
}
