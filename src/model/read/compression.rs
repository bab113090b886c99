//! Buffer views compressed with meshopt (`EXT_meshopt_compression` and its successor `KHR_meshopt_compression`).

use bytemuck::{cast_slice, cast_slice_mut};
use gltf::json::{self, Index};
use optimesh::indexcodec::{IndexWrite, decode_index_buffer, decode_index_sequence};
use optimesh::{vertexcodec, vertexfilter};
use serde::Deserialize;

use crate::model::error::{Result, invalid};

/// The vertex codec spends at least two bits on each byte of a block of 256 vertices. Deflate is much the same.
pub const BEST_RATIO: usize = 1024;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Compressed {
    pub buffer: Index<json::Buffer>,
    #[serde(default)]
    pub byte_offset: u64,
    pub byte_length: u64,
    pub byte_stride: u16,
    pub count: u32,
    mode: Mode,
    #[serde(default)]
    filter: Filter,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Mode {
    Attributes,
    Triangles,
    Indices,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Filter {
    #[default]
    None,
    Octahedral,
    Quaternion,
    Exponential,
    Color,
}

impl Compressed {
    /// How the view is compressed, if it is.
    pub fn of(view: &json::buffer::View) -> Result<Option<Self>> {
        let extension = view.extensions.as_ref().and_then(|extensions| {
            extensions
                .others
                .get("EXT_meshopt_compression")
                .or_else(|| extensions.others.get("KHR_meshopt_compression"))
        });
        extension.map(Self::deserialize).transpose().map_err(|error| invalid(format!("a compressed view has {error}")))
    }

    /// `None` if the stream is damaged, or its stride is not one that the mode and filter allow.
    pub fn decode(&self, packed: &[u8]) -> Option<Vec<u8>> {
        let (count, stride) = (self.count as usize, usize::from(self.byte_stride));
        if count * stride / BEST_RATIO > packed.len() {
            return None;
        }
        match (self.mode, stride) {
            (Mode::Attributes, 4..=256) if stride.is_multiple_of(4) => self.decode_vertices(packed, count, stride),
            (Mode::Triangles | Mode::Indices, 2) => self.decode_indices::<u16>(packed, count),
            (Mode::Triangles | Mode::Indices, 4) => self.decode_indices::<u32>(packed, count),
            _ => None,
        }
    }

    fn decode_vertices(&self, packed: &[u8], count: usize, stride: usize) -> Option<Vec<u8>> {
        // Words, so that the filters can see them as any narrower type.
        let mut words = vec![0_u32; count * stride / 4];
        vertexcodec::decode_vertex_buffer(cast_slice_mut(&mut words), count, stride, packed).ok()?;
        match (self.filter, stride) {
            (Filter::None, _) => {}
            (Filter::Octahedral, 4) => vertexfilter::decode_filter_oct8(cast_slice_mut(&mut words)),
            (Filter::Octahedral, 8) => vertexfilter::decode_filter_oct16(cast_slice_mut(&mut words)),
            (Filter::Quaternion, 8) => vertexfilter::decode_filter_quat(cast_slice_mut(&mut words)),
            (Filter::Exponential, _) => vertexfilter::decode_filter_exp(&mut words),
            (Filter::Color, 4) => vertexfilter::decode_filter_color8(cast_slice_mut(&mut words)),
            (Filter::Color, 8) => vertexfilter::decode_filter_color16(cast_slice_mut(&mut words)),
            _ => return None,
        }
        Some(cast_slice(&words).to_vec())
    }

    fn decode_indices<T: IndexWrite + bytemuck::Pod>(&self, packed: &[u8], count: usize) -> Option<Vec<u8>> {
        let mut indices = vec![T::zeroed(); count];
        match self.mode {
            Mode::Triangles if !count.is_multiple_of(3) => return None,
            Mode::Triangles => decode_index_buffer(&mut indices, packed).ok()?,
            _ => decode_index_sequence(&mut indices, packed).ok()?,
        }
        Some(cast_slice(&indices).to_vec())
    }
}
