//! A race from positions that were measured. It knows no file format.
//!
//! The fixes are smoothed ([`clean`]), a course is fitted round them ([`survey`]), and each real path is restated as
//! distance and lane on that course. Only the ends are made up: the first strides from the stalls, which tracking
//! misses, and the pull-up.

mod clean;
mod route;
mod survey;

use glam::DVec2;

use super::lanes::{self, RAIL_ROOM_M};
use super::timeline::{Path, crossing_s};
use super::{DISTANCE_M, Gate, Options, Provenance, Race, Runner, STALL_WIDTH_M, Timeline, ease, pull_up};
use crate::course::{Course, Surface};
use clean::{STEP_S, Trail};
use survey::Survey;

/// The most that a horse is moved sideways to keep it clear of another.
const MOST_NUDGE_M: f64 = 1.0;
/// A runner whose tracking ends this close to the line is taken to have finished.
const NEARLY_HOME_M: f64 = 50.0;
/// How much of the real pull-up is kept.
const PAST_LINE_M: f64 = 90.0;

/// One measured position, in metres east (x) and south (y), which are the world's x and z.
#[derive(Clone, Copy, Debug)]
pub struct Fix {
    pub time_s: f64,
    pub position: DVec2,
    /// The line of the file that it came from.
    pub line: u64,
}

/// What was measured of a race.
pub struct Tracking {
    pub title: String,
    pub surface: Surface,
    pub seed: u64,
    pub runners: Vec<Runner>,
    /// Each runner's fixes, in any order.
    pub fixes: Vec<Vec<Fix>>,
    /// At least one of the distance and the finish line is known.
    pub distance_m: Option<f64>,
    pub finish_line: Option<[DVec2; 2]>,
    pub run_up_m: f64,
    /// If it is known, the fixes' clock is stretched to give it.
    pub winning_time_s: Option<f64>,
}

/// Why tracking cannot be played.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("number {number} is in two places at once; give each runner its own number, and each race its own file")]
    Repeated { number: String, line: u64 },
    #[error("number {number} has no fix for {gap_s:.1} s, and only {longest} s can be bridged; fill the gap or take that runner out", longest = clean::LONGEST_GAP_S)]
    Gap { number: String, gap_s: f64, line: u64 },
    #[error("number {number} has too few fixes to draw a path through; take that runner out")]
    Few { number: String, line: u64 },
    #[error(
        "number {number} moves at {speed_mps:.0} m/s, which no horse can; check the units of the times and positions"
    )]
    Speed { number: String, speed_mps: f64, line: u64 },
    #[error("the tracking lasts {0:.0} s, which is longer than any race; times must be in seconds, and from one race")]
    TooLong(f64),
    #[error("the runners never race; they must cover at least 200 m at a gallop, with positions in degrees or metres")]
    Standing,
    #[error("the runners never cross the finish line; check --finish-line, which is LAT,LON,LAT,LON or X,Y,X,Y")]
    MissesLine,
    #[error(
        "the tracking covers only {covered_m:.0} m of a {distance_m:.0} m race; check --distance, or give --finish-line"
    )]
    Short { covered_m: f64, distance_m: f64 },
    #[error(
        "the finish line is {measured_m:.0} m from the start, which does not fit the race; check --distance and --finish-line"
    )]
    Distance { measured_m: f64 },
    #[error(
        "number {number} stops {to_go_m:.0} m short of the line at full gallop; supply the rest or take that runner out"
    )]
    Unfinished { number: String, to_go_m: f64, line: u64 },
    #[error("number {number} strays {lane_m:.0} m from the others' track; check its fixes or take that runner out")]
    Astray { number: String, lane_m: f64, line: u64 },
    #[error("a winning time of {0:.2} s would have the winner average {1:.1} m/s; check --winning-time")]
    WinningTime(f64, f64),
}

