// Reading the shadow map.

@group(2) @binding(0) var shadow_map: texture_depth_2d;
@group(2) @binding(1) var shadow_sampler: sampler_comparison;

// The place in the shadow map, and the depth to compare, of a point in eye space.
fn shadow_coordinates(position: vec3f) -> vec3f {
    let clip = frame.shadow_from_eye * vec4f(position, 1.0);
    return vec3f(clip.xy * vec2f(0.5, -0.5) + 0.5, clip.z);
}

// The share of the sun that gets there. The map's border is empty, so all that lies outside it is lit.
fn sunlight_at(coordinates: vec3f) -> f32 {
    return textureSampleCompareLevel(shadow_map, shadow_sampler, coordinates.xy, min(coordinates.z, 1.0));
}

// The same, with a wider and smoother edge.
fn soft_sunlight_at(coordinates: vec3f) -> f32 {
    let texel = 1.0 / vec2f(textureDimensions(shadow_map));
    let across = vec3f(texel * vec2f(0.9, 0.4), 0.0);
    let down = vec3f(texel * vec2f(-0.4, 0.9), 0.0);
    return 0.25 * (sunlight_at(coordinates + across) + sunlight_at(coordinates - across)
        + sunlight_at(coordinates + down) + sunlight_at(coordinates - down));
}
