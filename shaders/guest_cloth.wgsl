// The number cloth on someone's own horse. The map is a grid of whole cloths, and the node's data holds the corner and
// the size of this runner's.

fn surface(f: Fragment) -> Surface {
    let cell = bitcast<vec4f>(f.data[0]);
    return Surface(sample_map(cell.xy + cell.zw * saturate(f.uv)), f.roughness);
}
