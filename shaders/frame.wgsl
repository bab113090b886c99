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
    haze_color: vec3f,
    haze_half_distance_m: f32,
}

@group(0) @binding(0) var<uniform> frame: FrameUniforms;
// Every drawn pose: three rows for each skinning matrix, then one row for each morph weight.
@group(0) @binding(1) var<storage, read> poses: array<vec4f>;
