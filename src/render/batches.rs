//! Sorts a view's nodes into instanced draws, and gathers their matrices and poses. Its buffers are reused, so a steady
//! frame allocates nothing.

use std::ops::Range;
use std::sync::Arc;

use glam::{Affine3A, Vec3, Vec4};

use super::gpu_types::{InstanceInput, rows};
use super::sight::Sight;
use crate::scene::{Aabb, Mesh, Node, NodeId, Scene};

/// Instances of one level of one mesh.
pub struct Batch {
    /// The first node, through which the mesh is found.
    pub node: NodeId,
    pub level: usize,
    pub instances: Range<u32>,
}

/// Something that casts a shadow into the view.
pub struct Caster {
    pub bounds: Aabb,
    pub world_from_node: Affine3A,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct BatchKey {
    is_shadow: bool,
    render_order: i32,
    /// The first node with this mesh: unlike an address, it is the same in every run.
    mesh: NodeId,
    level: usize,
}

struct Entry {
    key: BatchKey,
    distance_m: f32,
    node: NodeId,
    instance: InstanceInput,
}

#[derive(Default)]
pub struct Batches {
    pub picture: Vec<Batch>,
    pub shadow: Vec<Batch>,
    pub casters: Vec<Caster>,
    pub instances: Vec<InstanceInput>,
    pub pose_rows: Vec<Vec4>,
    entries: Vec<Entry>,
    meshes: Vec<NodeId>,
    model_from_joint: Vec<Affine3A>,
}

impl Batches {
    /// Makes room for the whole scene to be in view, so that no later frame has to.
    pub fn reserve(&mut self, scene: &Scene) {
        self.clear();
        let meshes = || scene.nodes().filter_map(|(_, node)| node.mesh.as_ref());
        let count = meshes().count();
        self.picture.reserve(count);
        self.shadow.reserve(count);
        self.casters.reserve(count);
        self.meshes.reserve(count);
        self.instances.reserve(2 * count);
        self.entries.reserve(2 * count);
        let skeletons = || meshes().map(|mesh| &mesh.skeleton);
        self.pose_rows.reserve(skeletons().map(|s| 3 * s.bindings.len() + s.rest_morph_weights.len()).sum());
        self.model_from_joint.reserve(skeletons().map(|skeleton| skeleton.joints.len()).max().unwrap_or(0));
    }

    pub fn gather(&mut self, scene: &Scene, sight: &Sight, eye: Vec3) {
        self.clear();
        for (id, node) in scene.nodes() {
            if let Some(mesh) = &node.mesh
                && !scene.is_hidden(id)
            {
                self.add(scene, id, mesh, sight, eye);
            }
        }
        // Near before far, so that hidden pixels fail the depth test before they are shaded.
        self.entries.sort_unstable_by(|a, b| a.key.cmp(&b.key).then(a.distance_m.total_cmp(&b.distance_m)));
        for run in self.entries.chunk_by(|a, b| a.key == b.key) {
            let (first, start) = (&run[0], self.instances.len() as u32);
            self.instances.extend(run.iter().map(|entry| entry.instance));
            let batch =
                Batch { node: first.node, level: first.key.level, instances: start..self.instances.len() as u32 };
            if first.key.is_shadow { &mut self.shadow } else { &mut self.picture }.push(batch);
        }
    }

    /// One instance of every level of every mesh, shrunk to nothing.
    pub fn gather_one_of_everything(&mut self, scene: &Scene) {
        self.clear();
        self.instances.push(bytemuck::Zeroable::zeroed());
        for (id, node) in scene.nodes() {
            let Some(mesh) = node.mesh.as_ref().filter(|mesh| self.first_with_mesh(scene, id, mesh) == id) else {
                continue;
            };
            for batches in [&mut self.picture, &mut self.shadow] {
                batches.extend((0..mesh.levels.len()).map(|level| Batch { node: id, level, instances: 0..1 }));
            }
        }
    }

    fn clear(&mut self) {
        self.picture.clear();
        self.shadow.clear();
        self.casters.clear();
        self.instances.clear();
        self.pose_rows.clear();
        self.entries.clear();
        self.meshes.clear();
    }

    fn add(&mut self, scene: &Scene, id: NodeId, mesh: &Arc<Mesh>, sight: &Sight, eye: Vec3) {
        let world_from_node = scene.world_from_node(id);
        let bounds = mesh.bounds.transformed(&world_from_node);
        let picture_level = sight.level(mesh, &world_from_node);
        let shadow_level = sight.shadow_level(mesh, &world_from_node, scene.sun.direction);
        if picture_level.or(shadow_level).is_none() {
            return;
        }
        if shadow_level.is_some() {
            self.casters.push(Caster { bounds: mesh.bounds, world_from_node });
        }
        let instance = InstanceInput {
            rows: rows(Affine3A::from_translation(-eye) * world_from_node).map(Into::into),
            data: scene[id].data,
            first_rows: self.push_pose(&scene[id], mesh),
        };
        let first_with_mesh = self.first_with_mesh(scene, id, mesh);
        for (is_shadow, level) in [(false, picture_level), (true, shadow_level)] {
            if let Some(level) = level {
                let key = BatchKey { is_shadow, render_order: mesh.render_order, mesh: first_with_mesh, level };
                self.entries.push(Entry { key, distance_m: bounds.center().distance(eye), node: id, instance });
            }
        }
    }

    fn first_with_mesh(&mut self, scene: &Scene, id: NodeId, mesh: &Arc<Mesh>) -> NodeId {
        let shows_it = |other: &NodeId| scene[*other].mesh.as_ref().is_some_and(|other| Arc::ptr_eq(other, mesh));
        self.meshes.iter().copied().find(shows_it).unwrap_or_else(|| {
            self.meshes.push(id);
            id
        })
    }

    fn push_pose(&mut self, node: &Node, mesh: &Mesh) -> [u32; 2] {
        let first_matrix_row = self.pose_rows.len() as u32;
        mesh.skeleton.model_space(&node.pose, &mut self.model_from_joint);
        for matrix in mesh.skeleton.skin_matrices(&self.model_from_joint) {
            self.pose_rows.extend(rows(matrix));
        }
        let first_weight_row = self.pose_rows.len() as u32;
        self.pose_rows.extend(node.pose.morph_weights.iter().map(|&weight| Vec4::splat(weight)));
        [first_matrix_row, first_weight_row]
    }
}
