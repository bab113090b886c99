//! Where each shot stands and what it frames at a moment of the race.
//!
//! Cameras stand outside the horses, so that these cross the screen one way all race, and within the strip beside the
//! track that the grounds keep clear. Nearly all are placed from the pack, so any of them can be held for a whole race.

use std::f64::consts::{PI, TAU};
use std::ops::Range;

use glam::{DAffine3, DVec2, DVec3, FloatExt, Vec2Swizzles};

use super::curve::soft_min;
use super::pack::{Group, Patch};
use super::{Cue, Director, Lens, Shot};
use crate::math::smoothstep;

/// Room in front of the first nose. It also takes up the lag of a law that trails more than the default does.
const NOSE_ROOM_M: f64 = 1.7;
/// From the ground to above a jockey's cap.
const RIDER_HEIGHT_M: f64 = 2.4;
/// Level shots frame this high, which sets the horses low in the picture with the scenery above them.
const SKYLINE_M: f64 = 3.4;
/// How far beyond the outer rail a camera may stand. The grounds keep 26 m clear.
const APRON_M: f64 = 24.0;

/// Where the viewer has put the orbiting camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// From straight ahead of the horses, round by their outer side.
    yaw_rad: f64,
    pitch_rad: f64,
    distance_m: f64,
}

impl Default for Orbit {
    fn default() -> Self {
        Self { yaw_rad: 0.32 * PI, pitch_rad: 0.16, distance_m: 17.0 }
    }
}

impl Orbit {
    /// Swings the camera round the horses and over them.
    pub fn turn(&mut self, yaw_rad: f64, pitch_rad: f64) {
        self.yaw_rad = (self.yaw_rad + yaw_rad).rem_euclid(TAU);
        self.pitch_rad = (self.pitch_rad + pitch_rad).clamp(0.04, 1.3);
    }

    /// Moves the camera `factor` times closer, as far as the clear strip beside the track allows.
    pub fn zoom(&mut self, factor: f64) {
        self.distance_m = (self.distance_m / factor).clamp(6.0, 26.0);
    }
}

/// A shot at one moment, in the axes of its mount.
pub(super) struct Setup {
    pub position: DVec3,
    pub look: DVec3,
    subject: Subject,
}

/// What the lens must take in.
enum Subject {
    /// A patch of track, up to a height.
    Track(Patch, f64),
    /// The horse that carries the camera's mount.
    Horse,
    /// So much of the view, whatever is in it.
    View(Lens),
}

impl Director {
    /// The axes that a shot is eased in. For one that rides with the horses x is outwards, y up and z the way of the
    /// race; the others have the world's.
    pub fn mount(&self, cue: &Cue, race_s: f64) -> DAffine3 {
        let course = &self.race.course;
        let (along_m, origin) = match cue.shot {
            Shot::Closeup | Shot::Jockey => {
                let horse = self.race.timeline.sample(cue.subject, race_s);
                (horse.along_m, horse.position)
            }
            Shot::Orbit => {
                let patch = self.pack.patch(Group::Leaders, race_s);
                (patch.front_m, course.point(patch.front_m - 3.0, patch.lane_m()))
            }
            _ => return DAffine3::IDENTITY,
        };
        let frame = course.frame(along_m);
        DAffine3::from_cols(frame.outward, DVec3::Y, frame.forward, origin)
    }

    /// Where the camera of a shot that does not move stands, to cover `span_s`.
    pub(super) fn tower(&self, shot: Shot, span_s: &Range<f64>) -> Option<DVec3> {
        let outer_rail_m = self.race.course.width_m();
        match shot {
            Shot::HighPan => {
                let passes_s = span_s.start + 0.8 * (span_s.end - span_s.start);
                Some(self.above(self.pack.front_m(passes_s), outer_rail_m + APRON_M, 11.0))
            }
            // High enough to look over the inside rail as the horses come round it.
            Shot::Turn => Some(self.above(self.pack.front_m(span_s.end) + 55.0, outer_rail_m + 20.0, 17.0)),
            _ => None,
        }
    }

