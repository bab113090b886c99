//! Gathers the parts into two geometries, and says in each vertex's `marks` how the shaders should colour it.

use furlong::scene::{Geometry, linear_from_srgb};
use glam::{Vec2, Vec3, Vec4};

use super::skin::Weights;
use crate::meshing::Detail;

/// One level of detail.
pub struct Figure {
    pub detail: Detail,
    /// Coloured at each vertex by `horse_body.wgsl`.
    pub body: Geometry,
    /// Coloured at each pixel by `horse_cloth.wgsl`.
    pub cloth: Geometry,
}

/// A vertex, as a part's own rules see it.
#[derive(Clone, Copy)]
pub struct Spot {
    pub place: Vec3,
    pub normal: Vec3,
    /// Its place on a sheet or a tube.
    pub uv: Vec2,
}

/// What a point of the body is made of.
#[derive(Clone, Copy)]
pub enum Finish {
    /// The same on every runner: an sRGB colour and a roughness.
    Fixed([u8; 3], f32),
    /// `dark` is 1 on the legs' black points and −1 on bare skin. `face` runs down the front of the face from 0 to 1.
    Coat { dark: f32, face: f32 },
    /// Mane and tail, this much lighter than their mean.
    Hair(f32),
    /// Dark horn, but pale under a white sock.
    Hoof([u8; 3]),
}

/// A piece of cloth. Each has a rectangle of the texture chart to itself.
#[derive(Clone, Copy)]
pub enum Piece {
    Jacket,
    Sleeve { side: usize },
    Cap,
    Peak,
    Saddlecloth { side: usize },
}

/// What other programs show, since they do not run our shaders: a bay, ridden in blue and gold.
const BAY: [u8; 3] = [122, 64, 32];
const BLACK_POINTS: [u8; 3] = [26, 22, 21];
const BLUE: [u8; 3] = [24, 62, 160];
const GOLD: [u8; 3] = [236, 188, 44];

impl Finish {
    fn colour_and_marks(self, openness: f32, detail: Detail) -> (Vec3, Vec4) {
        // Coarse levels are lit at each vertex, which would smear a glint over a whole boot.
        let least_roughness = detail.pick([0.0, 0.65, 0.85]);
        let [bay, black] = [BAY, BLACK_POINTS].map(linear_from_srgb);
        match self {
            Self::Fixed(srgb, roughness) => {
                (linear_from_srgb(srgb), Vec4::new(0.0, openness, roughness.max(least_roughness), 0.0))
            }
            Self::Coat { dark, face } => {
                (bay * openness * (1.0 - dark.abs()) + black * dark.abs(), Vec4::new(1.0, openness, dark, face))
            }
            Self::Hair(shade) => (black * shade, Vec4::new(2.0, openness, shade, 0.0)),
            Self::Hoof(srgb) => (linear_from_srgb(srgb), Vec4::new(3.0, openness, least_roughness.max(0.65), 0.0)),
        }
    }
}

impl Piece {
    /// The shader's number for it, its colour elsewhere, and the left, top, width and height of its chart.
    fn layout(self) -> (f32, [u8; 3], [f32; 4]) {
        match self {
            Self::Jacket => (0.0, BLUE, [0.0, 0.0, 0.75, 0.5]),
            Self::Sleeve { side } => (1.0, GOLD, [0.75, 0.125 * side as f32, 0.25, 0.125]),
            Self::Cap => (2.0, BLUE, [0.75, 0.25, 0.25, 0.125]),
            Self::Peak => (2.0, BLUE, [0.75, 0.375, 0.25, 0.125]),
            Self::Saddlecloth { side } => (3.0, [236; 3], [0.5 * side as f32, 0.5, 0.5, 0.5]),
        }
    }
}

impl Figure {
    pub fn new(detail: Detail) -> Self {
        Self { detail, body: Geometry::default(), cloth: Geometry::default() }
    }

    /// `describe` gives each vertex its finish, the share of the sky that it sees, and its joints.
    pub fn add(&mut self, mut part: Geometry, describe: impl Fn(Spot) -> (Finish, f32, Weights)) {
        for spot in spots(&part) {
            let (finish, openness, weights) = describe(spot);
            push(&mut part, finish.colour_and_marks(openness, self.detail), weights);
        }
        part.uvs.clear();
        soften_occlusion(&mut part);
        self.body.append(&part);
    }

    /// `describe` gives each vertex its place in the pattern or the number, the share of the sky, and its joints.
    pub fn add_cloth(&mut self, piece: Piece, mut part: Geometry, describe: impl Fn(Spot) -> (Vec2, f32, Weights)) {
        const GUTTER: f32 = 0.012;
        let (kind, srgb, [left, top, width, height]) = piece.layout();
        for spot in spots(&part) {
            let (design, openness, weights) = describe(spot);
            push(&mut part, (linear_from_srgb(srgb), Vec4::new(kind, openness, design.x, design.y)), weights);
        }
        for uv in &mut part.uvs {
            *uv = Vec2::new(left, top) + GUTTER + *uv * (Vec2::new(width, height) - 2.0 * GUTTER);
        }
        self.cloth.append(&part);
    }
}

fn spots(part: &Geometry) -> Vec<Spot> {
    let spot = |index: usize| Spot {
        place: part.positions[index],
        normal: part.normals[index],
        uv: part.uvs.get(index).copied().unwrap_or_default(),
    };
    (0..part.positions.len()).map(spot).collect()
}

/// Occlusion is sampled more coarsely than it varies, and would show the triangles if it were not blurred over them.
fn soften_occlusion(part: &mut Geometry) {
    let mut sums = vec![Vec2::ZERO; part.marks.len()];
    for triangle in part.indices.chunks(3) {
        let total: f32 = triangle.iter().map(|&vertex| part.marks[vertex as usize].y).sum();
        triangle.iter().for_each(|&vertex| sums[vertex as usize] += Vec2::new(total, 3.0));
    }
    part.marks.iter_mut().zip(sums).for_each(|(marks, sum)| marks.y = sum.x / sum.y);
}

fn push(part: &mut Geometry, (colour, marks): (Vec3, Vec4), weights: Weights) {
    let (joints, weights) = weights.strongest();
    part.colors.push(colour.extend(1.0));
    part.marks.push(marks);
    part.joints.push(joints);
    part.weights.push(weights);
}
