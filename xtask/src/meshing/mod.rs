//! Ways of making triangles. Nothing here knows what a horse looks like.

mod field;
pub mod grid;
mod surface;

pub use field::{Sculpt, Section, Shape};
pub use surface::surfaces;

/// A level of detail.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Close,
    Follow,
    Far,
}

impl Detail {
    pub const ALL: [Self; 3] = [Self::Close, Self::Follow, Self::Far];

    /// This level's entry in a list of three, the finest first.
    pub fn pick<T: Copy>(self, choices: [T; 3]) -> T {
        choices[self as usize]
    }
}
