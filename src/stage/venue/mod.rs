//! The racecourse: everything in the picture but the horses.
//!
//! What never moves is merged into one geometry for each material and culled in chunks, so the whole venue is a handful
//! of draw calls. Every material is an ordinary texture times vertex colours, and every texture is painted by `paint`.

mod board;
mod gate;
mod greenery;
mod horizon;
mod land;
mod markers;
mod paint;
mod rails;
mod shapes;
mod signs;
mod stands;
mod track;

use std::sync::Arc;

use glam::Vec3;

use crate::course::Grounds;
use crate::race::Race;
use crate::scene::{AlphaMode, Material, Mesh, Node, NodeId, Primitive, Scene, Shading, Texture};
use gate::Gate;
use shapes::Shapes;
use signs::Signs;

/// The board keeps the result back this long, so that it does not give a photo finish away.
const JUDGING_S: f64 = 10.0;

/// The geometry of each material, as it is built up.
#[derive(Default)]
struct Layers {
    /// Plain colours.
    solid: Shapes,
    /// Trees and people, cut out of one texture.
    cutouts: Shapes,
    /// Opaque parts of the same texture, which are much cheaper.
    backdrops: Shapes,
    /// The faces of `signs`.
    lettered: Shapes,
    turf: Shapes,
    meadow: Shapes,
    dirt: Shapes,
    /// The shadows of what never moves, laid on the ground.
    shadows: Shapes,
    signs: Signs,
    to_sun: Vec3,
}

impl Layers {
    /// Where a point's shadow falls.
    fn shadow_of(&self, point: Vec3) -> Vec3 {
        (point - self.to_sun * (point.y / self.to_sun.y)).with_y(0.006)
    }
}

/// The parts of the venue that change during a race.
pub(super) struct Venue {
    gate: Gate,
    result: NodeId,
    result_from_s: f64,
}

impl Venue {
    pub fn new(scene: &mut Scene, race: &Race) -> Self {
        let (course, grounds) = (&*race.course, Grounds::new(&race.course));
        let mut layers = Layers { to_sun: scene.sun.direction, ..Layers::default() };
        rails::build(&mut layers, race);
        markers::build(&mut layers, race);
        let result = board::build(&mut layers, &grounds.board, race);
        greenery::build(&mut layers, course, &grounds);
        stands::build(&mut layers, &grounds);
        stands::handlers(&mut layers, race);
        track::build(&mut layers, course);
        land::build(&mut layers, course, &grounds);
        horizon::build(&mut layers, course);
        let gate_shapes = gate::shapes(&mut layers.signs, race);

        let textures = paint::textures();
        let signs = Arc::new(matt("signs", Some(&Arc::new(layers.signs.into_texture()))));
        let cutouts = Material {
            alpha: AlphaMode::Mask(0.45),
            double_sided: true,
            vertex_wgsl: Some(include_str!("../../../shaders/sprite.wgsl")),
            ..matt("trees and crowd", Some(&textures.cutouts))
        };
        let shadows =
            Material { shading: Shading::Unlit, alpha: AlphaMode::Blend, double_sided: true, ..matt("shadows", None) };
        let floor = |name, map| Material { depth_test: false, ..matt(name, Some(map)) };
        let sky = Material { shading: Shading::Unlit, ..floor("sky", &textures.sky) };
        // Sky and ground hide nothing, so they are painted first and in order, before the runners at 0.
        let parts = [
            (-4, Primitive::new(horizon::sky_dome(), sky)),
            (-3, Primitive::new(layers.meadow.finish(), floor("meadow", &textures.meadow))),
            (-2, Primitive::new(layers.turf.finish(), floor("turf", &textures.turf))),
            (-1, Primitive::new(layers.dirt.finish(), floor("dirt", &textures.dirt))),
            (3, Primitive::new(layers.lettered.finish(), signs.clone())),
            (4, Primitive::new(layers.solid.finish(), matt("buildings and rails", None))),
            (5, Primitive::new(layers.backdrops.finish(), matt("hedges and terraces", Some(&textures.cutouts)))),
            (6, Primitive::new(layers.cutouts.finish(), cutouts)),
            (7, Primitive::new(layers.shadows.finish(), shadows)),
        ];
        let mut add = |name: &str, render_order, primitive| {
            scene.add(Node::new(name, Arc::new(Mesh { render_order, ..Mesh::new(vec![primitive]) })))
        };
        let result = add("result", 2, Primitive::new(result.finish(), signs.clone()));
        for (order, primitive) in parts {
            add(&primitive.material.name.clone(), order, primitive);
        }
        scene.enclosed = true;
        let gate = Gate::new(scene, race, Primitive::new(gate_shapes, signs));
        Self { gate, result, result_from_s: race.last_home_s() + JUDGING_S }
    }

    pub fn pose(&self, scene: &mut Scene, race_s: f64) {
        self.gate.pose(scene, race_s);
        scene[self.result].hidden = race_s < self.result_from_s;
    }
}

fn matt(name: &str, map: Option<&Arc<Texture>>) -> Material {
    Material { name: name.into(), shading: Shading::Lambert, roughness: 1.0, map: map.cloned(), ..Material::default() }
}
