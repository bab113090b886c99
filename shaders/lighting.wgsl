// Sun, sky and haze on a surface, and the curve that fits them to a screen.

// A surface gives back `albedo * diffuse + specular`.
struct Light {
    diffuse: vec3f,
    specular: vec3f,
}

fn hemisphere(normal: vec3f) -> vec3f {
    return mix(frame.sky_below.rgb, frame.sky_above.rgb, 0.5 + 0.5 * normal.y);
}

// Lambert's law.
fn matt_light(normal: vec3f, occlusion: f32, sunlight: f32) -> vec3f {
    let facing = max(dot(normal, frame.sun_direction.xyz), 0.0);
    return frame.sun_color.rgb * (facing * sunlight) + hemisphere(normal) * occlusion;
}

// The sun's highlight on a dielectric: Walter's GGX distribution with Kelemen's visibility term and Schlick's Fresnel
// term. Like the lights' colours it is π times the textbook value.
fn highlight(normal: vec3f, to_eye: vec3f, roughness: f32) -> f32 {
    let half = normalize(to_eye + frame.sun_direction.xyz);
    let n_dot_h = max(dot(normal, half), 0.0);
    let l_dot_h = max(dot(frame.sun_direction.xyz, half), 0.1);
    let alpha = max(roughness * roughness, 0.02);
    let d = n_dot_h * n_dot_h * (alpha * alpha - 1.0) + 1.0;
    let fresnel = 0.04 + 0.96 * pow5(1.0 - l_dot_h);
    let facing = max(dot(normal, frame.sun_direction.xyz), 0.0);
    return alpha * alpha * fresnel * facing / (4.0 * d * d * l_dot_h * l_dot_h);
}

// The mirrored sky, with Lagarde's roughness-aware Fresnel term. A smooth surface shows a sharper horizon, which is
// what draws the form of a glossy one.
fn sky_reflection(normal: vec3f, to_eye: vec3f, roughness: f32) -> vec3f {
    let n_dot_v = saturate(dot(normal, to_eye));
    let gloss = 1.0 - roughness;
    let height = 2.0 * n_dot_v * normal.y - to_eye.y;
    let sky = mix(0.5 * frame.sky_below.rgb, 1.3 * frame.sky_above.rgb + 0.1, saturate(0.4 + height * (0.5 + 2.0 * gloss)));
    return sky * gloss * (0.05 + 0.7 * gloss * pow5(1.0 - n_dot_v));
}

// The bright sky above the viewer, as one broad highlight. It keeps a sheen on what the sun does not reach.
fn sky_glint(normal: vec3f, to_eye: vec3f, roughness: f32) -> vec3f {
    let gloss = 1.0 - roughness;
    let facing = pow5(saturate(dot(normal, normalize(to_eye + vec3f(0.0, 0.55, 0.0)))));
    return frame.sky_above.rgb * (0.2 * gloss * gloss * pow5(facing * facing));
}

fn pow5(x: f32) -> f32 {
    let squared = x * x;
    return squared * squared * x;
}

fn glossy_light(normal: vec3f, to_eye: vec3f, roughness: f32, occlusion: f32, sunlight: f32) -> Light {
    let sun = frame.sun_color.rgb * (highlight(normal, to_eye, roughness) * sunlight);
    let sky = sky_reflection(normal, to_eye, roughness) + sky_glint(normal, to_eye, roughness);
    return Light(matt_light(normal, occlusion, sunlight), sun + sky * occlusion);
}

// How far a surface has faded into the haze.
fn haze_at(distance_m: f32) -> f32 {
    return saturate(distance_m / (distance_m + frame.haze_half_distance_m));
}

// Narkowicz's fit of the ACES filmic curve, with its toe lifted so that dark coats keep their form, and exposed so that
// mid grey stays about where it is.
fn tone_map(color: vec3f) -> vec3f {
    let x = color * 0.72;
    return x * (2.51 * x + 0.14) / (x * (2.43 * x + 0.59) + 0.165);
}
