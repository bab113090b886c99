//! The jockey's jacket, sleeves and cap. They are tubes and sheets, so each unrolls into a texture chart.

use glam::{Vec2, Vec3, vec2};

use super::figure::{Figure, Piece};
use super::rider::SKULL;
use super::skeleton::{CHEST, HIPS, RIDER_ARM, RIDER_HEAD, SIDES, UPPER_ARMS};
use super::skin::Weights;
use crate::math::{at, circle, mix, on_side, path, ramp, spline};
use crate::meshing::{Detail, grid};

/// From the waist to the collar: v, x, y, half the depth and half the width.
const JACKET: &[[f32; 5]] = &[
    [0.0, 0.105, 1.928, 0.08, 0.11],
    [0.1, 0.135, 1.94, 0.098, 0.132],
    [0.35, 0.26, 1.972, 0.106, 0.146],
    [0.6, 0.4, 1.982, 0.11, 0.162],
    [0.8, 0.5, 1.984, 0.09, 0.165],
    [0.92, 0.548, 1.99, 0.064, 0.1],
    [1.0, 0.565, 1.998, 0.046, 0.046],
];

/// From the top of the shoulder to the cuff: v and the radius.
const SLEEVE: &[[f32; 2]] =
    &[[0.0, 0.03], [0.12, 0.054], [0.3, 0.051], [0.52, 0.044], [0.72, 0.04], [0.92, 0.033], [1.0, 0.024]];

pub fn add(figure: &mut Figure) {
    add_jacket(figure);
    add_sleeves(figure);
    add_cap(figure);
}

fn add_jacket(figure: &mut Figure) {
    let detail = figure.detail;
    let rippled = detail.pick([1.0, 0.0, 0.0]);
    // u starts at the breastbone, so the seam is out of sight.
    let jacket = grid::sheet(detail.pick([[24, 18], [8, 5], [4, 3]]), |u, v| {
        let [_, x, y, half_depth, half_width] = spline(JACKET, v);
        let folds = circle(4.5 * v + 0.5 * circle(2.0 * u).x + 0.3 * circle(3.0 * u).y).x
            * ramp(0.9, 0.3, v)
            * ramp(0.0, 0.1, v);
        let round = circle(u) * (detail.pick([1.0, 1.04, 1.15]) + 0.028 * rippled * folds);
        at(x + 0.15 * half_depth * round.x, y - half_depth * round.x, half_width * round.y)
    });
    figure.add_cloth(Piece::Jacket, jacket, |spot| {
        // The same design on the back and the front, spread evenly round to the sides.
        let across = 0.8 * (0.25 - ((spot.uv.x + 0.25).fract() - 0.5).abs());
        let weights = Weights::of(HIPS).then(CHEST, ramp(0.14, 0.38, spot.place.x));
        (vec2(across, spot.place.x - 0.335), mix(0.5, 1.0, ramp(-1.0, 0.0, spot.normal.y)), weights)
    });
}

fn add_sleeves(figure: &mut Figure) {
    let detail = figure.detail;
    let [shoulder, elbow, hand] = [0, 1, 2].map(|joint| RIDER_ARM.point(joint));
    let between = |from: Vec3, to: Vec3, share: f32| from + (to - from) * share;
    let points = [
        shoulder + at(-0.015, 0.035, -0.05),
        between(shoulder, elbow, 0.3),
        between(shoulder, elbow, 0.9),
        between(elbow, hand, 0.3),
        between(elbow, hand, 0.8),
    ];
    let hinge = (elbow - shoulder).cross(hand - elbow);
    for (index, side) in SIDES.into_iter().enumerate() {
        let radii = |u: f32, v: f32| {
            let folds = detail.pick([0.05, 0.0, 0.0]) * circle(5.0 * v + 0.4 * circle(u).x).x * ramp(0.1, 0.4, v);
            Vec2::splat(spline(SLEEVE, v)[1] * (detail.pick([1.0, 1.08, 1.3]) + folds))
        };
        let sleeve = grid::tube(|v| on_side(path(&points, v), side), |_| on_side(hinge, side), radii);
        figure.add_cloth(
            Piece::Sleeve { side: index },
            grid::sheet(detail.pick([[10, 20], [5, 5], [3, 2]]), sleeve),
            |spot| {
                let arm = UPPER_ARMS[index];
                (
                    Vec2::ZERO,
                    0.9,
                    Weights::of(CHEST).then(arm, ramp(0.0, 0.22, spot.uv.y)).then(arm + 1, ramp(0.46, 0.66, spot.uv.y)),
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
