//! Where the stands, the trees and the rest of the scenery are, as plain data: the stage builds from it, and cameras
//! are checked against it.
//!
//! A strip on either side of the track is kept clear of anything taller than a hedge, so that cameras can work there.

use glam::{DVec2, DVec3, Vec3Swizzles};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::Course;

/// The clear strip, inside the inner rail and outside the outer one.
const CLEAR_M: f64 = 45.0;
/// The clear strip in front of the stands, where spectators come closer.
const APRON_M: f64 = 26.0;
const LAWN_DEPTH_M: f64 = 9.0;

/// An upright box on the ground, square to the home straight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Block {
    /// The lowest corner.
    pub min: DVec3,
    /// The highest corner.
    pub max: DVec3,
}

impl Block {
    fn new(middle_x: f64, near_z: f64, size: DVec3) -> Self {
        let min = DVec3::new(middle_x - size.x / 2.0, 0.0, if near_z < 0.0 { near_z - size.z } else { near_z });
        Self { min, max: min + size }
    }

    fn distance_to(&self, point: DVec3) -> f64 {
        point.distance(point.clamp(self.min, self.max))
    }

    /// The slab test.
    fn blocks(&self, from: DVec3, to: DVec3) -> bool {
        let (a, b) = ((self.min - from) / (to - from), (self.max - from) / (to - from));
        a.min(b).max_element().max(0.0) <= a.max(b).min_element().min(1.0)
    }
}

/// One tree or shrub.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tree {
    /// The foot of its trunk.
    pub position: DVec3,
    /// It is about as wide as it is tall.
    pub height_m: f64,
    /// Chooses its kind and its shade of green.
    pub variety: u32,
}

impl Tree {
    fn block(&self) -> Block {
        let reach = DVec3::new(0.5, 0.0, 0.5) * self.height_m;
        Block { min: self.position - reach, max: self.position + reach + DVec3::Y * self.height_m }
    }
}

/// An ellipse of water.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lake {
    /// Its middle.
    pub center: DVec3,
    /// Along x and z.
    pub radii_m: DVec2,
}

/// Everything that stands round a course.
#[derive(Clone, Debug)]
pub struct Grounds {
    /// Grandstands, which face −z.
    pub stands: Vec<Block>,
    /// Where spectators stand in the open.
    pub lawns: Vec<Block>,
    /// Hospitality tents in the infield.
    pub marquees: Vec<Block>,
    /// The results board, which faces +z.
    pub board: Block,
    /// The infield's lake.
    pub lake: Lake,
    /// In order round the course.
    pub trees: Vec<Tree>,
}

impl Grounds {
    /// The same course always gets the same grounds.
    pub fn new(course: &Course) -> Self {
        let (x, width_m) = (|along_m: f64| along_m * course.direction().sign(), course.width_m());
        // A fitted home straight is not quite straight, and a chute may lie beside it.
        let keeps_clear = |block: &Block, strip_m: f64| {
            let corners = [block.min, block.max, block.min.with_x(block.max.x), block.max.with_x(block.min.x)];
            corners.iter().all(|&corner| distance_to_track_m(course, corner) > strip_m - 1.0)
        };
        let placed = |along_m: f64, z: f64, size: [f64; 3], strip_m: f64| {
            let at = |step: u8| Block::new(x(along_m), z + z.signum() * 2.0 * f64::from(step), size.into());
            (0..20).map(at).find(|block| keeps_clear(block, strip_m))
        };
        let stands: Vec<_> = [(-12.0, [96.0, 31.0, 42.0]), (-110.0, [84.0, 26.0, 36.0]), (-196.0, [72.0, 19.0, 28.0])]
            .into_iter()
            .filter_map(|(along_m, size)| {
                placed(along_m, width_m + APRON_M + LAWN_DEPTH_M, size, APRON_M + LAWN_DEPTH_M)
            })
            .collect();
        let marquees: Vec<_> = [-262.0, -240.0, -218.0, -150.0, -128.0, -106.0, -84.0, 16.0, 38.0]
            .into_iter()
            .filter_map(|along_m| placed(along_m, -CLEAR_M - 9.0, [18.0, 6.4, 9.0], CLEAR_M + 7.0))
            .collect();
        let lawn = |block: &Block, z: f64, depth_m: f64| {
            Block::new((block.min.x + block.max.x) / 2.0, z, DVec3::new(block.max.x - block.min.x + 4.0, 1.9, depth_m))
        };
        let lawns = (stands.iter().map(|stand| lawn(stand, stand.min.z - LAWN_DEPTH_M, LAWN_DEPTH_M)))
            .chain(marquees.iter().map(|marquee| lawn(marquee, marquee.max.z + 7.0, 6.0)))
            .collect();
        let board = Block::new(x(-32.0), -CLEAR_M - 17.0, DVec3::new(30.0, 9.5, 2.0));
        let mut grounds = Self { stands, lawns, marquees, board, lake: lake(course), trees: Vec::new() };
        grounds.plant(course);
        grounds
    }

