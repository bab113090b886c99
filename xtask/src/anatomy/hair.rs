//! Mane, forelock and tail, as fine ribbons over a solid core.
//! They are modelled streaming, and their joints let them fall.

use furlong::math::smoothstep;
use furlong::scene::Geometry;
use glam::{Vec3, vec2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::figure::{Figure, Finish};
use super::head;
use super::skeleton::{BONES, HEAD, MANE, PELVIS, TAIL};
use super::skin::{self, Weights};
use crate::math::{at, circle, mix, path, spline};
use crate::meshing::{Sculpt, grid};

const TAIL_LENGTH_M: f32 = 1.0;
/// Along the tail from 0 to 1, and half its depth there.
const TAIL_OUTLINE: &[[f32; 2]] = &[[0.0, 0.055], [0.15, 0.06], [0.4, 0.098], [0.7, 0.125], [1.0, 0.13]];
/// A streaming tail is narrower than it is deep.
const TAIL_FLATTENING: f32 = 0.62;

pub fn add(figure: &mut Figure, horse: &Sculpt) {
    let mut random = Pcg32::seed_from_u64(1);
    add_tail(figure, &mut random);
    add_mane(figure, horse, &mut random);
    add_forelock(figure, horse, &mut random);
}

/// A ribbon of hair that tapers to a point, with its flat side to `facing` and then turned by `roll`. Both sides are
/// lit as the mass that it is part of, or every lock would glint like wire.
fn lock(segments: u32, half_width_m: f32, facing: Vec3, roll: f32, spine: impl Fn(f32) -> Vec3) -> Geometry {
    let facing = facing.normalize();
    let across = (spine(1.0) - spine(0.0)).cross(facing).normalize();
    let edge = (across + facing * roll).normalize() * half_width_m;
    let mut lock = grid::closed([2, segments], |u, v| spine(v) + edge * circle(u).x * (1.0 - v * v));
    lock.normals.fill((facing - across * 0.4 * roll).normalize());
    lock
}

fn add_tail(figure: &mut Figure, random: &mut Pcg32) {
    let detail = figure.detail;
    let point = |along: f32, turns: f32, spread: f32| {
        let round = circle(turns) * spline(TAIL_OUTLINE, along)[1] * spread;
        BONES[TAIL[0]].place
            + at(-along * TAIL_LENGTH_M, round.x, round.y * mix(1.0, TAIL_FLATTENING, smoothstep(0.0, 0.3, along)))
    };
    let weights = |place: Vec3| {
        let past = |joint: usize, reach_m: f32| smoothstep(reach_m, -reach_m, place.x - BONES[joint].place.x);
        let dock = Weights::of(PELVIS).then(TAIL[0], past(TAIL[0], 0.05));
        TAIL[1..].iter().fold(dock, |weights, &joint| weights.then(joint, past(joint, 0.13)))
    };
    let (length, fullness) = detail.pick([(0.8, 0.72), (0.88, 0.85), (0.98, 1.0)]);
    let core = grid::closed(detail.pick([[8, 8], [5, 5], [4, 4]]), |u, v| {
        point(v * length, u, fullness * smoothstep(1.0, 0.6, v).sqrt())
    });
    figure.add(core, |spot| (Finish::Hair(detail.pick([0.7, 0.9, 1.0])), 0.7, weights(spot.place)));

    let count = detail.pick([104, 15, 0]);
    for index in 0..count {
        let order = (index as f32 + 0.5) / count as f32;
        let (start, turns) = (0.55 * order * order, index as f32 * 0.382);
        let end = (start + random.random_range(0.45..0.75_f32)).min(random.random_range(0.9..1.06));
        let (stray, twist, ripple) =
            (random.random_range(0.35..1.25), random.random_range(-0.08..0.08), 0.6 * random.random::<f32>() + turns);
        let spine = |v: f32| {
            let along = mix(start, end, v);
            let wave = Vec3::Y * 0.016 * v * circle(ripple + 2.0 * along).x;
            point(along, turns + twist * v, mix(0.72, 0.95, smoothstep(0.0, 0.3, v)) * mix(1.0, stray, v * v)) + wave
        };
        let facing = at(0.0, circle(turns).x * TAIL_FLATTENING, circle(turns).y);
        let shade = random.random_range(0.7..1.4);
        let lock = lock(
            detail.pick([5, 3, 0]),
            detail.pick([0.0085, 0.036, 0.0]),
            facing,
            random.random_range(-0.8..0.8),
            spine,
        );
        figure.add(lock, |spot| (Finish::Hair(shade * mix(0.85, 1.25, spot.uv.y)), 0.9, weights(spot.place)));
    }
}

fn add_mane(figure: &mut Figure, horse: &Sculpt, random: &mut Pcg32) {
    let detail = figure.detail;
    let crest = |along: f32| {
        let x = mix(0.56, 1.26, along);
        horse.exit(at(x, mix(1.5, 1.78, along), 0.0), Vec3::Y, -0.006)
    };
    // It is kept short under the rider's hands.
    let length_m = |along: f32| spline(&[[0.0, 0.07], [0.3, 0.13], [0.65, 0.2], [1.0, 0.15]], along)[1];
    let weights = |root: Vec3, free: f32| {
        let mane = Weights::of(MANE[0]).then(MANE[1], skin::upper_neck(root));
        skin::horse(root).towards(mane, free * smoothstep(0.5, 0.75, root.x))
    };

    // A low ridge fills the gaps between the locks, and is the whole mane from far away.
    let height = detail.pick([0.24, 0.28, 0.33]);
    let ridge = |_, v: f32| vec2(height * length_m(v), 0.018) * smoothstep(0.0, 0.08, v.min(1.0 - v));
    let ridge = grid::closed([3, detail.pick([14, 6, 3])], grid::tube(crest, |_| Vec3::Y, ridge));
    figure.add(ridge, |spot| (Finish::Hair(0.8), 0.7, weights(crest(spot.uv.y), f32::from(spot.uv.x == 0.0))));

    let count = detail.pick([210, 33, 0]);
    for index in 0..count {
        let along = (index as f32 + random.random::<f32>()) / count as f32;
        let side = if index % 2 == 0 { 1.0 } else { -1.0 };
        let root = crest(along) + Vec3::Z * 0.007 * side;
        let back = (crest(along - 0.05) - crest(along + 0.05)).normalize();
        let up = back.cross(Vec3::Z);
        let (rise, sway) =
            (random.random_range(0.12..0.45) + 0.1 * circle(4.5 * along).x, random.random_range(-0.1..0.3) * side);
        let length_m = length_m(along) * random.random_range(0.65..1.25);
        let spine = |v: f32| {
            root + (back * v * mix(0.55, 0.9, v) + (up * rise + Vec3::Z * sway) * v * (1.8 - 0.8 * v)) * length_m
        };
        let shade = random.random_range(0.7..1.4);
        let lock = lock(
            detail.pick([2, 1, 0]),
            detail.pick([0.007, 0.032, 0.0]),
            Vec3::Z * side + up * 0.5,
            random.random_range(-0.7..0.7),
            spine,
        );
        figure.add(lock, |spot| {
            (Finish::Hair(shade * mix(0.85, 1.25, spot.uv.y)), 0.9, weights(root, smoothstep(0.0, 0.35, spot.uv.y)))
        });
    }
}

fn add_forelock(figure: &mut Figure, horse: &Sculpt, random: &mut Pcg32) {
    let detail = figure.detail;
    let count = detail.pick([26, 1, 0]);
    for index in 0..count {
        let across = (index as f32 + 0.5) / count as f32 - 0.5;
        let (length, lift) = (random.random_range(0.09..0.15), random.random_range(0.003..0.011));
        let points = [(-0.02, 0.05, 0.0), (0.4 * length, 0.06, 0.01 + lift / 2.0), (length, 0.085, lift)]
            .map(|(along, spread, height_m)| horse.onto(head::place(along, 0.0, across * spread), height_m));
        let facing = head::place(0.0, 1.0, 0.0) - head::place(0.0, 0.0, 0.0);
        let shade = random.random_range(0.7..1.4);
        let lock =
            lock(detail.pick([3, 2, 0]), detail.pick([0.007, 0.035, 0.0]), facing, 2.0 * across, |v| path(&points, v));
        figure.add(lock, |_| (Finish::Hair(shade), 0.9, Weights::of(HEAD)));
    }
}
