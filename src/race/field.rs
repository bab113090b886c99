//! Makes up a field: names, coats, silks and form. Cards and imports start from one and overwrite what they know.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::colours::{CLOTHS, JACKETS};
use super::{Coat, Form, Pattern, Runner, Silks, Style, names};

/// What a generator is for. Each use has its own, so that a card which fixes a coat does not change the running.
#[derive(Clone, Copy)]
pub enum Stream {
    Names,
    Field,
    Looks,
    Luck,
    Pace,
}

/// The generator for one use and one runner.
pub fn random(seed: u64, stream: Stream, index: usize) -> Pcg64Mcg {
    let base: u64 = Pcg64Mcg::seed_from_u64(seed).random();
    Pcg64Mcg::seed_from_u64(base ^ ((stream as u64) << 32) ^ index as u64)
}

/// Dealt rather than drawn, so that even a small field is mixed and has a grey in it.
const COATS: [Coat; 12] = {
    use Coat::*;
    [Bay, Chestnut, DarkBay, Grey, Bay, Black, Chestnut, Bay, DarkBay, Chestnut, Bay, Grey]
};

/// Close to the shares of real fields: 7, 25, 37 and 30%.
const STYLES: [Style; 13] = {
    use Style::*;
    [
        FrontRunner,
        Closer,
        Stalker,
        DeepCloser,
        Closer,
        Stalker,
        DeepCloser,
        Closer,
        DeepCloser,
        Stalker,
        Closer,
        DeepCloser,
        Closer,
    ]
};

/// A field that wears `numbers`, drawn in that order from the rail.
pub fn generate(seed: u64, numbers: Vec<String>) -> Vec<Runner> {
    let count = numbers.len();
    let mut rng = random(seed, Stream::Field, 0);
    let (coats, styles) = (deal(&COATS, count, &mut rng), deal(&STYLES, count, &mut rng));
    let mut patterns = Pattern::ALL;
    patterns.shuffle(&mut rng);

    let runner = |(index, (number, name)): (usize, (String, String))| {
        let mut rng = random(seed, Stream::Looks, index);
        let colours = leading_number(&number).map_or(index, |number| number - 1) % CLOTHS.len();
        // Past twenty the jackets come round again, with another pattern.
        let pattern = patterns[(index + index / JACKETS.len()) % patterns.len()];
        // Most of a field is close to the best of it, and a few are outclassed.
        let shortfall: f64 = rng.random();
        let ability = (90.0 - 25.0 * shortfall - 50.0 * shortfall * shortfall * shortfall).round();
        Runner {
            number,
            name,
            jockey: None,
            stall: index,
            coat: coats[index],
            markings: rng.random(),
            silks: silks(colours, pattern, &mut rng),
            cloth: CLOTHS[colours],
            form: Form { style: styles[index], ability, stamina: rng.random_range(20.0..80.0_f64).round() },
        }
    };
    numbers.into_iter().zip(names::horses(seed)).enumerate().map(runner).collect()
}

/// What to call a real horse whose name is not known. A made-up name would pass for its own.
pub fn nameless(number: &str) -> String {
    format!("Number {number}")
}

/// The 1 of `1A`.
pub fn leading_number(number: &str) -> Option<usize> {
    number.trim_end_matches(|letter: char| !letter.is_ascii_digit()).parse().ok().filter(|&number| number > 0)
}

/// Silks that go with the saddlecloth at `index`.
fn silks(index: usize, pattern: Pattern, rng: &mut Pcg64Mcg) -> Silks {
    let (body, trims) = JACKETS[index];
    let trim = trims[rng.random_range(0..trims.len())];
    // The jacket's colour has to dominate from afar, so the trim takes the sleeves or the cap but never both.
    let (sleeves, cap) = match rng.random_range(0..3) {
        _ if pattern == Pattern::Plain => (trim, body),
        0 => (trim, body),
        1 => (body, trim),
        _ => (body, body),
    };
    Silks { pattern, body, trim, sleeves, cap }
}

/// The first `count` cards of an endless `pack`, shuffled.
fn deal<T: Copy>(pack: &[T], count: usize, rng: &mut Pcg64Mcg) -> Vec<T> {
    let mut hand: Vec<T> = pack.iter().copied().cycle().take(count).collect();
    hand.shuffle(rng);
    hand
}