    pub(super) fn setup(&self, cue: &Cue, race_s: f64) -> Setup {
        let patch = |group| {
            let patch = self.pack.patch(group, race_s);
            Patch { front_m: patch.front_m + NOSE_ROOM_M, ..patch }
        };
        let from_tower = |patch| self.framing(cue.tower.unwrap_or_default(), patch, RIDER_HEIGHT_M);
        match cue.shot {
            Shot::Follow => self.follow(patch(Group::Leaders), patch(Group::Field), race_s),
            Shot::Gate => self.gate(patch(Group::Field), race_s),
            Shot::HighPan => from_tower(patch(Group::Field)),
            Shot::HeadOn => self.head_on(patch(Group::Leaders)),
            Shot::Turn => from_tower(patch(Group::Leaders).towards(patch(Group::Field), 0.8)),
            Shot::Straight => self.straight(patch(Group::Contenders)),
            Shot::Finish => self.finish(patch(Group::Leaders)),
            Shot::Closeup => self.closeup(cue.subject, race_s),
            Shot::Aerial => self.aerial(patch(Group::Field)),
            Shot::Jockey => self.jockey(cue.subject, race_s),
            Shot::Orbit => self.orbiting(),
        }
    }

    pub(super) fn lens_for(&self, setup: &Setup) -> Lens {
        let corners = |corner: &dyn Fn([bool; 3]) -> DVec3| {
            Lens::showing(setup.position, setup.look, (0..8).map(|i| corner([1, 2, 4].map(|bit| i & bit != 0))))
        };
        match setup.subject {
            Subject::Track(patch, height_m) => corners(&|[front, outer, top]| {
                let along_m = if front { patch.front_m } else { patch.back_m };
                self.above(along_m, if outer { patch.outer_m } else { patch.inner_m }, if top { height_m } else { 0.0 })
            }),
            Subject::Horse => {
                corners(&|high| DVec3::select(high.into(), DVec3::new(0.2, 2.25, 1.3), DVec3::new(-0.2, 0.15, -1.6)))
            }
            Subject::View(lens) => lens,
        }
    }

    fn follow(&self, leaders: Patch, field: Patch, race_s: f64) -> Setup {
        let survey = self.survey(race_s);
        let patch = leaders.towards(field, survey);
        // Well ahead at first, to see into the stalls; then a little ahead, to see faces; and square at the line.
        let ahead_m = 4.0 * smoothstep(-20.0, -150.0, patch.front_m) + 15.0 * smoothstep(10.0, -1.0, race_s);
        // A wide field is seen from higher up, or the near horses hide the rest.
        let height_m = 3.3 + 0.13 * patch.width_m();
        // In a survey the car drops back behind the last horse and closes in, and looks up the field to the leader.
        let along_m = (leaders.middle_m() + ahead_m).lerp(field.back_m - 13.0, survey);
        let position = self.above(along_m, self.outside(patch, 27.0 - 12.0 * survey), height_m + 1.5 * survey);
        self.framing(position, patch, SKYLINE_M)
    }

    fn gate(&self, patch: Patch, race_s: f64) -> Setup {
        let away = smoothstep(0.0, 4.0, race_s);
        let patch = Patch { back_m: patch.front_m - 6.0 - 6.0 * away, ..patch };
        let stands_m = self.race.gate.along_m + NOSE_ROOM_M + 19.0 + 0.7 * patch.width_m();
        let along_m = -soft_min(-stands_m, -patch.front_m - 9.0 - 0.4 * patch.width_m(), 20.0);
        let lane_m = self.outside(patch, 2.0 + 11.0 * smoothstep(-9.0, 6.0, race_s));
        self.framing(self.above(along_m, lane_m, 2.2 + away), patch, 4.2 - (4.2 - RIDER_HEIGHT_M) * away)
    }

    fn head_on(&self, patch: Patch) -> Setup {
        let frame = self.race.course.frame(patch.middle_m());
        let position = frame.point(patch.lane_m() + 2.5) + frame.forward * 55.0 + DVec3::Y * 3.4;
        self.framing(position, patch, SKYLINE_M)
    }

    fn straight(&self, patch: Patch) -> Setup {
        // It starts far ahead of the field, and is caught up just as it comes to rest on the line.
        let to_go_m = -patch.front_m;
        let ahead_m = soft_min(to_go_m, soft_min(28.0 + 0.16 * to_go_m.max(0.0), 70.0, 10.0), 26.0);
        let position = self.above(ahead_m - to_go_m, self.outside(patch, 31.0), 4.6 + 0.1 * patch.width_m());
        self.framing(position, held_on_the_line(patch, 6.5), SKYLINE_M)
    }

