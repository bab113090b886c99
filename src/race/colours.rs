//! Racing colours: the dyes that silks come in, sets that go together, and the saddlecloths.

use super::Colour;

const WHITE: Colour = [244, 244, 240];
const BLACK: Colour = [24, 24, 28];
const RED: Colour = [208, 26, 36];
const BLUE: Colour = [24, 72, 200];
const YELLOW: Colour = [250, 212, 24];
const GREEN: Colour = [0, 148, 74];
const ORANGE: Colour = [246, 122, 18];
const PINK: Colour = [248, 146, 184];
const TURQUOISE: Colour = [24, 190, 192];
const PURPLE: Colour = [102, 40, 152];
const GREY: Colour = [152, 156, 162];
const LIME: Colour = [156, 214, 48];
const BROWN: Colour = [104, 60, 32];
const MAROON: Colour = [118, 20, 46];
const KHAKI: Colour = [208, 188, 140];
const LIGHT_BLUE: Colour = [132, 192, 240];
const NAVY: Colour = [18, 30, 88];
const FOREST_GREEN: Colour = [14, 78, 46];
const MOONSTONE: Colour = [84, 134, 156];
const FUCHSIA: Colour = [216, 30, 132];
const GOLD: Colour = [216, 164, 44];
const MAUVE: Colour = [180, 140, 216];

/// American saddlecloths, from number 1.
pub const CLOTHS: [Colour; 20] = [
    RED,
    WHITE,
    BLUE,
    YELLOW,
    GREEN,
    BLACK,
    ORANGE,
    PINK,
    TURQUOISE,
    PURPLE,
    GREY,
    LIME,
    BROWN,
    MAROON,
    KHAKI,
    LIGHT_BLUE,
    NAVY,
    FOREST_GREEN,
    MOONSTONE,
    FUCHSIA,
];

/// Japanese caps, from bracket 1.
pub const BRACKETS: [Colour; 8] = [WHITE, BLACK, RED, BLUE, YELLOW, GREEN, ORANGE, PINK];

/// The colours that a race card may name.
#[rustfmt::skip]
pub const NAMED: [(&str, Colour); 22] = [
    ("white", WHITE), ("black", BLACK), ("red", RED), ("blue", BLUE), ("yellow", YELLOW), ("green", GREEN),
    ("orange", ORANGE), ("pink", PINK), ("turquoise", TURQUOISE), ("purple", PURPLE), ("grey", GREY), ("lime", LIME),
    ("brown", BROWN), ("maroon", MAROON), ("khaki", KHAKI), ("light-blue", LIGHT_BLUE), ("navy", NAVY),
    ("forest-green", FOREST_GREEN), ("moonstone", MOONSTONE), ("fuchsia", FUCHSIA), ("gold", GOLD), ("mauve", MAUVE),
];

/// For each saddlecloth, a jacket colour and the trims that stand out on it. A jacket follows its cloth, so that a tile
/// on the leaderboard leads the eye to the right rider, and twenty runners all have different jackets.
pub const JACKETS: [(Colour, [Colour; 3]); 20] = [
    (RED, [WHITE, YELLOW, BLACK]),
    (WHITE, [NAVY, GREEN, MAROON]),
    (BLUE, [WHITE, YELLOW, ORANGE]),
    (YELLOW, [BLACK, BLUE, PURPLE]),
    (GREEN, [WHITE, YELLOW, PINK]),
    (BLACK, [GOLD, WHITE, PINK]),
    (ORANGE, [NAVY, WHITE, BLACK]),
    (PINK, [PURPLE, BLACK, FOREST_GREEN]),
    (TURQUOISE, [NAVY, WHITE, BLACK]),
    (PURPLE, [GOLD, WHITE, LIGHT_BLUE]),
    (GREY, [MAROON, YELLOW, RED]),
    (LIME, [NAVY, BLACK, PURPLE]),
    (BROWN, [YELLOW, LIGHT_BLUE, ORANGE]),
    (MAROON, [WHITE, LIGHT_BLUE, GOLD]),
    (KHAKI, [BROWN, FOREST_GREEN, RED]),
    (LIGHT_BLUE, [NAVY, MAROON, WHITE]),
    (NAVY, [WHITE, YELLOW, PINK]),
    (FOREST_GREEN, [GOLD, WHITE, MAUVE]),
    (MOONSTONE, [WHITE, YELLOW, NAVY]),
    (FUCHSIA, [WHITE, BLACK, LIME]),
];
