//! Drapes a number cloth over the back of any model.
//!
//! The posed body is cut into slices across the barrel. In each slice, rays from the middle find the skin, and each
//! vertex of the cloth lies just above its hit and takes the joints and morph targets of the skin there,
//! so it moves with it.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles, Vec4};

use crate::race::Runner;
use crate::scene::{Aabb, Geometry, InstanceData, Material, Mesh, MorphTarget, Pose, ink_on};
use crate::stage::numbers;

const LENGTH_M: f32 = 0.56;
const CLEARANCE_M: f32 = 0.035;

/// What is nearer than this to the middle of the barrel is taken to be inside the body.
const LEAST_RADIUS_M: f32 = 0.14;

/// The model's own tack is covered up to this thickness. A rider stands further off, and stays outside the cloth.
const LAYERS_M: f32 = 0.05;

/// How far ahead of the middle of the legs the cloth lies, to be clear of the hind knees.
const FORWARD_M: f32 = 0.12;

/// Rows of the cloth along the body, and columns down each side from the spine.
const SLICES: usize = 7;
const COLUMNS: usize = 8;

/// The last column's angle from straight up: a little below the widest part of the barrel.
const HEM_RAD: f32 = 1.95;

/// The part of each side, from the spine down, that is left plain because it faces the sky.
const PLAIN_SHARE: f32 = 0.3;

/// The finest level in one pose.
struct Body<'a> {
    parts: Vec<(&'a Geometry, Vec<Vec3>)>,
}

/// A point of the skin, as shares of a triangle's corners.
#[derive(Clone, Copy)]
struct Anchor {
    position: Vec3,
    part: usize,
    corners: [u32; 3],
    shares: Vec3,
}

/// Where a triangle crosses a slice.
type Segment = [Anchor; 2];

/// One material for the whole field's cloths.
pub fn material(runners: &[Runner]) -> Material {
    Material {
        name: "number cloth".into(),
        roughness: 0.85,
        map: Some(numbers::atlas(runners).into()),
        double_sided: true,
        surface_wgsl: Some(include_str!("../../../shaders/guest_cloth.wgsl")),
        ..Material::default()
    }
}

/// What that material needs to know of one runner.
pub fn instance_data(runner: &Runner, index: u32) -> InstanceData {
    let [cloth, ink] = [runner.cloth, ink_on(runner.cloth)].map(|[r, g, b]| u32::from_le_bytes([r, g, b, 0]));
    [bytemuck::cast(numbers::cell(index)), [cloth, ink, 0, 0], [0; 4]]
}

