//! Blends actions into a pose.
//!
//! Each property of each joint is the weighted mean of the actions that move it, as in three.js: where their weights
//! add up to less than 1 the rest pose makes up the difference, and where to more they are scaled down.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use glam::{Quat, Vec4};

use super::keys::on_side_of;
use super::{Action, Clip, Property};
use crate::scene::{Pose, Skeleton};

/// Names an action of the mixer that returned it, or of a clone of that mixer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ActionId(usize);

/// Plays clips on one skeleton. Index it with an [`ActionId`].
#[derive(Clone, Debug)]
pub struct Mixer {
    skeleton: Arc<Skeleton>,
    actions: Vec<Action>,
    /// For each joint, one for each [`Property`] that it has. All zero between calls.
    joint_sums: Vec<[Sum; 3]>,
    morph_sums: Vec<Sum>,
}

impl Mixer {
    /// A mixer that plays nothing yet.
    pub fn new(skeleton: Arc<Skeleton>) -> Self {
        Self {
            actions: Vec::new(),
            joint_sums: vec![Default::default(); skeleton.joints.len()],
            morph_sums: vec![Sum::default(); skeleton.rest_morph_weights.len()],
            skeleton,
        }
    }

    /// Starts a [new action](Action::new). The clip must have been made for this skeleton.
    pub fn play(&mut self, clip: Arc<Clip>) -> ActionId {
        self.actions.push(Action::new(clip));
        ActionId(self.actions.len() - 1)
    }

    /// Every action, in the order they were started.
    pub fn actions_mut(&mut self) -> &mut [Action] {
        &mut self.actions
    }

    /// Moves every action on.
    pub fn update(&mut self, dt_s: f32) {
        self.actions.iter_mut().for_each(|action| action.update(dt_s));
    }

    /// Overwrites `pose`, which is one of this skeleton's, with the blend of the actions at their present times.
    pub fn pose(&mut self, pose: &mut Pose) {
        let (joints, morphs) = (self.joint_sums.as_mut_slice(), self.morph_sums.as_mut_slice());
        for &Action { ref clip, time, weight, .. } in self.actions.iter().filter(|action| action.weight > 0.0) {
            for table in &clip.tables {
                match table.property {
                    Property::Translation => table.sample(time, |joint, value| joints[joint][0].add(value, weight)),
                    Property::Rotation => {
                        table.sample(time, |joint, value| joints[joint][1].add_rotation(value, weight))
                    }
                    Property::Scale => table.sample(time, |joint, value| joints[joint][2].add(value, weight)),
                    Property::MorphWeight => table.sample(time, |target, value| morphs[target].add(value, weight)),
                }
            }
        }
        for ((transform, joint), [translation, rotation, scale]) in
            pose.transforms.iter_mut().zip(&self.skeleton.joints).zip(joints)
        {
            transform.translation = translation.take_mean(joint.rest.translation.extend(0.0)).truncate();
            transform.rotation = rotation.take_rotation(joint.rest.rotation);
            transform.scale = scale.take_mean(joint.rest.scale.extend(0.0)).truncate();
        }
        for ((weight, &rest), sum) in pose.morph_weights.iter_mut().zip(&self.skeleton.rest_morph_weights).zip(morphs) {
            *weight = sum.take_mean(Vec4::splat(rest)).x;
        }
    }
}

impl Index<ActionId> for Mixer {
    type Output = Action;

    fn index(&self, id: ActionId) -> &Action {
        &self.actions[id.0]
    }
}

impl IndexMut<ActionId> for Mixer {
    fn index_mut(&mut self, id: ActionId) -> &mut Action {
        &mut self.actions[id.0]
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Sum {
    value: Vec4,
    weight: f32,
}

impl Sum {
    #[inline]
    fn add(&mut self, value: Vec4, weight: f32) {
        self.value += value * weight;
        self.weight += weight;
    }

    #[inline]
    fn add_rotation(&mut self, rotation: Vec4, weight: f32) {
        self.add(on_side_of(rotation, self.value), weight);
    }

    #[inline]
    fn take_mean(&mut self, rest: Vec4) -> Vec4 {
        if self.weight == 0.0 {
            return rest;
        }
        self.add(rest, (1.0 - self.weight).max(0.0));
        let Self { value, weight } = std::mem::take(self);
        value / weight
    }

    #[inline]
    fn take_rotation(&mut self, rest: Quat) -> Quat {
        if self.weight == 0.0 {
            return rest;
        }
        self.add_rotation(rest.into(), (1.0 - self.weight).max(0.0));
        Quat::from_vec4(std::mem::take(self).value.normalize())
    }
}
