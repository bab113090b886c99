//! The built-in courses, against their published dimensions and plane geometry.

use std::f64::consts::{PI, TAU};

use furlong::course::{Course, Direction, Layout};
use glam::DVec3;
use proptest::prelude::*;

use crate::support::{assert_near, seeded};

const OVALS: [(Layout, f64, f64, Direction); 3] = [
    (Layout::Oval, 2083.0, 526.0, Direction::Anticlockwise),
    (Layout::Tight, 1667.0, 310.0, Direction::Clockwise),
    (Layout::Dirt, 1609.0, 302.0, Direction::Anticlockwise),
];

fn ground_m(course: &Course, from_m: f64, lane_m: f64) -> f64 {
    let point = |step: usize| course.point(from_m * step as f64 / 4000.0, lane_m);
    (0..4000).map(|step| point(step).distance(point(step + 1))).sum()
}

#[test]
fn ovals_have_their_lap_straight_and_direction() {
    for (layout, lap_m, straight_m, direction) in OVALS {
        let course = layout.plan().build(1605.0, 0.0);
        assert_near(ground_m(&course, -lap_m, 0.0), lap_m, 0.02);
        assert_near(
            course.point(-straight_m, 3.0).distance(DVec3::new(-straight_m * direction.sign(), 0.0, 3.0)),
            0.0,
            1e-3,
        );
        let turned_rad: f64 = (0..lap_m as usize).map(|along_m| course.frame(along_m as f64).curvature_per_m).sum();
        assert_near(turned_rad, TAU * direction.sign(), 1e-3);
        assert_eq!(course.turns(-lap_m).len(), 2);
    }
}

#[test]
fn a_metre_wide_costs_pi_metres_a_turn() {
    for (layout, lap_m, ..) in OVALS {
        let course = layout.plan().build(1605.0, 0.0);
        assert_near(ground_m(&course, -lap_m / 2.0, 1.0) - lap_m / 2.0, PI, 0.02);
    }
}

#[test]
fn turns_are_eased() {
    for (layout, lap_m, ..) in OVALS {
        let course = layout.plan().build(1605.0, 0.0);
        let curvature = |along_m: usize| course.frame(along_m as f64 - 10.0).curvature_per_m;
        // An uneased turn would step by its whole curvature, 1/128 per metre.
        assert!(
            (0..lap_m as usize + 20).all(|along_m| (curvature(along_m + 1) - curvature(along_m)).abs() < 0.04 / 128.0)
        );
    }
}

#[test]
fn a_straight_is_built_for_the_whole_race() {
    let course = Layout::Straight.plan().build(8005.0, 50.0);
    assert!(course.rail().span_m().contains(&-8030.0) && course.rail().span_m().contains(&300.0));
    assert_near(course.point(-8005.0, 2.0).distance(DVec3::new(-8005.0, 0.0, 2.0)), 0.0, 1e-6);
    assert_eq!(course.width_m(), 50.0);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn locate_undoes_point(layout in 0..4_usize, along_m in -1600.0..-1.0, lane_m in -5.0..40.0) {
        let course = Layout::ALL[layout].plan().build(1605.0, 0.0);
        let found = course.locate(course.point(along_m, lane_m));
        prop_assert!((found.0 - along_m).abs() < 1e-3 && (found.1 - lane_m).abs() < 1e-3, "{found:?}");
    }
}
