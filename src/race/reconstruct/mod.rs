//! A race worked back from its result. It knows no file format.
//!
//! First the finishing times are made exact ([`finish`]). Then the leader's progress is drawn ([`pace`]), and each
//! runner is given a smooth delay behind it that meets its own facts ([`delays`]). That fixes how far along everyone is
//! at every moment, and lanes are found to suit.

mod delays;
mod finish;
mod pace;

use super::field::{Stream, random};
use super::lanes::{self, Line};
use super::timeline::Path;
use super::{Finish, Gate, Options, Provenance, Race, Runner, Timeline, pull_up};
use crate::course::Plan;
use pace::Pace;

/// No stretch of a race may be faster than this. Horses reach 20 m/s.
pub const FASTEST_MPS: f64 = 20.7;
const STEP_S: f64 = 0.1;

/// What is known of a race.
pub struct Facts {
    pub title: String,
    pub plan: Plan,
    /// Holds the distance and the seed.
    pub options: Options,
    /// Places that the leader reached, from the start, and when.
    pub leader: Vec<Passage>,
    /// Times are given to this many decimals.
    pub decimals: usize,
    /// The starters in order across the line, then those who did not finish. At least one finished.
    pub runs: Vec<Run>,
    /// The same starters, in the same order.
    pub runners: Vec<Runner>,
}

/// What is known of one starter's run.
#[derive(Clone, Debug, Default)]
pub struct Run {
    pub place: Option<usize>,
    pub remark: Option<&'static str>,
    pub time_s: Option<f64>,
    /// Behind the runner in front, as it is printed and in metres. Zero is a dead heat.
    pub margin: String,
    pub margin_m: Option<f64>,
    pub last_600_s: Option<f64>,
    /// Places that it reached before the line, in order.
    pub passages: Vec<Passage>,
    /// Its rank at each of the last corners; for a non-finisher, at the first of those.
    pub corners: Vec<usize>,
}

/// A distance from the start, reached at a time on the official clock.
#[derive(Clone, Copy, Debug)]
pub struct Passage {
    pub distance_m: f64,
    pub time_s: f64,
}

/// A race that agrees with `facts`.
pub fn reconstruct(facts: Facts) -> Race {
    let Options { distance_m, seed, .. } = facts.options;
    let stalls = facts.runners.iter().map(|runner| runner.stall + 1).max().unwrap_or_default();
    let gate = Gate::standard(distance_m, stalls);
    let course = facts.plan.build(-gate.along_m, gate.track_width_m());

    let passages = finish::passages(&facts);
    let pace = Pace::new(&facts, &passages);
    let delays = delays::fit(&facts, &passages, &pace, &course);
    let path = |(delay, runner): (&delays::Delay, &Runner)| {
        let along_m = delay.progress(&pace, STEP_S);
        Path { lane_m: vec![gate.lane_m(runner.stall); along_m.len()], along_m }
    };
    let mut paths: Vec<Path> = delays.iter().zip(&facts.runners).map(path).collect();

    let finishes: Vec<bool> = facts.runs.iter().map(|run| run.time_s.is_some()).collect();
    let aside = |(path, finishes): (&Path, &bool)| (!finishes).then(|| path.along_m.len().saturating_sub(30));
    let aside_from: Vec<_> = paths.iter().zip(&finishes).map(aside).collect();
    pull_up::carry_on(&mut paths, &finishes, STEP_S);
    let line = |runner: &Runner| Line::new(&course, &gate, runner.stall, &mut random(seed, Stream::Luck, runner.stall));
    lanes::plan(&mut paths, facts.runners.iter().map(line).collect(), &aside_from, STEP_S, course.width_m());
    lanes::separate(&mut paths, STEP_S, course.width_m(), f64::INFINITY);

    // Runners go in stall order, or their indices would give the result away.
    let mut starters: Vec<_> = facts.runners.into_iter().zip(paths).enumerate().collect();
    starters.sort_by_key(|(_, (runner, _))| runner.stall);
    let (ranks, (runners, paths)): (Vec<usize>, (Vec<Runner>, Vec<Path>)) = starters.into_iter().unzip();
    let mut timeline = Timeline::new(course, -distance_m, distance_m, paths, STEP_S);
    timeline.clock_start_s = pace.clock_start_s();

    let mut race = Race::new(facts.title, gate, runners, timeline, Provenance::Reconstructed, facts.options);
    race.time_decimals = facts.decimals;
    race.results.sort_by_key(|finish| ranks[finish.runner]);
    race.results.iter_mut().zip(facts.runs).for_each(|(finish, run)| run.sign(finish));
    race
}

impl Run {
    /// Puts the official words and figures on a line of the result.
    fn sign(self, finish: &mut Finish) {
        finish.place = self.place;
        finish.remark = self.remark;
        finish.time_s = self.time_s;
        finish.last_600_s = self.last_600_s.or(finish.last_600_s);
        if !self.margin.is_empty() {
            finish.margin = self.margin;
        }
    }
}
