//! The horses as they are drawn: where each is, how fast it is seen to go, and where it is in its stride.

use super::script::Script;
use crate::motion::Speedometer;
use crate::race::{Race, RunnerState};
use crate::stage::runner::{HorseModel, Stride};

#[derive(Clone, Debug)]
pub(super) struct Herd {
    pub race_s: f64,
    pub states: Vec<RunnerState>,
    pub strides: Vec<Stride>,
    pub speeds: Vec<Speedometer>,
}

impl Herd {
    /// The field in its stalls at the start of the line-up.
    pub fn new(script: &Script) -> Self {
        let (race_s, runners) = (script.programme.span_s().start, 0..script.race.runners.len());
        let states: Vec<_> = runners.clone().map(|runner| script.race.timeline.sample(runner, race_s)).collect();
        let speeds = states.iter().map(|state| Speedometer::new(state.position, 0.0)).collect();
        Self { race_s, states, strides: runners.map(Stride::new).collect(), speeds }
    }

    /// One frame. A frame in which no time passes changes nothing.
    pub fn step_to(&mut self, race: &Race, horses: &HorseModel, race_s: f64) {
        let dt_s = race_s - self.race_s;
        if dt_s <= 0.0 {
            return;
        }
        self.race_s = race_s;
        for (runner, state) in self.states.iter_mut().enumerate() {
            *state = race.timeline.sample(runner, race_s);
            let smoothed_mps = self.speeds[runner].update(state.position, dt_s);
            self.strides[runner].step(horses, state, smoothed_mps, dt_s);
        }
    }

    /// Becomes a copy of `other` without allocating.
    pub fn copy_from(&mut self, other: &Self) {
        self.race_s = other.race_s;
        self.states.copy_from_slice(&other.states);
        self.strides.copy_from_slice(&other.strides);
        self.speeds.copy_from_slice(&other.speeds);
    }
}
