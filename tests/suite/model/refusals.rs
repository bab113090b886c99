//! A bad model gets a message that names the cause: no panic, and no large allocation first.

use furlong::model::{self, Error, Limit};
use proptest::prelude::*;
use serde_json::{Value, json};

use super::fixtures::{Gltf, data_uri};
use super::writing::dressed_beast;

fn edited(edit: impl FnOnce(&mut Gltf)) -> Vec<u8> {
    let mut gltf = Gltf::triangle();
    edit(&mut gltf);
    gltf.0.to_string().into_bytes()
}

fn textured(gltf: &mut Gltf, uri: &str) {
    gltf.primitive()["material"] = json!(0);
    gltf.0["materials"] = json!([{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }]);
    (gltf.0["textures"], gltf.0["images"]) = (json!([{ "source": 0 }]), json!([{ "uri": uri }]));
}

#[test]
fn each_fault_is_named() {
    let glb = model::to_glb(&dressed_beast()).unwrap();
    let cases = [
        (b"solid horse".to_vec(), "not a glTF"),
        (Vec::new(), "not a glTF"),
        (b"glTF\x02\0\0\0\x04\0\0\0".to_vec(), "not a glTF"),
        (glb[..7].to_vec(), "cut short"),
        (glb[..glb.len() - 1].to_vec(), "cut short"),
        (edited(|_| ())[..80].to_vec(), "cut short"),
        (edited(|gltf| gltf.0["buffers"][0]["byteLength"] = json!(99)), "36 of 99 bytes"),
        (edited(|gltf| gltf.0["extensionsRequired"] = json!(["KHR_draco_mesh_compression"])), "Draco"),
        (edited(|gltf| gltf.0["extensionsRequired"] = json!(["KHR_texture_basisu"])), "KHR_texture_basisu"),
        (edited(|gltf| gltf.primitive()["attributes"]["POSITION"] = json!(9)), "accessor 9"),
        (edited(|gltf| gltf.0["accessors"][0]["byteOffset"] = json!(u64::MAX)), "does not fit"),
        (edited(|gltf| gltf.primitive()["indices"] = json!(gltf.accessor("SCALAR", 5121, 3, &[0, 1, 3]))), "vertex 3"),
        (edited(|gltf| gltf.0["buffers"][0]["uri"] = json!(data_uri(&[0xff; 36]))), "not finite"),
        (edited(|gltf| gltf.0["nodes"] = json!([{ "children": [1] }, { "children": [0] }])), "loop"),
        (edited(|gltf| gltf.0["scenes"] = json!([{}])), "no triangles"),
        (edited(|gltf| textured(gltf, &data_uri(b"not a picture"))), "image 0"),
    ];
    for (bytes, cause) in cases {
        let message = model::from_glb(&bytes).unwrap_err().to_string();
        assert!(message.contains(cause), "{message:?} does not say {cause:?}");
    }
}

#[test]
fn a_small_file_that_claims_too_much_is_refused_before_memory_is_taken() {
    let zeros = |count: u64| json!({ "componentType": 5126, "type": "VEC3", "count": count });
    let mut wide_png = std::io::Cursor::new(Vec::new());
    image::GrayImage::new(8193, 1).write_to(&mut wide_png, image::ImageFormat::Png).unwrap();
    let cases = [
        (Limit::FileBytes, edited(|gltf| gltf.0["buffers"][0]["byteLength"] = json!(1_u64 << 40))),
        (Limit::Triangles, edited(|gltf| gltf.0["accessors"][0] = zeros(6_000_003))),
        (
            Limit::Triangles,
            edited(|gltf| {
                gltf.0["accessors"][0] = zeros(3_000_000);
                (gltf.0["nodes"], gltf.0["scenes"]) = (json!(vec![json!({ "mesh": 0 }); 3]), json!([]));
            }),
        ),
        (
            Limit::Elements,
            edited(|gltf| {
                gltf.primitive()["indices"] = json!(gltf.accessor("SCALAR", 5121, 3, &[0, 1, 2]));
                gltf.0["accessors"][0] = zeros(30_000_000);
            }),
        ),
        (
            Limit::UnpackedBytes,
            edited(|gltf| {
                let packed =
                    json!({ "buffer": 0, "byteLength": 36, "byteStride": 12, "count": u32::MAX, "mode": "ATTRIBUTES" });
                gltf.0["bufferViews"][0]["extensions"] = json!({ "EXT_meshopt_compression": packed });
            }),
        ),
        (
            Limit::Joints,
            edited(|gltf| {
                let joints: Vec<_> = (0..1025).map(|_| gltf.push("nodes", json!({}))).collect();
                (gltf.0["skins"], gltf.0["nodes"][0]["skin"]) = (json!([{ "joints": joints }]), json!(0));
            }),
        ),
        (Limit::TextureSide, edited(|gltf| textured(gltf, &data_uri(wide_png.get_ref())))),
        (Limit::JsonValues, format!("{{\"nodes\":[{}{{}}]}}", "{},".repeat(1_000_000)).into_bytes()),
    ];
    for (limit, bytes) in cases {
        let memory = allocation_counter::measure(|| {
            let error = model::from_glb(&bytes).unwrap_err();
            assert!(matches!(error, Error::Limit(found) if found == limit), "{error} instead of {limit}");
        });
        assert!(memory.bytes_max < 4 << 20, "{limit} took {} bytes", memory.bytes_max);
    }
}

