//! The ground from the verges out to the horizon, and the lake.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Layers;
use super::paint::{GROUND_TILE_M, noise};
use super::shapes::{Point, rgb};
use super::track::{VERGE_M, meadow, pieces};
use crate::course::{Course, Grounds, Lake};
use crate::scene::Aabb;

/// Under the verges, which it meets without a gap.
const HEIGHT_M: f32 = -0.02;
const CELL_M: f32 = 24.0;
/// Cells grow beyond this distance from the track.
const FINE_MARGIN_M: f32 = 120.0;
const CELLS_IN_CHUNK: usize = 5;

/// The box round both rails of the whole course.
pub fn extent(course: &Course) -> Aabb {
    let rails = [course.rail()].into_iter().chain(course.chute());
    let points = rails.flat_map(|rail| pieces(rail, 20.0).map(|piece| rail.frame(piece.start).position.as_vec3()));
    Aabb::around(points).grown(course.width_m() as f32)
}

pub fn build(layers: &mut Layers, course: &Course, grounds: &Grounds) {
    let bounds = extent(course).grown(FINE_MARGIN_M);
    let (xs, zs) = (grid_lines(bounds.min.x, bounds.max.x), grid_lines(bounds.min.z, bounds.max.z));
    let position = |column: usize, row: usize| Vec3::new(xs[column], HEIGHT_M, zs[row]);
    let rail = course.rail();
    let under_track = |column, row| {
        let (along_m, lane_m) = rail.locate(position(column, row).as_dvec3());
        let lanes_m = 2.0 - VERGE_M..course.width_m() + VERGE_M - 2.0;
        lanes_m.contains(&lane_m) && (rail.is_loop() || rail.span_m().contains(&along_m))
    };
    let covered: Vec<Vec<bool>> = (0..xs.len()).map(|x| (0..zs.len()).map(|z| under_track(x, z)).collect()).collect();

    let blocks =
        |lines: usize| (0..lines - 1).step_by(CELLS_IN_CHUNK).map(move |at| at..(at + CELLS_IN_CHUNK).min(lines - 1));
    for (columns, rows) in
        blocks(xs.len()).flat_map(|columns| blocks(zs.len()).map(move |rows| (columns.clone(), rows)))
    {
        for column in columns {
            let is_hidden = |row: &usize| covered[column..=column + 1].iter().all(|line| line[*row] && line[row + 1]);
            let rows: Vec<_> = rows.clone().collect();
            for run in rows.chunk_by(|a, b| is_hidden(a) == is_hidden(b)).filter(|run| !is_hidden(&run[0])) {
                layers.grass.sheet(2, run.len() + 1, |right, down| {
                    let position = position(column + right, run[0] + down);
                    Point { uv: position.xz() / GROUND_TILE_M, ..Point::level(position, meadow(position)) }
                });
            }
        }
        layers.grass.end_chunk(0.0);
    }
    lake(layers, &grounds.lake);
}

/// Even steps from `min` to `max`, then ever longer ones out to 20 km.
fn grid_lines(min: f32, max: f32) -> Vec<f32> {
    let count = ((max - min) / CELL_M).ceil() as usize;
    let beyond = [80.0, 250.0, 600.0, 1400.0, 3000.0, 7000.0, 20000.0];
    let even = (0..=count).map(|step| min + (max - min) * step as f32 / count as f32);
    beyond.iter().rev().map(|far| min - far).chain(even).chain(beyond.map(|far| max + far)).collect()
}

/// Seen from so low, water mirrors the sky in its middle and the far bank at its edge.
fn lake(layers: &mut Layers, lake: &Lake) {
    const SIDES: usize = 56;
    let rings = [
        (0.0, [132, 164, 200]),
        (0.7, [112, 146, 178]),
        (0.96, [58, 88, 92]),
        (0.975, [150, 140, 112]),
        (1.0, [92, 108, 56]),
    ];
    layers.solid.sheet(SIDES + 1, rings.len(), |side, ring| {
        let turn = Vec2::from_angle(std::f32::consts::TAU * side as f32 / SIDES as f32);
        let shore = turn * lake.radii_m.as_vec2() * (0.72 + 0.28 * noise(turn * 1.7, 6)) * rings[ring].0;
        Point::level(lake.center.as_vec3() + Vec3::new(shore.x, 0.0, shore.y), rgb(rings[ring].1))
    });
    layers.solid.end_chunk(0.0);
}
