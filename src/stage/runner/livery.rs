//! What tells runners apart: the materials, and the words of instance data that they read.
//!
//! | Words | `horse_body.wgsl` and `horse_cloth.wgsl` read |
//! |---|---|
//! | 0 | coat (its last byte is sootiness), points and hair colours; dappling, blaze width, blaze length and snip as bytes |
//! | 1 | the jacket's ground, its design, the sleeves and the cap |
//! | 2 | the saddlecloth, its number's ink, the four socks as bytes; pattern and the number's cell as bytes |

use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::race::{Coat, Colour, Runner};
use crate::scene::{InstanceData, Material, Mesh, Node, ink_on};
use crate::stage::numbers;

/// A node for each runner, all of one mesh.
pub(super) fn dressed(asset: &Mesh, runners: &[Runner]) -> impl Iterator<Item = Node> {
    let body = Arc::new(Material {
        name: "body".into(),
        vertex_wgsl: Some(include_str!("../../../shaders/horse_body.wgsl")),
        ..Material::default()
    });
    let cloth = Arc::new(Material {
        name: "cloth".into(),
        map: Some(Arc::new(numbers::atlas(runners))),
        vertex_wgsl: Some(include_str!("../../../shaders/horse_cloth.wgsl")),
        surface_wgsl: Some(include_str!("../../../shaders/horse_cloth_surface.wgsl")),
        ..Material::default()
    });
    let mut mesh = Mesh { casts_shadow: true, ..asset.clone() };
    for primitive in mesh.levels.iter_mut().flat_map(|level| &mut level.primitives) {
        primitive.material = if primitive.material.name == cloth.name { cloth.clone() } else { body.clone() };
    }
    let mesh = Arc::new(mesh);
    runners.iter().enumerate().map(move |(index, runner)| Node {
        data: instance_data(runner, index),
        ..Node::new(format!("{} {}", runner.number, runner.name), mesh.clone())
    })
}

fn instance_data(runner: &Runner, index: usize) -> InstanceData {
    let mut random = Pcg32::seed_from_u64(runner.markings.into());
    let [coat, points, hair] = coat_colours(runner.coat, random.random());
    let dappling = if runner.coat == Coat::Grey { random.random_range(150..=255) } else { 0 };
    // Chestnuts carry the most white.
    let white = if runner.coat == Coat::Chestnut { 0.75 } else { 0.5 };
    let mut marking =
        |chance: f64, least: u8| if random.random_bool(chance) { random.random_range(least..=255) } else { 0 };
    let face = [dappling, marking(white + 0.2, 90), marking(white + 0.1, 150), marking(0.3, 150)];
    let socks = [0.8, 0.8, 0.45, 0.45].map(|likelihood| marking(white * likelihood, 60));
    let sootiness: u8 = random.random();

    let silks = runner.silks;
    let word = |[red, green, blue]: Colour| u32::from_le_bytes([red, green, blue, 0]);
    [
        [word(coat) | u32::from(sootiness) << 24, word(points), word(hair), u32::from_le_bytes(face)],
        [silks.body, silks.trim, silks.sleeves, silks.cap].map(word),
        [
            word(runner.cloth),
            word(ink_on(runner.cloth)),
            u32::from_le_bytes(socks),
            u32::from_le_bytes([silks.pattern as u8, index as u8, 0, 0]),
        ],
    ]
}

/// The body, the lower legs, and the mane and tail, from the darkest of their kind at `shade` 0 to the lightest at 1.
fn coat_colours(coat: Coat, shade: f32) -> [Colour; 3] {
    const BLACK: Colour = [24, 21, 21];
    let [darkest, lightest]: [[Colour; 3]; 2] = match coat {
        Coat::Bay => [[[56, 31, 21], BLACK, BLACK], [[88, 50, 27], BLACK, BLACK]],
        Coat::DarkBay => [[[38, 27, 22], BLACK, BLACK], [[54, 35, 24], BLACK, BLACK]],
        Coat::Chestnut => [[[72, 41, 24], [60, 37, 24], [54, 31, 21]], [[110, 66, 33], [94, 60, 35], [108, 72, 44]]],
        Coat::Black => [[[28, 26, 28], BLACK, BLACK], [[37, 32, 30], BLACK, BLACK]],
        Coat::Grey => [[[100, 99, 101], [48, 46, 48], [56, 54, 55]], [[156, 153, 148], [84, 81, 81], [168, 162, 150]]],
    };
    let between = |from: u8, to: u8| (f32::from(from) + (f32::from(to) - f32::from(from)) * shade) as u8;
    [0, 1, 2].map(|part| [0, 1, 2].map(|channel| between(darkest[part][channel], lightest[part][channel])))
}
