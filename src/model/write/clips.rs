//! Tracks as glTF animations. Tracks are added to an open clip, which [`Writer::end_clip`] closes.

use glam::Vec4;
use serde_json::{Value, json};

use super::buffer::Role;
use super::nodes::Morphed;
use super::{Placed, Writer, named};
use crate::animation::{Interpolation, Property, Track};
use crate::model::error::{Result, invalid};

#[derive(Default)]
pub struct OpenClip {
    channels: Vec<Value>,
    samplers: Vec<Value>,
}

impl Writer {
    /// Moves a whole mesh or a camera. The tracks' targets are not looked at.
    pub fn animate_placement(&mut self, placed: &Placed, tracks: &[Track]) {
        tracks.iter().for_each(|track| self.transform_channel(placed.node, track));
    }

    /// Moves a mesh's joints and morph targets. The tracks of one primitive's targets must be keyed alike.
    pub fn animate_pose(&mut self, placed: &Placed, tracks: &[Track]) -> Result<()> {
        let (weights, joints): (Vec<_>, Vec<_>) =
            tracks.iter().partition(|track| track.property == Property::MorphWeight);
        joints.iter().for_each(|track| self.transform_channel(placed.joints[track.target], track));
        placed.morphed.iter().try_for_each(|morphed| self.weights_channel(morphed, &weights))
    }

    /// Makes one animation of the tracks added since the last call, if there are any.
    pub fn end_clip(&mut self, name: &str, extras: &Value) {
        let OpenClip { channels, samplers } = std::mem::take(&mut self.clip);
        if !channels.is_empty() {
            let mut entry = named(json!({}), name);
            (entry["channels"], entry["samplers"]) = (channels.into(), samplers.into());
            if !extras.is_null() {
                entry["extras"] = extras.clone();
            }
            self.push("animations", entry);
        }
    }

    fn transform_channel(&mut self, node: usize, track: &Track) {
        let output = if track.property == Property::Rotation {
            let is_spline = track.interpolation == Interpolation::Cubic;
            let unit = |q: &Vec4| if is_spline { *q } else { q.normalize_or(Vec4::W) }.to_array();
            self.accessor(&track.values.iter().map(unit).collect::<Vec<_>>(), Role::Other, json!({}))
        } else {
            let vectors: Vec<_> = track.values.iter().map(|value| value.truncate().to_array()).collect();
            self.accessor(&vectors, Role::Other, json!({}))
        };
        self.channel(node, track, output);
    }

    fn weights_channel(&mut self, morphed: &Morphed, tracks: &[&Track]) -> Result<()> {
        let targets = morphed.first_weight..morphed.first_weight + morphed.rest_weights.len();
        let own: Vec<_> = targets.map(|target| tracks.iter().find(|track| track.target == target)).collect();
        let Some(first) = own.iter().flatten().next() else { return Ok(()) };
        if own
            .iter()
            .flatten()
            .any(|track| (&track.times_s, track.interpolation) != (&first.times_s, first.interpolation))
        {
            return Err(invalid("the morph targets of one mesh are not keyed alike"));
        }
        let mut weights = Vec::new();
        for row in 0..first.values.len() {
            let is_slope = first.interpolation == Interpolation::Cubic && row % 3 != 1;
            weights.extend(own.iter().zip(&morphed.rest_weights).map(|(track, &rest)| match track {
                Some(track) => [track.values[row].x],
                None => [if is_slope { 0.0 } else { rest }],
            }));
        }
        let output = self.accessor(&weights, Role::Other, json!({}));
        self.channel(morphed.node, first, output);
        Ok(())
    }

    fn channel(&mut self, node: usize, track: &Track, output: usize) {
        let times = &track.times_s;
        let span = json!({ "min": [times[0]], "max": [times[times.len() - 1]] });
        let mut sampler =
            json!({ "input": self.accessor(times.as_chunks::<1>().0, Role::Other, span), "output": output });
        match track.interpolation {
            Interpolation::Linear => {}
            Interpolation::Step => sampler["interpolation"] = "STEP".into(),
            Interpolation::Cubic => sampler["interpolation"] = "CUBICSPLINE".into(),
        }
        let path = match track.property {
            Property::Translation => "translation",
            Property::Rotation => "rotation",
            Property::Scale => "scale",
            Property::MorphWeight => "weights",
        };
        let channel = json!({ "sampler": self.clip.samplers.len(), "target": { "node": node, "path": path } });
        self.clip.channels.push(channel);
        self.clip.samplers.push(sampler);
    }
}
