//! Bind group layouts, and a pipeline for each combination of material, geometry and settings that is used.
//!
//! Each pipeline is specialised through WGSL `override` constants, because a software rasteriser runs both sides of a
//! branch.

use std::collections::HashMap;

use wgpu::{BindingType, ShaderStages};

use super::gpu_types::{InstanceInput, PatchInput, VertexInput};
use super::settings::{Settings, Shadows};
use super::shaders::{self, Hooks};
use crate::scene::{AlphaMode, Primitive, Shading};

pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
pub const SHADOW_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth16Unorm;
pub const MESH_BUFFERS: [Option<wgpu::VertexBufferLayout>; 2] =
    [Some(VertexInput::LAYOUT), Some(InstanceInput::LAYOUT)];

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
            material: layout("material", &[uniform, map, filtering, filtering, storage]),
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

/// The parts of a pipeline that differ between ours.
pub struct Recipe<'a> {
    pub module: &'a wgpu::ShaderModule,
    pub vertex: &'a str,
    pub fragment: Option<(&'a str, &'a [Option<wgpu::ColorTargetState>])>,
    pub constants: &'a [(&'a str, f64)],
    /// Derived from the shader when empty.
    pub groups: &'a [Option<&'a wgpu::BindGroupLayout>],
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub topology: wgpu::PrimitiveTopology,
    pub cull_mode: Option<wgpu::Face>,
    pub depth: Option<wgpu::DepthStencilState>,
    pub multisample: wgpu::MultisampleState,
}

impl<'a> Recipe<'a> {
    pub fn new(module: &'a wgpu::ShaderModule, vertex: &'a str) -> Self {
        let (topology, multisample) = Default::default();
        let (fragment, cull_mode, depth) = (None, None, None);
        Self {
            module,
            vertex,
            fragment,
            constants: &[],
            groups: &[],
            buffers: &[],
            topology,
            cull_mode,
            depth,
            multisample,
        }
    }

