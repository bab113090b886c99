//! What trades picture for speed.

/// How shadows are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shadows {
    /// Only on the ground.
    Ground,
    /// On the ground and on glossy materials.
    Everywhere,
}

/// The renderer's settings. The default is the best picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// Four samples for each pixel, or one.
    pub msaa: bool,
    /// Whether textures fade from one mipmap to the next, or use the nearest alone.
    pub blend_mipmaps: bool,
    /// Where shadows fall.
    pub shadows: Shadows,
    /// Scales every size on screen before a level of detail is chosen: below 1, coarser levels come sooner.
    pub detail: f32,
    /// The picture is drawn at this share of the viewport's width and height, then stretched.
    pub resolution_scale: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self { msaa: true, blend_mipmaps: true, shadows: Shadows::Everywhere, detail: 1.0, resolution_scale: 1.0 }
    }
}

impl Settings {
    pub(super) fn sample_count(&self) -> u32 {
        if self.msaa { 4 } else { 1 }
    }
}
