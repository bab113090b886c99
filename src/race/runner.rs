//! Who is running, and what they look like.

use serde::{Deserialize, Serialize};

/// A colour in sRGB.
pub type Colour = [u8; 3];

/// A horse and its rider.
#[derive(Clone, Debug, PartialEq)]
pub struct Runner {
    /// The number on the saddlecloth. It is text because `1A` exists.
    pub number: String,
    /// The horse's name.
    pub name: String,
    /// The rider's name, where it is known.
    pub jockey: Option<String>,
    /// The stall it starts from, counted from 0 at the rail.
    pub stall: usize,
    /// The colour of the horse.
    pub coat: Coat,
    /// A seed for its blaze and socks.
    pub markings: u32,
    /// What the rider wears.
    pub silks: Silks,
    /// The colour of the saddlecloth, and of the runner's tile in the graphics.
    pub cloth: Colour,
    /// How it runs in a simulated race.
    pub form: Form,
}

/// The colour of a horse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Coat {
    /// Red-brown with black points.
    Bay,
    /// Nearly black, with brown at the flanks and muzzle.
    DarkBay,
    /// Copper all over.
    Chestnut,
    /// Black all over.
    Black,
    /// From steel to nearly white.
    Grey,
}

/// A rider's colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Silks {
    /// The design on the body, drawn in `trim`.
    pub pattern: Pattern,
    /// The ground colour of the jacket.
    pub body: Colour,
    /// The colour of the design.
    pub trim: Colour,
    /// The sleeves.
    pub sleeves: Colour,
    /// The cap.
    pub cap: Colour,
}

/// The design on the body of a jacket.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pattern {
    /// No design.
    Plain,
    /// Several level bands.
    Hoops,
    /// Upright stripes.
    Stripes,
    /// One band from shoulder to hip.
    Sash,
    /// Four quarters in alternate colours.
    Quarters,
    /// Left and right in different colours.
    Halves,
    /// Stacked V shapes.
    Chevrons,
    /// A lattice of diamonds.
    Diamonds,
    /// Round spots.
    Spots,
    /// Two sashes that cross.
    Cross,
}

impl Pattern {
    /// Every pattern, in the order of their discriminants.
    pub const ALL: [Self; 10] = {
        use Pattern::*;
        [Plain, Hoops, Stripes, Sash, Quarters, Halves, Chevrons, Diamonds, Spots, Cross]
    };
}

/// What the simulation knows of a horse.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Form {
    /// Where it likes to be in the field.
    pub style: Style,
    /// From 0 to 100. Ten points are worth about three lengths over a mile.
    pub ability: f64,
    /// From 0, a sprinter, to 100, a stayer. It makes no difference at a mile.
    pub stamina: f64,
}

/// Where a horse likes to be in the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Style {
    /// Makes the running.
    FrontRunner,
    /// Sits just behind the pace.
    Stalker,
    /// Waits in midfield.
    Closer,
    /// Comes from last.
    DeepCloser,
}