#[test]
fn a_small_file_cannot_claim_all_the_memory_that_the_limits_allow() {
    let empty_targets = edited(|gltf| {
        gltf.0["accessors"][0] = json!({ "componentType": 5126, "type": "VEC3", "count": 30_000 });
        *gltf.primitive() = json!({ "attributes": { "POSITION": 0 }, "targets": vec![json!({}); 1000] });
    });
    let memory = allocation_counter::measure(|| {
        assert!(model::from_glb(&empty_targets).unwrap_err().to_string().contains("claims far more"));
    });
    assert!(memory.bytes_max < 128 << 20, "it took {} bytes", memory.bytes_max);
}

#[test]
fn a_file_past_the_limit_is_not_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(Limit::FileBytes.max() + 1).unwrap();
    assert!(model::load(file.path()).unwrap_err().to_string().contains("limit of 256 MB"));
}

#[test]
fn a_model_reads_nothing_outside_its_folder() {
    let outer = tempfile::tempdir().unwrap();
    let (folder, neighbour) = (outer.path().join("model"), outer.path().join("neighbour.bin"));
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(&neighbour, [0; 36]).unwrap();
    let load = |edit: &dyn Fn(&mut Gltf)| {
        std::fs::write(folder.join("model.gltf"), edited(edit)).unwrap();
        model::load(folder.join("model.gltf")).unwrap_err()
    };
    let (absolute, url) = (neighbour.display().to_string(), format!("file://{}", neighbour.display()));
    let mut uris = vec!["../neighbour.bin", "%2E%2E%2Fneighbour.bin", "..\\neighbour.bin", &absolute, &url];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&neighbour, folder.join("link.bin")).unwrap();
        uris.push("link.bin");
    }
    for uri in uris {
        assert!(matches!(load(&|gltf| gltf.0["buffers"][0]["uri"] = json!(uri)), Error::Outside(_)), "{uri}");
        assert!(matches!(load(&|gltf| textured(gltf, uri)), Error::Outside(_)), "{uri}");
    }
    assert!(load(&|gltf| gltf.0["buffers"][0]["uri"] = json!("lost%FF.bin")).to_string().contains("lost"));
    assert!(load(&|gltf| textured(gltf, "lost.png")).to_string().contains("lost.png"));
}

/// The test model as a `.gltf`, with its numbers (the indices, counts and offsets) replaced where `changes` says.
pub fn with_numbers_changed(changes: &[(prop::sample::Index, Value)]) -> Vec<u8> {
    fn numbers<'a>(value: &'a mut Value, found: &mut Vec<&'a mut Value>) {
        match value {
            Value::Number(_) => found.push(value),
            Value::Array(items) => items.iter_mut().for_each(|item| numbers(item, found)),
            Value::Object(fields) => fields.values_mut().for_each(|field| numbers(field, found)),
            _ => {}
        }
    }
    let bytes = model::to_glb(&dressed_beast()).unwrap();
    let glb = gltf::Glb::from_slice(&bytes).unwrap();
    let mut root: Value = serde_json::from_slice(&glb.json).unwrap();
    root["buffers"][0]["uri"] = json!(data_uri(&glb.bin.unwrap()));
    let mut found = Vec::new();
    numbers(&mut root, &mut found);
    for (place, number) in changes {
        **place.get_mut(&mut found) = number.clone();
    }
    root.to_string().into_bytes()
}

pub fn number_changes() -> impl Strategy<Value = Vec<(prop::sample::Index, Value)>> {
    let extremes = [json!(5121), json!(5122), json!(u32::MAX), json!(u64::MAX), json!(-1), json!(1e38), json!(1e300)];
    let number = prop_oneof![3 => (0..6).prop_map(Value::from), 1 => prop::sample::select(extremes.to_vec())];
    prop::collection::vec((any::<prop::sample::Index>(), number), 1..3)
}

/// Whatever is accepted must be safe to draw: every index in range and every vertex finite.
fn check(bytes: &[u8]) {
    if let Ok(model) = model::from_glb(bytes) {
        for geometry in model.mesh.levels.iter().flat_map(|level| &level.primitives).map(|part| &part.geometry) {
            assert!(geometry.indices.iter().all(|&index| (index as usize) < geometry.positions.len()));
            assert!(
                geometry
                    .joints
                    .as_flattened()
                    .iter()
                    .all(|&joint| usize::from(joint) < model.mesh.skeleton.bindings.len())
            );
            assert!(geometry.positions.iter().all(|position| position.is_finite()));
        }
    }
}

proptest! {
    #![proptest_config(crate::support::seeded(500))]

    #[test]
    fn arbitrary_bytes_never_panic(start in prop::sample::select(vec![&b""[..], b"{", b"glTF\x02\0\0\0"]), rest: Vec<u8>) {
        check(&[start, &rest].concat());
    }

    #[test]
    fn changed_bytes_never_panic(changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4)) {
        let mut bytes = model::to_glb(&dressed_beast()).unwrap();
        changes.iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = *byte);
        check(&bytes);
    }

    #[test]
    fn changed_numbers_never_panic(changes in number_changes()) {
        check(&with_numbers_changed(&changes));
    }
}
