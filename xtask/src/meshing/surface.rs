//! From a sculpt to triangles: surface nets on a fine grid, then simplified for each level of detail.

use fast_surface_nets::ndshape::{RuntimeShape, Shape};
use fast_surface_nets::{SurfaceNetsBuffer, surface_nets};
use furlong::scene::Geometry;
use glam::{UVec3, Vec3};
use meshopt::{SimplifyOptions, VertexDataAdapter};

use super::{Detail, Sculpt};

/// The grid is sampled in cubes of this many cells a side, and once for a cube that is far from the surface.
const BLOCK: u32 = 3;

/// A sculpt's surface at each [`Detail`], with these numbers of triangles.
///
/// `magnify` distorts the surface for the simplifier, which then spends more of its triangles on what was enlarged.
pub fn surfaces(sculpt: &Sculpt, cell_m: f32, triangles: [usize; 3], magnify: impl Fn(Vec3) -> Vec3) -> [Geometry; 3] {
    let dense = surface_net(sculpt, cell_m);
    let magnified: Vec<_> = dense.positions.iter().map(|&point| magnify(point).to_array()).collect();
    let vertices =
        VertexDataAdapter::new(meshopt::typed_to_bytes(&magnified), size_of::<Vec3>(), 0).expect("packed positions");
    let normals: Vec<_> = dense.normals.iter().flat_map(|normal| normal.to_array()).collect();
    let mut indices = dense.indices.clone();
    Detail::ALL.map(|detail| {
        indices = meshopt::simplify_with_attributes_and_locks(
            &indices,
            &vertices,
            &normals,
            &[detail.pick([0.035, 0.02, 0.01]); 3],
            size_of::<Vec3>(),
            &vec![false; magnified.len()],
            3 * detail.pick(triangles),
            1.0,
            // Even triangles bend better than long ones.
            SimplifyOptions::Regularize,
            None,
        );
        let mut geometry = dense.subset(&indices);
        let spacings_m = spacings_m(&geometry);
        for ((position, normal), spacing_m) in geometry.positions.iter_mut().zip(&mut geometry.normals).zip(spacings_m)
        {
            // Flat triangles cut inside a round surface, so coarse levels stand a little proud of it.
            *position = sculpt.onto(*position, detail.pick([0.0, 0.002, 0.004]));
            // Detail finer than the triangles would only make the highlights blotchy.
            *normal = sculpt.normal(*position, (0.45 * spacing_m).clamp(0.6 * cell_m, 4.0 * cell_m));
        }
        geometry
    })
}

/// The mean length of the edges at each vertex.
fn spacings_m(geometry: &Geometry) -> Vec<f32> {
    let mut sums = vec![(0.0, 0.0); geometry.positions.len()];
    for triangle in geometry.indices.chunks(3) {
        for corner in 0..3 {
            let [from, to] = [corner, (corner + 1) % 3].map(|corner| triangle[corner] as usize);
            sums[from].0 += geometry.positions[from].distance(geometry.positions[to]);
            sums[from].1 += 1.0;
        }
    }
    sums.into_iter().map(|(length_m, count)| length_m / count).collect()
}

fn surface_net(sculpt: &Sculpt, cell_m: f32) -> Geometry {
    let bounds = sculpt.bounds.grown(0.04);
    let blocks = (bounds.size().with_z(bounds.max.z) / (cell_m * BLOCK as f32)).ceil().as_uvec3();
    let half = blocks * BLOCK;
    let size = half.with_z(2 * half.z);
    let origin = bounds.min.with_z(cell_m * (0.5 - half.z as f32));
    let shape = RuntimeShape::<u32, 3>::new(size.to_array());
    let cells = |size: UVec3| {
        (0..size.z).flat_map(move |z| (0..size.y).flat_map(move |y| (0..size.x).map(move |x| UVec3::new(x, y, z))))
    };

    let mut distances = vec![1.0; shape.usize()];
    for block in cells(blocks) {
        let corner = block * BLOCK + UVec3::Z * half.z;
        let middle = sculpt.distance(origin + (corner + BLOCK / 2).as_vec3() * cell_m);
        let is_far = middle.abs() > 1.3 * BLOCK as f32 * cell_m;
        for cell in cells(UVec3::splat(BLOCK)).map(|offset| corner + offset) {
            let distance = if is_far { middle } else { sculpt.distance(origin + cell.as_vec3() * cell_m) };
            for z in [cell.z, size.z - 1 - cell.z] {
                distances[shape.linearize([cell.x, cell.y, z]) as usize] = distance;
            }
        }
    }
    let mut net = SurfaceNetsBuffer::default();
    surface_nets(&distances, &shape, [0; 3], (size - 1).to_array(), &mut net);
    Geometry {
        positions: net.positions.iter().map(|&cell| origin + Vec3::from(cell) * cell_m).collect(),
        normals: net.normals.iter().map(|&slope| Vec3::from(slope).normalize_or(Vec3::Y)).collect(),
        indices: net.indices,
        ..Geometry::default()
    }
}