    /// Whether anything stands on the line between two points.
    pub fn blocks(&self, from: DVec3, to: DVec3) -> bool {
        self.buildings().chain(self.trees.iter().map(Tree::block)).any(|block| block.blocks(from, to))
    }

    /// Whether a point is inside anything.
    pub fn contains(&self, point: DVec3) -> bool {
        self.buildings().chain(self.trees.iter().map(Tree::block)).any(|block| block.distance_to(point) == 0.0)
    }

    fn buildings(&self) -> impl Iterator<Item = Block> {
        [&self.stands, &self.lawns, &self.marquees].into_iter().flatten().copied().chain([self.board])
    }

    /// Walks round the course, planting a belt outside it and scattered clumps inside.
    fn plant(&mut self, course: &Course) {
        const STEP_M: f64 = 14.0;
        let mut random = Pcg64Mcg::seed_from_u64(1);
        let (rail, width_m) = (course.rail(), course.width_m());
        let span_m = rail.span_m();
        for step in 0..(rail.length_m() / STEP_M) as usize {
            let along_m = span_m.start + step as f64 * STEP_M;
            let outside_m = width_m + CLEAR_M;
            // The share of steps with a clump, its lanes, its number of trees and their heights.
            for (share, lanes_m, count, heights_m) in [
                (0.5, outside_m + 12.0..outside_m + 60.0, 1..3, 10.0..19.0),
                (0.22, -CLEAR_M - 75.0..-CLEAR_M - 30.0, 1..4, 7.0..13.0),
                (0.3, -CLEAR_M - 22.0..-CLEAR_M - 6.0, 2..5, 1.8..3.4),
            ] {
                if !random.random_bool(share) {
                    continue;
                }
                let middle = course.rail().frame(along_m).point(random.random_range(lanes_m));
                for _ in 0..random.random_range(count) {
                    let height_m = random.random_range(heights_m.clone());
                    let scatter = DVec3::new(random.random_range(-0.9..0.9), 0.0, random.random_range(-0.9..0.9));
                    let tree = Tree { position: middle + scatter * height_m, height_m, variety: random.random() };
                    if self.has_room_for(course, &tree) {
                        self.trees.push(tree);
                    }
                }
            }
        }
    }

    fn has_room_for(&self, course: &Course, tree: &Tree) -> bool {
        let reach_m = 0.75 * tree.height_m;
        let from_lake = (tree.position - self.lake.center).xz() / (self.lake.radii_m + reach_m);
        from_lake.length() > 1.0
            && self.buildings().all(|block| block.distance_to(tree.position) > reach_m + 2.0)
            && distance_to_track_m(course, tree.position) > CLEAR_M + reach_m
    }
}

/// How far a point is from the nearest edge of the track: negative on it.
fn distance_to_track_m(course: &Course, point: DVec3) -> f64 {
    let lane_m = course.locate(point).1;
    (-lane_m).max(lane_m - course.width_m())
}

/// The lake lies in the middle of an oval, or beside the last furlongs of a straight.
fn lake(course: &Course) -> Lake {
    let rail = course.rail();
    if !rail.is_loop() {
        return Lake { center: course.point(-480.0, -100.0), radii_m: DVec2::new(150.0, 42.0) };
    }
    let points = || (0..64).map(|i| rail.frame(rail.length_m() * f64::from(i) / 64.0).position);
    let (min, max) = (points().fold(DVec3::MAX, DVec3::min), points().fold(DVec3::MIN, DVec3::max));
    let room_m = ((max - min).xz() / 2.0 - CLEAR_M).max(DVec2::splat(10.0));
    Lake { center: (min + max) / 2.0 - DVec3::Z * 0.22 * room_m.y, radii_m: room_m * DVec2::new(0.62, 0.56) }
}
