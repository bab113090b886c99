// Draws a mesh. Light is worked out at each vertex or at each pixel by the same functions; the constants choose.

override LIT: bool = true;
override GLOSSY: bool = false;
override PER_PIXEL: bool = false;
override CURVE_AT_VERTEX: bool = false;
override SHADOWED: bool = false;
override HAS_MAP: bool = false;
override MULTISAMPLED: bool = false;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    @location(1) uv: vec2f,
    // Lit at the vertex: diffuse light, or the screen curve's a. Lit at the pixel: the normal. Then the depth in metres.
    @location(2) diffuse_or_normal: vec4f,
    // Lit at the vertex: specular light, or its b. Lit at the pixel: the position. Then the occlusion.
    @location(3) specular_or_position: vec4f,
    @location(4) marks: vec4f,
    @location(5) roughness: f32,
    @location(6) @interpolate(flat) data_0: vec4u,
    @location(7) @interpolate(flat) data_1: vec4u,
    @location(8) @interpolate(flat) data_2: vec4u,
}

// Shadows come from the coarsest level of detail, which may stand this far outside the one that is drawn.
const SHADOW_NORMAL_OFFSET_M = 0.05;
const SHADOW_SUN_OFFSET_M = 0.1;

fn light_at(position: vec3f, normal: vec3f, roughness: f32, occlusion: f32) -> Light {
    if !GLOSSY {
        return Light(matt_light(normal, occlusion, 1.0), vec3f());
    }
    var sunlight = 1.0;
    if SHADOWED {
        let lifted = position + normal * SHADOW_NORMAL_OFFSET_M + frame.sun_direction.xyz * SHADOW_SUN_OFFSET_M;
        sunlight = sunlight_at(shadow_coordinates(lifted));
    }
    return glossy_light(normal, normalize(-position), roughness, occlusion, sunlight);
}

// What a surface looks like, in sRGB.
fn on_screen(albedo: vec3f, light: Light) -> vec3f {
    if !LIT {
        return srgb_from_linear(albedo);
    }
    // Multisampling reads varyings a little outside a triangle, where they can be negative.
    return srgb_from_linear(tone_map(max(albedo * light.diffuse + light.specular, vec3f())));
}

// On a matt surface all that lies between an sRGB texel t and the screen is one gentle curve through zero. This gives
// the a and b of t(a + bt) that meet it at a middling texel and at white, so that a pixel needs only its texel.
// With no texture t is 1, and the surface may be glossy too.
fn screen_curve(color: vec3f, light: Light) -> Light {
    const MIDDLING = 0.4;
    let at_white = on_screen(color, light);
    if !HAS_MAP {
        return Light(at_white, vec3f());
    }
    let at_middling = on_screen(color * linear_from_srgb(vec3f(MIDDLING)), light);
    let b = (at_white - at_middling / MIDDLING) / (1.0 - MIDDLING);
    return Light(at_white - b, b);
}

@vertex
fn mesh_vertex(in: VertexInput, instance: InstanceInput) -> Varyings {
    let v = material_vertex(in, instance);
    let placed = place(Placed(v.position, v.normal), in, instance);
    let position = placed.position + frame.camera_right.xyz * v.sprite_offset.x + frame.camera_up.xyz * v.sprite_offset.y;
    var carried = Light(normalize(placed.normal), position);
    if !PER_PIXEL {
        carried = light_at(position, carried.diffuse, v.roughness, v.occlusion);
    }
    if CURVE_AT_VERTEX {
        carried = screen_curve(v.color.rgb, carried);
    }
    let clip = frame.clip_from_eye * vec4f(position, 1.0);
    return Varyings(
        clip,
        v.color,
        v.uv,
        vec4f(carried.diffuse, clip.w),
        vec4f(carried.specular, v.occlusion),
        v.marks,
        v.roughness,
        instance.data_0,
        instance.data_1,
        instance.data_2,
    );
}

fn surface_at(in: Varyings) -> Surface {
    return surface(Fragment(in.color, in.uv, in.marks, in.roughness, InstanceData(in.data_0, in.data_1, in.data_2)));
}

fn shade(in: Varyings, front: bool) -> vec4f {
    var color: vec4f;
    if CURVE_AT_VERTEX {
        color = vec4f(in.diffuse_or_normal.rgb, in.color.a);
        if HAS_MAP {
            let texel = textureSample(map, map_sampler, in.uv);
            color = texel * (color + vec4f(in.specular_or_position.rgb * texel.rgb, 0.0));
        }
    } else {
        let point = surface_at(in);
        var light = Light(in.diffuse_or_normal.rgb, in.specular_or_position.rgb);
        if PER_PIXEL {
            let normal = normalize(select(-light.diffuse, light.diffuse, front));
            light = light_at(light.specular, normal, point.roughness, in.specular_or_position.w);
        }
        color = vec4f(on_screen(point.color.rgb, light), point.color.a);
    }
    if LIT {
        return vec4f(mix(color.rgb, frame.haze_srgb, haze_at(in.diffuse_or_normal.w)), color.a);
    }
    return color;
}

@fragment
fn opaque_fragment(in: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return vec4f(shade(in, front).rgb, 1.0);
}

@fragment
fn blended_fragment(in: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    return shade(in, front);
}

@fragment
fn masked_fragment(in: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    let color = shade(in, front);
    if MULTISAMPLED {
        // Opacity becomes coverage; sharpened so that the edge is one pixel wide (Golus, 2017).
        return vec4f(color.rgb, saturate((color.a - material.alpha_cutoff) / max(fwidth(color.a), 1e-4) + 0.5));
    }
    if color.a < material.alpha_cutoff {
        discard;
    }
    return vec4f(color.rgb, 1.0);
}
