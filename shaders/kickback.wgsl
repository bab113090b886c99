// Flies clods and puffs of dust behind a horse, in the horse's own space. Each is thrown again when its life is over.
// marks: its phase, 1 for a puff, and 1 for the shade under the horse, which lies still.
// data[0]: the time, the horse's speed, and the speed at which spray begins.

const GRAVITY_MPS2 = 9.81;

// Four numbers from 0 to 1 (Hoskins's hash without sine).
fn random4(seed: vec2f) -> vec4f {
    var p = fract(seed.xyxy * vec4f(0.1031, 0.1030, 0.0973, 0.1099));
    p += dot(p, p.wzxy + 33.33);
    return fract((p.xxyz + p.yzzw) * p.zywx);
}

fn vertex(v: Vertex, data: InstanceData) -> Vertex {
    var out = v;
    if v.marks.z > 0.0 {
        out.position = vec3f(0.85 * v.uv.x, 0.01, -1.5 * v.uv.y - 0.1);
        return out;
    }
    let state = bitcast<vec4f>(data[0]);
    let speed_mps = state.y;
    let strength = saturate((speed_mps - state.z) / 7.0);
    let puff = v.marks.y;
    let life_s = mix(0.7, 0.9, puff);
    let cycles = state.x / life_s + v.marks.x;
    let age = fract(cycles);
    let age_s = age * life_s;
    let random = random4(vec2f(floor(cycles), 977.0 * v.marks.x + 31.0 * puff));

    // A hoof throws things forwards, but slower than the horse runs, so they fall behind.
    let falls_behind_mps = speed_mps * (0.2 + 0.22 * random.z);
    let rise_mps = strength * (1.4 + 2.6 * random.y);
    let height_m = mix(rise_mps * age_s - 0.5 * GRAVITY_MPS2 * age_s * age_s, 0.2 + 0.6 * age, puff);
    let clod_m = (0.008 + 0.016 * random.w * random.w) * step(0.0, height_m);
    let tumble = vec2f(cos(9.0 * (age + random.x)), sin(9.0 * (age + random.x)));
    let lump = vec2f(dot(v.uv, tumble), dot(v.uv, vec2f(-tumble.y, tumble.x))) * (0.5 + fract(dot(v.uv, 9.0 * random.yw)));
    let corner = mix(lump * vec2f(1.4, 1.0), v.uv * vec2f(1.5, 1.0), puff);

    out.position = vec3f((random.x - 0.5) * (0.35 + 2.0 * age_s), max(height_m, 0.0), -0.7 - falls_behind_mps * age_s);
    out.sprite_offset = corner * mix(clod_m, 0.25 + 0.6 * age, puff) * sqrt(strength);
    out.color.a *= mix(1.0, strength * min(6.0 * age, 1.0) * (1.0 - age), puff);
    return out;
}
