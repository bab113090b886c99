//! Skeletons and poses. Joints are kept parents first, so one pass over an array poses them all.

use glam::{Affine3A, Vec3};

use super::{Geometry, Transform};

/// One node of a model's hierarchy.
#[derive(Clone, Debug, PartialEq)]
pub struct Joint {
    /// For people and for exports.
    pub name: String,
    /// The index of an earlier joint.
    pub parent: Option<usize>,
    /// Its place in its parent when nothing animates it.
    pub rest: Transform,
}

/// Ties vertices to a joint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Binding {
    /// The joint's index.
    pub joint: usize,
    /// The inverse bind matrix.
    pub joint_from_mesh: Affine3A,
}

/// What can move in a mesh.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Skeleton {
    /// Parents before their children.
    pub joints: Vec<Joint>,
    /// What [`Geometry::joints`] indexes. A joint may have none or several.
    pub bindings: Vec<Binding>,
    /// The weight of every morph target when nothing animates it.
    pub rest_morph_weights: Vec<f32>,
}

/// A skeleton at one moment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pose {
    /// Each joint's place in its parent.
    pub transforms: Vec<Transform>,
    /// The weight of every morph target.
    pub morph_weights: Vec<f32>,
}

impl Skeleton {
    /// The pose when nothing is animated.
    pub fn rest_pose(&self) -> Pose {
        Pose {
            transforms: self.joints.iter().map(|joint| joint.rest).collect(),
            morph_weights: self.rest_morph_weights.clone(),
        }
    }

    /// The index of the joint with this name.
    pub fn joint_named(&self, name: &str) -> Option<usize> {
        self.joints.iter().position(|joint| joint.name == name)
    }

    /// Replaces the contents of `model_from_joint` with each joint's matrix in this pose.
    pub fn model_space(&self, pose: &Pose, model_from_joint: &mut Vec<Affine3A>) {
        model_from_joint.clear();
        for (joint, transform) in self.joints.iter().zip(&pose.transforms) {
            let local = transform.matrix();
            model_from_joint.push(joint.parent.map_or(local, |parent| model_from_joint[parent] * local));
        }
    }

    /// Each binding's skinning matrix, from the result of [`model_space`](Self::model_space).
    pub fn skin_matrices(&self, model_from_joint: &[Affine3A]) -> impl Iterator<Item = Affine3A> {
        self.bindings.iter().map(|binding| model_from_joint[binding.joint] * binding.joint_from_mesh)
    }

    /// Where the GPU puts each vertex of `geometry` in this pose: for measuring, not for drawing.
    pub fn posed_positions(&self, geometry: &Geometry, pose: &Pose) -> Vec<Vec3> {
        let mut positions = geometry.positions.clone();
        let morph_weights = pose.morph_weights.iter().skip(geometry.first_morph_weight);
        for (target, &weight) in geometry.morph_targets.iter().zip(morph_weights) {
            positions.iter_mut().zip(&target.positions).for_each(|(position, &offset)| *position += offset * weight);
        }
        let mut model_from_joint = Vec::new();
        self.model_space(pose, &mut model_from_joint);
        let skin: Vec<_> = self.skin_matrices(&model_from_joint).collect();
        for ((position, joints), weights) in positions.iter_mut().zip(&geometry.joints).zip(&geometry.weights) {
            *position = (0..4).map(|i| skin[usize::from(joints[i])].transform_point3(*position) * weights[i]).sum();
        }
        positions
    }
}
