//! The look of the number cloths: one texture that holds each runner's, so that the field stays one draw call.

use std::ops::Range;

use glam::{UVec2, Vec2};
use image::{Pixel, Rgb, RgbaImage};

use crate::race::Runner;
use crate::scene::{InstanceData, Material, Texture, Wrap, ink_on};
use crate::stage::lettering;

const COLUMNS: u32 = 8;
const CELL_PX: u32 = 128;
/// A cloth's colour runs on past its edge, so that small mipmaps do not mix it with its neighbours.
const MARGIN_PX: f32 = 8.0;
/// A line round the sides and the hem sets the cloth off from a coat of its own colour.
const PIPING_PX: Range<u32> = 7..12;
/// The share of the cloth's width and height that the number may take.
const NUMBER_ROOM: Vec2 = Vec2::new(0.78, 0.62);

/// The material, and the data with which each runner's node finds its own cloth in it.
pub fn material(runners: &[Runner]) -> (Material, Vec<InstanceData>) {
    let size_px = UVec2::new(COLUMNS, (runners.len() as u32).div_ceil(COLUMNS).next_power_of_two()) * CELL_PX;
    let mut image = RgbaImage::new(size_px.x, size_px.y);
    let cloth_px = Vec2::splat(CELL_PX as f32 - 2.0 * MARGIN_PX);
    let paint = |(index, runner): (u32, &Runner)| {
        let ink = ink_on(runner.cloth);
        let mut cell = RgbaImage::from_fn(CELL_PX, CELL_PX, |x, y| {
            let from_edge = x.min(CELL_PX - 1 - x).min(CELL_PX - 1 - y);
            Rgb(if PIPING_PX.contains(&from_edge) { ink } else { runner.cloth }).to_rgba()
        });
        let center_px = Vec2::splat(CELL_PX as f32 / 2.0);
        lettering::draw(&mut cell, &runner.number, center_px, cloth_px * NUMBER_ROOM, ink);
        let corner_px = UVec2::new(index % COLUMNS, index / COLUMNS) * CELL_PX;
        image::imageops::replace(&mut image, &cell, corner_px.x.into(), corner_px.y.into());
        let [corner, size] = [corner_px.as_vec2() + MARGIN_PX, cloth_px].map(|px| px / size_px.as_vec2());
        [[corner.x, corner.y, size.x, size.y].map(f32::to_bits), [0; 4], [0; 4]]
    };
    let data = (0..).zip(runners).map(paint).collect();
    let material = Material {
        name: "number cloth".into(),
        roughness: 0.85,
        map: Some(Texture { image, wrap: [Wrap::Clamp; 2] }.into()),
        double_sided: true,
        surface_wgsl: Some(include_str!("../../../shaders/guest_cloth.wgsl")),
        ..Material::default()
    };
    (material, data)
}
