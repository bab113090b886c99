//! The way of one view: gather, upload, shadow pass, picture pass.

use std::sync::Arc;

use glam::{Mat4, UVec2, Vec3};

use super::attachments::{AttachmentCache, AttachmentKey, color_attachment, depth_attachment};
use super::batches::{Batch, Batches};
use super::bindings::bind_group;
use super::blit::Blit;
use super::gpu_types::{FrameUniforms, PatchInput};
use super::pipelines::{Pipelines, SHADOW_FORMAT};
use super::resources::{Drawable, Resources};
use super::upload::{Uploader, ViewData};
use super::{Gpu, Settings, Sight, shadow, textures};
use crate::scene::{Chunk, Mesh, PerspectiveCamera, Scene, srgb_from_linear};

const SHADOW_MAP_PX: u32 = 1024;

/// A scene, the camera that sees it, and where in the target the picture goes.
#[derive(Clone, Copy)]
pub struct View<'a> {
    /// What is drawn.
    pub scene: &'a Scene,
    /// From where.
    pub camera: &'a PerspectiveCamera,
    /// Left, top, width and height in pixels, inside the target. The rest of the target is left as it is.
    pub viewport: [u32; 4],
}

impl View<'_> {
    fn size(&self) -> UVec2 {
        UVec2::from_slice(&self.viewport[2..])
    }
}

/// A texture view to draw into, in the format that the renderer was made for.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    /// A render attachment.
    pub view: &'a wgpu::TextureView,
    /// Its size in pixels.
    pub size: UVec2,
}

/// The work in a view, shadows included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrameStats {
    /// Draw commands.
    pub draw_calls: u32,
    /// Triangles sent to the rasteriser.
    pub triangles: u64,
}

impl std::ops::AddAssign for FrameStats {
    fn add_assign(&mut self, other: Self) {
        self.draw_calls += other.draw_calls;
        self.triangles += other.triangles;
    }
}

/// Draws scenes.
pub struct Renderer {
    gpu: Gpu,
    is_software: bool,
    format: wgpu::TextureFormat,
    settings: Settings,
    pipelines: Pipelines,
    resources: Resources,
    attachments: AttachmentCache,
    blit: Blit,
    uploader: Uploader,
    view_data: ViewData,
    batches: Batches,
    patches: Vec<PatchInput>,
    ground_shadow: wgpu::RenderPipeline,
    shadow_map: wgpu::TextureView,
    shadow_lookup: wgpu::BindGroup,
}

