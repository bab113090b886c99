//! Small models made for the tests.

use std::f32::consts::TAU;
use std::sync::Arc;

use base64::Engine;
use furlong::animation::{Clip, Mixer, Track};
use furlong::model::{self, Model};
use furlong::scene::{Binding, Geometry, Joint, Material, Mesh, Pose, Primitive, Skeleton, Transform};
use glam::{Affine3A, Vec3, Vec4};
use serde_json::{Value, json};

pub const TRIANGLE: [Vec3; 3] = [Vec3::ZERO, Vec3::X, Vec3::Y];

/// A `.gltf` that is edited as JSON. It begins as one triangle, with a normal for each corner.
pub struct Gltf(pub Value);

impl Gltf {
    pub fn triangle() -> Self {
        let mut gltf = Self(json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "NORMAL": 1 } }] }],
            "accessors": [], "bufferViews": [], "buffers": [],
        }));
        gltf.floats("VEC3", 3, bytemuck::cast_slice(&TRIANGLE));
        gltf.floats("VEC3", 3, bytemuck::cast_slice(&[Vec3::Z; 3]));
        gltf
    }

    pub fn push(&mut self, list: &str, entry: Value) -> usize {
        let list = self.0[list].as_array_mut().unwrap();
        list.push(entry);
        list.len() - 1
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let buffer = self.push("buffers", json!({ "byteLength": bytes.len(), "uri": data_uri(bytes) }));
        self.push("bufferViews", json!({ "buffer": buffer, "byteLength": bytes.len() }))
    }

    pub fn accessor(&mut self, kind: &str, component_type: u32, count: usize, bytes: &[u8]) -> usize {
        let view = self.view(bytes);
        self.push(
            "accessors",
            json!({ "bufferView": view, "componentType": component_type, "count": count, "type": kind }),
        )
    }

    pub fn floats(&mut self, kind: &str, count: usize, numbers: &[f32]) -> usize {
        self.accessor(kind, 5126, count, bytemuck::cast_slice(numbers))
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.0["meshes"][0]["primitives"][0]
    }

    pub fn read(&self) -> Result<Model, model::Error> {
        model::from_glb(self.0.to_string().as_bytes())
    }
}

pub fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", base64::engine::general_purpose::STANDARD.encode(bytes))
}

pub fn cuboid(min: Vec3, max: Vec3, joint: u16) -> Geometry {
    let corner = |bits: u8| Vec3::select(glam::BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), max, min);
    let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let mut geometry = Geometry {
        positions: (0..8).map(corner).collect(),
        indices: faces.iter().flat_map(|&[a, b, c, d]| [a, b, c, a, c, d]).collect(),
        joints: vec![[joint, 0, 0, 0]; 8],
        weights: vec![Vec4::X; 8],
        ..Geometry::default()
    };
    geometry.compute_normals();
    geometry
}

/// A box on two legs with a small head in front, whose feet go round as a runner's do in each clip. It is 4 long and
/// faces +Z before `root` places it, and its root goes `travel` in a cycle.
pub fn beast(root: Transform, travel: Vec3, clip_names: &[&str]) -> Model {
    let mut geometry = cuboid(Vec3::new(-0.4, 1.0, -1.5), Vec3::new(0.4, 2.0, 1.5), 0);
    geometry.append(&cuboid(Vec3::new(-0.1, 2.0, 1.5), Vec3::new(0.1, 2.4, 2.5), 0));
    for (joint, z) in [(1, 1.0), (2, -1.0)] {
        geometry.append(&cuboid(Vec3::new(-0.2, 0.0, z - 0.1), Vec3::new(0.2, 1.0, z + 0.1), joint));
    }
    let joint = |name: &str, parent, rest| Joint { name: name.into(), parent, rest };
    let skeleton = Skeleton {
        joints: vec![
            joint("body", None, root),
            joint("fore", Some(0), Transform::IDENTITY),
            joint("hind", Some(0), Transform::IDENTITY),
        ],
        bindings: (0..3).map(|joint| Binding { joint, joint_from_mesh: Affine3A::IDENTITY }).collect(),
        ..Skeleton::default()
    };
    let times: Arc<[f32]> = (0..=16_u8).map(|key| f32::from(key) / 32.0).collect();
    let foot = |joint, lead: f32| {
        let angles = times.iter().map(|time| TAU * (time * 2.0 + lead));
        Track::translation(joint, times.clone(), angles.map(|a| Vec3::new(0.0, a.cos().max(0.0), a.sin()) * 0.3))
    };
    let body = Track::translation(0, [0.0, 0.5].into(), [root.translation, root.translation + travel]);
    let clip = |name: &&str| Arc::new(Clip::new(*name, vec![body.clone(), foot(1, 0.0), foot(2, 0.5)]));
    let mesh = Mesh { skeleton: skeleton.into(), ..Mesh::new(vec![Primitive::new(geometry, Material::default())]) };
    Model { mesh, clips: clip_names.iter().map(clip).collect() }
}

pub fn pose_at(model: &Model, clip: &Arc<Clip>, time: f32) -> Pose {
    let (mut mixer, mut pose) = (Mixer::new(model.mesh.skeleton.clone()), model.mesh.skeleton.rest_pose());
    let action = mixer.play(clip.clone());
    mixer[action].time = time;
    mixer.pose(&mut pose);
    pose
}

/// The vertices of the finest level.
pub fn vertices(mesh: &Mesh, pose: &Pose) -> Vec<Vec3> {
    mesh.levels[0].primitives.iter().flat_map(|part| mesh.skeleton.posed_positions(&part.geometry, pose)).collect()
}

pub fn rest_vertices(model: &Model) -> Vec<Vec3> {
    vertices(&model.mesh, &model.mesh.skeleton.rest_pose())
}

#[track_caller]
pub fn assert_near(found: &[Vec3], expected: &[Vec3], tolerance: f32) {
    assert_eq!(found.len(), expected.len());
    for (found, expected) in found.iter().zip(expected) {
        assert!(found.distance(*expected) <= tolerance, "{found} is not {expected}");
    }
}

/// A file or folder among the sample models.
pub fn sample(path: &str) -> std::path::PathBuf {
    std::path::Path::new(&std::env::var_os("FURLONG_SAMPLES").expect("FURLONG_SAMPLES is set"))
        .join("models")
        .join(path)
}
