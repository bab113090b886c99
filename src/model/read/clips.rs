//! glTF animations as clips for the model's one skeleton.

use std::collections::hash_map::{Entry, HashMap};
use std::sync::Arc;

use glam::{Vec3, Vec4};
use gltf::json::animation::{Interpolation as GltfInterpolation, Property as Path};
use gltf::json::validation::Checked;

use super::accessor::Accessor;
use super::document::{Animation, item, known};
use super::rig::Rig;
use super::source::Source;
use crate::animation::{Clip, Interpolation, Property, Track};
use crate::model::error::{Result, invalid};
use crate::scene::Transform;

pub fn read(source: &Source, rig: &Rig) -> Result<Vec<Arc<Clip>>> {
    let mut times = HashMap::new();
    let clip = |(index, animation): (usize, &Animation)| {
        // Even a clip of one key has the whole skeleton posed for it, to find the model's bounds.
        source.reserve(
            (rig.skeleton.joints.len() + rig.skeleton.rest_morph_weights.len()) as u64,
            size_of::<Transform>(),
        )?;
        let tracks = tracks(source, rig, animation, &mut times)?;
        if !tracks.iter().all(Track::is_well_formed) {
            return Err(invalid(format!(
                "the keys of animation {index} are out of order, or do not match their values"
            )));
        }
        Ok(Arc::new(Clip::new(&animation.name, tracks).with_extras(animation.extras.clone())))
    };
    source.document.animations.iter().enumerate().map(clip).collect()
}

fn tracks(
    source: &Source,
    rig: &Rig,
    animation: &Animation,
    times: &mut HashMap<Accessor, Arc<[f32]>>,
) -> Result<Vec<Track>> {
    let mut tracks = Vec::new();
    for channel in &animation.channels {
        // The specification says to ignore a channel with no node; an unknown path belongs to an extension.
        let (Some(node), Checked::Valid(path)) = (channel.target.node, channel.target.path) else { continue };
        let (property, targets) = match (path, rig.joint_of(node.value()), rig.morph_weights_of(node.value())) {
            (Path::Translation, Some(joint), _) => (Property::Translation, joint..joint + 1),
            (Path::Rotation, Some(joint), _) => (Property::Rotation, joint..joint + 1),
            (Path::Scale, Some(joint), _) => (Property::Scale, joint..joint + 1),
            (Path::MorphTargetWeights, _, Some(weights)) => (Property::MorphWeight, weights),
            _ => continue,
        };
        let sampler = item(&animation.samplers, channel.sampler, "animation sampler")?;
        let interpolation = match known(&sampler.interpolation, "interpolation")? {
            GltfInterpolation::Step => Interpolation::Step,
            GltfInterpolation::Linear => Interpolation::Linear,
            GltfInterpolation::CubicSpline => Interpolation::Cubic,
        };
        let times_s = match times.entry(sampler.input) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(source.floats(sampler.input, |[time]| time)?.into()),
        };
        // A clip keeps its keys twice: as tracks, and packed for sampling.
        source.reserve(source.count(sampler.output)?, size_of::<Vec4>())?;
        source.reserve(targets.len() as u64, 2 * size_of::<Track>())?;
        let values = match (property, interpolation) {
            (Property::Rotation, Interpolation::Cubic) => source.floats(sampler.output, Vec4::from)?,
            (Property::Rotation, _) => source.floats(sampler.output, |q| Vec4::from(q).normalize_or(Vec4::W))?,
            (Property::MorphWeight, _) => source.floats(sampler.output, |[weight]| Vec4::X * weight)?,
            _ => source.floats(sampler.output, |v| Vec3::from(v).extend(0.0))?,
        };
        // The weights of a node's morph targets are interleaved.
        tracks.extend(targets.clone().enumerate().map(|(place, target)| Track {
            target,
            property,
            interpolation,
            times_s: times_s.clone(),
            values: values.iter().skip(place).step_by(targets.len()).copied().collect(),
        }));
    }
    Ok(tracks)
}
