//! The box that holds a mesh while it moves.

use std::sync::Arc;

use glam::Vec3;

use crate::animation::{Clip, Mixer};
use crate::scene::{Aabb, Geometry, Mesh, Pose};

const POSES_PER_CLIP: u16 = 16;

/// Holds the mesh at rest and through each clip. It follows a box for each binding instead of every vertex, which is
/// quick, and loose enough to cover the moments between the poses that it tries.
pub fn animated_bounds(mesh: &Mesh, clips: &[Arc<Clip>]) -> Aabb {
    let skeleton = &mesh.skeleton;
    let mut bounds = Aabb::EMPTY;
    let mut bound_to = vec![Aabb::EMPTY; skeleton.bindings.len()];
    for geometry in mesh.levels.iter().flat_map(|level| &level.primitives).map(|primitive| &primitive.geometry) {
        for vertex in 0..geometry.positions.len() {
            let reach = morphed_reach(geometry, vertex);
            let Some((joints, weights)) = geometry.joints.get(vertex).zip(geometry.weights.get(vertex)) else {
                bounds = bounds.union(reach);
                continue;
            };
            for (&binding, _) in joints.iter().zip(weights.to_array()).filter(|(_, weight)| *weight > 0.0) {
                bound_to[usize::from(binding)] = bound_to[usize::from(binding)].union(reach);
            }
        }
    }

    let mut model_from_joint = Vec::new();
    let mut include = |pose: &Pose| {
        skeleton.model_space(pose, &mut model_from_joint);
        for (matrix, part) in skeleton.skin_matrices(&model_from_joint).zip(&bound_to) {
            if *part != Aabb::EMPTY {
                bounds = bounds.union(part.transformed(&matrix));
            }
        }
    };
    let mut pose = skeleton.rest_pose();
    include(&pose);
    for clip in clips {
        let mut mixer = Mixer::new(skeleton.clone());
        let action = mixer.play(clip.clone());
        for step in 0..=POSES_PER_CLIP {
            mixer[action].time = clip.duration_s() * f32::from(step) / f32::from(POSES_PER_CLIP);
            mixer.pose(&mut pose);
            include(&pose);
        }
    }
    bounds
}

/// Where a vertex goes under any one target, or any mix of targets whose weights add up to 1.
fn morphed_reach(geometry: &Geometry, vertex: usize) -> Aabb {
    let offsets = geometry.morph_targets.iter().map(|target| target.positions[vertex]).chain([Vec3::ZERO]);
    Aabb::around(offsets.map(|offset| geometry.positions[vertex] + offset))
}
