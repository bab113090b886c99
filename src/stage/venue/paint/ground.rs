//! Tiles of grass and dirt; x runs along the track. They hold grain of every size up to a metre, so that whichever
//! mipmap a shot reads still shows speed, and nothing larger, which would show the tiling.

use glam::{IVec2, Vec2, Vec3, vec2, vec3};
use image::RgbaImage;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{color_of, dab, opaque, tiling_noise};

pub const GROUND_TILE_M: f32 = 12.0;
/// The length of a light and a dark mowing band.
pub const MOWN_TILE_M: f32 = 2.0 * GROUND_TILE_M;
const SIZE_PX: u32 = 1024;

/// Noise from −0.5 to 0.5 with this many features along and across the tile.
#[inline]
fn grain(x: u32, y: u32, along: i32, across: i32) -> f32 {
    let cells = IVec2::new(along, across);
    tiling_noise(vec2(x as f32, y as f32) * cells.as_vec2() / SIZE_PX as f32, cells, (along + 3 * across) as u32) - 0.5
}

/// Soft marks of one colour at random places.
fn scatter(image: &mut RgbaImage, random: &mut Pcg64Mcg, count: usize, radii_px: Vec2, color: Vec3, strength: f32) {
    for _ in 0..count {
        let center = vec2(random.random(), random.random()) * SIZE_PX as f32;
        let (size, strength) = (random.random_range(0.5..1.3), strength * random.random_range(0.4..1.0));
        dab(image, center, radii_px * size, |pixel, within| {
            *pixel = opaque(color_of(pixel).lerp(color, strength * (1.0 - within.length_squared())));
        });
    }
}

pub fn grass() -> RgbaImage {
    let mut image = RgbaImage::from_fn(SIZE_PX, SIZE_PX, |x, y| {
        let tufts = 0.5 * grain(x, y, 512, 512) + 0.34 * grain(x, y, 128, 128) + 0.2 * grain(x, y, 64, 32);
        let dryness = 0.5 + 0.7 * grain(x, y, 16, 16) + 0.7 * tufts;
        opaque(vec3(94.0, 124.0, 62.0).lerp(vec3(122.0, 138.0, 72.0), dryness) * (1.0 + 0.62 * tufts))
    });
    let mut random = Pcg64Mcg::seed_from_u64(3);
    scatter(&mut image, &mut random, 2600, vec2(4.0, 6.0), vec3(150.0, 168.0, 86.0), 0.5);
    scatter(&mut image, &mut random, 2200, vec2(4.5, 6.0), vec3(58.0, 88.0, 38.0), 0.55);
    // Divots.
    scatter(&mut image, &mut random, 170, vec2(9.0, 6.5), vec3(84.0, 72.0, 44.0), 0.9);
    image
}

/// Grass twice over: brushed away from the viewer, which is lighter, and then towards.
pub fn mown(grass: &RgbaImage) -> RgbaImage {
    RgbaImage::from_fn(2 * SIZE_PX, SIZE_PX, |x, y| {
        let band = if x < SIZE_PX { Vec3::ONE } else { vec3(0.87, 0.9, 0.9) };
        opaque(color_of(&grass[(x % SIZE_PX, y)]) * band)
    })
}

pub fn dirt() -> RgbaImage {
    let mut image = RgbaImage::from_fn(SIZE_PX, SIZE_PX, |x, y| {
        let harrowed = 0.2 * grain(x, y, 8, 256) + 0.22 * grain(x, y, 2, 64) + 0.2 * grain(x, y, 1, 16);
        let crumbs = 0.24 * grain(x, y, 256, 256) + 0.2 * grain(x, y, 64, 64);
        opaque(vec3(154.0, 128.0, 102.0) * (1.0 + harrowed + crumbs))
    });
    let mut random = Pcg64Mcg::seed_from_u64(4);
    // Hoof prints, and the loose sand beside them.
    scatter(&mut image, &mut random, 900, vec2(8.0, 6.0), vec3(104.0, 78.0, 56.0), 0.7);
    scatter(&mut image, &mut random, 1200, vec2(6.0, 5.0), vec3(192.0, 162.0, 126.0), 0.6);
    image
}
