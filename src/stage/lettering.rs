//! Bold text, drawn into images for signs and saddlecloths.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, ScaleFont, VariableFont, point};
use glam::Vec2;
use image::{Pixel, Rgba, RgbaImage};

/// Inter's capitals and digits are this share of its line's height.
const CAP_HEIGHT: f32 = 0.6;

static FONT: LazyLock<FontRef> = LazyLock::new(|| {
    let mut font = FontRef::try_from_slice(damascene_fonts_inter::INTER_VARIABLE).expect("the font is built in");
    font.set_variation(b"wght", 800.0);
    font
});

/// Draws `text` centred on `center_px`, with capitals as tall as `room_px`, narrowed if it would be wider.
pub(super) fn draw(image: &mut RgbaImage, text: &str, center_px: Vec2, room_px: Vec2, srgb: [u8; 3]) {
    let height = room_px.y / CAP_HEIGHT;
    let glyphs = || text.chars().map(|letter| FONT.glyph_id(letter));
    let natural_width: f32 = glyphs().map(|glyph| FONT.as_scaled(height).h_advance(glyph)).sum();
    let squeeze = (room_px.x / natural_width).min(1.0);
    let font = FONT.as_scaled(ab_glyph::PxScale { x: height * squeeze, y: height });
    let mut pen = point(center_px.x - natural_width * squeeze / 2.0, center_px.y + room_px.y / 2.0);
    for glyph in glyphs() {
        if let Some(outline) = font.outline_glyph(glyph.with_scale_and_position(font.scale, pen)) {
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, coverage| {
                let (x, y) = (x.wrapping_add_signed(corner.x as i32), y.wrapping_add_signed(corner.y as i32));
                if let Some(pixel) = image.get_pixel_mut_checked(x, y) {
                    pixel.blend(&Rgba([srgb[0], srgb[1], srgb[2], (coverage * 255.0) as u8]));
                }
            });
        }
        pen.x += font.h_advance(glyph);
    }
}
