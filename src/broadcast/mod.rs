//! Playback: [`Broadcast::advance`] moves the race, the camera, the gaits and the leaderboard on by one frame.
//!
//! Where a horse is depends only on the time, but the camera, the smoothed speeds and the gaits have a history. So a
//! seek plays their steps from the start, without posing or drawing anything, and arrives exactly where playing would
//! have. It leaves bookmarks on the way, which make the next seek short.

mod camera;
mod command;
mod herd;
mod leaderboard;
mod line_scan;
mod picture;
mod programme;
mod recording;
mod script;
mod split;
mod viewing;

use std::ops::Range;
use std::sync::Arc;

pub use command::Command;
pub use leaderboard::Row;
pub use line_scan::{Film, LineScan};
pub use picture::Picture;
pub use programme::Phase;
pub use split::{Split, SplitError, Trial};
pub use viewing::Pane;

use crate::director::{SafeArea, Shot, ShotChoice};
use crate::motion::INSTANT_S;
use crate::motion::Smoothing;
use crate::race::Race;
use crate::stage::runner::HorseModel;
use leaderboard::Leaderboard;
use script::Script;
use viewing::Viewing;

const BOOKMARK_EVERY_S: f64 = 5.0;

/// How a race is shown.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// The follow law and its constants.
    pub smoothing: Smoothing,
    /// Who picks the shots.
    pub shot: ShotChoice,
    /// The runner to follow, by index; otherwise whoever leads.
    pub follow: Option<usize>,
    /// Panes that compare laws and frame rates, in place of the one picture.
    pub split: Option<Split>,
    /// The frame that a seek plays with, and that a frame step moves by.
    pub step_s: f64,
}

impl Default for Options {
    fn default() -> Self {
        Self { smoothing: Smoothing::default(), shot: ShotChoice::Auto, follow: None, split: None, step_s: 1.0 / 60.0 }
    }
}

impl Options {
    /// The split view is always of the follow shot.
    fn choice(&self) -> ShotChoice {
        if self.split.is_some() { ShotChoice::Hold(Shot::Follow) } else { self.shot }
    }
}

/// Everything that has a history.
#[derive(Clone, Debug)]
struct State {
    viewing: Viewing,
    panes: Vec<(Trial, Viewing)>,
    leaderboard: Leaderboard,
}

impl State {
    fn new(script: &Script, options: &Options) -> Self {
        let viewing = Viewing::new(script);
        let trials = options.split.iter().flat_map(Split::trials);
        Self {
            panes: trials.map(|&trial| (trial, viewing.clone())).collect(),
            leaderboard: Leaderboard::new(&script.race, viewing.time_s),
            viewing,
        }
    }
}

/// One race as it is shown, from the line-up to the result.
pub struct Broadcast {
    script: Script,
    options: Options,
    state: State,
    /// Earlier states that seeks have passed through, in order. They are dropped when a setting changes.
    bookmarks: Vec<State>,
    picture: Picture,
    paused: bool,
    speed: f64,
    /// The last frame's step.
    dt_s: f64,
    /// Whether the camera has jumped since a frame was last recorded.
    cut: bool,
    /// What the split view comes back with.
    last_split: Split,
    /// Whether the trace that is being replayed began under our own smoothing.
    retraces: Option<bool>,
}

impl Broadcast {
    /// The first frame of the line-up, with the camera snapped to its goal.
    pub fn new(race: Arc<Race>, horses: HorseModel, mut options: Options) -> Self {
        options.follow = options.follow.filter(|&runner| runner < race.runners.len());
        let script = Script::new(race, horses, options.choice(), options.follow);
        Self {
            state: State::new(&script, &options),
            script,
            options,
            bookmarks: Vec::new(),
            picture: Picture::new([1280, 720], true),
            paused: false,
            speed: 1.0,
            dt_s: 0.0,
            cut: true,
            last_split: Split::default(),
            retraces: None,
        }
    }

    /// Says what the broadcast is drawn into. Only the lens depends on it.
    pub fn set_picture(&mut self, size_px: [u32; 2], graphics: bool) {
        self.picture = Picture::new(size_px, graphics);
    }

    /// One frame of `dt_s`, which the caller has capped. It is scaled by the playback speed, and stops at the end.
    pub fn advance(&mut self, dt_s: f64) {
        self.step_to(self.time_s() + if self.paused { 0.0 } else { dt_s.max(0.0) * self.speed });
    }

    /// Jumps to `time_s`, as if the broadcast had played to there in frames of [`Options::step_s`].
    pub fn seek(&mut self, time_s: f64) {
        let span_s = self.span_s();
        let time_s = time_s.max(span_s.start).min(span_s.end);
        self.state = match self.bookmarks.iter().rfind(|bookmark| bookmark.viewing.time_s <= time_s) {
            Some(bookmark) => bookmark.clone(),
            None => State::new(&self.script, &self.options),
        };
        self.dt_s = 0.0;
        while self.time_s() + self.options.step_s <= time_s + INSTANT_S {
            self.step_to(self.time_s() + self.options.step_s);
            let marked_s = self.bookmarks.last().map_or(span_s.start, |bookmark| bookmark.viewing.time_s);
            if self.time_s() >= marked_s + BOOKMARK_EVERY_S {
                self.bookmarks.push(self.state.clone());
            }
        }
        if self.time_s() + INSTANT_S < time_s {
            self.step_to(time_s);
        }
        self.cut = true;
    }

