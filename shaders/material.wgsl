// What a material's own WGSL works with. A material may define either function, or both:
//
//     fn vertex(v: Vertex, data: InstanceData) -> Vertex
//     fn surface(f: Fragment) -> Surface
//
// A software rasteriser runs both sides of every branch and pays for each field of `Fragment` that is read, so work
// belongs in `vertex` where it can go there.

// The node's `data`.
alias InstanceData = array<vec4u, 3>;

struct Vertex {
    // In the mesh's own space, before morphing and skinning.
    position: vec3f,
    normal: vec3f,
    // The material's colour times the vertex's, linear.
    color: vec4f,
    uv: vec2f,
    marks: vec4f,
    // Starts as the material's.
    roughness: f32,
    // The share of the sky that reaches this point. Starts as 1.
    occlusion: f32,
    // Moves the vertex right and up on the screen, in metres: how sprites face the camera. Starts as 0.
    sprite_offset: vec2f,
}

// The fields of `Vertex`, interpolated.
struct Fragment {
    color: vec4f,
    uv: vec2f,
    marks: vec4f,
    roughness: f32,
    data: InstanceData,
}

struct Surface {
    // Linear albedo and opacity.
    color: vec4f,
    roughness: f32,
}

struct MaterialUniforms {
    color: vec4f,
    roughness: f32,
    alpha_cutoff: f32,
    // Where this primitive's morph targets are.
    first_morph_weight: u32,
    padding: u32,
}

@group(1) @binding(0) var<uniform> material: MaterialUniforms;
@group(1) @binding(1) var map: texture_2d<f32>;
@group(1) @binding(2) var map_sampler: sampler;

// The sRGB curve with a fitted cubic for its power, true to a byte. Textures are decoded here and not by the sampler,
// because a software rasteriser filters plain bytes faster.
fn linear_from_srgb(c: vec3f) -> vec3f {
    let curve = c * (c * (c * 0.32295872 + 0.6691464) + 0.00920753) + 0.00190588;
    return select(curve, c * (1.0 / 12.92), c < vec3f(0.04045));
}

// Its inverse, as a fitted cubic in the square root.
fn srgb_from_linear(c: vec3f) -> vec3f {
    let s = sqrt(max(c, vec3f(0.0)));
    let curve = s * (s * (s * 0.21696508 - 0.54059296) + 1.35748304) - 0.03196278;
    return select(curve, c * 12.92, c < vec3f(0.0031308));
}

// The linear colour of a word whose three low bytes are sRGB red, green and blue.
fn unpack_color(word: u32) -> vec3f {
    return linear_from_srgb(unpack4x8unorm(word).rgb);
}

// The material's texture, linear.
fn sample_map(uv: vec2f) -> vec4f {
    let texel = textureSample(map, map_sampler, uv);
    return vec4f(linear_from_srgb(texel.rgb), texel.a);
}
