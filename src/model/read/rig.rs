//! One skeleton for a whole scene.
//!
//! A node becomes a joint if a skin names it, an animation moves it, it is an empty marker on a skin's joint, or it is
//! an ancestor of any of those. Other nodes never move against the joint above them, so their transforms are baked into
//! their vertices, and those are bound rigidly to that joint.

use std::collections::HashMap;
use std::ops::Range;

use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use gltf::json::animation::Property;
use gltf::json::validation::Checked;
use gltf::json::{self, Index};

use super::document::{Document, item};
use super::hierarchy::{Hierarchy, Instance};
use super::source::Source;
use crate::model::error::{Limit, Result, invalid};
use crate::scene::{Binding, Geometry, Joint, Skeleton, Transform};

pub struct Rig {
    pub skeleton: Skeleton,
    /// For each node.
    places: Vec<Place>,
    /// For each node that has morph targets, its part of the skeleton's weights.
    morph_weights: HashMap<usize, Range<usize>>,
    /// For each skin read so far, the binding of each of its joints.
    skins: HashMap<Index<json::Skin>, Vec<u16>>,
    bindings: HashMap<(usize, [u32; 12]), u16>,
    /// The joint for what stays still in a model where other things move.
    ground: Option<usize>,
}

#[derive(Clone, Copy, Default)]
struct Place {
    is_joint: bool,
    /// The node's own joint, or the nearest above it.
    joint: Option<usize>,
    joint_from_node: Affine3A,
    /// Whether that joint is a mirror image at rest.
    is_mirrored: bool,
}

impl Rig {
    pub fn new(document: &Document, hierarchy: &Hierarchy, instances: &[Instance]) -> Result<Self> {
        let is_joint = choose_joints(document, hierarchy, instances)?;
        Limit::Joints.check(is_joint.iter().filter(|&&is_joint| is_joint).count() as u64)?;
        let mut skeleton = Skeleton::default();
        let mut places = vec![Place::default(); is_joint.len()];
        for &index in &hierarchy.order {
            let node = &document.nodes[index];
            let above = hierarchy.parents[index].map_or(Place::default(), |parent| places[parent]);
            let (matrix, rest) = local_transform(node);
            if !matrix.is_finite() {
                return Err(invalid(format!("the transform of node {index} is not finite")));
            }
            places[index] = if is_joint[index] {
                skeleton.joints.push(Joint { name: node.name.clone().unwrap_or_default(), parent: above.joint, rest });
                let is_mirrored = above.is_mirrored != (matrix.matrix3.determinant() < 0.0);
                Place { is_joint: true, joint: Some(skeleton.joints.len() - 1), is_mirrored, ..Place::default() }
            } else {
                Place { is_joint: false, joint_from_node: above.joint_from_node * matrix, ..above }
            };
        }
        let (morph_weights, skins, bindings) = Default::default();
        Ok(Self { skeleton, places, morph_weights, skins, bindings, ground: None })
    }

    pub fn joint_of(&self, node: usize) -> Option<usize> {
        self.places[node].joint.filter(|_| self.places[node].is_joint)
    }

    pub fn morph_weights_of(&self, node: usize) -> Option<Range<usize>> {
        self.morph_weights.get(&node).cloned()
    }

    /// Points the geometry's joints and morph targets into the skeleton.
    pub fn bind(&mut self, source: &Source, instance: &Instance, geometry: &mut Geometry) -> Result<()> {
        self.bind_morph_targets(&source.document, instance, geometry)?;
        // The specification has a skinned mesh ignore the transform of its node.
        if let Some(skin) = instance.skin.filter(|_| !geometry.joints.is_empty()) {
            let bindings = self.skin(source, skin)?;
            for joint in geometry.joints.as_flattened_mut() {
                let binding = bindings.get(usize::from(*joint));
                *joint =
                    *binding.ok_or_else(|| invalid(format!("a vertex uses joint {joint}, which skin {skin} lacks")))?;
            }
            return Ok(());
        }
        let place = self.places[instance.node];
        if place.joint_from_node != Affine3A::IDENTITY {
            geometry.transform(&place.joint_from_node);
        }
        if place.is_mirrored {
            geometry.flip_triangles();
        }
        if !self.skeleton.joints.is_empty() {
            let joint = place.joint.unwrap_or_else(|| self.ground());
            let binding = self.binding(joint, Affine3A::IDENTITY)?;
            let count = source.reserve(geometry.positions.len() as u64, size_of::<([u16; 4], Vec4)>())?;
            (geometry.joints, geometry.weights) = (vec![[binding; 4]; count], vec![Vec4::X; count]);
        }
        Ok(())
    }

