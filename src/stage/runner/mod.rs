//! The runners' interface to the rest of the stage. It draws nothing yet.

use crate::race::{Race, RunnerState};
use crate::scene::Scene;

/// The model that every runner is drawn with.
#[derive(Clone)]
pub struct HorseModel;

impl HorseModel {
    /// Our own horse and jockey.
    pub fn built_in() -> Self {
        Self
    }
}

/// One runner's gait history.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stride;

impl Stride {
    /// Standing in the stall.
    pub fn new(_runner: usize) -> Self {
        Self
    }

    /// Moves on by one frame.
    pub fn step(&mut self, _horses: &HorseModel, _state: &RunnerState, _smoothed_speed_mps: f64, _dt_s: f64) {}
}

pub(super) struct Field;

impl Field {
    pub fn new(_scene: &mut Scene, _race: &Race, _horses: &HorseModel) -> Self {
        Self
    }

    pub fn pose(&mut self, _scene: &mut Scene, _race_s: f64, _states: &[RunnerState], _strides: &[Stride]) {}
}
