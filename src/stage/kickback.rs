//! What ties a horse to the ground: the shade under its belly, and the turf and dust that its hooves throw up. A
//! particle's flight is a function of time in `shaders/kickback.wgsl`, so there is no state to step, and a seek or a
//! replay shows the same spray.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};

use crate::course::Surface;
use crate::race::RunnerState;
use crate::scene::{
    Aabb, AlphaMode, Geometry, Level, Material, Mesh, Node, NodeId, Primitive, Scene, Shading, Transform,
    linear_from_srgb,
};

/// Slower than a canter, nothing flies.
const MIN_SPEED_MPS: f64 = 6.0;

/// One node behind each runner.
pub(super) struct Kickback(Vec<NodeId>);

impl Kickback {
    pub fn new(scene: &mut Scene, surface: Surface, runners: usize) -> Self {
        let mesh = Arc::new(mesh(surface));
        Self((0..runners).map(|_| scene.add(Node::new("kickback", mesh.clone()))).collect())
    }

    pub fn pose(&self, scene: &mut Scene, race_s: f64, states: &[RunnerState]) {
        for (index, (&id, state)) in self.0.iter().zip(states).enumerate() {
            let node = &mut scene[id];
            node.transform = Transform::facing(state.position.as_vec3(), state.heading.as_vec3());
            let time_s = race_s + 7.31 * index as f64;
            node.data[0] = [time_s, state.speed_mps, MIN_SPEED_MPS, 0.0].map(|value| (value as f32).to_bits());
        }
    }
}

fn mesh(surface: Surface) -> Mesh {
    let (clods, clod_colours, puffs, min_px_per_m) = match surface {
        Surface::Turf => (16, [[58, 46, 30], [66, 84, 36]], 0, 18.0),
        Surface::Dirt => (36, [[112, 86, 62], [168, 136, 102]], 5, 12.0),
    };
    let mut geometry = Geometry::default();
    let shade = Vec3::new(0.0, 0.002, 0.004);
    particle(&mut geometry, 0.0, Kind::Shade, [shade.extend(0.42), shade.extend(0.0)]);
    for puff in 0..puffs {
        let dust = linear_from_srgb([186, 156, 120]);
        particle(&mut geometry, puff as f32 / puffs as f32, Kind::Puff, [dust.extend(0.46), dust.extend(0.0)]);
    }
    for clod in 0..clods {
        let colour = linear_from_srgb(clod_colours[clod % 2]).extend(1.0);
        particle(&mut geometry, clod as f32 / clods as f32, Kind::Clod, [colour; 2]);
    }
    let material = Material {
        name: "kickback".into(),
        shading: Shading::Lambert,
        roughness: 1.0,
        alpha: AlphaMode::Blend,
        vertex_wgsl: Some(include_str!("../../shaders/kickback.wgsl")),
        ..Material::default()
    };
    Mesh {
        levels: vec![Level { min_px_per_m, primitives: vec![Primitive::new(geometry, material)] }],
        bounds: Aabb { min: Vec3::new(-1.5, 0.0, -8.0), max: Vec3::new(1.5, 2.0, 1.5) },
        render_order: 20,
        ..Mesh::default()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Clod,
    Puff,
    Shade,
}

/// A polygon whose `uv` is each corner's place in it. A soft one has a vertex in the middle, to fade from.
fn particle(geometry: &mut Geometry, phase: f32, kind: Kind, [middle, rim]: [Vec4; 2]) {
    let is_soft = kind != Kind::Clod;
    let sides = if is_soft { 7 } else { 5 };
    let first = geometry.positions.len() as u32;
    let corners = (0..sides).map(|side| (Vec2::from_angle(TAU * side as f32 / sides as f32), rim));
    for (uv, colour) in is_soft.then_some((Vec2::ZERO, middle)).into_iter().chain(corners) {
        geometry.positions.push(Vec3::ZERO);
        geometry.uvs.push(uv);
        geometry.colors.push(colour);
        geometry.marks.push(Vec4::new(phase, f32::from(kind == Kind::Puff), f32::from(kind == Kind::Shade), 0.0));
    }
    let triangles = if is_soft { sides } else { sides - 2 };
    geometry.indices.extend((0..triangles).flat_map(|side| [first, first + 1 + side, first + 1 + (side + 1) % sides]));
}
