//! Other people's files. What is expected of the Asset Generator's comes from its READMEs.

use std::path::{Path, PathBuf};

use furlong::model::{self, Error, Model};
use furlong::scene::{Aabb, Transform};
use glam::{Quat, Vec3};

use super::fixtures::{assert_near, pose_at, rest_vertices, sample, vertices};

fn models_under(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.flat_map(|path| if path.is_dir() { models_under(&path) } else { vec![path] });
    paths.filter(|path| path.extension().is_some_and(|kind| kind == "glb" || kind == "gltf")).collect()
}

fn generated(group: &str, number: u8) -> Model {
    model::load(sample(&format!("asset-generator/{group}/{group}_{number:02}.gltf"))).unwrap()
}

fn posed(model: &Model, time: f32) -> Vec<Vec3> {
    vertices(&model.mesh, &pose_at(model, &model.clips[0], time))
}

#[test]
#[ignore = "needs FURLONG_SAMPLES"]
fn every_sample_but_draco_loads_and_survives_being_written() {
    let paths = models_under(&sample(""));
    assert!(paths.len() > 50);
    for path in paths {
        let model = match model::load(&path) {
            Err(Error::Draco) if path.to_string_lossy().contains("Draco") => continue,
            other => other.unwrap_or_else(|error| panic!("{}: {error}", path.display())),
        };
        let again = model::from_glb(&model::to_glb(&model).unwrap()).unwrap();
        let bounds = |model: &Model| {
            let Aabb { min, max } =
                Aabb::around(if model.clips.is_empty() { rest_vertices(model) } else { posed(model, 0.4) });
            [min, max]
        };
        assert_near(&bounds(&again), &bounds(&model), 1e-4 * model.mesh.bounds.size().length());
    }
}

#[test]
#[ignore = "needs FURLONG_SAMPLES"]
fn animated_nodes_move_as_their_readmes_say() {
    let moved = |x, y| Transform::from_translation(Vec3::new(x, y, 0.0));
    let turned = |degrees: f32, base| Transform { rotation: Quat::from_rotation_y(degrees.to_radians()), ..base };
    let still = Transform::IDENTITY;
    let cases = [
        ("Animation_Node", 0, 0.25, moved(-0.05, 0.0)),
        ("Animation_Node", 1, 0.25, turned(67.5, still)),
        ("Animation_Node", 2, 0.25, Transform { scale: Vec3::splat(0.9), ..still }),
        ("Animation_Node", 3, 0.9, moved(-0.1, 0.0)),
        ("Animation_Node", 4, 1.5, moved(0.0, -0.3 / 8.0)),
        ("Animation_Node", 5, 0.5, turned(45.0, still)),
        ("Animation_NodeMisc", 0, 2.0, turned(-90.0, moved(0.1, 0.0))),
        ("Animation_NodeMisc", 1, 0.5, turned(90.0, still)),
        ("Animation_NodeMisc", 2, 5.5, turned(90.0, moved(0.0, -0.05))),
        ("Animation_NodeMisc", 3, 1.0, moved(-0.1, 0.0)),
        ("Animation_NodeMisc", 5, 3.0, turned(-60.0, still)),
        ("Animation_NodeMisc", 6, 2.0, turned(60.0, moved(0.1, 0.0))),
        ("Animation_NodeMisc", 7, 2.0, turned(-90.0, still)),
        ("Animation_SamplerType", 0, 1.5, turned(-45.0, still)),
        ("Animation_SamplerType", 1, 1.5, turned(-45.0, still)),
        ("Animation_SamplerType", 2, 1.5, turned(-45.0, still)),
    ];
    for (group, number, time, transform) in cases {
        let model = generated(group, number);
        let cube = &model.mesh.levels[0].primitives[0].geometry.positions;
        let expected: Vec<_> = cube.iter().map(|&corner| transform.matrix().transform_point3(corner)).collect();
        assert_near(&posed(&model, time), &expected, 1e-4);
    }
    assert_eq!(generated("Animation_NodeMisc", 4).clips[0].tracks().len(), 2);
    assert_eq!(generated("Animation_NodeMisc", 7).clips.len(), 2);
    assert_eq!(generated("Animation_NodeMisc", 8).clips[0].tracks().len(), 1);
}

#[test]
#[ignore = "needs FURLONG_SAMPLES"]
fn files_that_differ_only_in_storage_give_the_same_model() {
    let skin_a = rest_vertices(&generated("Animation_Skin", 0));
    assert_near(&rest_vertices(&generated("Animation_Skin", 2)), &skin_a, 1e-6);
    for number in 1..4 {
        let [found, expected] = [number, 0].map(|number| posed(&generated("Animation_SkinType", number), 0.7));
        assert_near(&found, &expected, 2e-3);
    }
    for number in 1..5 {
        // In files 01 and 02 the generator wrote some texture coordinates out of line with their accessor.
        let uv_count = if number > 2 { 4 } else { 0 };
        let [found, expected] = [number, 0].map(|number| {
            let model = generated("Buffer_Interleaved", number);
            let geometry = &model.mesh.levels[0].primitives[0].geometry;
            let (colors, uvs) =
                (geometry.colors.iter().map(|color| color.truncate()), geometry.uvs.iter().take(uv_count));
            colors.chain(uvs.map(|uv| uv.extend(0.0))).chain(geometry.positions.clone()).collect::<Vec<_>>()
        });
        assert_near(&found, &expected, 0.01);
    }
    let galloping = |file: &str| {
        let model = model::load(sample(&format!("quaternius/{file}"))).unwrap();
        let Aabb { min, max } =
            Aabb::around(vertices(&model.mesh, &pose_at(&model, model.clip("gallop").unwrap(), 0.3)));
        [min, max]
    };
    for file in ["Horse.quantized.glb", "Horse.meshopt.glb"] {
        assert_near(&galloping(file), &galloping("Horse.gltf"), 0.03);
    }
}
