//! Spectators.

use glam::{Vec2, Vec3, vec2};
use image::RgbaImage;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::cutouts::{PEOPLE_GROUPS, PEOPLE_HEIGHT_M, SEATS_SIZE_M};
use super::{blot, opaque, stroke};

/// Mostly suits and summer whites, with some colour among them.
const CLOTHES: [[u8; 3]; 14] = [
    [30, 36, 58],
    [30, 36, 58],
    [44, 44, 48],
    [96, 100, 108],
    [226, 224, 216],
    [226, 224, 216],
    [196, 182, 150],
    [136, 168, 204],
    [56, 88, 150],
    [178, 48, 52],
    [222, 156, 170],
    [224, 190, 84],
    [66, 118, 92],
    [112, 78, 58],
];
const SKIN: [[u8; 3]; 4] = [[222, 176, 146], [206, 156, 124], [168, 118, 86], [110, 74, 54]];
const HAIR: [[u8; 3]; 4] = [[30, 24, 22], [72, 50, 34], [166, 132, 84], [168, 166, 162]];

fn pick(colors: &[[u8; 3]], random: &mut Pcg64Mcg) -> Vec3 {
    Vec3::from(colors.choose(random).map_or([0.0; 3], |color| color.map(f32::from)))
}

/// One person seen from the front, standing on `feet`.
fn person(image: &mut RgbaImage, feet: Vec2, px_per_m: f32, random: &mut Pcg64Mcg) {
    let scale = px_per_m * random.random_range(0.9..1.05);
    let at = |x: f32, y: f32| feet + vec2(x, -y) * scale;
    let (top, skin) = (pick(&CLOTHES, random) * 0.85, pick(&SKIN, random) * 0.85);
    let legs = pick(&CLOTHES[..7], random) * 0.7;
    for side in [-1.0, 1.0] {
        stroke(image, [at(0.09 * side, 0.05), at(0.08 * side, 0.9)], [0.055 * scale, 0.095 * scale], legs);
        let hand = if random.random_bool(0.1) { at(0.27 * side, 1.78) } else { at(0.24 * side, 0.92) };
        stroke(image, [at(0.18 * side, 1.39), hand], [0.06 * scale, 0.042 * scale], top * 0.8);
        blot(image, hand, Vec2::splat(0.042 * scale), skin);
    }
    stroke(image, [at(0.0, 0.98), at(0.0, 1.3)], [0.16 * scale, 0.19 * scale], top);
    blot(image, at(0.0, 1.66), vec2(0.095, 0.11) * scale, pick(&HAIR, random));
    blot(image, at(0.0, 1.61), vec2(0.078, 0.105) * scale, skin);
    if random.random_bool(0.25) {
        blot(image, at(0.0, 1.72), vec2(0.18, 0.055) * scale, pick(&CLOTHES[4..], random));
    }
}

/// Small groups, each within its own square.
pub fn standing(image: &mut RgbaImage, height_px: f32) {
    let mut random = Pcg64Mcg::seed_from_u64(30);
    for group in 0..PEOPLE_GROUPS {
        for place in [0.22, 0.78, 0.5] {
            let x = (group as f32 + place + random.random_range(-0.05..0.05)) * height_px;
            person(image, vec2(x, height_px), height_px / PEOPLE_HEIGHT_M, &mut random);
        }
    }
}

/// Rows of a full terrace, from the back.
pub fn seated(image: &mut RgbaImage, height_px: f32) {
    const ROWS: usize = 9;
    const SEAT_M: f32 = 0.56;
    let mut random = Pcg64Mcg::seed_from_u64(31);
    let px_per_m = image.width() as f32 / SEATS_SIZE_M.x;
    image.pixels_mut().for_each(|pixel| *pixel = opaque(Vec3::new(52.0, 56.0, 56.0)));
    for row in 0..ROWS + 2 {
        for seat in 0..(SEATS_SIZE_M.x / SEAT_M) as usize {
            if random.random_bool(0.88) {
                let x = (seat as f32 + random.random_range(-0.3..0.3)) * SEAT_M * px_per_m;
                person(image, vec2(x, height_px * (row as f32 + 1.5) / ROWS as f32), px_per_m, &mut random);
            }
        }
    }
}
