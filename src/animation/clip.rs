//! A named set of tracks.

use std::ops::Range;

use super::keys::KeyTable;
use super::{Property, Track};

/// One movement of a skeleton, such as a walk. It does not change, so any number of actions can share it.
#[derive(Clone, Debug)]
pub struct Clip {
    /// Empty if it has none.
    pub name: String,
    /// Whatever its author attached to it; glTF's `extras`.
    pub extras: serde_json::Value,
    tracks: Vec<Track>,
    keyed_s: Range<f32>,
    pub(super) tables: Vec<KeyTable>,
}

impl Clip {
    /// A clip that runs from 0 to its last key.
    ///
    /// # Panics
    /// If a track is not [well formed](Track::is_well_formed).
    pub fn new(name: impl Into<String>, tracks: Vec<Track>) -> Self {
        assert!(tracks.iter().all(Track::is_well_formed), "a track's times and values do not match");
        let start = tracks.iter().map(|track| track.times_s[0]).reduce(f32::min).unwrap_or(0.0);
        let end = tracks.iter().map(|track| track.times_s[track.times_s.len() - 1]).fold(0.0, f32::max);
        Self {
            name: name.into(),
            extras: serde_json::Value::Null,
            keyed_s: start.max(0.0)..end,
            tables: KeyTable::pack(&tracks),
            tracks,
        }
    }

    /// The same clip with these [`extras`](Self::extras).
    pub fn with_extras(self, extras: serde_json::Value) -> Self {
        Self { extras, ..self }
    }

    /// The part of the clip that moves the joints for which `keep` is true. It lasts as long as the whole.
    pub fn only(&self, keep: impl Fn(usize) -> bool) -> Self {
        let kept = self.tracks.iter().filter(|track| track.property != Property::MorphWeight && keep(track.target));
        Self {
            keyed_s: self.keyed_s(),
            ..Self::new(&self.name, kept.cloned().collect()).with_extras(self.extras.clone())
        }
    }

    /// The time of the last key.
    pub fn duration_s(&self) -> f32 {
        self.keyed_s.end
    }

    /// From the first key to the last.
    pub fn keyed_s(&self) -> Range<f32> {
        self.keyed_s.clone()
    }

    /// The tracks, as they were given.
    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }
}
