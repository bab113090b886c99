// Silks, cap and saddlecloth at each pixel, from what horse_cloth.wgsl hands on.

// The cells of the texture of numbers.
const NUMBER_GRID = vec2u(8u, 5u);

fn surface(f: Fragment) -> Surface {
    let pattern = f.data[2].w & 255u;
    // From 0 on a crest to 0.5 in a trough.
    let off = abs(f.marks.xy - round(f.marks.xy));
    var inside = (0.25 - off.x) * (0.25 - off.y);
    inside = select(inside, 0.055 - off.x, pattern == 3u);
    inside = select(inside, 0.26 - length(off), pattern == 8u);
    inside = select(inside, 0.04 - min(off.x, off.y), pattern == 9u);
    let design = saturate(0.5 + inside / max(fwidth(inside), 1e-5));

    let index = f.data[2].w >> 8u;
    let cell = vec2f(vec2u(index % NUMBER_GRID.x, index / NUMBER_GRID.x));
    let number = textureSample(map, map_sampler, (cell + saturate(f.marks.zw)) / vec2f(NUMBER_GRID)).a;

    let is_silk = f.color.a > 0.5;
    let ink = 0.62 * unpack_color(select(f.data[2].y, f.data[1].y, is_silk));
    return Surface(vec4f(mix(f.color.rgb, ink, select(number, design, is_silk)), 1.0), f.roughness);
}
