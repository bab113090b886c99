//! The layouts that glTF allows all give the same model.

use furlong::model;
use furlong::scene::Geometry;
use glam::{Vec2, Vec3, Vec4};
use serde_json::json;

use super::fixtures::{Gltf, TRIANGLE, assert_near, data_uri, pose_at, rest_vertices, vertices};

fn geometry(gltf: &Gltf) -> Geometry {
    Geometry::clone(&gltf.read().unwrap().mesh.levels[0].primitives[0].geometry)
}

#[test]
fn interleaved_quantized_positions() {
    let mut gltf = Gltf::triangle();
    let rows: [[i16; 6]; 3] = [[9, 0, 0, 0, 9, 9], [9, i16::MAX, 0, 0, 9, 9], [9, 0, i16::MIN, 0, 9, 9]];
    let accessor = gltf.accessor("VEC3", 5122, 3, bytemuck::cast_slice(&rows));
    gltf.0["accessors"][accessor]["normalized"] = json!(true);
    gltf.0["accessors"][accessor]["byteOffset"] = json!(2);
    gltf.0["bufferViews"][accessor]["byteStride"] = json!(12);
    gltf.0["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    gltf.primitive()["attributes"]["POSITION"] = json!(accessor);
    assert_eq!(geometry(&gltf).positions, [Vec3::ZERO, Vec3::X, Vec3::NEG_Y]);
}

#[test]
fn sparse_positions_over_zeros() {
    let mut gltf = Gltf::triangle();
    let (indices, values) = (gltf.view(&[1, 2]), gltf.view(bytemuck::cast_slice(&TRIANGLE[1..])));
    gltf.0["accessors"][0] = json!({ "componentType": 5126, "count": 3, "type": "VEC3", "sparse": {
        "count": 2, "indices": { "bufferView": indices, "componentType": 5121 }, "values": { "bufferView": values },
    }});
    assert_eq!(geometry(&gltf).positions, TRIANGLE);
}

#[test]
fn meshopt_positions_and_triangles() {
    let mut gltf = Gltf::triangle();
    let indices = gltf.accessor("SCALAR", 5125, 3, &[0; 12]);
    gltf.primitive()["indices"] = json!(indices);
    let streams = [
        (0, meshopt::encode_vertex_buffer(&TRIANGLE).unwrap(), "ATTRIBUTES", 12),
        (indices, meshopt::encode_index_buffer(&[0, 2, 1], 3).unwrap(), "TRIANGLES", 4),
    ];
    for (view, bytes, mode, stride) in streams {
        let buffer = gltf.push("buffers", json!({ "byteLength": bytes.len(), "uri": data_uri(&bytes) }));
        let packed =
            json!({ "buffer": buffer, "byteLength": bytes.len(), "byteStride": stride, "count": 3, "mode": mode });
        gltf.0["bufferViews"][view]["extensions"] = json!({ "EXT_meshopt_compression": packed });
        gltf.0["buffers"][view] = json!({ "byteLength": 3 * stride });
    }
    let read = geometry(&gltf);
    assert_eq!((read.positions, read.indices), (TRIANGLE.to_vec(), vec![0, 2, 1]));
}

#[test]
fn strips_and_fans_with_no_normals_are_flat_and_face_one_way() {
    let square =
        |order: [usize; 4]| order.map(|corner| [Vec3::ZERO, Vec3::X, Vec3::new(1.0, 1.0, 0.0), Vec3::Y][corner]);
    for (mode, corners) in [(5, square([0, 1, 3, 2])), (6, square([0, 1, 2, 3]))] {
        let mut gltf = Gltf::triangle();
        let positions = gltf.floats("VEC3", 4, bytemuck::cast_slice(&corners));
        *gltf.primitive() = json!({ "attributes": { "POSITION": positions }, "mode": mode });
        assert_eq!(geometry(&gltf).normals, [Vec3::Z; 6]);
    }
}

#[test]
fn still_nodes_are_baked_and_a_mirror_keeps_the_front_in_front() {
    let mut gltf = Gltf::triangle();
    gltf.0["nodes"] =
        json!([{ "children": [1], "translation": [0, 0, 5] }, { "mesh": 0, "scale": [-2, 1, 1] }, { "mesh": 0 }]);
    let model = gltf.read().unwrap();
    assert!(model.mesh.skeleton.joints.is_empty());
    assert_near(
        &rest_vertices(&model),
        &[Vec3::ZERO, Vec3::X * -2.0, Vec3::Y].map(|corner| corner + Vec3::Z * 5.0),
        0.0,
    );
    let mut wound = geometry(&gltf);
    wound.compute_normals();
    assert_eq!((wound.normals, geometry(&gltf).normals), (vec![Vec3::Z; 3], vec![Vec3::Z; 3]));
}

#[test]
fn a_skin_keeps_its_four_heaviest_joints_and_ignores_its_node() {
    let mut gltf = Gltf::triangle();
    for x in 1..=5 {
        gltf.push("nodes", json!({ "translation": [x, 0, 0] }));
    }
    gltf.0["nodes"][0] = json!({ "mesh": 0, "skin": 0, "translation": [0, 100, 0] });
    gltf.0["skins"] = json!([{ "joints": [1, 2, 3, 4, 5] }]);
    for (set, joints, weights) in
        [(0, [0, 1, 2, 3], [0.04, 0.24, 0.24, 0.24]), (1, [4, 77, 0, 0], [0.24, 0.0, 0.0, 0.0])]
    {
        let (joints, weights) =
            (gltf.accessor("VEC4", 5121, 3, &joints.repeat(3)), gltf.floats("VEC4", 3, &weights.repeat(3)));
        gltf.primitive()["attributes"][format!("JOINTS_{set}")] = json!(joints);
        gltf.primitive()["attributes"][format!("WEIGHTS_{set}")] = json!(weights);
    }
    assert_near(&rest_vertices(&gltf.read().unwrap()), &TRIANGLE.map(|corner| corner + Vec3::X * 3.5), 1e-5);
}

#[test]
fn morph_weights_are_animated_and_a_channel_with_no_node_is_ignored() {
    let mut gltf = Gltf::triangle();
    let targets = [Vec3::Z, Vec3::X]
        .map(|offset| json!({ "POSITION": gltf.floats("VEC3", 3, bytemuck::cast_slice(&[offset; 3])) }));
    gltf.primitive()["targets"] = json!(targets);
    gltf.0["meshes"][0]["weights"] = json!([0, 0.5]);
    let (input, output) = (gltf.floats("SCALAR", 2, &[0.0, 1.0]), gltf.floats("SCALAR", 4, &[1.0, 0.0, 0.0, 1.0]));
    gltf.0["animations"] = json!([{
        "samplers": [{ "input": input, "output": output }],
        "channels": [{ "sampler": 0, "target": { "path": "scale" } }, { "sampler": 0, "target": { "node": 0, "path": "weights" } }],
    }]);
    let read = gltf.read().unwrap();
    for model in [model::from_glb(&model::to_glb(&read).unwrap()).unwrap(), read] {
        assert_near(&rest_vertices(&model), &TRIANGLE.map(|corner| corner + Vec3::X * 0.5), 0.0);
        let moved = vertices(&model.mesh, &pose_at(&model, &model.clips[0], 0.25));
        assert_near(&moved, &TRIANGLE.map(|corner| corner + Vec3::new(0.25, 0.0, 0.75)), 1e-6);
    }
}

#[test]
fn a_texture_beside_the_model_with_its_transform_and_a_byte_order_mark() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("maps")).unwrap();
    image::RgbImage::from_pixel(2, 1, [10, 20, 30].into()).save(folder.path().join("maps/côat 1.png")).unwrap();
    let mut gltf = Gltf::triangle();
    gltf.primitive()["attributes"]["TEXCOORD_1"] = json!(gltf.floats("VEC2", 3, &[1.0, 0.0, 0.0, 0.0, 0.0, 1.0]));
    gltf.primitive()["attributes"]["COLOR_0"] = json!(1);
    gltf.primitive()["material"] = json!(0);
    // The example in the extension's specification: the lower left quarter, turned a quarter turn.
    let transform = json!({ "offset": [0, 1], "rotation": std::f32::consts::FRAC_PI_2, "scale": [0.5, 0.5] });
    let info = json!({ "index": 0, "texCoord": 1, "extensions": { "KHR_texture_transform": transform } });
    gltf.0["materials"] = json!([{ "pbrMetallicRoughness": { "baseColorTexture": info } }]);
    (gltf.0["textures"], gltf.0["images"]) = (json!([{ "source": 0 }]), json!([{ "uri": "maps\\c%C3%B4at%201.png" }]));
    std::fs::write(folder.path().join("model.gltf"), format!("\u{feff}{}", gltf.0)).unwrap();

    let model = model::load(folder.path().join("model.gltf")).unwrap();
    let primitive = &model.mesh.levels[0].primitives[0];
    assert_eq!(primitive.material.map.as_ref().unwrap().image.as_raw(), &[10, 20, 30, 255].repeat(2));
    assert_eq!(primitive.geometry.colors, [Vec4::new(0.0, 0.0, 1.0, 1.0); 3]);
    for (found, expected) in primitive.geometry.uvs.iter().zip([[0.0, 0.5], [0.0, 1.0], [0.5, 1.0]]) {
        assert!(found.abs_diff_eq(Vec2::from(expected), 1e-6), "{found}");
    }
}
