//! What a viewer can ask of a broadcast.

use super::Broadcast;
use super::split::{Split, Trial};
use crate::director::{Shot, ShotChoice};
use crate::motion::{Law, Smoothing};

/// The playback speeds that [`Command::Faster`] and [`Command::Slower`] step through.
const SPEEDS: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];

/// A change to playback or to the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// Pause, or play on.
    TogglePause,
    /// Jump so many seconds.
    SeekBy(f64),
    /// Jump to a broadcast time.
    SeekTo(f64),
    /// Pause, and move so many frames.
    StepFrames(i32),
    /// The next playback speed up.
    Faster,
    /// The next playback speed down.
    Slower,
    /// Play from the line-up.
    Restart,
    /// To the fixed law, or from it to the exponential one.
    ToggleLaw,
    /// Choose a law, and go to the follow shot for a while to see it.
    SetLaw(Law),
    /// Set the rate of the exponential and exact laws.
    SetLambda(f64),
    /// Set the factor of the fixed law.
    SetK(f64),
    /// Hold the next shot; after the last, let the director choose again.
    NextShot,
    /// Hold a shot, or let the director choose.
    SetShot(ShotChoice),
    /// Follow a runner, or whoever leads.
    Follow(Option<usize>),
    /// Show or leave the split view.
    ToggleSplit,
    /// Take the orbiting camera, and swing it.
    Orbit {
        /// Round the horses, to the right as the viewer sees it.
        yaw_rad: f64,
        /// Upwards.
        pitch_rad: f64,
    },
    /// Bring the orbiting camera so many times closer.
    Zoom(f64),
}

impl Command {
    /// Whether it sets the time, the speed or the smoothing, which [`Broadcast::replay`] would set back.
    pub fn overrules_a_trace(self) -> bool {
        use Command::*;
        match self {
            SeekBy(_) | SeekTo(_) | StepFrames(_) | Faster | Slower | Restart => true,
            ToggleLaw | SetLaw(_) | SetLambda(_) | SetK(_) => true,
            TogglePause | NextShot | SetShot(_) | Follow(_) | ToggleSplit | Orbit { .. } | Zoom(_) => false,
        }
    }
}

impl Broadcast {
    /// Carries out a command. Its effect shows at once, even in a pause.
    pub fn apply(&mut self, command: Command) {
        match command {
            Command::TogglePause => self.paused = !self.paused,
            Command::SeekBy(offset_s) => self.seek(self.time_s() + offset_s),
            Command::SeekTo(time_s) => self.seek(time_s),
            Command::StepFrames(frames) => self.step_frames(frames),
            Command::Faster => self.speed = SPEEDS.into_iter().find(|&speed| speed > self.speed).unwrap_or(self.speed),
            Command::Slower => self.speed = SPEEDS.into_iter().rfind(|&speed| speed < self.speed).unwrap_or(self.speed),
            Command::Restart => {
                self.paused = false;
                self.script.end_detour();
                self.bookmarks.clear();
                self.seek(self.span_s().start);
            }
            Command::ToggleLaw => {
                let is_fixed = self.options.smoothing.law == Law::Fixed;
                self.apply(Command::SetLaw(if is_fixed { Law::Exponential } else { Law::Fixed }));
            }
            Command::SetLaw(law) => self.retune(self.options.smoothing.with_law(law)),
            Command::SetLambda(lambda) => self.retune(Smoothing { lambda, ..self.options.smoothing }),
            Command::SetK(k) => self.retune(Smoothing { k, ..self.options.smoothing }),
            Command::NextShot => self.apply(Command::SetShot(self.options.shot.next())),
            Command::SetShot(choice) => {
                self.options.shot = choice;
                self.show_split(false);
            }
            Command::Follow(runner) => {
                self.options.follow = runner.filter(|&runner| runner < self.race().runners.len());
                self.script.follow(self.options.follow);
                self.script.plan(self.options.choice());
                self.settle_cameras();
            }
            Command::ToggleSplit => self.show_split(self.options.split.is_none()),
            Command::Orbit { yaw_rad, pitch_rad } => {
                let sign = self.race().course.direction().sign();
                self.script.orbit().turn(-sign * yaw_rad, pitch_rad);
                self.take_orbit();
            }
            Command::Zoom(factor) => {
                self.script.orbit().zoom(factor);
                self.take_orbit();
            }
        }
    }

    fn step_frames(&mut self, frames: i32) {
        self.paused = true;
        if frames < 0 {
            self.seek(self.time_s() + f64::from(frames) * self.options.step_s);
        }
        for _ in 0..frames {
            self.step_to(self.time_s() + self.options.step_s);
        }
        self.cut = true;
    }

    /// Changes the smoothing with no jump, and goes to the follow shot so that the change can be seen.
    fn retune(&mut self, smoothing: Smoothing) {
        self.options.smoothing = smoothing;
        self.bookmarks.clear();
        self.script.detour(self.time_s());
        self.cut_if_due();
    }

    fn show_split(&mut self, show: bool) {
        if let Some(split) = self.options.split.take() {
            self.last_split = split;
        }
        self.options.split = show.then(|| self.last_split.clone());
        self.script.plan(self.options.choice());
        self.bookmarks.clear();
        self.cut_if_due();
        self.open_panes();
    }

    fn take_orbit(&mut self) {
        self.bookmarks.clear();
        if self.shot() != Shot::Orbit {
            self.apply(Command::SetShot(ShotChoice::Hold(Shot::Orbit)));
        } else if self.paused {
            // With no time passing, the camera would never ease to where it has been dragged.
            self.settle_cameras();
        }
    }

    fn cut_if_due(&mut self) {
        if self.script.cue(self.time_s()) != self.state.viewing.camera.cue {
            self.settle_cameras();
        }
    }

    /// A cut to whatever is now on air, at the lag that the present frames give.
    fn settle_cameras(&mut self) {
        let dt_s = if self.dt_s > 0.0 { self.dt_s } else { self.options.step_s };
        let viewing = &mut self.state.viewing;
        viewing.camera.settle(&self.script, self.options.smoothing, viewing.time_s, dt_s);
        self.cut = true;
        self.bookmarks.clear();
        self.open_panes();
    }

    /// Starts each pane of the split view from the present moment, settled at its own lag.
    fn open_panes(&mut self) {
        let trials = self.options.split.as_ref().map_or(&[][..], Split::trials);
        let open = |&trial: &Trial| {
            let mut viewing = self.state.viewing.clone();
            let smoothing = self.options.smoothing.with_law(trial.law);
            viewing.camera.settle(&self.script, smoothing, viewing.time_s, 1.0 / trial.fps);
            (trial, viewing)
        };
        self.state.panes = trials.iter().map(open).collect();
    }
}
