//! Sampling and blending, against glTF's formulas and three.js's rules for weights.

use std::sync::Arc;

use furlong::animation::{Action, Clip, Interpolation, Looping, Mixer, Track};
use furlong::scene::{Pose, Transform};
use glam::{Quat, Vec3, Vec4};
use proptest::prelude::*;

use super::fixtures::beast;

/// The pose of a skeleton whose root rests at y = 10, with each track played as a clip at a time and a weight.
fn blend(actions: &[(Track, f32, f32)]) -> Pose {
    let skeleton = beast(Transform::from_translation(Vec3::Y * 10.0), Vec3::ZERO, &[]).mesh.skeleton;
    let (mut mixer, mut pose) = (Mixer::new(skeleton.clone()), skeleton.rest_pose());
    for (track, time, weight) in actions {
        let action = mixer.play(Arc::new(Clip::new("", vec![track.clone()])));
        (mixer[action].time, mixer[action].weight) = (*time, *weight);
    }
    mixer.pose(&mut pose);
    pose
}

fn x_at(track: &Track, time: f32) -> f32 {
    blend(&[(track.clone(), time, 1.0)]).transforms[0].translation.x
}

fn along_x(times: &[f32], values: &[f32], interpolation: Interpolation) -> Track {
    Track { interpolation, ..Track::translation(0, times.into(), values.iter().map(|x| Vec3::X * x)) }
}

#[test]
fn uneven_keys_interpolate_and_hold_at_both_ends() {
    let times = [1.0, 1.5, 5.5];
    let linear = along_x(&times, &[2.0, 4.0, 0.0], Interpolation::Linear);
    let step = along_x(&times, &[2.0, 4.0, 0.0], Interpolation::Step);
    let moments = [0.0, 1.25, 1.5, 2.5, 5.5, 9.0];
    assert_eq!(moments.map(|time| x_at(&linear, time)), [2.0, 3.0, 4.0, 3.0, 0.0, 0.0]);
    assert_eq!(moments.map(|time| x_at(&step, time)), [2.0, 2.0, 4.0, 4.0, 0.0, 0.0]);
}

#[test]
fn a_spline_reproduces_a_cubic_from_its_slopes() {
    // x = t³, keyed at 1 and 3. The slopes that no interval uses are nonsense.
    let track = along_x(&[1.0, 3.0], &[99.0, 1.0, 3.0, 27.0, 27.0, 99.0], Interpolation::Cubic);
    for time in [1.0_f32, 1.3, 2.0, 2.9, 3.0] {
        assert!((x_at(&track, time) - time.powi(3)).abs() < 1e-4);
    }
}

proptest! {
    #![proptest_config(crate::support::seeded(256))]

    #[test]
    fn a_rotation_turns_steadily_the_short_way(degrees in 0.0_f32..179.0, time in 0.0_f32..1.0, negated: bool) {
        let end = Quat::from_rotation_y(degrees.to_radians());
        let track = Track::rotation(0, [0.0, 1.0].into(), [Quat::IDENTITY, if negated { -end } else { end }]);
        let found = blend(&[(track, time, 1.0)]).transforms[0].rotation * Vec3::X;
        let expected = Quat::from_rotation_y((degrees * time).to_radians()) * Vec3::X;
        prop_assert!(found.distance(expected) < 0.04_f32.to_radians());
    }
}

#[test]
fn weights_under_one_leave_room_for_the_rest_pose_and_over_one_are_scaled() {
    let at = |joint, x| Track::translation(joint, [0.0].into(), [Vec3::X * x]);
    let light = blend(&[(at(0, 8.0), 0.0, 0.25)]);
    assert_eq!(light.transforms[0].translation, Vec3::new(2.0, 7.5, 0.0));
    let heavy =
        blend(&[(at(0, 8.0), 0.0, 3.0), (at(0, 4.0), 0.0, 1.0), (at(1, 5.0), 0.0, 1.0), (at(2, 5.0), 0.0, 0.0)]);
    let places: Vec<_> = heavy.transforms.iter().map(|transform| transform.translation).collect();
    assert_eq!(places, [Vec3::X * 7.0, Vec3::X * 5.0, Vec3::ZERO]);
}

#[test]
fn opposite_quaternions_blend_as_the_rotations_they_are() {
    let held = |rotation| (Track::rotation(0, [0.0].into(), [rotation]), 0.0, 0.5);
    let pose = blend(&[held(Quat::from_rotation_z(0.2)), held(-Quat::from_rotation_z(0.6))]);
    assert!(Vec4::from(pose.transforms[0].rotation).abs_diff_eq(Quat::from_rotation_z(0.4).into(), 1e-6));
}

#[test]
fn the_time_scale_multiplies_the_step_and_the_clip_wraps_or_holds() {
    let mut action =
        Action::new(Arc::new(Clip::new("", vec![along_x(&[0.0, 2.0], &[0.0, 1.0], Interpolation::Linear)])));
    let mut step = |time_scale, looping| {
        (action.time_scale, action.looping) = (time_scale, looping);
        action.update(1.0);
        action.time
    };
    assert_eq!(step(0.5, Looping::Repeat), 0.5);
    assert_eq!(step(1.75, Looping::Repeat), 0.25);
    assert_eq!(step(-1.0, Looping::Repeat), 1.25);
    assert_eq!(step(5.0, Looping::Once), 2.0);
}

#[test]
fn part_of_a_clip_moves_only_its_joints_and_keeps_the_length() {
    let clip = Clip::new(
        "",
        vec![along_x(&[0.0, 2.0], &[0.0, 1.0], Interpolation::Linear), Track::scale(1, [0.0].into(), [Vec3::ONE])],
    );
    let part = clip.only(|joint| joint == 1);
    assert_eq!((part.tracks(), part.duration_s()), (&clip.tracks()[1..], 2.0));
}

#[test]
fn posing_allocates_nothing() {
    let model = beast(Transform::IDENTITY, Vec3::ZERO, &["a", "b"]);
    let (mut mixer, mut pose) = (Mixer::new(model.mesh.skeleton.clone()), model.mesh.skeleton.rest_pose());
    for clip in &model.clips {
        mixer.play(clip.clone());
    }
    let allocations = allocation_counter::measure(|| {
        mixer.update(0.1);
        mixer.pose(&mut pose);
    });
    assert_eq!(allocations.count_total, 0);
}
