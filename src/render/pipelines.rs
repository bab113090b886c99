//! A pipeline for each combination of material, geometry and settings that is used.
//!
//! Each pipeline is specialised through WGSL `override` constants, because a software rasteriser runs both sides of a
//! branch.

use std::collections::HashMap;

use super::bindings::Layouts;
use super::gpu_types::{InstanceInput, PatchInput, VertexInput};
use super::recipe::Recipe;
use super::settings::{Settings, Shadows};
use super::shaders::{self, Hooks};
use crate::scene::{AlphaMode, Primitive, Shading};

pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
pub const SHADOW_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth16Unorm;
pub const MESH_BUFFERS: [Option<wgpu::VertexBufferLayout>; 2] =
    [Some(VertexInput::LAYOUT), Some(InstanceInput::LAYOUT)];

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
