//! The starting gate. It is built with x across the track from the first stall, z forwards and the noses at z = 0.

use std::sync::Arc;

use glam::{Affine3A, FloatExt, Vec3, Vec4, vec3};

use super::shapes::{Shapes, rgb};
use super::signs::{GREEN, NAVY, Signs, WHITE};
use crate::race::{Race, STALL_WIDTH_M};
use crate::scene::{Geometry, Mesh, MorphTarget, Node, NodeId, Primitive, Scene, Skeleton, Transform, ink_on};

const PADDING: [u8; 3] = [30, 112, 72];
const STALL_M: f32 = STALL_WIDTH_M as f32;
const DOORS_Z_M: f32 = -0.32;
const BACK_Z_M: f32 = -2.95;
const GANTRY_M: [f32; 2] = [3.15, 3.85];
const DOORS_OPEN_IN_S: f32 = 0.16;
/// It is towed off while the field is on its way, and is out of the picture long before a lap is run.
const TOWED_S: [f32; 2] = [9.0, 36.0];
const GONE_S: f32 = 48.0;
/// It is not towed further beyond the outer rail than this, where spectators may be.
const PARKING_M: f32 = 25.0;

pub struct Gate {
    node: NodeId,
    start: Vec3,
    tow: Vec3,
}

impl Gate {
    pub fn new(scene: &mut Scene, race: &Race, primitive: Primitive) -> Self {
        let frame = race.course.frame(race.gate.along_m);
        let mesh = Mesh::new(vec![primitive]);
        let (width_m, first_lane_m) = (race.course.width_m() as f32, race.gate.first_lane_m as f32);
        let tow_m = (width_m + 2.0 - first_lane_m).min(width_m + PARKING_M - mesh.bounds.size().x);
        let skeleton = Arc::new(Skeleton { rest_morph_weights: vec![0.0], ..Skeleton::default() });
        let mesh = Mesh { skeleton, bounds: mesh.bounds.grown(0.3), casts_shadow: true, render_order: 1, ..mesh };
        let start = frame.point(race.gate.first_lane_m).as_vec3();
        let transform = Transform::facing(start, frame.forward.as_vec3());
        let node = scene.add(Node { transform, ..Node::new("gate", Arc::new(mesh)) });
        Self { node, start, tow: frame.outward.as_vec3() * tow_m }
    }

    pub fn pose(&self, scene: &mut Scene, race_s: f64) {
        let (node, race_s) = (&mut scene[self.node], race_s as f32);
        node.hidden = race_s > GONE_S;
        node.pose.morph_weights[0] = (race_s / DOORS_OPEN_IN_S).clamp(0.0, 1.0);
        node.transform.translation = self.start + self.tow * race_s.smoothstep(TOWED_S[0], TOWED_S[1]);
    }
}

/// The gate with its doors shut, and a morph target that opens them.
pub fn shapes(signs: &mut Signs, race: &Race) -> Geometry {
    // A model faces +z with +x on its left, which is the rail's side in an anticlockwise race.
    let outward = -race.course.direction().sign() as f32;
    let stalls = race.gate.stalls;
    let stall_x = |stall: f32| outward * stall * STALL_M;
    let numbers: Vec<_> = (0..stalls)
        .map(|stall| match race.runners.iter().find(|runner| runner.stall == stall) {
            Some(runner) => signs.line([56, 48], &runner.number, ink_on(runner.cloth), runner.cloth),
            None => signs.line([56, 48], "", WHITE, NAVY),
        })
        .collect();
    let banner = signs.line([320, 48], "FURLONG", WHITE, GREEN);

    let [shut, open] = [1.0, 0.04].map(|closure| {
        let mut shapes = Shapes::default();
        let ends = [stall_x(-0.5), stall_x(stalls as f32 - 0.5)];
        gantry(&mut shapes, ends, stalls);
        (0..=stalls).for_each(|side| partition(&mut shapes, stall_x(side as f32 - 0.5)));
        for (stall, &number) in numbers.iter().enumerate() {
            let x = stall_x(stall as f32);
            shapes.panel(
                vec3(x - 0.35, GANTRY_M[0] + 0.05, DOORS_Z_M + 0.1),
                Vec3::X * 0.7,
                Vec3::Y * 0.6,
                number,
                Vec4::ONE,
            );
            [-1.0, 1.0].into_iter().for_each(|side| door(&mut shapes, x, side, closure));
        }
        let width_m = (stalls as f32 * STALL_M).min(4.6);
        let corner = vec3((ends[0] + ends[1] - width_m) / 2.0, GANTRY_M[1] + 0.05, DOORS_Z_M);
        shapes.panel(corner, Vec3::X * width_m, Vec3::Y * 0.15 * width_m, banner, Vec4::ONE);
        shapes.panel(corner + Vec3::X * width_m, Vec3::X * -width_m, Vec3::Y * 0.15 * width_m, banner, Vec4::ONE);
        shapes.finish()
    });
    let change = |from: &[Vec3], to: &[Vec3]| from.iter().zip(to).map(|(from, to)| to - from).collect();
    let opening = MorphTarget {
        positions: change(&shut.positions, &open.positions),
        normals: change(&shut.normals, &open.normals),
    };
    Geometry { morph_targets: vec![opening], chunks: Vec::new(), ..shut }
}

