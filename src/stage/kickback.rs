//! Turf and dust thrown up by the hooves. A particle's flight is a function of time in `shaders/kickback.wgsl`, so there
//! is no state to step, and a seek or a replay shows the same spray.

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
            node.hidden = state.speed_mps < MIN_SPEED_MPS;
            node.transform = Transform::facing(state.position.as_vec3(), state.heading.as_vec3());
            let time_s = race_s + 7.31 * index as f64;
            node.data[0] = [time_s, state.speed_mps, MIN_SPEED_MPS, 0.0].map(|value| (value as f32).to_bits());
        }
    }
}

fn mesh(surface: Surface) -> Mesh {
    let (clods, clod_colours, puffs, min_px_per_m) = match surface {
        Surface::Turf => (18, [[62, 46, 28], [70, 88, 34]], 0, 30.0),
        Surface::Dirt => (26, [[120, 88, 60], [160, 124, 88]], 4, 12.0),
    };
    let mut geometry = Geometry::default();
    for puff in 0..puffs {
        let dust = linear_from_srgb([186, 156, 120]);
        particle(&mut geometry, puff as f32 / puffs as f32, true, 7, [dust.extend(0.34), dust.extend(0.0)]);
    }
    for clod in 0..clods {
        let colour = linear_from_srgb(clod_colours[clod % 2]).extend(1.0);
        particle(&mut geometry, clod as f32 / clods as f32, false, 5, [colour; 2]);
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
        bounds: Aabb { min: Vec3::new(-1.5, 0.0, -8.0), max: Vec3::new(1.5, 2.0, 0.5) },
        render_order: 20,
        ..Mesh::default()
    }
}

/// A polygon whose `uv` is each corner's place in it. Only a puff needs a vertex in the middle, to fade from.
fn particle(geometry: &mut Geometry, phase: f32, is_puff: bool, sides: u32, [middle, rim]: [Vec4; 2]) {
    let first = geometry.positions.len() as u32;
    let corners = (0..sides).map(|side| (Vec2::from_angle(TAU * side as f32 / sides as f32), rim));
    for (uv, colour) in is_puff.then_some((Vec2::ZERO, middle)).into_iter().chain(corners) {
        geometry.positions.push(Vec3::ZERO);
        geometry.uvs.push(uv);
        geometry.colors.push(colour);
        geometry.marks.push(Vec4::new(phase, f32::from(is_puff), 0.0, 0.0));
    }
    let triangles = if is_puff { sides } else { sides - 2 };
    geometry.indices.extend((0..triangles).flat_map(|side| [first, first + 1 + side, first + 1 + (side + 1) % sides]));
}