impl Fault {
    /// The line of the file to look at.
    pub fn line(&self) -> Option<u64> {
        use Fault::*;
        match *self {
            Repeated { line, .. } | Gap { line, .. } | Speed { line, .. } => Some(line),
            Few { line, .. } | Unfinished { line, .. } | Astray { line, .. } => Some(line),
            _ => None,
        }
    }
}

/// The race that `tracking` measured, and the factor by which its clock was stretched.
pub fn replay(mut tracking: Tracking) -> Result<(Race, f64), Fault> {
    let trails = clean::trails(&mut tracking.fixes, &tracking.runners)?;
    let survey = Survey::new(&trails, &tracking)?;
    let mut paths: Vec<Path> = trails.iter().map(|trail| on_course(trail, &survey)).collect();

    let (mut widest_m, mut finishes) = (0.0_f64, Vec::new());
    let culprit = |runner: usize| (tracking.runners[runner].number.clone(), trails[runner].last_line);
    for (runner, path) in paths.iter().enumerate() {
        let lane_m = path.lane_m.iter().fold(0.0, |most: f64, lane_m| most.max(lane_m.abs()));
        if lane_m > 60.0 {
            let (number, line) = culprit(runner);
            return Err(Fault::Astray { number, lane_m, line });
        }
        widest_m = widest_m.max(lane_m);
        let nearly_home = |&along_m: &f64| along_m > -NEARLY_HOME_M;
        finishes.push(
            path.along_m
                .last()
                .is_some_and(|last| *last >= 0.0 || (nearly_home(last) && trails[runner].ends_galloping())),
        );
    }
    if !finishes.contains(&true) {
        return Err(Fault::MissesLine);
    }

    let first_fix_m = paths.iter().map(|path| path.along_m[0]).sum::<f64>() / paths.len() as f64;
    let measured_m = -first_fix_m - tracking.run_up_m;
    let distance_m = tracking.distance_m.unwrap_or(measured_m.round());
    if (measured_m - distance_m).abs() > 40.0 + 0.03 * distance_m || !DISTANCE_M.contains(&distance_m) {
        return Err(Fault::Distance { measured_m });
    }
    let last_known_m: Vec<f64> = paths.iter().map(|path| path.along_m[path.along_m.len() - 1]).collect();
    let gate = load_stalls(&mut paths, &mut tracking.runners);
    pull_up::carry_on(&mut paths, &finishes, STEP_S);
    let overran =
        |&runner: &usize| !finishes[runner] && paths[runner].along_m.last().is_some_and(|&along_m| along_m > -1.0);
    if let Some(runner) = (0..paths.len()).find(overran) {
        let (number, line) = (tracking.runners[runner].number.clone(), trails[runner].last_line);
        return Err(Fault::Unfinished { number, to_go_m: -last_known_m[runner], line });
    }

    let width_m = gate.track_width_m().max(widest_m + 3.0).max(22.0);
    lanes::allow_crossings(&mut paths, STEP_S);
    lanes::separate(&mut paths, STEP_S, width_m, MOST_NUDGE_M);
    let first_at_s = |along_m: f64| {
        paths.iter().filter_map(|path| crossing_s(&path.along_m, STEP_S, along_m)).fold(f64::INFINITY, f64::min)
    };
    let stretch = tracking.winning_time_s.map_or(1.0, |time_s| time_s / (first_at_s(0.0) - first_at_s(-measured_m)));
    if let Some(time_s) =
        tracking.winning_time_s.filter(|time_s| !super::average_mps(distance_m).contains(&(distance_m / time_s)))
    {
        return Err(Fault::WinningTime(time_s, distance_m / time_s));
    }

    let course = Course::new(tracking.surface, width_m, survey.course.rail().clone(), survey.course.chute().cloned());
    let layout = course.nearest_layout();
    let options =
        Options { seed: tracking.seed, horses: paths.len(), distance_m, course: layout, ..Options::default() };
    let timeline = Timeline::new(course, -measured_m, distance_m, paths, STEP_S * stretch);
    Ok((Race::new(tracking.title, gate, tracking.runners, timeline, Provenance::Tracked, options), stretch))
}

