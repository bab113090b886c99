//! Sends a view's data to the GPU. The copies are commands in the view's own encoder, so several views can follow each
//! other in one submission and still share their buffers.

use std::ops::Range;

use wgpu::BufferUsages;

use super::batches::Batches;
use super::gpu_types::{FrameUniforms, PatchInput};
use super::pipelines::bind_group;

const STAGING_CHUNK_BYTES: u64 = 1 << 19;
const FIRST_VIEW_BUFFER_BYTES: u64 = 1 << 18;
/// The largest alignment that WebGPU lets an adapter ask of a binding.
const POSES_OFFSET: usize = size_of::<FrameUniforms>().next_multiple_of(256);

pub struct Uploader(wgpu::util::StagingBelt);

impl Uploader {
    pub fn new(device: &wgpu::Device) -> Self {
        Self(wgpu::util::StagingBelt::new(device.clone(), STAGING_CHUNK_BYTES))
    }

    /// Writes the parts end to end from the start of `target`, and returns their length in bytes.
    pub fn write<'a>(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::Buffer,
        parts: impl Iterator<Item = &'a [u8]> + Clone,
    ) -> usize {
        let Some(size) = wgpu::BufferSize::new(parts.clone().map(|part| part.len() as u64).sum()) else { return 0 };
        let mut staged = self.0.write_buffer(encoder, target, 0, size);
        parts.fold(0, |start, part| {
            staged.slice(start..start + part.len()).copy_from_slice(part);
            start + part.len()
        })
    }

    pub fn finish(&mut self, encoder: &wgpu::CommandEncoder) {
        self.0.finish_and_recall_on_submit(encoder);
    }
}

/// One buffer for a view's uniforms, poses, instances and shadow patches: each upload has a fixed cost.
pub struct ViewBuffer {
    pub buffer: wgpu::Buffer,
    pub bind_group: wgpu::BindGroup,
    pub instances: Range<u64>,
    pub patches: Range<u64>,
}

impl ViewBuffer {
    pub fn new(device: &wgpu::Device, layout: &wgpu::BindGroupLayout) -> Self {
        Self::with_size(device, layout, FIRST_VIEW_BUFFER_BYTES)
    }

    fn with_size(device: &wgpu::Device, layout: &wgpu::BindGroupLayout, size: u64) -> Self {
        let usage = BufferUsages::UNIFORM | BufferUsages::STORAGE | BufferUsages::VERTEX | BufferUsages::COPY_DST;
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("view"),
            size,
            usage,
            mapped_at_creation: false,
        });
        let part = |offset, size| {
            wgpu::BindingResource::Buffer(wgpu::BufferBinding {
                buffer: &buffer,
                offset,
                size: wgpu::BufferSize::new(size),
            })
        };
        let poses_offset = POSES_OFFSET as u64;
        let bind_group =
            bind_group(device, "frame", layout, [part(0, poses_offset), part(poses_offset, size - poses_offset)]);
        Self { buffer, bind_group, instances: 0..0, patches: 0..0 }
    }

    /// Grows the buffer if need be, notes where each part will lie, and returns the parts in order.
    pub fn lay_out<'a>(
        &mut self,
        device: &wgpu::Device,
        layout: &wgpu::BindGroupLayout,
        uniforms: &'a FrameUniforms,
        batches: &'a Batches,
        patches: &'a [PatchInput],
    ) -> [&'a [u8]; 5] {
        let parts = [
            bytemuck::bytes_of(uniforms),
            &[0; POSES_OFFSET - size_of::<FrameUniforms>()],
            bytemuck::cast_slice(&batches.pose_rows),
            bytemuck::cast_slice(&batches.instances),
            bytemuck::cast_slice(patches),
        ];
        let end_of = |count: usize| parts[..count].iter().map(|part| part.len() as u64).sum::<u64>();
        if end_of(5) > self.buffer.size() {
            *self = Self::with_size(device, layout, end_of(5).next_power_of_two());
        }
        (self.instances, self.patches) = (end_of(3)..end_of(4), end_of(4)..end_of(5));
        parts
    }
}
