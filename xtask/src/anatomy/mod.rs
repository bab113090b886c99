//! What the horse, its tack and its rider are made of.
//!
//! Everything is modelled as it is drawn from the side, in metres: x forward, y up, z to the horse's right. The horse
//! stands square with its neck as low as in a gallop, and the rider crouches.

mod body;
mod figure;
mod hair;
mod head;
mod rider;
mod silks;
pub mod skeleton;
mod skin;
mod tack;

use crate::meshing::Detail;

pub use figure::Figure;

/// The horse and rider at each level of detail.
pub fn figures() -> [Figure; 3] {
    let mut figures = Detail::ALL.map(Figure::new);
    let horse = body::sculpt();
    body::add_hide(&mut figures, &horse);
    rider::add(&mut figures);
    for figure in &mut figures {
        body::add_hooves(figure);
        head::add_ears_and_eyes(figure, &horse);
        hair::add(figure, &horse);
        tack::add(figure, &horse);
        silks::add(figure);
    }
    figures
}
