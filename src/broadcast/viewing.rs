//! One run through the broadcast at one frame rate: the horses, and a camera on them.

use super::camera::Camera;
use super::herd::Herd;
use super::picture::Picture;
use super::programme::Reel;
use super::script::Script;
use super::split::Trial;
use crate::director::SafeArea;
use crate::motion::{INSTANT_S, Smoothing};
use crate::race::RunnerState;
use crate::scene::PerspectiveCamera;
use crate::stage::runner::Stride;

/// One view to draw: pose the stage with the horses, then render the camera into the viewport.
#[derive(Clone, Copy, Debug)]
pub struct Pane<'a> {
    /// The camera, with its lens.
    pub camera: PerspectiveCamera,
    /// Left, top, width and height in pixels.
    pub viewport: [u32; 4],
    /// The moment of the race.
    pub race_s: f64,
    /// Where each runner is.
    pub states: &'a [RunnerState],
    /// Where each runner is in its stride.
    pub strides: &'a [Stride],
    /// In the split view, the law and the frame rate that this pane shows.
    pub trial: Option<Trial>,
    /// How far the camera is from its goal.
    pub lag_m: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Viewing {
    pub time_s: f64,
    pub camera: Camera,
    live: Herd,
    /// The live herd as it was just before the replayed part, so that the replay has the very same strides.
    replay: Herd,
}

impl Viewing {
    pub fn new(script: &Script) -> Self {
        let (time_s, herd) = (script.programme.span_s().start, Herd::new(script));
        Self { time_s, camera: Camera::snapped(script, time_s), live: herd.clone(), replay: herd }
    }

    pub fn herd(&self) -> &Herd {
        if self.camera.moment.reel == Reel::Replay { &self.replay } else { &self.live }
    }

    /// One frame; says whether the camera cut.
    pub fn step_to(&mut self, script: &Script, smoothing: Smoothing, time_s: f64) -> bool {
        let Script { race, horses, programme, .. } = script;
        let (moment, live_s) = (programme.moment(time_s), programme.live_s(time_s));
        if (self.live.race_s..live_s).contains(&programme.replayed_s().start) {
            self.replay.copy_from(&self.live);
        }
        self.live.step_to(race, horses, live_s);
        if moment.reel == Reel::Replay {
            self.replay.step_to(race, horses, moment.race_s);
        }
        let dt_s = time_s - std::mem::replace(&mut self.time_s, time_s);
        self.camera.step(script, smoothing, time_s, dt_s)
    }

    /// Steps through every frame of a trial's own clock up to `time_s`.
    pub fn catch_up(&mut self, script: &Script, smoothing: Smoothing, trial: Trial, time_s: f64) {
        let frame = |time_s: f64| ((time_s + INSTANT_S) * trial.fps).floor() as i64;
        for frame in frame(self.time_s) + 1..=frame(time_s) {
            self.step_to(script, smoothing.with_law(trial.law), frame as f64 / trial.fps);
        }
    }

    /// The whole picture.
    pub fn whole(&self, script: &Script, picture: &Picture) -> Pane<'_> {
        let safe = picture.safe_area(self.camera.moment.reel == Reel::Aftermath);
        self.pane(script, picture.viewport(), picture.aspect(), safe)
    }

    pub fn pane(&self, script: &Script, viewport: [u32; 4], aspect: f64, safe: SafeArea) -> Pane<'_> {
        let herd = self.herd();
        Pane {
            camera: self.camera.perspective(script, aspect, safe),
            viewport,
            race_s: herd.race_s,
            states: &herd.states,
            strides: &herd.strides,
            trial: None,
            lag_m: self.camera.lag_m(),
        }
    }
}
