//! A camera's position and look-at point, each chasing its goal.

use glam::DVec3;

use super::Smoothing;

/// Where a camera is and what it looks at, in metres.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Aim {
    /// The eye.
    pub position: DVec3,
    /// The point in the middle of the picture.
    pub look_at: DVec3,
}

/// The state of a following camera. It holds no law, so the law can change between two steps without a jump.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Follower {
    aim: Aim,
    goal: Aim,
}

impl Follower {
    /// A camera that is exactly at its goal, as on the first frame.
    pub fn snapped(goal: Aim) -> Self {
        Self { aim: goal, goal }
    }

    /// A camera that has long followed `goal`, moving at `goal_velocity` (m/s), in frames of `dt_s`.
    ///
    /// A cut begins like this. Snapped, it would begin by sliding back to its lag.
    pub fn settled(goal: Aim, goal_velocity: Aim, smoothing: Smoothing, dt_s: f64) -> Self {
        let aim = Aim {
            position: goal.position - goal_velocity.position * smoothing.position_gains(dt_s).lag_s,
            look_at: goal.look_at - goal_velocity.look_at * smoothing.look_gains(dt_s).lag_s,
        };
        Self { aim, goal }
    }

    /// Takes one frame of `dt_s`, at whose end the goal is `goal`, and returns the new aim.
    pub fn step(&mut self, goal: Aim, smoothing: Smoothing, dt_s: f64) -> Aim {
        self.aim = Aim {
            position: smoothing.position_gains(dt_s).step(self.aim.position, self.goal.position, goal.position),
            look_at: smoothing.look_gains(dt_s).step(self.aim.look_at, self.goal.look_at, goal.look_at),
        };
        self.goal = goal;
        self.aim
    }

    /// Where the camera is.
    pub fn aim(&self) -> Aim {
        self.aim
    }

    /// Where it wanted to be in the latest frame.
    pub fn goal(&self) -> Aim {
        self.goal
    }

    /// The distance from the camera to its goal.
    pub fn lag_m(&self) -> f64 {
        self.aim.position.distance(self.goal.position)
    }
}