impl Renderer {
    /// A renderer for targets in `format`, which must not be an sRGB one: the shaders do the encoding.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, settings: Settings) -> Self {
        assert!(!format.is_srgb(), "{format:?} would encode the picture twice");
        let device = &gpu.device;
        let mut pipelines = Pipelines::new(gpu, format);
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        let shadow_map = device
            .create_texture(&textures::descriptor("shadow map", UVec2::splat(SHADOW_MAP_PX), SHADOW_FORMAT, usage))
            .create_view(&Default::default());
        let shadow_sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("shadow map"),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::LessEqual),
            ..Default::default()
        });
        let lookup = [wgpu::BindingResource::TextureView(&shadow_map), wgpu::BindingResource::Sampler(&shadow_sampler)];
        Self {
            gpu: gpu.clone(),
            is_software: gpu.is_software(),
            format,
            settings,
            resources: Resources::new(gpu),
            attachments: AttachmentCache::default(),
            blit: Blit::new(device, format),
            uploader: Uploader::new(device),
            view_data: ViewData::new(device, &pipelines.layouts.frame),
            batches: Batches::default(),
            patches: Vec::with_capacity(shadow::MAX_PATCHES),
            ground_shadow: pipelines.ground_shadow(&settings),
            shadow_lookup: bind_group(device, "shadow map", &pipelines.layouts.shadow_map, lookup),
            shadow_map,
            pipelines,
        }
    }

    /// Changes the settings. It is cheap for settings that have been in use before.
    pub fn set_settings(&mut self, settings: Settings) {
        if std::mem::replace(&mut self.settings, settings) != settings {
            self.resources.change_settings(&mut self.pipelines, &settings);
            self.ground_shadow = self.pipelines.ground_shadow(&settings);
        }
    }

    /// Uploads every mesh in the scene and builds its pipelines, which would otherwise happen when it is first seen.
    pub fn prepare(&mut self, scene: &Scene) {
        self.batches.reserve(scene);
        for mesh in scene.nodes().filter_map(|(_, node)| node.mesh.as_ref()) {
            self.resources.load(&self.gpu, &mut self.pipelines, &self.settings, mesh);
        }
    }

    /// [`prepare`](Self::prepare)s the scene and draws once with each of its pipelines, unseen, because some drivers
    /// compile a pipeline only then. It does not wait.
    pub fn warm_up(&mut self, scene: &Scene) {
        self.prepare(scene);
        self.batches.gather_one_of_everything(scene);
        self.patches.clear();
        self.patches.push(bytemuck::Zeroable::zeroed());
        let (size, usage) = (UVec2::splat(2), wgpu::TextureUsages::RENDER_ATTACHMENT);
        let scratch = self.gpu.device.create_texture(&textures::descriptor("warm-up", size, self.format, usage));
        let camera = PerspectiveCamera::looking_at(Vec3::Z, Vec3::ZERO, 1.0);
        let view = View { scene, camera: &camera, viewport: [0, 0, 1, 1] };
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.cull_chunks(&mut encoder, scene, None);
        self.draw(
            &mut encoder,
            &view,
            Mat4::IDENTITY,
            &Target { view: &scratch.create_view(&Default::default()), size },
        );
        self.gpu.queue.submit([encoder.finish()]);
    }

    /// Records the commands that draw a view. The scene may be changed and drawn again before they are submitted.
    pub fn render(&mut self, encoder: &mut wgpu::CommandEncoder, view: &View, target: &Target) -> FrameStats {
        let View { scene, camera, .. } = *view;
        if view.size().min_element() == 0 {
            return FrameStats::default();
        }
        let sight = Sight::new(camera, self.drawn_size(view), self.settings.detail);
        self.batches.gather(scene, &sight, camera.position);
        self.cull_chunks(encoder, scene, Some(&sight));
        let (casters, to_sun) = (&self.batches.casters, scene.sun.direction);
        let shadow_from_eye = shadow::aim(casters, &sight, camera.position, to_sun, SHADOW_MAP_PX, &mut self.patches);
        self.draw(encoder, view, shadow_from_eye, target)
    }

    fn drawn_size(&self, view: &View) -> UVec2 {
        (view.size().as_vec2() * self.settings.resolution_scale).round().as_uvec2().max(UVec2::ONE)
    }

    /// Also uploads any mesh that is new.
    fn cull_chunks(&mut self, encoder: &mut wgpu::CommandEncoder, scene: &Scene, sight: Option<&Sight>) {
        for batch in self.batches.picture.iter().chain(&self.batches.shadow) {
            let (mesh, world_from_node) = (mesh_of(scene, batch), scene.world_from_node(batch.node));
            // Instances share their chunks, and what is out of sight may still cast a shadow into it.
            let sight = sight.filter(|_| batch.instances.len() == 1 && !mesh.casts_shadow);
            let is_drawn = |chunk: &Chunk| sight.is_none_or(|sight| sight.draws(chunk, &world_from_node));
            let levels = self.resources.load(&self.gpu, &mut self.pipelines, &self.settings, mesh);
            for (drawable, primitive) in levels[batch.level].iter_mut().zip(&mesh.levels[batch.level].primitives) {
                drawable.primitive.keep_chunks(&primitive.geometry, is_drawn, &mut self.uploader, encoder);
            }
        }
    }

    fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        view: &View,
        shadow_from_eye: Mat4,
        target: &Target,
    ) -> FrameStats {
        let uniforms = frame_uniforms(view, shadow_from_eye);
        self.view_data.write(&mut self.uploader, encoder, &uniforms, &self.batches, &self.patches);
        self.uploader.finish(encoder);
        let mut stats = self.draw_shadow_map(encoder, view.scene);
        stats += self.draw_picture(encoder, view, target);
        stats
    }

    fn draw_shadow_map(&self, encoder: &mut wgpu::CommandEncoder, scene: &Scene) -> FrameStats {
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("shadow map"),
            depth_stencil_attachment: Some(depth_attachment(&self.shadow_map, 1.0, wgpu::StoreOp::Store)),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.view_data.bind_group, &[]);
        self.draw_batches(&mut pass, scene, &self.batches.shadow, |drawable| drawable.shadow.as_ref())
    }

    fn draw_picture(&mut self, encoder: &mut wgpu::CommandEncoder, view: &View, target: &Target) -> FrameStats {
        let size = self.drawn_size(view);
        let key = AttachmentKey { size, sample_count: self.settings.sample_count(), indirect: size != target.size };
        let attachments = self.attachments.get(&self.gpu.device, self.format, &self.blit, key);
        let indirect = attachments.indirect.clone();
        let resolved = indirect.as_ref().map_or(target.view, |(view, _)| view);
        let [r, g, b] = haze_srgb(view.scene).as_dvec3().to_array();
        let mut color = color_attachment(resolved, wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }));
        if let Some(multisampled) = &attachments.multisampled {
            (color.view, color.resolve_target, color.ops.store) =
                (multisampled, Some(resolved), wgpu::StoreOp::Discard);
        }
        // On hardware a clear is free, and loading is not.
        if view.scene.enclosed && self.is_software {
            color.ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
        }
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("picture"),
            color_attachments: &[Some(color)],
            depth_stencil_attachment: Some(depth_attachment(&attachments.depth, 0.0, wgpu::StoreOp::Discard)),
            ..Default::default()
        });
        pass.set_bind_group(0, &self.view_data.bind_group, &[]);
        pass.set_bind_group(2, &self.shadow_lookup, &[]);
        let batches = &self.batches.picture;
        let mut stats = self.draw_batches(&mut pass, view.scene, batches, |d| (!d.blended).then_some(&d.picture));
        if !self.patches.is_empty() && stats.draw_calls > 0 {
            pass.set_pipeline(&self.ground_shadow);
            pass.set_vertex_buffer(0, self.view_data.buffer.slice(self.view_data.patches.clone()));
            pass.draw(0..4, 0..self.patches.len() as u32);
            stats += FrameStats { draw_calls: 1, triangles: 2 * self.patches.len() as u64 };
        }
        stats += self.draw_batches(&mut pass, view.scene, batches, |d| d.blended.then_some(&d.picture));
        drop(pass);

        if let Some((_, source)) = &indirect {
            self.blit.draw(encoder, source, target.view, view.viewport);
            stats += FrameStats { draw_calls: 1, triangles: 2 };
        }
        stats
    }

    /// Draws each primitive for which `pipeline_of` has a pipeline.
    fn draw_batches(
        &self,
        pass: &mut wgpu::RenderPass,
        scene: &Scene,
        batches: &[Batch],
        pipeline_of: impl Fn(&Drawable) -> Option<&wgpu::RenderPipeline>,
    ) -> FrameStats {
        let mut stats = FrameStats::default();
        if !batches.is_empty() {
            pass.set_vertex_buffer(1, self.view_data.buffer.slice(self.view_data.instances.clone()));
        }
        for batch in batches {
            for drawable in &self.resources.levels(mesh_of(scene, batch))[batch.level] {
                let index_count = drawable.primitive.index_count;
                let Some(pipeline) = pipeline_of(drawable).filter(|_| index_count > 0) else { continue };
                pass.set_pipeline(pipeline);
                drawable.primitive.bind(pass, &self.settings);
                pass.draw_indexed(0..index_count, 0, batch.instances.clone());
                stats +=
                    FrameStats { draw_calls: 1, triangles: u64::from(index_count / 3) * batch.instances.len() as u64 };
            }
        }
        stats
    }
}

fn mesh_of<'a>(scene: &'a Scene, batch: &Batch) -> &'a Arc<Mesh> {
    scene[batch.node].mesh.as_ref().expect("batches are made of nodes with meshes")
}

fn haze_srgb(scene: &Scene) -> Vec3 {
    Vec3::from(srgb_from_linear(scene.haze.color).map(f32::from)) / 255.0
}

fn frame_uniforms(view: &View, shadow_from_eye: Mat4) -> FrameUniforms {
    let View { scene, camera, viewport: [_, _, width, height] } = *view;
    let rotation = camera.rotation();
    FrameUniforms {
        clip_from_eye: camera.clip_from_eye(width as f32 / height as f32),
        shadow_from_eye,
        camera_right: (rotation * Vec3::X).extend(0.0),
        camera_up: (rotation * Vec3::Y).extend(0.0),
        sun_direction: scene.sun.direction.extend(0.0),
        sun_color: scene.sun.color.extend(0.0),
        sky_above: scene.sky.above.extend(0.0),
        sky_below: scene.sky.below.extend(0.0),
        haze_srgb: haze_srgb(scene),
        haze_half_distance_m: scene.haze.half_distance_m,
    }
}
