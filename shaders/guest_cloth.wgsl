// The number cloth on someone's own horse. The node's data holds the corner and size of its cell in the texture of
// numbers, then the colours of the cloth and the ink.

// The cell is a little smaller than the cloth.
const NUMBER_SHARE = 0.88;
// A line round the sides and the hem sets the cloth off from a coat of its own colour.
const PIPING = 0.035;

fn surface(f: Fragment) -> Surface {
    let cell = bitcast<vec4f>(f.data[0]);
    let number = sample_map(cell.xy + cell.zw * saturate((f.uv - 0.5) / NUMBER_SHARE + 0.5)).a;
    let from_edge = min(f.uv.x, 1.0 - max(f.uv.x, f.uv.y));
    let piping = saturate((PIPING - from_edge) / max(fwidth(from_edge), 1e-4) + 0.5);
    let color = mix(unpack_color(f.data[1].x), unpack_color(f.data[1].y), max(number, piping));
    return Surface(vec4f(0.8 * color, 1.0), f.roughness);
}
