//! Poses the horse and rider through one cycle of a gait.

mod legs;
mod posture;
mod tables;

use furlong::stage::runner::{Gait, Gesture, LEGS, Lead};
use glam::{DQuat, Vec3};

use self::legs::Leg;
use self::tables::Style;
use crate::anatomy::skeleton::*;
use crate::math::{at, circle, mix, on_side, pitch, rotation, spline, turned};

pub use posture::{Placed, Posture};

/// The droop of each length of the tail below level, hanging and streaming, and how far it swings when it streams.
const TAIL_CARRIAGE: [[f32; 3]; 4] = [[40.0, -6.0, 7.0], [72.0, 2.0, 10.0], [86.0, 7.0, 14.0], [90.0, 9.0, 19.0]];
/// How far the mane is rolled over to lie on the right side of the neck.
const MANE_FALL: f32 = 106.0;

/// How long one cycle of a gait's clip lasts.
pub fn cycle_s(gait: Gait) -> f32 {
    tables::style(gait).cycle_s
}

/// The whole pose at one phase.
pub fn posture(gait: Gait, lead: Lead, phase: f32) -> Posture {
    let style = tables::style(gait);
    let mut posture = spine(&style, phase);
    for index in 0..LEGS.len() {
        Leg::new(index, &style, gait.footfalls(lead)).pose(&mut posture, phase, |phase| spine(&style, phase));
    }
    stretch_hamstrings(&mut posture);
    blow_hair(&mut posture, &style, phase);
    seat_rider(&mut posture, &style, phase);
    posture
}

/// The joints that a gesture moves.
pub fn joints_of(gesture: Gesture) -> Vec<usize> {
    match gesture {
        Gesture::Lunge => (NECK[0]..=EARS).chain(HIPS..=REINS[1]).chain(THIGHS[0]..HAMSTRINGS[0]).collect(),
        Gesture::Whip | Gesture::Salute => vec![UPPER_ARMS[1], UPPER_ARMS[1] + 1, WHIP],
    }
}

/// The gait that a gesture is made in.
pub fn gait_of(gesture: Gesture) -> Gait {
    match gesture {
        Gesture::Lunge => Gait::Break,
        Gesture::Whip => Gait::Drive,
        Gesture::Salute => Gait::Hack,
    }
}

/// The pose at one phase of that gait. A hand that leaves the reins turns the whip up.
pub fn gesturing(gesture: Gesture, phase: f32) -> Posture {
    let mut posture = posture(gait_of(gesture), Lead::Left, phase);
    let Some(keys) = tables::arm_keys(gesture) else { return posture };
    let [_, x, y, z, twirl] = spline(keys, phase);
    let shoulder = posture.socket(UPPER_ARMS[1]);
    posture.reach(UPPER_ARMS[1], RIDER_ARM.tip, shoulder + at(x, y, z), shoulder + at(-0.05, -0.15, 0.3));
    posture.bend(WHIP, rotation(WHIP_CARRIED.cross(RIDER_ARM.tip - RIDER_ARM.point(1)), twirl));
    posture
}

fn spine(style: &Style, phase: f32) -> Posture {
    let beat = phase * style.beats;
    let mut posture = Posture::modelled();
    posture.joints[TRUNK] =
        Placed { place: BONES[TRUNK].place + Vec3::Y * style.rise.at(beat), turn: pitch(style.pitch.at(beat)) };
    let glance = rotation(Vec3::Y, style.glance.at(beat));
    let tuck = style.tuck.at(beat);
    posture.bend(PELVIS, pitch(tuck));
    posture.joints[PELVIS].place = posture.carry(TRUNK, LOIN + turned(pitch(0.4 * tuck), BONES[PELVIS].place - LOIN));
    posture.bend(NECK[0], glance * pitch(style.neck.at(beat)));
    posture.bend(NECK[1], glance * pitch(0.3 * style.head.at(beat)));
    posture.bend(HEAD, pitch(0.7 * style.head.at(beat)));
    posture.bend(EARS, pitch(-style.ears.at(beat)));
    posture
}

