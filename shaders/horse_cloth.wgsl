// Silks, cap and saddlecloth: the part that can be done at each vertex.
//
// `marks` arrives as (which piece, occlusion, a place on the piece); see xtask's `Piece`. It leaves as (the phases of two
// waves, a place in the number's cell), from which horse_cloth_surface.wgsl draws any pattern at one price.

const JACKET = 0.0;
const SLEEVE = 1.0;
const CAP = 2.0;
const SADDLECLOTH = 3.0;

// Phases that lie outside every design.
const BLANK = vec2f(0.5, 0.2);

// `at` is across from the spine and up from the middle of the back, in metres. A wave's crest is at each whole number.
fn pattern_waves(pattern: u32, at: vec2f) -> vec2f {
    let diagonals = vec2f(at.y + at.x, at.y - at.x);
    switch pattern {
        case 1u: { return vec2f(at.y * 6.5, 0.0); } // hoops
        case 2u: { return vec2f(at.x * 8.5, 0.0); } // stripes
        case 3u: { return vec2f(diagonals.x, 0.0); } // sash
        case 4u: { return at + 0.25; } // quarters
        case 5u: { return vec2f(at.x + 0.25, 0.0); } // halves
        case 6u: { return vec2f((at.y - 0.8 * abs(at.x)) * 6.0, 0.0); } // chevrons
        case 7u: { return vec2f(at.y * 3.3 + at.x * 5.0, at.y * 3.3 - at.x * 5.0); } // diamonds
        case 8u: { return diagonals * 5.0; } // spots
        case 9u: { return diagonals; } // cross
        default: { return BLANK; }
    }
}

fn vertex(v: Vertex, data: InstanceData) -> Vertex {
    let piece = v.marks.x;
    var ground = data[1].x;
    ground = select(ground, data[1].z, piece == SLEEVE);
    ground = select(ground, data[1].w, piece == CAP);
    ground = select(ground, data[2].x, piece == SADDLECLOTH);

    var out = v;
    // Alpha says what is drawn on the ground colour: 1 the pattern, 0 the number.
    out.color = vec4f((0.3 + 0.32 * v.marks.y) * unpack_color(ground), f32(piece != SADDLECLOTH));
    out.marks = vec4f(select(BLANK, pattern_waves(data[2].w & 255u, v.marks.zw), piece == JACKET), v.marks.zw);
    out.roughness = select(0.76, 0.92, piece == SADDLECLOTH);
    out.occlusion = v.marks.y;
    return out;
}
