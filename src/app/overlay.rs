//! egui's shapes, painted over the picture at its full resolution.

use egui_wgpu::ScreenDescriptor;

use crate::render::{Gpu, Target};

pub(super) struct Overlay {
    context: egui::Context,
    painter: egui_wgpu::Renderer,
    /// Textures that the last frame was the last to use. They may be freed only after it has been submitted.
    spent: Vec<egui::TextureId>,
}

impl Overlay {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        let painter = egui_wgpu::Renderer::new(&gpu.device, format, options);
        Self { context: egui::Context::default(), painter, spent: Vec::new() }
    }

    pub fn context(&self) -> &egui::Context {
        &self.context
    }

    /// Lets egui draw `view`, until the id is given to [`release`](Self::release).
    pub fn share(&mut self, gpu: &Gpu, view: &wgpu::TextureView) -> egui::TextureId {
        self.painter.register_native_texture(&gpu.device, view, wgpu::FilterMode::Linear)
    }

    pub fn release(&mut self, id: egui::TextureId) {
        self.spent.push(id);
    }

    /// Paints the shapes of a run of egui, and takes its changes to textures.
    pub fn paint(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        target: &Target,
        output: &mut egui::FullOutput,
    ) {
        for id in self.spent.drain(..) {
            self.painter.free_texture(&id);
        }
        self.spent.extend(output.textures_delta.free.drain());
        for (id, changes) in output.textures_delta.set.drain() {
            for change in &changes {
                self.painter.update_texture(&gpu.device, &gpu.queue, id, change);
            }
        }
        let jobs = self.context.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point);
        if jobs.is_empty() {
            return;
        }
        let screen = ScreenDescriptor { size_in_pixels: target.size.into(), pixels_per_point: output.pixels_per_point };
        // It returns command buffers only for paint callbacks, and we have none.
        self.painter.update_buffers(&gpu.device, &gpu.queue, encoder, &jobs, &screen);
        let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("overlay"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target.view,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        self.painter.render(&mut pass.forget_lifetime(), &jobs, &screen);
    }
}
