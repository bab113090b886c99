//! A pose under construction, with every joint placed in the horse's own space.

use glam::{DMat3, DQuat, Vec3};

use crate::anatomy::skeleton::BONES;
use crate::math::turned;

/// A joint's place, and its rotation from the modelled pose.
#[derive(Clone, Copy)]
pub struct Placed {
    pub place: Vec3,
    pub turn: DQuat,
}

/// Joints must be set parents first.
pub struct Posture {
    pub joints: Vec<Placed>,
}

impl Posture {
    pub fn modelled() -> Self {
        Self { joints: BONES.iter().map(|bone| Placed { place: bone.place, turn: DQuat::IDENTITY }).collect() }
    }

    /// Where `joint` takes a point of the modelled pose.
    pub fn carry(&self, joint: usize, point: Vec3) -> Vec3 {
        self.joints[joint].place + turned(self.joints[joint].turn, point - BONES[joint].place)
    }

    /// Where a joint's parent takes it.
    pub fn socket(&self, joint: usize) -> Vec3 {
        BONES[joint].parent.map_or(BONES[joint].place, |parent| self.carry(parent, BONES[joint].place))
    }

    /// Turns a joint, whatever its parent does.
    pub fn aim(&mut self, joint: usize, turn: DQuat) {
        self.joints[joint] = Placed { place: self.socket(joint), turn };
    }

    /// Turns a joint further than its parent.
    pub fn bend(&mut self, joint: usize, turn: DQuat) {
        self.aim(joint, self.parent(joint).turn * turn);
    }

    /// Bends a limb of two bones, `upper` and the next, so that its modelled `tip` comes to `goal`. The middle joint
    /// goes as near to `pole` as it can.
    pub fn reach(&mut self, upper: usize, tip: Vec3, goal: Vec3, pole: Vec3) {
        let modelled = [BONES[upper + 1].place - BONES[upper].place, tip - BONES[upper + 1].place];
        let [first_m, second_m] = modelled.map(Vec3::length);
        let root = self.socket(upper);
        let (direction, span_m) = ((goal - root).normalize(), root.distance(goal).min(0.995 * (first_m + second_m)));
        let along_m = (span_m * span_m + first_m * first_m - second_m * second_m) / (2.0 * span_m);
        let aside = (pole - root).reject_from_normalized(direction).normalize();
        let first = direction * along_m + aside * (first_m * first_m - along_m * along_m).max(0.0).sqrt();
        let posed = [first, direction * span_m - first];
        let frame = |bones: [Vec3; 2], bone: usize| {
            let [along, hinge] = [bones[bone], bones[0].cross(bones[1])].map(|axis| axis.as_dvec3().normalize());
            DQuat::from_mat3(&DMat3::from_cols(along, hinge, along.cross(hinge)))
        };
        for bone in 0..2 {
            self.aim(upper + bone, (frame(posed, bone) * frame(modelled, bone).conjugate()).normalize());
        }
    }

    /// A joint as its parent sees it.
    pub fn local(&self, joint: usize) -> Placed {
        let (parent, own) = (self.parent(joint), self.joints[joint]);
        let undo = parent.turn.conjugate();
        Placed { place: turned(undo, own.place - parent.place), turn: undo * own.turn }
    }

    fn parent(&self, joint: usize) -> Placed {
        BONES[joint].parent.map_or(Placed { place: Vec3::ZERO, turn: DQuat::IDENTITY }, |parent| self.joints[parent])
    }
}
