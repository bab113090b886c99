//! Copies a view into its part of the target, stretching it if need be.

use super::attachments::color_attachment;
use super::bindings::bind_group;
use super::recipe::Recipe;
use super::shaders;

pub struct Blit {
    pipeline: wgpu::RenderPipeline,
    sampler: wgpu::Sampler,
}

impl Blit {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let module = shaders::module(device, "blit", shaders::BLIT);
        let recipe = Recipe {
            fragment: Some(("blit_fragment", &[Some(format.into())])),
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Recipe::new(&module, "blit_vertex")
        };
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("blit"),
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        Self { pipeline: recipe.build(device), sampler }
    }

    pub fn source(&self, device: &wgpu::Device, picture: &wgpu::TextureView) -> wgpu::BindGroup {
        let resources = [wgpu::BindingResource::TextureView(picture), wgpu::BindingResource::Sampler(&self.sampler)];
        bind_group(device, "blit", &self.pipeline.get_bind_group_layout(0), resources)
    }

    pub fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        source: &wgpu::BindGroup,
        target: &wgpu::TextureView,
        viewport: [u32; 4],
    ) {
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("blit"),
            color_attachments: &[Some(color_attachment(target, wgpu::LoadOp::Load))],
            ..Default::default()
        });
        let [x, y, width, height] = viewport.map(|px| px as f32);
        pass.set_viewport(x, y, width, height, 0.0, 1.0);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, source, &[]);
        pass.draw(0..4, 0..1);
    }
}