    fn step_to(&mut self, time_s: f64) {
        let (script, smoothing, time_s) = (&self.script, self.options.smoothing, time_s.min(self.span_s().end));
        let State { viewing, panes, leaderboard } = &mut self.state;
        self.dt_s = time_s - viewing.time_s;
        self.cut |= viewing.step_to(script, smoothing, time_s);
        leaderboard.step(&script.race, script.programme.live_s(time_s), self.dt_s);
        for (trial, viewing) in panes {
            viewing.catch_up(script, smoothing, *trial, time_s);
        }
    }

    /// What to draw: the one picture, or each pane of the split view.
    pub fn panes(&self) -> impl ExactSizeIterator<Item = Pane<'_>> {
        let State { viewing, panes, .. } = &self.state;
        (0..panes.len().max(1)).map(|index| match panes.get(index) {
            None => viewing.whole(&self.script, &self.picture),
            Some((trial, viewing)) => {
                let (viewport, aspect) = self.picture.pane(index, panes.len());
                Pane { trial: Some(*trial), ..viewing.pane(&self.script, viewport, aspect, SafeArea::PANE) }
            }
        })
    }

    /// The slits of the photo finish, `slit_px` wide in a photo `height_px` high, if the finish is close.
    pub fn line_scan(&self, height_px: u32, slit_px: u32) -> Option<LineScan> {
        self.photo_s().map(|_| LineScan::new(&self.script, height_px, slit_px))
    }

    /// How time lies along the photo finish.
    pub fn film(&self) -> Film {
        Film::new(self.race())
    }

    /// When the photo finish is on air, if the finish is close.
    pub fn photo_s(&self) -> Option<Range<f64>> {
        Some(self.phase_s(Phase::Photo)).filter(|span_s| !span_s.is_empty())
    }

    /// From the line until the photo is shown: the runners that it will separate, in an order that gives nothing away.
    pub fn awaiting_photo(&self) -> Option<&[usize]> {
        let is_awaited = (self.finish_s()..self.photo_s()?.start).contains(&self.time_s());
        is_awaited.then_some(&self.script.marks().at_the_line)
    }

    /// The race.
    pub fn race(&self) -> &Arc<Race> {
        &self.script.race
    }

    /// The options as commands have left them.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// What the broadcast is drawn into.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// From the line-up to the end of the result.
    pub fn span_s(&self) -> Range<f64> {
        self.script.programme.span_s()
    }

    /// Broadcast time: 0 when the gate opens.
    pub fn time_s(&self) -> f64 {
        self.state.viewing.time_s
    }

    /// The moment of the race that is on air.
    pub fn race_s(&self) -> f64 {
        self.state.viewing.camera.moment.race_s
    }

    /// When the winner is on the line.
    pub fn finish_s(&self) -> f64 {
        self.phase_s(Phase::Running).end
    }

    /// What is on air.
    pub fn phase(&self) -> Phase {
        self.script.programme.phase(self.time_s())
    }

    /// When a phase is on air.
    pub fn phase_s(&self, phase: Phase) -> Range<f64> {
        self.script.programme.phase_s(phase)
    }

    /// The shot that is on air.
    pub fn shot(&self) -> Shot {
        self.state.viewing.camera.cue.shot
    }

    /// The runner that the picture is about: the one a mounted shot is of, the followed one, or the leader.
    pub fn subject(&self) -> usize {
        self.state.viewing.camera.cue.runner().unwrap_or(self.followed_or_leader())
    }

    fn followed_or_leader(&self) -> usize {
        self.options.follow.unwrap_or(self.state.leaderboard.leader())
    }

    /// A runner's smoothed speed.
    pub fn speed_mps(&self, runner: usize) -> f64 {
        self.state.viewing.herd().speeds[runner].smoothed_mps()
    }

    /// The leaderboard's row for each runner, in the order of the runners.
    pub fn leaderboard(&self) -> &[Row] {
        self.state.leaderboard.rows()
    }

    /// How far the camera is from its goal.
    pub fn lag_m(&self) -> f64 {
        self.state.viewing.camera.lag_m()
    }

    /// The last frame's step, after the playback speed.
    pub fn dt_s(&self) -> f64 {
        self.dt_s
    }

    /// Broadcast seconds to each real one, when not paused.
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// Whether the viewer has paused it.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Whether it has played to the end.
    pub fn is_over(&self) -> bool {
        self.time_s() + INSTANT_S >= self.span_s().end
    }
}