    fn bind_morph_targets(&mut self, document: &Document, instance: &Instance, geometry: &mut Geometry) -> Result<()> {
        let count = geometry.morph_targets.len();
        if count == 0 {
            return Ok(());
        }
        let rest = &mut self.skeleton.rest_morph_weights;
        let weights = self.morph_weights.entry(instance.node).or_insert_with(|| {
            let given = document.nodes[instance.node].weights.as_ref();
            let given = given.or(document.meshes[instance.mesh.value()].weights.as_ref());
            rest.extend(given.into_iter().flatten().copied().chain(std::iter::repeat(0.0)).take(count));
            rest.len() - count..rest.len()
        });
        if weights.len() != count {
            return Err(invalid(format!(
                "the parts of mesh {} have different numbers of morph targets",
                instance.mesh
            )));
        }
        geometry.first_morph_weight = weights.start;
        Ok(())
    }

    fn skin(&mut self, source: &Source, index: Index<json::Skin>) -> Result<&[u16]> {
        if !self.skins.contains_key(&index) {
            let skin = &source.document.skins[index.value()];
            let matrices = match skin.inverse_bind_matrices {
                Some(accessor) => source.floats(accessor, |m| Affine3A::from_mat4(Mat4::from_cols_array(&m)))?,
                None => vec![Affine3A::IDENTITY; skin.joints.len()],
            };
            if matrices.len() < skin.joints.len() {
                return Err(invalid(format!("skin {index} has fewer inverse bind matrices than joints")));
            }
            let mut bindings = Vec::new();
            for (node, matrix) in skin.joints.iter().zip(matrices) {
                let joint = self.joint_of(node.value()).expect("every node of a shown skin was made a joint");
                bindings.push(self.binding(joint, matrix)?);
            }
            self.skins.insert(index, bindings);
        }
        Ok(&self.skins[&index])
    }

    /// Skins that bind a joint in the same way share the binding.
    fn binding(&mut self, joint: usize, joint_from_mesh: Affine3A) -> Result<u16> {
        let list = &mut self.skeleton.bindings;
        let key = (joint, joint_from_mesh.to_cols_array().map(f32::to_bits));
        let binding = *self.bindings.entry(key).or_insert_with(|| {
            list.push(Binding { joint, joint_from_mesh });
            list.len() as u16 - 1
        });
        Limit::Joints.check(list.len() as u64)?;
        Ok(binding)
    }

    fn ground(&mut self) -> usize {
        let joints = &mut self.skeleton.joints;
        *self.ground.get_or_insert_with(|| {
            joints.push(Joint { name: String::new(), parent: None, rest: Transform::IDENTITY });
            joints.len() - 1
        })
    }
}

fn choose_joints(document: &Document, hierarchy: &Hierarchy, instances: &[Instance]) -> Result<Vec<bool>> {
    let mut is_joint = vec![false; document.nodes.len()];
    let mut skins: Vec<_> = instances.iter().filter_map(|instance| instance.skin).collect();
    skins.sort_unstable();
    skins.dedup();
    for skin in skins {
        let joints = &item(&document.skins, skin, "skin")?.joints;
        Limit::Joints.check(joints.len() as u64)?;
        for &node in joints {
            item(&document.nodes, node, "node")?;
            is_joint[node.value()] = true;
        }
    }
    for &node in &hierarchy.order {
        is_joint[node] |= document.nodes[node].mesh.is_none() && hierarchy.parents[node].is_some_and(|up| is_joint[up]);
    }
    for target in document.animations.iter().flat_map(|animation| &animation.channels).map(|channel| &channel.target) {
        if let Some(node) = target.node {
            item(&document.nodes, node, "node")?;
            is_joint[node.value()] |= target.path != Checked::Valid(Property::MorphTargetWeights);
        }
    }
    for &node in hierarchy.order.iter().rev() {
        if let Some(parent) = hierarchy.parents[node] {
            is_joint[parent] |= is_joint[node];
        }
    }
    Ok(is_joint)
}

/// A node's place in its parent, in both forms: a matrix from a file may hold a shear that its parts lose.
fn local_transform(node: &json::Node) -> (Affine3A, Transform) {
    let unit = |rotation: Vec4| Quat::from_vec4(rotation.normalize_or(Vec4::W));
    if let Some(columns) = &node.matrix {
        let matrix = Affine3A::from_mat4(Mat4::from_cols_array(columns));
        let (scale, rotation, translation) = matrix.to_scale_rotation_translation();
        return (matrix, Transform { translation, rotation: unit(rotation.into()), scale });
    }
    let transform = Transform {
        translation: node.translation.map_or(Vec3::ZERO, Vec3::from),
        rotation: unit(node.rotation.unwrap_or_default().0.into()),
        scale: node.scale.map_or(Vec3::ONE, Vec3::from),
    };
    (transform.matrix(), transform)
}
