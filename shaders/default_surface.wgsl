// For a material with no surface function of its own.
fn surface(f: Fragment) -> Surface {
    if HAS_MAP {
        return Surface(f.color * sample_map(f.uv), f.roughness);
    }
    return Surface(f.color, f.roughness);
}
