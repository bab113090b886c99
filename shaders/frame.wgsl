// What is the same for everything in a view. "Eye space" has the world's axes and its origin at the camera, which keeps
// floats precise far from the world's origin.

struct FrameUniforms {
    clip_from_eye: mat4x4f,
    // To the shadow map's clip space.
    shadow_from_eye: mat4x4f,
    camera_right: vec4f,
    camera_up: vec4f,
    sun_direction: vec4f,
    sun_color: vec4f,
    sky_above: vec4f,
    sky_below: vec4f,
    haze_srgb: vec3f,
    haze_half_distance_m: f32,
}

@group(0) @binding(0) var<uniform> frame: FrameUniforms;
// Every drawn pose: three rows for each skinning matrix, then one row for each morph weight. They are texels because
// lavapipe fetches those five times as fast as it reads a storage buffer, and a uniform buffer is too small.
@group(0) @binding(1) var poses: texture_2d<f32>;

const POSE_TEXTURE_WIDTH = 256u;

fn pose_row(index: u32) -> vec4f {
    return textureLoad(poses, vec2u(index % POSE_TEXTURE_WIDTH, index / POSE_TEXTURE_WIDTH), 0);
}