/// The cloth of a fitted mesh, whose texture coordinates cover the unit square on each side, reading from left to
/// right. `None` for a model with nothing at all between its ends.
pub fn drape(mesh: &Mesh, pose: &Pose) -> Option<Geometry> {
    let geometries = mesh.levels[0].primitives.iter().map(|primitive| &*primitive.geometry);
    let body = Body { parts: geometries.map(|part| (part, mesh.skeleton.posed_positions(part, pose))).collect() };
    let mut middles = body.middles_z().into_iter().map(|z| (z, body.slice(z)));
    let (middle_z, middle) = middles.find(|(_, slice)| !slice.is_empty())?;
    let center = barrel_center(&middle);
    let slices: Vec<_> = (0..SLICES).map(|row| middle_z + LENGTH_M * (0.5 - share(row, SLICES))).collect();
    let slices: Vec<_> = slices.into_iter().map(|z| (z, body.slice(z))).collect();

    let (mut cloth, mut anchors) = (Geometry::default(), Vec::new());
    for side in [1.0, -1.0] {
        for (row, (z, slice)) in slices.iter().enumerate() {
            for column in 0..COLUMNS {
                let ray = |columns_on: f32| {
                    let (sin, cos) = (HEM_RAD * (column as f32 + columns_on) / (COLUMNS - 1) as f32).sin_cos();
                    Vec2::new(side * sin, cos)
                };
                let hit = |ray| skin(slice, center, ray).or_else(|| skin(&middle, center, ray));
                let anchor = hit(ray(0.0)).unwrap_or(middle[0][0]);
                // It clears the skin on either side too, or a ridge between two columns would come through.
                let beside = [-0.5, 0.5].into_iter().filter_map(|columns_on| hit(ray(columns_on))).chain([anchor]);
                let radius =
                    beside.map(|hit| (hit.position.xy() - center).dot(ray(0.0))).fold(LEAST_RADIUS_M, f32::max);
                cloth.positions.push((center + ray(0.0) * (radius + CLEARANCE_M)).extend(*z));
                // Seen from +x, the head is on the left.
                let across = 0.5 + side * (share(row, SLICES) - 0.5);
                cloth.uvs.push(Vec2::new(across, (share(column, COLUMNS) - PLAIN_SHARE) / (1.0 - PLAIN_SHARE)));
                anchors.push(anchor);
                if row > 0 && column > 0 {
                    let (here, ahead) = (anchors.len() as u32 - 1, (anchors.len() - 1 - COLUMNS) as u32);
                    let [one, other] = if side > 0.0 { [ahead, here - 1] } else { [here - 1, ahead] };
                    cloth.indices.extend([ahead - 1, one, here, here, other, ahead - 1]);
                }
            }
        }
    }
    cloth.compute_normals();
    attach(&mut cloth, &anchors, &body, mesh, pose);
    cloth.positions.iter().all(|position| position.is_finite()).then_some(cloth)
}

fn share(place: usize, count: usize) -> f32 {
    place as f32 / (count - 1) as f32
}

impl Body<'_> {
    /// Where the middle of the cloth might go, the best first.
    fn middles_z(&self) -> [f32; 3] {
        let vertices = || self.parts.iter().flat_map(|(_, posed)| posed).copied();
        let whole = Aabb::around(vertices());
        let legs = Aabb::around(vertices().filter(|vertex| vertex.y <= whole.min.y + 0.15 * whole.size().y));
        [legs.center().z + FORWARD_M, whole.center().z, whole.center().z.midpoint(whole.max.z)]
    }

    fn slice(&self, z: f32) -> Vec<Segment> {
        let mut segments = Vec::new();
        for (part, (geometry, posed)) in self.parts.iter().enumerate() {
            for &corners in geometry.indices.as_chunks::<3>().0 {
                let points = corners.map(|corner| posed[corner as usize]);
                let crosses = |&(from, to): &(usize, usize)| (points[from].z < z) != (points[to].z < z);
                let mut crossings = [(0, 1), (1, 2), (2, 0)].into_iter().filter(crosses).map(|(from, to)| {
                    let t = (z - points[from].z) / (points[to].z - points[from].z);
                    let shares = Vec3::AXES[from].lerp(Vec3::AXES[to], t);
                    Anchor { position: points[from].lerp(points[to], t), part, corners, shares }
                });
                segments.extend(crossings.next().zip(crossings.next()).map(<[Anchor; 2]>::from));
            }
        }
        segments
    }
}

/// Halfway between the belly and the back, which may have a rider above it.
fn barrel_center(slice: &[Segment]) -> Vec2 {
    let bounds = Aabb::around(slice.iter().flatten().map(|end| end.position));
    let above = |point: Vec2| Some(skin(slice, point, Vec2::Y)?.position.xy());
    let belly = above(Vec2::new(bounds.center().x, bounds.min.y - 1.0));
    belly.and_then(|belly| Some(belly.midpoint(above(belly)?))).unwrap_or(bounds.center().xy())
}

