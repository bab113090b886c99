//! The binary chunk, with its views and accessors.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use bytemuck::Pod;
use gltf::json::accessor::{FLOAT, UNSIGNED_BYTE, UNSIGNED_INT, UNSIGNED_SHORT};
use gltf::json::buffer::{ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER};
use serde_json::{Value, json};

use super::Writer;

/// What the bytes of a view are for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    /// With the size of an element.
    Vertices(usize),
    Indices,
    Other,
}

/// A number that an accessor can hold.
pub trait Component: Pod {
    const TYPE: u32;
}

impl Component for u8 {
    const TYPE: u32 = UNSIGNED_BYTE;
}

impl Component for u16 {
    const TYPE: u32 = UNSIGNED_SHORT;
}

impl Component for u32 {
    const TYPE: u32 = UNSIGNED_INT;
}

impl Component for f32 {
    const TYPE: u32 = FLOAT;
}

#[derive(Default)]
pub struct Buffer {
    bytes: Vec<u8>,
    /// Where earlier data begins, by its hash.
    offsets: HashMap<u64, usize>,
}

impl Buffer {
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    /// Where these bytes are, once they have been added if they are new.
    fn store(&mut self, data: &[u8], role: Role) -> usize {
        let mut hasher = DefaultHasher::new();
        (data, role).hash(&mut hasher);
        let hash = hasher.finish();
        if let Some(&offset) = self.offsets.get(&hash).filter(|&&offset| self.bytes[offset..].starts_with(data)) {
            return offset;
        }
        let offset = self.bytes.len().next_multiple_of(4);
        self.bytes.resize(offset, 0);
        self.bytes.extend_from_slice(data);
        self.offsets.insert(hash, offset);
        offset
    }
}

impl Writer {
    pub(super) fn view(&mut self, data: &[u8], role: Role) -> usize {
        let mut view = json!({ "buffer": 0, "byteOffset": self.buffer.store(data, role), "byteLength": data.len() });
        match role {
            Role::Vertices(stride) => (view["target"], view["byteStride"]) = (ARRAY_BUFFER.into(), stride.into()),
            Role::Indices => view["target"] = ELEMENT_ARRAY_BUFFER.into(),
            Role::Other => {}
        }
        self.share("bufferViews", view)
    }

    /// `details` is an object of whatever else the accessor says.
    pub(super) fn accessor<C: Component, const N: usize>(
        &mut self,
        elements: &[[C; N]],
        role: Role,
        mut details: Value,
    ) -> usize {
        details["bufferView"] = self.view(bytemuck::cast_slice(elements.as_flattened()), role).into();
        details["componentType"] = C::TYPE.into();
        details["count"] = elements.len().into();
        details["type"] = match N {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{N}").into(),
        };
        self.share("accessors", details)
    }
}
