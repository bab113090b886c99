//! What shaders are given: the layouts of bind groups, and the groups themselves.

use wgpu::{BindingType, ShaderStages};

pub struct Layouts {
    pub frame: wgpu::BindGroupLayout,
    pub material: wgpu::BindGroupLayout,
    pub shadow_map: wgpu::BindGroupLayout,
}

impl Layouts {
    pub fn new(device: &wgpu::Device) -> Self {
        let buffer = |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let texture = |sample_type| {
            let ty = BindingType::Texture { sample_type, view_dimension: Default::default(), multisampled: false };
            (ty, ShaderStages::VERTEX_FRAGMENT)
        };
        let sampler = |ty| (BindingType::Sampler(ty), ShaderStages::VERTEX_FRAGMENT);
        let uniform = (buffer(wgpu::BufferBindingType::Uniform), ShaderStages::VERTEX_FRAGMENT);
        let storage = (buffer(wgpu::BufferBindingType::Storage { read_only: true }), ShaderStages::VERTEX);
        let layout = |label, bindings: &[(BindingType, ShaderStages)]| {
            let entries: Vec<_> = (0..)
                .zip(bindings)
                .map(|(binding, &(ty, visibility))| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
                .collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries: &entries })
        };
        let map = texture(wgpu::TextureSampleType::Float { filterable: true });
        let filtering = sampler(wgpu::SamplerBindingType::Filtering);
        let depth = texture(wgpu::TextureSampleType::Depth);
        Self {
            frame: layout("frame", &[uniform, texture(wgpu::TextureSampleType::Float { filterable: false })]),
            material: layout("material", &[uniform, map, filtering, storage]),
            shadow_map: layout("shadow map", &[depth, sampler(wgpu::SamplerBindingType::Comparison)]),
        }
    }
}

/// Binds `resources` in order from 0.
pub fn bind_group<const N: usize>(
    device: &wgpu::Device,
    label: &str,
    layout: &wgpu::BindGroupLayout,
    resources: [wgpu::BindingResource; N],
) -> wgpu::BindGroup {
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some(label), layout, entries: &entries })
}
