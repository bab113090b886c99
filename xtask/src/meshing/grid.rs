//! Surfaces given by a formula: sheets and tubes. Each vertex keeps its (u, v), both from 0 to 1, in `uvs`.

use furlong::scene::Geometry;
use glam::{Vec2, Vec3};

use crate::math::circle;

/// A sheet of `[columns, rows]` quads that faces away from its own middle.
pub fn sheet(quads: [u32; 2], place: impl Fn(f32, f32) -> Vec3) -> Geometry {
    grid(quads, quads[0] + 1, place)
}

/// A sheet whose last column is joined to its first.
pub fn closed(quads: [u32; 2], place: impl Fn(f32, f32) -> Vec3) -> Geometry {
    grid(quads, quads[0], place)
}

/// The formula of an elliptical tube along `spine`: u goes round it, starting from the side nearest `towards`, and v
/// along it. The first of the `radii` is on that side.
pub fn tube(
    spine: impl Fn(f32) -> Vec3,
    towards: impl Fn(f32) -> Vec3,
    radii: impl Fn(f32, f32) -> Vec2,
) -> impl Fn(f32, f32) -> Vec3 {
    move |u, v| {
        let tangent = (spine(v + 0.02) - spine(v - 0.02)).normalize();
        let across = tangent.cross(towards(v)).normalize();
        let offset = circle(u) * radii(u, v);
        spine(v) + across.cross(tangent) * offset.x + across * offset.y
    }
}

fn grid([columns, rows]: [u32; 2], row_length: u32, place: impl Fn(f32, f32) -> Vec3) -> Geometry {
    let mut geometry = Geometry::default();
    let (du, dv) = (0.25 / columns as f32, 0.25 / rows as f32);
    for (row, column) in (0..=rows).flat_map(|row| (0..row_length).map(move |column| (row, column))) {
        let (u, v) = (column as f32 / columns as f32, row as f32 / rows as f32);
        // An end may be a single point, which has no normal of its own.
        let inner = v.clamp(dv, 1.0 - dv);
        let normal = (place(u + du, inner) - place(u - du, inner)).cross(place(u, inner + dv) - place(u, inner - dv));
        geometry.positions.push(place(u, v));
        geometry.normals.push(normal.normalize_or(Vec3::Y));
        geometry.uvs.push(Vec2::new(u, v));
        if row < rows && column < columns {
            let [a, b] = [column, (column + 1) % row_length].map(|column| row * row_length + column);
            geometry.indices.extend([a, b, b + row_length, a, b + row_length, a + row_length]);
        }
    }
    let middle = geometry.positions.iter().sum::<Vec3>() / geometry.positions.len() as f32;
    let outward: f32 =
        geometry.positions.iter().zip(&geometry.normals).map(|(&point, normal)| normal.dot(point - middle)).sum();
    if outward < 0.0 {
        geometry.flip_triangles();
        geometry.normals.iter_mut().for_each(|normal| *normal = -*normal);
    }
    let has_area = |triangle: &&[u32]| {
        let [a, b, c] = [0, 1, 2].map(|corner| geometry.positions[triangle[corner] as usize]);
        (b - a).cross(c - a).length() > 1e-8
    };
    let indices: Vec<_> = geometry.indices.chunks(3).filter(has_area).flatten().copied().collect();
    geometry.subset(&indices)
}
