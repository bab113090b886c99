// A picture that faces the camera: marks.xy is each corner's offset from the anchor, in metres.
fn vertex(v: Vertex, data: InstanceData) -> Vertex {
    var out = v;
    out.sprite_offset = v.marks.xy;
    return out;
}