    fn finish(&self, patch: Patch) -> Setup {
        let patch = held_on_the_line(Patch { back_m: patch.front_m - 7.0, ..patch }, 4.2);
        let position = self.above(patch.middle_m(), self.outside(patch, 21.0), 2.7 + 0.1 * patch.width_m());
        self.framing(position, patch, RIDER_HEIGHT_M)
    }

    fn aerial(&self, patch: Patch) -> Setup {
        let position = self.above(patch.middle_m() + 11.0, self.outside(patch, 24.0), 23.0);
        self.framing(position, patch, RIDER_HEIGHT_M)
    }

    fn closeup(&self, subject: usize, race_s: f64) -> Setup {
        // It looks into the stall from the front, and moves out to the quarter after the break.
        let stands = DVec2::new(1.6 + 4.8 * smoothstep(0.0, 4.0, race_s), 6.6 + 0.9 * (0.3 * race_s).sin());
        // The camera rises over a horse that is about to come between it and its subject.
        let soon = |runner| self.race.timeline.place(runner, race_s + 0.4).yx();
        let horse = soon(subject);
        let in_the_way = |runner| {
            let place = soon(runner) - horse;
            let nearest = stands * (place.dot(stands) / stands.length_squared()).clamp(0.4, 1.0);
            smoothstep(2.8, 1.2, place.distance(nearest))
        };
        let rise = (0..self.race.runners.len()).map(in_the_way).fold(0.0, f64::max);
        let position = DVec3::new(stands.x, 1.75 + 2.4 * rise, stands.y);
        Setup { position, look: DVec3::new(0.0, 1.2, 0.0), subject: Subject::Horse }
    }

    fn jockey(&self, subject: usize, race_s: f64) -> Setup {
        const LOOK_AHEAD_M: f64 = 20.0;
        let course = &self.race.course;
        let horse = self.race.timeline.sample(subject, race_s);
        let frame = course.frame(horse.along_m);
        let bend_m = (course.point(horse.along_m + LOOK_AHEAD_M, horse.lane_m) - horse.position).dot(frame.outward);
        // Just ahead of the rider's face, with the horse's ears and mane in view. Riders sit up in the stalls, and
        // stand past the line.
        let upright = smoothstep(0.0, 20.0, horse.along_m) + smoothstep(3.0, 0.0, race_s);
        Setup {
            position: DVec3::new(0.0, 2.0 + 0.25 * upright, 0.47),
            look: DVec3::new(bend_m, -3.6, LOOK_AHEAD_M),
            subject: Subject::View(Lens::spanning(0.4, 0.35)),
        }
    }

    fn orbiting(&self) -> Setup {
        let Orbit { yaw_rad, pitch_rad, distance_m } = self.orbit;
        let look = DVec3::Y * 1.3;
        let direction = DVec3::new(yaw_rad.sin() * pitch_rad.cos(), pitch_rad.sin(), yaw_rad.cos() * pitch_rad.cos());
        Setup { position: look + direction * distance_m, look, subject: Subject::View(Lens::spanning(0.42, 0.2)) }
    }

    fn framing(&self, position: DVec3, patch: Patch, height_m: f64) -> Setup {
        let look = self.above(patch.middle_m(), patch.lane_m(), height_m / 2.0);
        Setup { position, look, subject: Subject::Track(patch, height_m) }
    }

    /// The lane `clear_m` outside a patch, or as near that as the grandstand allows.
    fn outside(&self, patch: Patch, clear_m: f64) -> f64 {
        soft_min(patch.outer_m + clear_m, self.race.course.width_m() + APRON_M, 10.0)
    }

    fn above(&self, along_m: f64, lane_m: f64, height_m: f64) -> DVec3 {
        self.race.course.point(along_m, lane_m) + DVec3::Y * height_m
    }
}

/// A patch that takes in the post before the horses reach it, and comes to rest with `reach_m` on either side.
fn held_on_the_line(patch: Patch, reach_m: f64) -> Patch {
    let blend_m = 1.4 * reach_m;
    let early_m = 0.5 * reach_m * smoothstep(-40.0, 0.0, patch.front_m);
    Patch {
        front_m: soft_min(patch.front_m + early_m, reach_m, blend_m),
        back_m: soft_min(patch.back_m, -reach_m, blend_m),
        ..patch
    }
}
