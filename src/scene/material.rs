//! How a surface looks.

use std::sync::Arc;

use glam::Vec4;

use super::Texture;

/// Which lighting a material gets, from cheapest to dearest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Shading {
    /// Its colour as it is: no light and no haze.
    Unlit,
    /// Matt, lit at each vertex.
    Lambert,
    /// Lit at each pixel, with a highlight, the sky's reflection and shadows.
    #[default]
    Standard,
}

/// What opacity does, as in glTF.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum AlphaMode {
    /// Nothing.
    #[default]
    Opaque,
    /// Pixels less opaque than this are cut away.
    Mask(f32),
    /// Laid over what is behind it, after everything opaque.
    Blend,
}

/// A surface. Its colour is `color` × the vertex colour × `map`, unless its own WGSL says otherwise.
///
/// `shaders/material.wgsl` has the types and functions that `vertex_wgsl` and `surface_wgsl` work with.
#[derive(Clone, Debug)]
pub struct Material {
    /// For people and for exports.
    pub name: String,
    /// The lighting.
    pub shading: Shading,
    /// Linear colour and opacity.
    pub color: Vec4,
    /// Perceptual roughness: 0 is a mirror and 1 is matt.
    pub roughness: f32,
    /// A colour texture.
    pub map: Option<Arc<Texture>>,
    /// What opacity does.
    pub alpha: AlphaMode,
    /// Whether back faces are drawn.
    pub double_sided: bool,
    /// Without it a surface neither reads nor writes depth: it covers what was drawn before it,
    /// and hides nothing after.
    pub depth_test: bool,
    /// Defines `fn vertex(v: Vertex, data: InstanceData) -> Vertex`, which runs before morphing and skinning. The
    /// shadow pass does not run it.
    pub vertex_wgsl: Option<&'static str>,
    /// Defines `fn surface(f: Fragment) -> Surface`, which runs at each pixel. It shares a module with `vertex_wgsl`.
    pub surface_wgsl: Option<&'static str>,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            name: String::new(),
            shading: Shading::default(),
            color: Vec4::ONE,
            roughness: 0.6,
            map: None,
            alpha: AlphaMode::Opaque,
            double_sided: false,
            depth_test: true,
            vertex_wgsl: None,
            surface_wgsl: None,
        }
    }
}
