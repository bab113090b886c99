//! The jockey's jacket, sleeves and cap. They are tubes and sheets, so each unrolls into a texture chart.

use furlong::math::smoothstep;
use furlong::scene::Geometry;
use glam::{Vec2, Vec3, vec2};

use super::figure::{Figure, Piece};
use super::rider::SKULL;
use super::skeleton::{CHEST, HIPS, RIDER_ARM, RIDER_HEAD, SIDES, UPPER_ARMS};
use super::skin::Weights;
use crate::math::{at, circle, mix, on_side, path, spline};
use crate::meshing::{Detail, Sculpt, Shape, grid};

/// From the waist to the collar: v, x, y, half the depth and half the width.
const JACKET: &[[f32; 5]] = &[
    [0.0, 0.105, 1.928, 0.078, 0.11],
    [0.1, 0.135, 1.942, 0.098, 0.136],
    [0.35, 0.26, 1.974, 0.102, 0.148],
    [0.6, 0.4, 1.988, 0.104, 0.168],
    [0.8, 0.5, 1.988, 0.084, 0.185],
    [0.92, 0.552, 1.994, 0.06, 0.115],
    [1.0, 0.572, 2.004, 0.046, 0.046],
];

/// From the top of the shoulder to the cuff: v and the radius.
const SLEEVE: &[[f32; 2]] =
    &[[0.0, 0.03], [0.12, 0.058], [0.3, 0.056], [0.52, 0.049], [0.72, 0.045], [0.92, 0.036], [1.0, 0.023]];

pub fn add(figure: &mut Figure) {
    add_jacket(figure);
    add_sleeves(figure);
    add_cap(figure);
}

/// Loose cloth from −1 to 1: broad swells between narrow creases, which wander and fade as they go round.
fn folds(u: f32, waves: f32) -> f32 {
    let wander = 0.45 * circle(2.0 * u).x + 0.25 * circle(3.0 * u + 0.2 * waves).y;
    (2.0 * circle(0.5 * (waves + wander)).x.abs() - 1.2) * (0.7 + 0.3 * circle(2.0 * u + 0.37 * waves).y)
}

/// Lights the jacket and the sleeves as one surface where they meet.
fn join_at_shoulders(mut part: Geometry) -> Geometry {
    let mut shoulders = Sculpt::default();
    shoulders.add(0.01, Shape::muscle(at(0.1, 1.98, 0.0), at(0.6, 1.99, 0.0), 0.105, 0.175));
    shoulders.add(0.14, Shape::rod(RIDER_ARM.point(0), RIDER_ARM.point(1), 0.058, 0.049));
    for (normal, &place) in part.normals.iter_mut().zip(&part.positions) {
        let share = smoothstep(0.17, 0.07, place.with_z(place.z.abs()).distance(RIDER_ARM.point(0)));
        *normal = (*normal * (1.0 - share) + shoulders.normal(place, 0.02) * share).normalize();
    }
    part
}

fn add_jacket(figure: &mut Figure) {
    let detail = figure.detail;
    let rippled = detail.pick([1.0, 0.0, 0.0]);
    let fold = |u: f32, v: f32| rippled * folds(u, 5.0 * v) * smoothstep(1.0, 0.55, v) * smoothstep(0.0, 0.1, v);
    // u starts at the breastbone, so the seam is out of sight.
    let jacket = grid::sheet(detail.pick([[24, 18], [8, 5], [4, 3]]), |u, v| {
        let [_, x, y, half_depth, half_width] = spline(JACKET, v);
        let round = circle(u) * (detail.pick([1.0, 1.04, 1.15]) + 0.065 * fold(u, v));
        at(x + 0.15 * half_depth * round.x, y - half_depth * round.x, half_width * round.y)
    });
    figure.add_cloth(Piece::Jacket, join_at_shoulders(jacket), |spot| {
        // The same design on the back and the front, spread evenly round to the sides.
        let across = 0.8 * (0.25 - ((spot.uv.x + 0.25).fract() - 0.5).abs());
        let weights = Weights::of(HIPS).then(CHEST, smoothstep(0.14, 0.38, spot.place.x));
        let along = spot.place.x - 0.335 + 0.1 * smoothstep(0.78, 1.05, spot.uv.y);
        let openness = mix(0.45, 0.9, smoothstep(-1.0, 0.0, spot.normal.y)) * (1.0 + 0.25 * fold(spot.uv.x, spot.uv.y));
        (vec2(across, along), openness.min(1.0), weights)
    });
}

fn add_sleeves(figure: &mut Figure) {
    let detail = figure.detail;
    let [shoulder, elbow, hand] = [0, 1, 2].map(|joint| RIDER_ARM.point(joint));
    let between = |from: Vec3, to: Vec3, share: f32| from + (to - from) * share;
    let points = [
        shoulder + at(0.0, 0.035, -0.085),
        between(shoulder, elbow, 0.16) + at(0.0, 0.012, 0.0),
        between(shoulder, elbow, 0.92),
        between(elbow, hand, 0.28),
        between(elbow, hand, 0.8),
    ];
    let hinge = (elbow - shoulder).cross(hand - elbow);
    for (index, side) in SIDES.into_iter().enumerate() {
        let fold = |u: f32, v: f32| {
            detail.pick([1.0, 0.0, 0.0]) * folds(u, 6.0 * v) * smoothstep(0.15, 0.4, v) * smoothstep(1.0, 0.9, v)
        };
        let radii = |u, v| Vec2::splat(spline(SLEEVE, v)[1] * (detail.pick([1.0, 1.05, 1.25]) + 0.11 * fold(u, v)));
        let sleeve = grid::tube(|v| on_side(path(&points, v), side), |_| on_side(hinge, side), radii);
        figure.add_cloth(
            Piece::Sleeve { side: index },
            join_at_shoulders(grid::sheet(detail.pick([[10, 20], [5, 5], [3, 2]]), sleeve)),
            |spot| {
                let arm = UPPER_ARMS[index];
                (
                    Vec2::ZERO,
                    0.85 + 0.18 * fold(spot.uv.x, spot.uv.y),
                    Weights::of(CHEST)
                        .then(arm, smoothstep(0.03, 0.3, spot.uv.y))
                        .then(arm + 1, smoothstep(0.46, 0.66, spot.uv.y)),
                )
            },
        );
    }
}

fn add_cap(figure: &mut Figure) {
    let detail = figure.detail;
    // The rim is lower at the nape than at the brow.
    let dome = |u: f32, v: f32| {
        let (round, down) = (circle(u), circle(0.295 * v));
        let forward = 0.108 * round.x * down.y;
        SKULL + at(forward - 0.006, 0.02 + 0.088 * down.x + 0.2 * forward, 0.091 * round.y * down.y)
    };
    let on_head = |_| (Vec2::ZERO, 1.0, Weights::of(RIDER_HEAD));
    figure.add_cloth(Piece::Cap, grid::sheet(detail.pick([[18, 7], [7, 3], [4, 2]]), dome), on_head);
    if detail != Detail::Far {
        let peak = grid::sheet(detail.pick([[8, 4], [3, 2], [0, 0]]), |u, v| {
            let (turns, out) = (0.3 * (u - 0.5), 1.0 - (2.0 * v - 1.0).abs());
            dome(turns, mix(0.9, 1.0, v)) + at(0.045, 0.0, 0.0) * out * (1.0 - (2.0 * u - 1.0) * (2.0 * u - 1.0))
        });
        figure.add_cloth(Piece::Peak, peak, on_head);
    }
}
