//! One primitive's buffers on the GPU.

use glam::{Vec3, Vec4};
use wgpu::BufferUsages;

use super::Settings;
use super::bindings::bind_group;
use super::gpu_types::{MaterialUniforms, VertexInput};
use super::textures::GpuTexture;
use super::upload::Uploader;
use crate::scene::{AlphaMode, Chunk, Geometry, Primitive};

const CHUNKS_IN_GROUP: usize = 12;

pub fn buffer_with<T: bytemuck::Pod>(
    device: &wgpu::Device,
    label: &str,
    usage: BufferUsages,
    items: &[T],
) -> wgpu::Buffer {
    // An empty buffer cannot be bound.
    let contents = if items.is_empty() { &[0; 16] } else { bytemuck::cast_slice(items) };
    let (label, size) = (Some(label), contents.len() as u64);
    // `create_buffer_init` does the same, but panics on a lost device.
    let buffer = device.create_buffer(&wgpu::BufferDescriptor { label, size, usage, mapped_at_creation: true });
    if let Ok(mut mapped) = buffer.get_mapped_range_mut(..) {
        mapped.copy_from_slice(contents);
    }
    buffer.unmap();
    buffer
}

pub struct GpuPrimitive {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    /// How many of `indices` are drawn.
    pub index_count: u32,
    /// With one mipmap, and with two blended. On GL a shader cannot read one texture through two samplers.
    materials: [wgpu::BindGroup; 2],
    /// Which of the geometry's chunks `indices` now holds.
    chunks_held: Vec<bool>,
    /// Each run of chunks as one, so that most are culled without being looked at.
    groups: Vec<Chunk>,
}

impl GpuPrimitive {
    pub fn new(device: &wgpu::Device, layout: &wgpu::BindGroupLayout, primitive: &Primitive, map: &GpuTexture) -> Self {
        let Primitive { geometry, material } = primitive;
        let uniforms = MaterialUniforms {
            color: material.color,
            roughness: material.roughness,
            alpha_cutoff: if let AlphaMode::Mask(cutoff) = material.alpha { cutoff } else { 0.0 },
            first_morph_weight: geometry.first_morph_weight as u32,
            padding: 0,
        };
        let label = material.name.as_str();
        let uniforms = buffer_with(device, label, BufferUsages::UNIFORM, &[uniforms]);
        let morph_offsets = buffer_with(device, label, BufferUsages::STORAGE, &morph_offsets(geometry));
        let materials = [&map.one_mipmap_sampler, &map.sampler].map(|sampler| {
            let resources = [
                uniforms.as_entire_binding(),
                wgpu::BindingResource::TextureView(&map.view),
                wgpu::BindingResource::Sampler(sampler),
                morph_offsets.as_entire_binding(),
            ];
            bind_group(device, label, layout, resources)
        });
        Self {
            vertices: buffer_with(device, label, BufferUsages::VERTEX, &interleaved(geometry)),
            indices: buffer_with(device, label, BufferUsages::INDEX | BufferUsages::COPY_DST, &geometry.indices),
            index_count: geometry.indices.len() as u32,
            materials,
            chunks_held: vec![true; geometry.chunks.len()],
            groups: geometry.chunks.chunks(CHUNKS_IN_GROUP).filter_map(joined).collect(),
        }
    }

    /// Packs the chunks in sight at the front of the index buffer, so that culling them costs no more draw calls.
    pub fn keep_chunks(
        &mut self,
        geometry: &Geometry,
        is_drawn: impl Fn(&Chunk) -> bool,
        uploader: &mut Uploader,
        encoder: &mut wgpu::CommandEncoder,
    ) {
        let mut changed = false;
        let groups = geometry.chunks.chunks(CHUNKS_IN_GROUP).zip(self.chunks_held.chunks_mut(CHUNKS_IN_GROUP));
        for ((chunks, held), group) in groups.zip(&self.groups) {
            let in_sight = is_drawn(group);
            for (chunk, held) in chunks.iter().zip(held) {
                let wanted = in_sight && is_drawn(chunk);
                changed |= std::mem::replace(held, wanted) != wanted;
            }
        }
        if changed {
            let runs = geometry.chunks.iter().zip(&self.chunks_held).filter(|(_, held)| **held).map(|(chunk, _)| {
                bytemuck::cast_slice(&geometry.indices[chunk.indices.start as usize..chunk.indices.end as usize])
            });
            self.index_count = (uploader.write(encoder, &self.indices, runs) / size_of::<u32>()) as u32;
        }
    }

    pub fn bind(&self, pass: &mut wgpu::RenderPass, settings: &Settings) {
        pass.set_bind_group(1, &self.materials[usize::from(settings.blend_mipmaps)], &[]);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
    }
}

fn joined(chunks: &[Chunk]) -> Option<Chunk> {
    chunks.iter().cloned().reduce(|first, last| Chunk {
        indices: first.indices.start..last.indices.end,
        bounds: first.bounds.union(last.bounds),
        min_px_per_m: first.min_px_per_m.min(last.min_px_per_m),
    })
}

fn interleaved(geometry: &Geometry) -> Vec<VertexInput> {
    let vertex = |(i, &position): (usize, &Vec3)| VertexInput {
        position,
        normal: geometry.normals.get(i).copied().unwrap_or(Vec3::Y),
        color: geometry.colors.get(i).copied().unwrap_or(Vec4::ONE).into(),
        uv: geometry.uvs.get(i).copied().unwrap_or_default(),
        marks: geometry.marks.get(i).copied().unwrap_or_default().into(),
        joints: geometry.joints.get(i).copied().unwrap_or_default(),
        weights: geometry.weights.get(i).copied().unwrap_or_default().into(),
    };
    geometry.positions.iter().enumerate().map(vertex).collect()
}

fn morph_offsets(geometry: &Geometry) -> Vec<Vec4> {
    (0..geometry.positions.len())
        .flat_map(|i| {
            geometry.morph_targets.iter().flat_map(move |target| [target.positions.get(i), target.normals.get(i)])
        })
        .map(|offset| offset.copied().unwrap_or_default().extend(0.0))
        .collect()
}