/// The shortest turn that lays one line along another.
fn turn_between(modelled: [Vec3; 2], posed: [Vec3; 2]) -> DQuat {
    let [from, to] = [modelled, posed].map(|[start, end]| (end - start).as_dvec3().normalize());
    DQuat::from_rotation_arc(from, to)
}

fn stretch_hamstrings(posture: &mut Posture) {
    for (index, side) in SIDES.into_iter().enumerate() {
        let modelled = HAMSTRING_ENDS.map(|end| on_side(end, side));
        let ends = [posture.carry(PELVIS, modelled[0]), posture.carry(LEG_TOPS[index] + 1, modelled[1])];
        posture.joints[HAMSTRINGS[index]] =
            Placed { place: (ends[0] + ends[1]) / 2.0, turn: turn_between(modelled, ends) };
    }
}

/// Waves run back along the mane and the tail.
fn blow_hair(posture: &mut Posture, style: &Style, phase: f32) {
    for (index, (joint, [hanging, streaming, swing])) in TAIL.into_iter().zip(TAIL_CARRIAGE).enumerate() {
        let lag = 0.16 * index as f32;
        let droop = mix(hanging, streaming, style.wind) + style.wind * swing * circle(phase - 0.05 - lag).x;
        let swish = rotation(Vec3::Y, (2.0 + 2.0 * index as f32) * circle(phase - lag).y);
        posture.aim(joint, pitch(droop) * swish);
    }
    for (index, (joint, crest)) in MANE.into_iter().zip([at(1.0, 0.43, 0.0), at(1.0, 0.2, 0.0)]).enumerate() {
        let flutter = circle(2.0 * phase + 0.3 * index as f32).x + 0.6 * circle(3.0 * phase + 0.45 * index as f32).y;
        posture.bend(joint, rotation(crest, mix(MANE_FALL, 12.0, style.wind) + 16.0 * style.wind * flutter));
    }
}

/// The rider's body floats, and the legs and arms take up the difference between it and the horse.
fn seat_rider(posture: &mut Posture, style: &Style, phase: f32) {
    let (seat, beat) = (style.seat, phase * style.beats);
    let rise = mix(style.rise.mean(), style.rise.at(beat), seat.jolt);
    let back = seat.back.at(beat) + seat.jolt * style.pitch.at(beat);
    posture.joints[HIPS] =
        Placed { place: at(seat.hips[0].at(beat), seat.hips[1].at(beat) + rise, 0.0), turn: pitch(back) };
    posture.aim(CHEST, pitch(1.15 * back));
    posture.aim(RIDER_HEAD, pitch(0.2 * back - 7.0));
    for (index, side) in SIDES.into_iter().enumerate() {
        let ankle = on_side(RIDER_LEG.tip, side);
        let knee = posture.carry(TRUNK, on_side(RIDER_LEG.point(1) + at(0.1, 0.0, 0.05), side));
        posture.reach(THIGHS[index], ankle, posture.carry(TRUNK, ankle), knee);

        let hand = on_side(RIDER_ARM.tip, side);
        let held = hand + at(seat.hands[0].at(beat), seat.hands[1].at(beat), seat.grip_m * side);
        let goal = (posture.carry(TRUNK, held) + posture.carry(NECK[0], held)) / 2.0;
        let elbow = posture.socket(UPPER_ARMS[index]) + turned(pitch(0.4 * back), at(-0.1, -0.25, 0.16 * side));
        posture.reach(UPPER_ARMS[index], hand, goal, elbow);
    }
    posture.bend(WHIP, DQuat::IDENTITY);

    let ends = [posture.carry(UPPER_ARMS[1] + 1, RIDER_ARM.tip).with_z(0.0), posture.socket(REINS[1])];
    let turn = turn_between(REINS.map(|joint| BONES[joint].place), ends);
    for (joint, place) in REINS.into_iter().zip(ends) {
        posture.joints[joint] = Placed { place, turn };
    }
}
