// A mesh's vertex on its way from the buffers to eye space: the material's own function, morphing, skinning, placing.

override SKINNED: bool = false;
// Not a uniform: lavapipe compiles a shader afresh in every frame if a uniform bounds one of its loops.
override MORPH_TARGETS: u32 = 0;

struct VertexInput {
    @builtin(vertex_index) index: u32,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec4f,
    @location(3) uv: vec2f,
    @location(4) marks: vec4f,
    @location(5) joints: vec4u,
    @location(6) weights: vec4f,
}

struct InstanceInput {
    // The rows of the matrix from the model to eye space.
    @location(7) row_x: vec4f,
    @location(8) row_y: vec4f,
    @location(9) row_z: vec4f,
    @location(10) data_0: vec4u,
    @location(11) data_1: vec4u,
    @location(12) data_2: vec4u,
    // Where its skinning matrices and its morph weights begin in `poses`.
    @location(13) first_rows: vec2u,
}

// For each vertex and each target, what is added to the position and to the normal.
@group(1) @binding(3) var<storage, read> morph_offsets: array<vec4f>;

struct Placed {
    position: vec3f,
    normal: vec3f,
}

fn instance_data(instance: InstanceInput) -> InstanceData {
    return InstanceData(instance.data_0, instance.data_1, instance.data_2);
}

fn material_vertex(in: VertexInput, instance: InstanceInput) -> Vertex {
    let v = Vertex(in.position, in.normal, material.color * in.color, in.uv, in.marks, material.roughness, 1.0, vec2f());
    return vertex(v, instance_data(instance));
}

fn transformed(rows: mat3x4f, point: Placed) -> Placed {
    return Placed(vec4f(point.position, 1.0) * rows, vec4f(point.normal, 0.0) * rows);
}

fn skin_matrix(first_row: u32, joint: u32) -> mat3x4f {
    let row = first_row + 3u * joint;
    return mat3x4f(pose_row(row), pose_row(row + 1u), pose_row(row + 2u));
}

fn place(rest: Placed, in: VertexInput, instance: InstanceInput) -> Placed {
    var point = rest;
    for (var morph = 0u; morph < MORPH_TARGETS; morph++) {
        let weight = pose_row(instance.first_rows.y + material.first_morph_weight + morph).x;
        let at = 2u * (in.index * MORPH_TARGETS + morph);
        point.position += weight * morph_offsets[at].xyz;
        point.normal += weight * morph_offsets[at + 1u].xyz;
    }
    if SKINNED {
        let first = instance.first_rows.x;
        let rows = skin_matrix(first, in.joints.x) * in.weights.x + skin_matrix(first, in.joints.y) * in.weights.y
            + skin_matrix(first, in.joints.z) * in.weights.z + skin_matrix(first, in.joints.w) * in.weights.w;
        point = transformed(rows, point);
    }
    return transformed(mat3x4f(instance.row_x, instance.row_y, instance.row_z), point);
}

@vertex
fn shadow_vertex(in: VertexInput, instance: InstanceInput) -> @builtin(position) vec4f {
    return frame.shadow_from_eye * vec4f(place(Placed(in.position, in.normal), in, instance).position, 1.0);
}
