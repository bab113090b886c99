// The graphics' triangles. Colours are sRGB with premultiplied alpha, and are blended as they are.

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var image_sampler: sampler;

struct OverlayVaryings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
}

@vertex
fn overlay_vertex(@location(0) clip: vec2f, @location(1) uv: vec2f, @location(2) color: vec4f) -> OverlayVaryings {
    return OverlayVaryings(vec4f(clip, 0.0, 1.0), uv, color);
}

@fragment
fn overlay_fragment(in: OverlayVaryings) -> @location(0) vec4f {
    return in.color * textureSampleLevel(image, image_sampler, in.uv, 0.0);
}