/// The first surface that a ray meets once it is well on its way, or the last of any thin layers on that surface.
fn skin(slice: &[Segment], origin: Vec2, direction: Vec2) -> Option<Anchor> {
    let reach = |anchor: &Anchor| direction.dot(anchor.position.xy() - origin);
    let crossing = |[from, to]: &Segment| {
        let [before, after] = [from, to].map(|end| direction.perp_dot(end.position.xy() - origin));
        let t = before / (before - after);
        let (position, shares) = (from.position.lerp(to.position, t), from.shares.lerp(to.shares, t));
        (0.0..=1.0).contains(&t).then_some(Anchor { position, shares, ..*from })
    };
    let hits = || slice.iter().filter_map(crossing).filter(|hit| reach(hit) > LEAST_RADIUS_M);
    let first_m = hits().map(|hit| reach(&hit)).reduce(f32::min)?;
    hits().filter(|hit| reach(hit) < first_m + LAYERS_M).max_by(|a, b| reach(a).total_cmp(&reach(b)))
}

/// Gives each vertex its anchor's joints and morph targets, and takes it back from `pose` to where it must be bound.
fn attach(cloth: &mut Geometry, anchors: &[Anchor], body: &Body, mesh: &Mesh, pose: &Pose) {
    let mut model_from_joint = Vec::new();
    mesh.skeleton.model_space(pose, &mut model_from_joint);
    let matrices: Vec<_> = mesh.skeleton.skin_matrices(&model_from_joint).collect();
    let main_part = body.parts[anchors[anchors.len() / 4].part].0;
    cloth.first_morph_weight = main_part.first_morph_weight;
    cloth.morph_targets = vec![MorphTarget::default(); main_part.morph_targets.len()];

    for ((anchor, position), normal) in anchors.iter().zip(&mut cloth.positions).zip(&mut cloth.normals) {
        let part = body.parts[anchor.part].0;
        let (joints, weights) = anchor.influences(part);
        let mut posed_from_bound = Affine3A::ZERO;
        for (joint, weight) in joints.into_iter().zip(weights.to_array()) {
            posed_from_bound.matrix3 += matrices[usize::from(joint)].matrix3 * weight;
            posed_from_bound.translation += matrices[usize::from(joint)].translation * weight;
        }
        let bound_from_posed = posed_from_bound.inverse();
        *position = bound_from_posed.transform_point3(*position);
        *normal = bound_from_posed.transform_vector3(*normal).normalize_or(Vec3::Y);
        for (index, target) in cloth.morph_targets.iter_mut().enumerate() {
            let own = part.morph_targets.get(index).filter(|_| part.first_morph_weight == main_part.first_morph_weight);
            let offset =
                own.map_or(Vec3::ZERO, |own| anchor.corners().map(|(at, share)| own.positions[at] * share).sum());
            *position -= offset * pose.morph_weights[main_part.first_morph_weight + index];
            target.positions.push(offset);
        }
        cloth.joints.push(joints);
        cloth.weights.push(weights);
    }
}

impl Anchor {
    fn corners(&self) -> impl Iterator<Item = (usize, f32)> {
        self.corners.into_iter().map(|corner| corner as usize).zip(self.shares.to_array())
    }

    /// The four heaviest joints at this point.
    fn influences(&self, geometry: &Geometry) -> ([u16; 4], Vec4) {
        let mut totals: Vec<(u16, f32)> = Vec::new();
        for (vertex, share) in self.corners() {
            for (joint, weight) in
                geometry.joints[vertex].into_iter().zip((geometry.weights[vertex] * share).to_array())
            {
                match totals.iter_mut().find(|(known, _)| *known == joint) {
                    Some((_, total)) => *total += weight,
                    None => totals.push((joint, weight)),
                }
            }
        }
        totals.sort_by(|a, b| b.1.total_cmp(&a.1));
        totals.resize(4, (0, 0.0));
        let weights = Vec4::from_array(std::array::from_fn(|place| totals[place].1));
        (std::array::from_fn(|place| totals[place].0), weights / weights.element_sum())
    }
}
