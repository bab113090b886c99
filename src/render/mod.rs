//! A scene and a camera in, pixels in any texture view out.
//!
//! A view is one upload and two passes. [`Sight`] picks what is seen and at which level of detail; nodes that share a
//! mesh become instances of one draw, with all their joints in one texture. The first pass draws the shadow map and the
//! second the picture. Shaders tone-map and encode sRGB themselves, so the target is a plain (not sRGB) format.
//!
//! The design is led by what costs most on a software rasteriser, which also helps small GPUs: triangles, texture
//! samples and overdraw.

mod attachments;
pub mod bake;
mod batches;
mod bindings;
mod blit;
mod gpu;
mod gpu_types;
mod offscreen;
mod pipelines;
mod primitive;
mod recipe;
mod renderer;
mod resources;
mod settings;
mod shaders;
mod shadow;
mod sight;
mod textures;
mod timer;
mod upload;

pub use gpu::{Gpu, GpuError};
pub use offscreen::{MappedFrame, Offscreen, still};
pub use renderer::{FrameStats, Renderer, Target, View};
pub use settings::{Settings, Shadows};
pub use sight::Sight;
pub use timer::GpuTimer;

pub(crate) use attachments::color_attachment;
pub(crate) use bindings::bind_group;
pub(crate) use recipe::Recipe;
pub(crate) use textures::descriptor as texture_descriptor;
