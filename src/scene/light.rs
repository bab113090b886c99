//! Sun, sky and haze. A light's colour is what a white matt surface that faces it gives back. The defaults are a clear
//! afternoon.

use glam::Vec3;

/// A directional light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    /// A unit vector towards the sun.
    pub direction: Vec3,
    /// Colour and strength.
    pub color: Vec3,
}

impl Default for Sun {
    fn default() -> Self {
        Self { direction: Vec3::new(0.63, 0.67, 0.39).normalize(), color: Vec3::new(1.6, 1.4, 1.12) }
    }
}

/// A hemisphere light: one colour from above and another from below.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SkyLight {
    /// From the sky.
    pub above: Vec3,
    /// Given back by the ground.
    pub below: Vec3,
}

impl Default for SkyLight {
    fn default() -> Self {
        Self { above: Vec3::new(0.46, 0.53, 0.66), below: Vec3::new(0.28, 0.28, 0.2) }
    }
}

/// Air that veils what is far away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Haze {
    /// The colour of the horizon.
    pub color: Vec3,
    /// The distance at which a surface is half way to that colour on screen.
    pub half_distance_m: f32,
}

impl Default for Haze {
    fn default() -> Self {
        Self { color: Vec3::new(0.56, 0.68, 0.84), half_distance_m: 2300.0 }
    }
}
