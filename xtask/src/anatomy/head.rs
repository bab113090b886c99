//! The head, drawn in a frame of its own: along the face from the poll, out from the line of the face, and sideways.

use std::f32::consts::FRAC_1_SQRT_2;

use furlong::math::smoothstep;
use glam::{Vec2, Vec3, vec2};

use super::figure::{Figure, Finish};
use super::skeleton::{EARS, HEAD, SIDES};
use super::skin::Weights;
use crate::math::{at, circle, mix, on_side, path, spline};
use crate::meshing::{Detail, Sculpt, Section, Shape, grid};

const POLL: Vec2 = vec2(1.29, 1.88);
const DOWN_THE_FACE: Vec2 = vec2(FRAC_1_SQRT_2, -FRAC_1_SQRT_2);
const LENGTH_M: f32 = 0.625;
const EYE_RADIUS_M: f32 = 0.027;

const SKULL: &[Section] = &[
    [-0.03, -0.02, -0.17, 0.06, 0.0, 0.0],
    [0.04, 0.0, -0.2, 0.078, 0.0, -0.15],
    [0.12, 0.012, -0.24, 0.088, 0.0, -0.3],
    [0.2, 0.014, -0.255, 0.086, 0.0, -0.36],
    [0.28, 0.008, -0.232, 0.073, 0.0, -0.28],
    [0.36, 0.002, -0.198, 0.06, 0.0, -0.15],
    [0.44, -0.001, -0.166, 0.052, 0.0, -0.05],
    [0.5, -0.005, -0.146, 0.051, 0.0, 0.0],
    [0.56, -0.016, -0.142, 0.053, 0.0, 0.05],
    [LENGTH_M, -0.04, -0.135, 0.05, 0.0, 0.05],
];

/// A point of the head.
pub fn place(along: f32, out: f32, z: f32) -> Vec3 {
    (POLL + DOWN_THE_FACE * along + DOWN_THE_FACE.perp() * out).extend(z)
}

fn eye() -> Vec3 {
    place(0.19, -0.058, 0.081)
}

pub fn sculpt(horse: &mut Sculpt) {
    let line = |points: &[(f32, f32)]| {
        points.iter().map(|&(along, out)| place(along, out, 0.0).truncate()).collect::<Vec<_>>()
    };
    horse.add(0.035, Shape::loft(POLL, DOWN_THE_FACE, 0.05, SKULL));
    // The jowl, the flat of the forehead, the nasal bone and the crest of the cheekbone.
    horse.add(0.02, Shape::muscle(place(0.06, -0.165, 0.062), place(0.335, -0.16, 0.042), 0.1, 0.036));
    horse.add(0.03, Shape::muscle(place(0.04, -0.025, 0.03), place(0.3, -0.018, 0.028), 0.03, 0.045));
    horse.add(0.02, Shape::rod(place(0.25, -0.016, 0.015), place(0.5, -0.024, 0.008), 0.024, 0.02));
    horse.add(0.022, Shape::rod(place(0.2, -0.108, 0.084), place(0.335, -0.098, 0.06), 0.01, 0.008));
    horse.stroke(-0.006, 0.03, &line(&[(0.26, -0.055), (0.4, -0.06), (0.5, -0.06)]));
    horse.stroke(0.004, 0.02, &line(&[(0.33, -0.15), (0.42, -0.125), (0.5, -0.11)]));

    // The orbit and brow, the hollow above them, and the opening between the lids.
    horse.add(0.025, Shape::ball(eye(), EYE_RADIUS_M + 0.002));
    horse.add(0.02, Shape::rod(place(0.15, -0.052, 0.087), place(0.195, -0.026, 0.076), 0.014, 0.013));
    horse.stroke(-0.004, 0.03, &line(&[(0.1, -0.04), (0.125, -0.04)]));
    horse.carve(0.005, Shape::muscle(place(0.155, -0.08, 0.106), place(0.238, -0.046, 0.096), 0.017, 0.022));

    // The lips and chin, and a nostril flared for air.
    horse.add(0.02, Shape::muscle(place(0.55, -0.09, 0.0), place(0.635, -0.085, 0.0), 0.036, 0.048));
    horse.add(0.016, Shape::muscle(place(0.5, -0.135, 0.0), place(0.605, -0.135, 0.0), 0.028, 0.04));
    horse.stroke(-0.014, 0.013, &line(&[(0.45, -0.108), (0.56, -0.113), (0.69, -0.124)]));
    horse.add(0.016, Shape::muscle(place(0.51, -0.036, 0.03), place(0.605, -0.062, 0.04), 0.03, 0.025));
    horse.carve(0.009, Shape::muscle(place(0.54, -0.038, 0.052), place(0.602, -0.062, 0.04), 0.016, 0.021));
}

/// How thin the hair is: at the muzzle and round the eye.
pub fn bare_skin(point: Vec3) -> f32 {
    let point = point.with_z(point.z.abs());
    let muzzle = smoothstep(0.17, 0.07, point.distance(place(0.6, -0.09, 0.02)));
    muzzle.max(0.95 * smoothstep(0.066, 0.03, point.distance(eye())))
}

/// From 0 at the poll to 1 at the lip, on the front of the face; 0 everywhere else.
pub fn down_the_face(point: Vec3) -> f32 {
    let offset = point.truncate() - POLL;
    let is_front = offset.dot(DOWN_THE_FACE.perp()) > -0.09 && point.x > POLL.x;
    if is_front { offset.dot(DOWN_THE_FACE) / LENGTH_M } else { 0.0 }
}

/// From base to tip: v, half the width, and how deeply it is cupped.
const EAR: &[[f32; 3]] = &[[0.0, 0.024, 0.0], [0.2, 0.024, 0.3], [0.5, 0.031, 1.5], [0.8, 0.02, 1.5], [1.0, 0.0, 1.0]];

pub fn add_ears_and_eyes(figure: &mut Figure, horse: &Sculpt) {
    let detail = figure.detail;
    for side in SIDES {
        let spine =
            [at(1.275, 1.825, 0.05), at(1.288, 1.92, 0.077), at(1.312, 2.01, 0.078)].map(|point| on_side(point, side));
        let opening = at(0.75, 0.0, 0.65 * side);
        let cupped = |u: f32, v: f32| {
            let [_, half_width, cup] = spline(EAR, v);
            vec2(half_width * if circle(u).x > 0.0 { 0.85 * (1.0 - cup) } else { 0.85 }, half_width)
        };
        let ear =
            grid::closed(detail.pick([[12, 8], [4, 3], [3, 2]]), grid::tube(|v| path(&spine, v), |_| opening, cupped));
        figure.add(ear, |spot| {
            let inside = smoothstep(0.0, 0.6, circle(spot.uv.x).x) * smoothstep(0.2, 0.4, spot.uv.y);
            let finish = Finish::Coat { dark: smoothstep(0.6, 1.0, spot.uv.y).max(inside) * 0.9, face: 0.0 };
            (finish, mix(1.0, 0.3, inside), Weights::of(HEAD).then(EARS, smoothstep(0.0, 0.25, spot.uv.y)))
        });

        if detail == Detail::Close {
            let eyeball = grid::closed([12, 5], |u, v| {
                let tilt = circle(0.3 * v);
                on_side(eye() + (circle(u) * tilt.y).extend(tilt.x) * EYE_RADIUS_M * 0.96, side)
            });
            figure.add(eyeball, |spot| {
                (Finish::Fixed([22, 13, 9], 0.2), horse.openness(spot.place, spot.normal).max(0.8), Weights::of(HEAD))
            });
        }
    }
}