/// A trail as distance and lane, up to a little past the line.
fn on_course(trail: &Trail, survey: &Survey) -> Path {
    let mut path = Path::default();
    let (mut near_m, mut furthest_m) = (survey.start_m, f64::NEG_INFINITY);
    for &point in &trail.points {
        let lane_m;
        (near_m, lane_m) = survey.course.locate_near(survey.to_world(point), near_m);
        // The official line may not be quite square to the fitted rail, and it is the official line that decides.
        let skew_m = survey.line_slope * lane_m * ease(1.0 + near_m / 200.0);
        furthest_m = furthest_m.max(near_m - skew_m);
        path.along_m.push(furthest_m);
        path.lane_m.push(lane_m);
        if furthest_m > PAST_LINE_M {
            break;
        }
    }
    path
}

/// Adds the strides that come before the first fix, from a gate whose stalls are as near as can be to where the runners
/// were seen. What is left over is made up during the first 40 m.
fn load_stalls(paths: &mut [Path], runners: &mut [Runner]) -> Gate {
    const ACCELERATION_MPS2: f64 = 5.0;
    const MERGING_M: f64 = 40.0;
    let stride_m = |path: &Path| path.along_m[1] - path.along_m[0];
    let mean = |paths: &[Path], of: &dyn Fn(&Path) -> f64| paths.iter().map(of).sum::<f64>() / paths.len() as f64;
    let steps = (mean(paths, &stride_m) / STEP_S / ACCELERATION_MPS2 / STEP_S).ceil().max(1.0) as usize;
    for path in paths.iter_mut() {
        let (first_m, missed_m) = (path.along_m[0], stride_m(path) * steps as f64 / 2.0);
        let share = |step: usize| step.saturating_sub(2) as f64 / steps as f64;
        path.along_m.splice(..0, (0..steps + 2).map(|step| first_m - missed_m * (1.0 - share(step) * share(step))));
        path.lane_m.splice(..0, vec![path.lane_m[0]; steps + 2]);
    }

    // The first fixes show where the stalls are, but who is in which is clearer once the field is moving.
    let mut seen_m: Vec<f64> = paths.iter().map(|path| path.lane_m[0]).collect();
    seen_m.sort_by(f64::total_cmp);
    let early_m = |path: &Path| path.lane_m.iter().skip(steps).take((6.0 / STEP_S) as usize).sum::<f64>();
    let mut order: Vec<usize> = (0..paths.len()).collect();
    order.sort_by(|&a, &b| early_m(&paths[a]).total_cmp(&early_m(&paths[b])));
    let (mut stalls, mut first_lane_m) = (0, 0.0);
    for (&runner, lane_m) in order.iter().zip(&seen_m) {
        runners[runner].stall = (((lane_m - seen_m[0]) / STALL_WIDTH_M).round() as usize).max(stalls);
        stalls = runners[runner].stall + 1;
        first_lane_m += (lane_m - runners[runner].stall as f64 * STALL_WIDTH_M) / order.len() as f64;
    }
    let along_m = mean(paths, &|path| path.along_m[0]);
    let gate = Gate { along_m, first_lane_m: first_lane_m.max(RAIL_ROOM_M + 0.3), stalls };

    for (path, runner) in paths.iter_mut().zip(runners) {
        let (from_m, sideways_m) = (path.along_m[0], gate.lane_m(runner.stall) - path.lane_m[0]);
        let merging_m = MERGING_M.max(3.0 * (gate.along_m - from_m).abs());
        for (along_m, lane_m) in path.along_m.iter_mut().zip(&mut path.lane_m) {
            let left = 1.0 - ease((*along_m - from_m) / merging_m);
            *along_m = gate.along_m + (*along_m - from_m) + (from_m - gate.along_m) * (1.0 - left);
            *lane_m += sideways_m * left;
        }
    }
    gate
}
