//! Which of a model's clips is its gallop, its walk and its standing still.

use std::sync::Arc;

use super::Problem;
use crate::animation::Clip;
use crate::model::Model;

/// The names that each gait goes by, the best first.
const GALLOP: &[&str] = &["gallop", "galloping", "run", "running", "sprint", "canter"];
const WALK: &[&str] = &["walk", "walking"];
const STAND: &[&str] = &["idle", "stand", "standing"];

/// Words that leave a clip the plain gait. Any other, as in `Gallop_Jump` or `Run_Left`, makes it something else.
const PLAIN_WORDS: &[&str] = &[
    "horse", "pony", "anim", "armature", "action", "cycle", "loop", "forward", "fwd", "f", "in", "place", "inplace",
    "ip",
];

pub struct Gaits {
    pub gallop: Arc<Clip>,
    pub walk: Option<Arc<Clip>>,
    pub stand: Option<Arc<Clip>>,
}

impl Gaits {
    /// `chosen` is the user's choice of gallop: a name, or a place in the list from 1.
    pub fn find(model: &Model, chosen: Option<&str>) -> Result<Self, Problem> {
        let moving: Vec<_> = model.clips.iter().filter(|clip| moves(clip)).collect();
        let clips = list(model);
        let gallop = match (chosen, moving.as_slice()) {
            _ if model.clips.is_empty() => return Err(Problem::NoClips),
            (_, []) => return Err(Problem::NothingMoves { clips }),
            (Some(name), _) => {
                let numbered = || model.clips.get(name.parse::<usize>().ok()?.checked_sub(1)?);
                let clip = model.clip(name).or_else(numbered).filter(|clip| moves(clip));
                clip.ok_or(Problem::NoSuchClip { name: name.into(), clips })?
            }
            (None, [only]) => only,
            (None, _) => named(model, GALLOP, moves).ok_or(Problem::NoGallop { clips })?,
        };
        let (walk, stand) = (named(model, WALK, moves), named(model, STAND, |_| true));
        Ok(Self { gallop: gallop.clone(), walk: walk.cloned(), stand: stand.cloned() })
    }
}

fn moves(clip: &Clip) -> bool {
    !clip.keyed_s().is_empty()
        && clip.tracks().iter().any(|track| track.values.windows(2).any(|pair| pair[0] != pair[1]))
}

fn named<'a>(model: &'a Model, names: &[&str], is_usable: fn(&Clip) -> bool) -> Option<&'a Arc<Clip>> {
    names.iter().find_map(|name| {
        let exact = model.clip(name).filter(|clip| is_usable(clip));
        exact.or_else(|| model.clips.iter().find(|clip| is_plain(&clip.name, name) && is_usable(clip)))
    })
}

/// Whether a name such as `Rig|Horse_Gallop_01` says no more than `gait`.
fn is_plain(name: &str, gait: &str) -> bool {
    let name = name.rsplit('|').next().unwrap_or(name).to_lowercase();
    let words = name.split(|letter: char| !letter.is_alphabetic());
    words.filter(|word| !word.is_empty() && !PLAIN_WORDS.contains(word)).eq([gait])
}

/// Each clip as `--clip` would take it.
fn list(model: &Model) -> String {
    let entry = |(number, clip): (usize, &Arc<Clip>)| match clip.name.as_str() {
        "" => format!("{number} (no name)"),
        name => format!("{name:?}"),
    };
    (1..).zip(&model.clips).map(entry).collect::<Vec<_>>().join(", ")
}
