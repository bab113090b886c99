//! What tells runners apart: the numbered tile in the saddlecloth's colour, and a small picture of the silks.

use egui::{Align, Color32, ColorImage, Rect, TextureHandle, TextureOptions, Vec2, pos2, vec2};

use super::canvas::{Canvas, Type};
use super::palette::{self, RULE};
use crate::race::{Colour, Pattern, Runner, Silks};
use crate::scene::ink_on;

/// A runner's number on the colour of its saddlecloth.
pub(super) fn tile(canvas: &Canvas, rect: Rect, runner: &Runner) {
    let cloth = palette::of_cloth(runner.cloth);
    if palette::is_dark(cloth) {
        canvas.fill_all([(rect, RULE), (rect.shrink(1.0), cloth)]);
    } else {
        canvas.fill(rect, cloth);
    }
    let size = (0.7 * rect.height()).min(1.4 * rect.width() / runner.number.chars().count() as f32);
    canvas.text(
        rect.center(),
        Align::Center,
        &runner.number,
        Type::bold(size, palette::of_cloth(ink_on(runner.cloth))),
    );
}

/// Every runner's silks in one texture, painted at the size they are shown, so that each costs two triangles.
#[derive(Default)]
pub(super) struct SilksSheet {
    painted: Option<(Vec<Silks>, usize, TextureHandle)>,
}

impl SilksSheet {
    /// The side of a picture of silks, in units.
    const SIDE: f32 = 21.0;
    const COLUMNS: usize = 8;

    /// Draws runners' silks, each centred on a point. They go in one run because each change of texture is a draw call.
    pub fn draw(&mut self, canvas: &Canvas, runners: &[Runner], places: &[(usize, egui::Pos2)]) {
        let side_px = canvas.pixels(Self::SIDE) as usize;
        let silks = || runners.iter().map(|runner| runner.silks);
        self.painted.take_if(|(painted, painted_px, _)| *painted_px != side_px || !silks().eq(painted.iter().copied()));
        let (.., texture) = self.painted.get_or_insert_with(|| {
            let silks: Vec<_> = silks().collect();
            let texture = canvas.context().load_texture("silks", Self::paint(&silks, side_px), TextureOptions::NEAREST);
            (silks, side_px, texture)
        });
        let cell = Vec2::splat(side_px as f32) / texture.resolution_vec2();
        for &(runner, centre) in places {
            let corner = vec2((runner % Self::COLUMNS) as f32, (runner / Self::COLUMNS) as f32) * cell;
            let rect = Rect::from_center_size(centre, Vec2::splat(canvas.units(side_px as f32)));
            canvas.image(rect, texture.id(), Rect::from_min_size(corner.to_pos2(), cell));
        }
    }

    fn paint(silks: &[Silks], side_px: usize) -> ColorImage {
        const SAMPLES: usize = 3;
        let size = [Self::COLUMNS * side_px, silks.len().div_ceil(Self::COLUMNS) * side_px];
        let pixel = |index: usize| {
            let (x, y) = (index % size[0], index / size[0]);
            let Some(silks) = silks.get(y / side_px * Self::COLUMNS + x / side_px) else { return Color32::TRANSPARENT };
            let within = |pixel: usize, sample: usize| {
                2.0 * ((pixel % side_px) as f32 + (sample as f32 + 0.5) / SAMPLES as f32) / side_px as f32 - 1.0
            };
            let samples = (0..SAMPLES * SAMPLES).map(|i| jacket(silks, within(x, i % SAMPLES), within(y, i / SAMPLES)));
            let sum = samples.flatten().fold([0; 4], |sum, [r, g, b]| {
                [sum[0] + usize::from(r), sum[1] + usize::from(g), sum[2] + usize::from(b), sum[3] + 255]
            });
            let [r, g, b, a] = sum.map(|channel| (channel / (SAMPLES * SAMPLES)) as u8);
            Color32::from_rgba_premultiplied(r, g, b, a)
        };
        ColorImage::new(size, (0..size[0] * size[1]).map(pixel).collect())
    }
}

/// The colour of a jacket and cap laid flat, at a point from (−1, −1) at the top left to (1, 1).
fn jacket(silks: &Silks, x: f32, y: f32) -> Option<Colour> {
    const OUTLINE: Colour = [150, 162, 190];
    let point = pos2(x.abs(), y);
    // Signed distances to each part.
    let cap = point.distance(pos2(0.0, -0.6)) - 0.3;
    let body = Rect::from_min_max(pos2(-1.0, -0.24), pos2(0.42, 0.84)).signed_distance_to_pos(point) - 0.06;
    let (shoulder, arm) = (pos2(0.54, -0.1), vec2(0.2, 0.68));
    let along_arm = ((point - shoulder).dot(arm) / arm.length_sq()).clamp(0.0, 1.0);
    let sleeve = point.distance(shoulder + arm * along_arm) - 0.18;
    let body_colour = if is_trim(silks.pattern, x / 0.48, (y - 0.3) / 0.6) { silks.trim } else { silks.body };
    let parts =
        [(cap, silks.cap), (body, body_colour), (sleeve, silks.sleeves), (cap.min(body).min(sleeve) - 0.07, OUTLINE)];
    parts.into_iter().find(|part| part.0 < 0.0).map(|part| part.1)
}

/// Whether a point of the body, from −1 to 1 each way, is part of the design.
fn is_trim(pattern: Pattern, x: f32, y: f32) -> bool {
    let band = |place: f32| (place + 0.5).rem_euclid(2.0) > 1.0;
    let from_lattice = |place: f32| (place - place.round()).abs();
    match pattern {
        Pattern::Plain => false,
        Pattern::Hoops => band(2.5 * y),
        Pattern::Stripes => band(2.5 * x),
        Pattern::Sash => (x - y).abs() < 0.45,
        Pattern::Quarters => x * y > 0.0,
        Pattern::Halves => x > 0.0,
        Pattern::Chevrons => band(2.2 * (y + 0.7 * x.abs())),
        Pattern::Diamonds => from_lattice(x) + from_lattice(0.8 * y + 0.5) < 0.5,
        Pattern::Spots => from_lattice(x + 0.5).hypot(from_lattice(1.25 * y + 0.5)) < 0.3,
        Pattern::Cross => (x.abs() - y.abs()).abs() < 0.33,
    }
}
