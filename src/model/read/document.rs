//! The container and its JSON.
//!
//! The objects are the `gltf` crate's, but its root type and validator are not used: they refuse files that the
//! specification allows (quantized, meshopt, a channel with no node, an empty scene) and panic on some that it does
//! not. Instead every index is checked where it is followed, by [`item`].

use std::borrow::Cow;

use gltf::json::animation::{Property, Sampler};
use gltf::json::validation::Checked;
use gltf::json::{self, Index};
use serde::Deserialize;

use crate::model::error::{Error, Limit, Result, invalid};

const GLB_HEADER_BYTES: u32 = 12;

/// Required extensions that are implemented. Those of `KHR_materials_` and `KHR_lights_` only refine shading, and are
/// let through too.
const EXTENSIONS: [&str; 5] = [
    "KHR_mesh_quantization",
    "EXT_meshopt_compression",
    "KHR_meshopt_compression",
    "KHR_texture_transform",
    "MSFT_lod",
];

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Document {
    asset: Option<json::Asset>,
    extensions_required: Vec<String>,
    pub accessors: Vec<json::Accessor>,
    pub animations: Vec<Animation>,
    pub buffers: Vec<json::Buffer>,
    pub buffer_views: Vec<json::buffer::View>,
    pub images: Vec<json::Image>,
    pub materials: Vec<json::Material>,
    pub meshes: Vec<json::Mesh>,
    pub nodes: Vec<json::Node>,
    pub samplers: Vec<json::texture::Sampler>,
    pub scene: Option<Index<Scene>>,
    pub scenes: Vec<Scene>,
    pub skins: Vec<json::Skin>,
    pub textures: Vec<json::Texture>,
}

#[derive(Deserialize)]
pub struct Scene {
    #[serde(default)]
    pub nodes: Vec<Index<json::Node>>,
}

#[derive(Deserialize)]
pub struct Animation {
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub extras: serde_json::Value,
    pub channels: Vec<Channel>,
    pub samplers: Vec<Sampler>,
}

#[derive(Deserialize)]
pub struct Channel {
    pub sampler: Index<Sampler>,
    pub target: Target,
}

#[derive(Deserialize)]
pub struct Target {
    pub node: Option<Index<json::Node>>,
    pub path: Checked<Property>,
}

impl Document {
    /// Reads a `.glb` or a `.gltf`, and gives the former's binary chunk too.
    pub fn parse(bytes: &[u8]) -> Result<(Self, Option<Cow<'_, [u8]>>)> {
        if !bytes.starts_with(b"glTF") {
            return Ok((Self::from_json(bytes)?, None));
        }
        let glb = split_glb(bytes)?;
        Ok((Self::from_json(&glb.json)?, glb.bin))
    }

    fn from_json(bytes: &[u8]) -> Result<Self> {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        // Some exporters pad the chunk with zeros instead of spaces.
        let text = text.trim_end_matches('\0');
        if !text.trim_start().starts_with('{') {
            return Err(Error::NotGltf);
        }
        // Three bytes of JSON can become an object of hundreds.
        Limit::JsonValues.check(memchr::memchr2_iter(b'{', b',', text.as_bytes()).count() as u64)?;
        let document: Self = serde_json::from_str(text).map_err(|error| match error.is_eof() {
            true => invalid(format!("the file is cut short at line {}", error.line())),
            false => invalid(format!("its JSON is not glTF 2.0: {error}")),
        })?;
        if !document.asset.as_ref().is_some_and(|asset| asset.version.starts_with("2.")) {
            return Err(Error::NotGltf);
        }
        let supported = |name: &str| {
            EXTENSIONS.contains(&name) || name.starts_with("KHR_materials_") || name.starts_with("KHR_lights_")
        };
        match document.extensions_required.iter().find(|name| !supported(name)) {
            Some(name) if name == "KHR_draco_mesh_compression" => Err(Error::Draco),
            Some(name) => Err(Error::Extension(name.clone())),
            None => Ok(document),
        }
    }
}

/// The crate trusts the header's length to cover the header, so that is checked first.
fn split_glb(bytes: &[u8]) -> Result<gltf::Glb<'_>> {
    let cut_short = |expected: u32| Error::Truncated {
        what: "the file".into(),
        found: bytes.len() as u64,
        expected: expected.into(),
    };
    let [_magic, version, length, ..] = bytes.as_chunks().0 else { return Err(cut_short(GLB_HEADER_BYTES)) };
    let length = u32::from_le_bytes(*length);
    if u32::from_le_bytes(*version) != 2 || length < GLB_HEADER_BYTES {
        return Err(Error::NotGltf);
    }
    let bytes = bytes.get(..length as usize).ok_or_else(|| cut_short(length))?;
    gltf::Glb::from_slice(bytes).map_err(|error| invalid(format!("its chunks are damaged: {error}")))
}

/// Follows an index into one of the document's lists.
pub fn item<'a, T>(list: &'a [T], index: Index<T>, kind: &str) -> Result<&'a T> {
    list.get(index.value()).ok_or_else(|| invalid(format!("it refers to {kind} {index}, but has {}", list.len())))
}

/// An enumerated value, if it is one that glTF defines.
pub fn known<T: Copy>(value: &Checked<T>, what: &str) -> Result<T> {
    match value {
        Checked::Valid(value) => Ok(*value),
        Checked::Invalid => Err(invalid(format!("it has an unknown {what}"))),
    }
}