    pub fn build(self, device: &wgpu::Device) -> wgpu::RenderPipeline {
        let (label, module) = (Some(self.vertex), self.module);
        let layout = (!self.groups.is_empty()).then(|| {
            let descriptor =
                wgpu::PipelineLayoutDescriptor { label, bind_group_layouts: self.groups, immediate_size: 0 };
            device.create_pipeline_layout(&descriptor)
        });
        let options = || wgpu::PipelineCompilationOptions { constants: self.constants, ..Default::default() };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: layout.as_ref(),
            vertex: wgpu::VertexState {
                module,
                entry_point: label,
                compilation_options: options(),
                buffers: self.buffers,
            },
            fragment: self.fragment.map(|(entry_point, targets)| wgpu::FragmentState {
                module,
                entry_point: Some(entry_point),
                compilation_options: options(),
                targets,
            }),
            primitive: wgpu::PrimitiveState {
                topology: self.topology,
                cull_mode: self.cull_mode,
                ..Default::default()
            },
            depth_stencil: self.depth,
            multisample: self.multisample,
            multiview_mask: None,
            cache: None,
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Deformation {
    skinned: bool,
    morph_targets: u32,
}

impl Deformation {
    fn of(primitive: &Primitive) -> Self {
        let geometry = &primitive.geometry;
        Self { skinned: !geometry.joints.is_empty(), morph_targets: geometry.morph_targets.len() as u32 }
    }

    fn constants(self) -> [(&'static str, f64); 2] {
        [("SKINNED", self.skinned.into()), ("MORPH_TARGETS", self.morph_targets.into())]
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PictureKey {
    hooks: Hooks,
    deformation: Deformation,
    shading: Shading,
    alpha: std::mem::Discriminant<AlphaMode>,
    per_pixel: bool,
    shadowed: bool,
    has_map: bool,
    blend_mipmaps: bool,
    double_sided: bool,
    depth_test: bool,
    sample_count: u32,
}

pub struct Pipelines {
    device: wgpu::Device,
    format: wgpu::TextureFormat,
    soft_shadows: bool,
    pub layouts: Layouts,
    modules: HashMap<Hooks, wgpu::ShaderModule>,
    picture: HashMap<PictureKey, wgpu::RenderPipeline>,
    shadow: HashMap<(Deformation, bool), wgpu::RenderPipeline>,
    ground_shadow: HashMap<u32, wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(gpu: &super::Gpu, format: wgpu::TextureFormat) -> Self {
        let (modules, picture, shadow, ground_shadow) = Default::default();
        let (device, layouts) = (gpu.device.clone(), Layouts::new(&gpu.device));
        Self { device, format, soft_shadows: !gpu.is_software(), layouts, modules, picture, shadow, ground_shadow }
    }

    fn module(&mut self, hooks: Hooks) -> wgpu::ShaderModule {
        self.modules.entry(hooks).or_insert_with(|| shaders::module(&self.device, "mesh", &hooks.mesh_source())).clone()
    }

    /// Only the finest level is lit at each pixel: the others' triangles are too small on screen for it to show.
    pub fn picture(&mut self, primitive: &Primitive, level: usize, settings: &Settings) -> wgpu::RenderPipeline {
        let material = &primitive.material;
        let glossy = material.shading == Shading::Standard;
        let key = PictureKey {
            hooks: Hooks::of(material),
            deformation: Deformation::of(primitive),
            shading: material.shading,
            alpha: std::mem::discriminant(&material.alpha),
            per_pixel: glossy && level == 0,
            shadowed: glossy && settings.shadows == Shadows::Everywhere,
            has_map: material.map.is_some(),
            blend_mipmaps: settings.blend_mipmaps,
            double_sided: material.double_sided,
            depth_test: material.depth_test,
            sample_count: settings.sample_count(),
        };
        if let Some(pipeline) = self.picture.get(&key) {
            return pipeline.clone();
        }
        let constants = [
            ("LIT", key.shading != Shading::Unlit),
            ("GLOSSY", glossy),
            ("PER_PIXEL", key.per_pixel),
            ("SHADOWED", key.shadowed),
            ("HAS_MAP", key.has_map),
            ("BLEND_MIPMAPS", key.blend_mipmaps),
            ("CURVE_AT_VERTEX", !(key.per_pixel || key.hooks.has_own_surface() || (glossy && key.has_map))),
            ("MULTISAMPLED", settings.msaa),
        ];
        let (fragment, blend) = match material.alpha {
            AlphaMode::Opaque => ("opaque_fragment", None),
            AlphaMode::Mask(_) => ("masked_fragment", None),
            AlphaMode::Blend => ("blended_fragment", Some(wgpu::BlendState::ALPHA_BLENDING)),
        };
        let alpha_to_coverage_enabled = settings.msaa && matches!(material.alpha, AlphaMode::Mask(_));
        // Coverage is not opacity: the picture stays opaque.
        let write_mask = if alpha_to_coverage_enabled { wgpu::ColorWrites::COLOR } else { wgpu::ColorWrites::ALL };
        let compare = if key.depth_test { wgpu::CompareFunction::GreaterEqual } else { wgpu::CompareFunction::Always };
        let module = self.module(key.hooks);
        let pipeline = Recipe {
            fragment: Some((fragment, &[Some(wgpu::ColorTargetState { format: self.format, blend, write_mask })])),
            constants: &[&constants.map(|(name, on)| (name, f64::from(on)))[..], &key.deformation.constants()].concat(),
            groups: &[Some(&self.layouts.frame), Some(&self.layouts.material), Some(&self.layouts.shadow_map)],
            buffers: &MESH_BUFFERS,
            cull_mode: (!key.double_sided).then_some(wgpu::Face::Back),
            depth: Some(depth_test(DEPTH_FORMAT, compare, key.depth_test && blend.is_none())),
            multisample: wgpu::MultisampleState { count: key.sample_count, mask: !0, alpha_to_coverage_enabled },
            ..Recipe::new(&module, "mesh_vertex")
        }
        .build(&self.device);
        self.picture.entry(key).or_insert(pipeline).clone()
    }

    /// Back faces cast, so that a lit surface never shadows itself.
    pub fn shadow(&mut self, primitive: &Primitive) -> wgpu::RenderPipeline {
        let key @ (deformation, double_sided) = (Deformation::of(primitive), primitive.material.double_sided);
        let module = self.module(Hooks::of(&primitive.material));
        let pipeline = self.shadow.entry(key).or_insert_with(|| {
            Recipe {
                constants: &deformation.constants(),
                groups: &[Some(&self.layouts.frame), Some(&self.layouts.material)],
                buffers: &MESH_BUFFERS,
                cull_mode: (!double_sided).then_some(wgpu::Face::Front),
                depth: Some(depth_test(SHADOW_FORMAT, wgpu::CompareFunction::Less, true)),
                ..Recipe::new(&module, "shadow_vertex")
            }
            .build(&self.device)
        });
        pipeline.clone()
    }

    pub fn ground_shadow(&mut self, settings: &Settings) -> wgpu::RenderPipeline {
        let pipeline = self.ground_shadow.entry(settings.sample_count()).or_insert_with(|| {
            let multiply = wgpu::BlendComponent {
                src_factor: wgpu::BlendFactor::Dst,
                dst_factor: wgpu::BlendFactor::Zero,
                operation: wgpu::BlendOperation::Add,
            };
            let blend = Some(wgpu::BlendState { color: multiply, alpha: multiply });
            let module = shaders::module(&self.device, "ground shadow", shaders::GROUND_SHADOW);
            Recipe {
                fragment: Some(("patch_fragment", &[Some(wgpu::ColorTargetState { blend, ..self.format.into() })])),
                constants: &[("SOFT", self.soft_shadows.into())],
                // The material is not read, but with a gap in its place lavapipe binds the wrong texture.
                groups: &[Some(&self.layouts.frame), Some(&self.layouts.material), Some(&self.layouts.shadow_map)],
                buffers: &[Some(PatchInput::LAYOUT)],
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                depth: Some(depth_test(DEPTH_FORMAT, wgpu::CompareFunction::GreaterEqual, false)),
                multisample: wgpu::MultisampleState { count: settings.sample_count(), ..Default::default() },
                ..Recipe::new(&module, "patch_vertex")
            }
            .build(&self.device)
        });
        pipeline.clone()
    }
}

fn depth_test(format: wgpu::TextureFormat, compare: wgpu::CompareFunction, write: bool) -> wgpu::DepthStencilState {
    let (stencil, bias) = Default::default();
    wgpu::DepthStencilState { format, depth_write_enabled: Some(write), depth_compare: Some(compare), stencil, bias }
}
