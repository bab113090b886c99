// For a material with no vertex function of its own.
fn vertex(v: Vertex, data: InstanceData) -> Vertex {
    return v;
}