/// The truss over the stalls, and the wheeled frame at each end that carries it.
fn gantry(shapes: &mut Shapes, ends: [f32; 2], stalls: usize) {
    let (white, green, [low, high]) = (rgb(WHITE), rgb(GREEN), GANTRY_M);
    let slab = |shapes: &mut Shapes, a, b, color| shapes.cuboid(&Affine3A::IDENTITY, [a, b], color);
    slab(shapes, vec3(ends[0], low, DOORS_Z_M - 0.08), vec3(ends[1], high, DOORS_Z_M + 0.08), green);
    for y in GANTRY_M {
        shapes.tube(&ends.map(|x| vec3(x, y, BACK_Z_M)), 0.055, 4, white);
    }
    for step in 0..2 * stalls {
        let corner =
            |step: usize| vec3(ends[0].lerp(ends[1], step as f32 / (2 * stalls) as f32), GANTRY_M[step % 2], BACK_Z_M);
        shapes.tube(&[corner(step), corner(step + 1)], 0.03, 3, white);
    }
    for (x, other) in [(ends[0], ends[1]), (ends[1], ends[0])] {
        let out = (x - other).signum();
        slab(shapes, vec3(x, low, BACK_Z_M), vec3(x + out * 0.16, high, DOORS_Z_M + 0.08), green);
        slab(shapes, vec3(x + out * 0.06, 0.42, BACK_Z_M), vec3(x + out * 0.22, 0.62, DOORS_Z_M), green);
        for z in [BACK_Z_M + 0.35, DOORS_Z_M - 0.35] {
            shapes.tube(
                &[vec3(x + out * 0.14, 0.5, z), vec3(x + out * 0.08, low, (BACK_Z_M + DOORS_Z_M) / 2.0)],
                0.05,
                4,
                white,
            );
            let (hub, tyre) = (vec3(x + out * 0.52, 0.44, z), rgb([26; 3]));
            shapes.tube(&[hub - Vec3::X * out * 0.28, hub], 0.44, 12, tyre);
            let rings = [(0.0, white), (0.5, white), (0.52, tyre), (1.0, tyre)];
            shapes.rings(hub, [Vec3::Y * 0.44, Vec3::Z * 0.44 * out], 12, &rings);
            shapes.rings(
                hub - Vec3::X * out * 0.28,
                [Vec3::Y * 0.44, Vec3::Z * -0.44 * out],
                12,
                &[(0.0, tyre), (1.0, tyre)],
            );
        }
    }
}

/// The padded wall between two stalls.
fn partition(shapes: &mut Shapes, x: f32) {
    let corners = [vec3(x - 0.06, 0.62, BACK_Z_M), vec3(x + 0.06, 1.4, DOORS_Z_M - 0.05)];
    shapes.cuboid(&Affine3A::IDENTITY, corners, rgb(PADDING));
    for z in [BACK_Z_M, DOORS_Z_M] {
        shapes.tube(&[vec3(x, 0.45, z), vec3(x, GANTRY_M[0], z)], 0.06, 4, rgb(WHITE));
    }
    shapes.tube(&[vec3(x, GANTRY_M[0], BACK_Z_M), vec3(x, GANTRY_M[0], DOORS_Z_M)], 0.04, 3, rgb(WHITE));
}

/// One leaf of a stall's doors, which meet in a V when `closure` is 1.
fn door(shapes: &mut Shapes, stall_x: f32, side: f32, closure: f32) {
    const LEAF_M: f32 = 0.66;
    let hinge = vec3(stall_x + side * (STALL_M / 2.0 - 0.04), 0.0, DOORS_Z_M);
    let place = Affine3A::from_translation(hinge) * Affine3A::from_rotation_y(-side * closure * 0.86);
    shapes.cuboid(&place, [vec3(-0.025, 0.68, 0.07), vec3(0.025, 1.14, LEAF_M - 0.03)], rgb(PADDING));
    shapes.cuboid(&place, [vec3(-0.03, 1.14, 0.0), vec3(0.03, 1.21, LEAF_M)], rgb(WHITE));
    let at = |y, share: f32| place.transform_point3(vec3(0.0, y, share * LEAF_M));
    shapes.tube(&[at(1.75, 0.0), at(1.55, 1.0)], 0.02, 3, rgb(WHITE));
    for share in [0.33, 0.66, 1.0] {
        shapes.tube(&[at(1.2, share), at(1.75 - 0.2 * share, share)], 0.014, 3, rgb(WHITE));
    }
}
