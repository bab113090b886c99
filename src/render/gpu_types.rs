//! Every struct that Rust and WGSL share. A test in `shaders` holds the two sides to the same layout.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Vec2, Vec3, Vec4};

use crate::scene::InstanceData;

pub const POSE_TEXTURE_WIDTH: u32 = 256;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct FrameUniforms {
    pub clip_from_eye: Mat4,
    pub shadow_from_eye: Mat4,
    pub camera_right: Vec4,
    pub camera_up: Vec4,
    pub sun_direction: Vec4,
    pub sun_color: Vec4,
    pub sky_above: Vec4,
    pub sky_below: Vec4,
    pub haze_srgb: Vec3,
    pub haze_half_distance_m: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MaterialUniforms {
    pub color: Vec4,
    pub roughness: f32,
    pub alpha_cutoff: f32,
    pub first_morph_weight: u32,
    pub padding: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct VertexInput {
    pub position: Vec3,
    pub normal: Vec3,
    pub color: [f32; 4],
    pub uv: Vec2,
    pub marks: [f32; 4],
    pub joints: [u16; 4],
    pub weights: [f32; 4],
}

impl VertexInput {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Float32x2, 4 => Float32x4, 5 => Uint16x4, 6 => Float32x4,
        ],
    };
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct InstanceInput {
    pub rows: [[f32; 4]; 3],
    pub data: InstanceData,
    pub first_rows: [u32; 2],
}

impl InstanceInput {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            7 => Float32x4, 8 => Float32x4, 9 => Float32x4, 10 => Uint32x4, 11 => Uint32x4, 12 => Uint32x4, 13 => Uint32x2,
        ],
    };
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct PatchInput {
    pub corner: Vec3,
    pub across: Vec3,
    pub along: Vec3,
}

impl PatchInput {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3],
    };
}

/// The three rows of an affine matrix, which take a quarter less room than its four padded columns.
pub fn rows(matrix: Affine3A) -> [Vec4; 3] {
    let transposed = Mat4::from(matrix).transpose();
    [transposed.x_axis, transposed.y_axis, transposed.z_axis]
}
