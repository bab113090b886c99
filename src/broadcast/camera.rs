//! The camera: a follower that chases the goal of whichever cue is on air.

use glam::DAffine3;

use super::programme::Moment;
use super::script::Script;
use crate::director::{Cue, SafeArea};
use crate::motion::{Aim, Follower, Smoothing};
use crate::scene::PerspectiveCamera;

#[derive(Clone, Copy, Debug)]
pub(super) struct Camera {
    pub cue: Cue,
    pub moment: Moment,
    /// In the mount's axes, so that a shot that rides with a horse is eased but never left behind.
    follower: Follower,
    mount: DAffine3,
}

impl Camera {
    /// Exactly at its goal, as on the first frame.
    pub fn snapped(script: &Script, time_s: f64) -> Self {
        let (cue, moment) = (script.cue(time_s), script.programme.moment(time_s));
        let director = script.director(&cue, moment);
        Self {
            cue,
            moment,
            follower: Follower::snapped(director.goal(&cue, moment.race_s, moment.rate)),
            mount: director.mount(&cue, moment.race_s),
        }
    }

    /// Cuts to the cue on air, arriving at the lag that frames of `dt_s` would have left. Snapping would begin the shot
    /// with a slide of several metres.
    pub fn settle(&mut self, script: &Script, smoothing: Smoothing, time_s: f64, dt_s: f64) {
        const PROBE_S: f64 = 0.1;
        *self = Self::snapped(script, time_s);
        let (goal, Moment { race_s, rate, .. }) = (self.follower.goal(), self.moment);
        let earlier = script.director(&self.cue, self.moment).goal(&self.cue, race_s - PROBE_S * rate, rate);
        let velocity = Aim {
            position: (goal.position - earlier.position) / PROBE_S,
            look_at: (goal.look_at - earlier.look_at) / PROBE_S,
        };
        self.follower = Follower::settled(goal, velocity, smoothing, dt_s);
    }

    /// One frame; says whether it was a cut.
    pub fn step(&mut self, script: &Script, smoothing: Smoothing, time_s: f64, dt_s: f64) -> bool {
        let wanted = Self::snapped(script, time_s);
        let is_cut = wanted.cue != self.cue || wanted.moment.reel != self.moment.reel;
        if is_cut {
            self.settle(script, smoothing, time_s, dt_s);
        } else {
            self.follower.step(wanted.follower.goal(), smoothing, dt_s);
            (self.moment, self.mount) = (wanted.moment, wanted.mount);
        }
        is_cut
    }

    /// Puts the camera at `aim`, in the world, and leaves its goal as it is.
    pub fn place(&mut self, aim: Aim) {
        let goal = self.follower.goal();
        self.follower = Follower::snapped(transformed(aim, self.mount.inverse()));
        self.follower.step(goal, Smoothing::default(), 0.0);
    }

    /// Where it is, in the world.
    pub fn aim(&self) -> Aim {
        transformed(self.follower.aim(), self.mount)
    }

    /// Where it wants to be, in the world.
    pub fn goal(&self) -> Aim {
        transformed(self.follower.goal(), self.mount)
    }

    pub fn lag_m(&self) -> f64 {
        self.follower.lag_m()
    }

    pub fn perspective(&self, script: &Script, aspect: f64, safe: SafeArea) -> PerspectiveCamera {
        script.director(&self.cue, self.moment).lens(&self.cue, self.moment.race_s).camera(self.aim(), aspect, safe)
    }
}

fn transformed(aim: Aim, by: DAffine3) -> Aim {
    Aim { position: by.transform_point3(aim.position), look_at: by.transform_point3(aim.look_at) }
}
