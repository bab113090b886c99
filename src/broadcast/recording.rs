//! The broadcast's side of a trace: filling in a frame's record, and playing recorded frames again.

use super::Broadcast;
use crate::director::ShotChoice;
use crate::motion::{Aim, Law, Smoothing, gallop_time_scale};
use crate::trace::FrameRecord;

/// A row whose time is further than this from where its step leads comes after a seek.
const SAME_TIME_S: f64 = 1e-5;
/// A row whose goal is further than this from ours is of another race, or follows another horse.
const SAME_GOAL_M: f64 = 1e-3;
/// A trace gives k to fewer digits than it is held in.
const SAME_K: f64 = 1e-8;

impl Broadcast {
    /// Fills in the step, and every column from `broadcast_s` to `lambda`. A cut is reported once.
    pub fn fill(&mut self, record: &mut FrameRecord) {
        let (camera, smoothing) = (&self.state.viewing.camera, self.options.smoothing);
        let speed = self.state.viewing.herd().speeds[self.followed_or_leader()];
        *record = FrameRecord {
            dt_ms: 1000.0 * self.dt_s,
            broadcast_s: self.time_s(),
            race_s: self.race_s(),
            shot: camera.cue.shot.name(),
            cut: self.cut,
            law: smoothing.law,
            k: smoothing.factor(self.dt_s),
            goal: camera.goal().position,
            camera: camera.aim().position,
            look_goal: camera.goal().look_at,
            look: camera.aim().look_at,
            raw_speed_mps: speed.raw_mps(),
            speed_mps: speed.smoothed_mps(),
            time_scale: gallop_time_scale(speed.smoothed_mps()),
            leaderboard: self.state.leaderboard.refreshed,
            lambda: smoothing.lambda,
            ..*record
        };
        self.cut = false;
    }

    /// In place of [`advance`](Self::advance): takes the frame that a row of one of our own traces took.
    ///
    /// Time follows the rows, through their pauses and seeks, and so do the shots unless one is held. If the trace
    /// begins under the smoothing in force, its changes of law are followed too, and the camera starts from where the
    /// trace's was: it then retraces the recorded path. Under any other smoothing it shows what that would have done.
    pub fn replay(&mut self, row: &FrameRecord) {
        if self.paused {
            return self.advance(0.0);
        }
        let recorded = smoothing_in(row, self.options.smoothing);
        let retraces = *self.retraces.get_or_insert(recorded == self.options.smoothing);
        if retraces && recorded != self.options.smoothing {
            self.options.smoothing = recorded;
            self.bookmarks.clear();
        }
        self.take_shot_of(row);
        let is_seek = (self.time_s() + row.dt_ms / 1000.0 - row.broadcast_s).abs() > SAME_TIME_S;
        if is_seek {
            self.seek(row.broadcast_s);
        } else {
            self.step_to(if row.dt_ms > 0.0 { row.broadcast_s.max(self.time_s()) } else { self.time_s() });
        }
        let camera = &mut self.state.viewing.camera;
        if retraces && (is_seek || row.cut) && camera.goal().position.distance(row.goal) < SAME_GOAL_M {
            camera.place(Aim { position: row.camera, look_at: row.look });
            self.cut = true;
        }
    }

    /// The viewer who made the trace may have picked other shots than the director's.
    fn take_shot_of(&mut self, row: &FrameRecord) {
        let (ShotChoice::Auto, Ok(held)) = (self.options.choice(), row.shot.parse()) else { return };
        for choice in [ShotChoice::Auto, held] {
            if self.script.cue(row.broadcast_s).shot.name() != row.shot {
                self.script.plan(choice);
                self.bookmarks.clear();
            }
        }
    }
}

/// The smoothing that a row was stepped with; `ours` supplies what the row does not say.
fn smoothing_in(row: &FrameRecord, ours: Smoothing) -> Smoothing {
    let has_other_k = row.law == Law::Fixed && row.k > 0.0 && (row.k - ours.k).abs() > SAME_K;
    Smoothing {
        law: row.law,
        lambda: if row.lambda > 0.0 { row.lambda } else { ours.lambda },
        k: if has_other_k { row.k.min(1.0) } else { ours.k },
    }
}
