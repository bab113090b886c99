//! The textures that a view is drawn into before it reaches its target.

use glam::UVec2;
use wgpu::TextureUsages;

use super::blit::Blit;
use super::pipelines::DEPTH_FORMAT;
use super::textures::descriptor;

/// Enough for split panes, whose sizes differ by a pixel, beside one other picture.
const KEPT_SIZES: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct AttachmentKey {
    pub size: UVec2,
    pub sample_count: u32,
    /// Whether the picture is drawn apart and then copied, because it is stretched or fills only part of the target.
    pub indirect: bool,
}

pub struct Attachments {
    key: AttachmentKey,
    pub depth: wgpu::TextureView,
    pub multisampled: Option<wgpu::TextureView>,
    pub indirect: Option<(wgpu::TextureView, wgpu::BindGroup)>,
}

/// The most recently used last.
#[derive(Default)]
pub struct AttachmentCache(Vec<Attachments>);

impl AttachmentCache {
    pub fn get(
        &mut self,
        device: &wgpu::Device,
        format: wgpu::TextureFormat,
        blit: &Blit,
        key: AttachmentKey,
    ) -> &Attachments {
        if let Some(index) = self.0.iter().position(|kept| kept.key == key) {
            self.0[index..].rotate_left(1);
        } else {
            // There is one whole target at a time, so its earlier sizes are of no more use.
            self.0.retain(|kept| key.indirect || kept.key.indirect);
            if self.0.len() == KEPT_SIZES {
                self.0.remove(0);
            }
            self.0.push(Attachments::new(device, format, blit, key));
        }
        &self.0[self.0.len() - 1]
    }
}

impl Attachments {
    fn new(device: &wgpu::Device, format: wgpu::TextureFormat, blit: &Blit, key: AttachmentKey) -> Self {
        let create = |label, format, sample_count, usage| {
            let plain = descriptor(label, key.size, format, TextureUsages::RENDER_ATTACHMENT | usage);
            device.create_texture(&wgpu::TextureDescriptor { sample_count, ..plain }).create_view(&Default::default())
        };
        Self {
            key,
            depth: create("depth", DEPTH_FORMAT, key.sample_count, TextureUsages::empty()),
            multisampled: (key.sample_count > 1)
                .then(|| create("multisampled colour", format, key.sample_count, TextureUsages::empty())),
            indirect: key.indirect.then(|| {
                let view = create("view", format, 1, TextureUsages::TEXTURE_BINDING);
                let source = blit.source(device, &view);
                (view, source)
            }),
        }
    }
}

/// Draws into `view`, keeping what is drawn.
pub fn color_attachment(
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPassColorAttachment<'_> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }
}

/// Clears `view` to `depth` first.
pub fn depth_attachment(
    view: &wgpu::TextureView,
    depth: f32,
    store: wgpu::StoreOp,
) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(depth), store });
    wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
}
