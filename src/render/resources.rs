//! Meshes on the GPU. Each is uploaded once, known by its address, and freed after the scene lets go of it.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use super::pipelines::Pipelines;
use super::primitive::GpuPrimitive;
use super::textures::GpuTexture;
use super::{Gpu, Settings};
use crate::scene::{AlphaMode, Mesh, Primitive, Texture};

/// A primitive and the pipelines that draw it under the present settings.
pub struct Drawable {
    pub primitive: GpuPrimitive,
    pub picture: wgpu::RenderPipeline,
    pub shadow: Option<wgpu::RenderPipeline>,
    pub blended: bool,
}

struct GpuMesh {
    /// Also keeps the address from being given to another mesh.
    source: Weak<Mesh>,
    levels: Vec<Vec<Drawable>>,
}

pub struct Resources {
    meshes: HashMap<usize, GpuMesh>,
    textures: HashMap<usize, (Weak<Texture>, GpuTexture)>,
    white: GpuTexture,
}

fn address<T>(shared: &Arc<T>) -> usize {
    Arc::as_ptr(shared).addr()
}

impl Resources {
    pub fn new(gpu: &Gpu) -> Self {
        Self { meshes: HashMap::new(), textures: HashMap::new(), white: GpuTexture::white(gpu) }
    }

    /// Uploads the mesh if it is new, and returns its levels.
    pub fn load(
        &mut self,
        gpu: &Gpu,
        pipelines: &mut Pipelines,
        settings: &Settings,
        mesh: &Arc<Mesh>,
    ) -> &mut [Vec<Drawable>] {
        if !self.meshes.contains_key(&address(mesh)) {
            self.meshes.retain(|_, kept| kept.source.strong_count() > 0);
            self.textures.retain(|_, (source, _)| source.strong_count() > 0);
        }
        let Self { meshes, textures, white } = self;
        let loaded = meshes.entry(address(mesh)).or_insert_with(|| {
            let mut drawable = |level: usize, primitive: &Primitive| {
                let map = primitive.material.map.as_ref().map_or(&*white, |map| {
                    &textures.entry(address(map)).or_insert_with(|| (Arc::downgrade(map), GpuTexture::new(gpu, map))).1
                });
                let blended = primitive.material.alpha == AlphaMode::Blend;
                let casts = mesh.casts_shadow && level + 1 == mesh.levels.len() && !blended;
                Drawable {
                    primitive: GpuPrimitive::new(&gpu.device, &pipelines.layouts.material, primitive, map),
                    picture: pipelines.picture(primitive, level, settings),
                    shadow: casts.then(|| pipelines.shadow(primitive)),
                    blended,
                }
            };
            let levels = mesh.levels.iter().enumerate();
            let levels = levels.map(|(index, level)| level.primitives.iter().map(|p| drawable(index, p)).collect());
            GpuMesh { source: Arc::downgrade(mesh), levels: levels.collect() }
        });
        &mut loaded.levels
    }

    /// The levels of a mesh that has been loaded.
    pub fn levels(&self, mesh: &Arc<Mesh>) -> &[Vec<Drawable>] {
        &self.meshes[&address(mesh)].levels
    }

    pub fn change_settings(&mut self, pipelines: &mut Pipelines, settings: &Settings) {
        for kept in self.meshes.values_mut() {
            let Some(mesh) = kept.source.upgrade() else { continue };
            for (index, (level, drawables)) in mesh.levels.iter().zip(&mut kept.levels).enumerate() {
                for (primitive, drawable) in level.primitives.iter().zip(drawables) {
                    drawable.picture = pipelines.picture(primitive, index, settings);
                }
            }
        }
    }
}
