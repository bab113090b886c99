//! Splits, sections and laps as places and times, and whether a horse could have run them.

use super::ruling::Entry;
use crate::race::import::Job;
use crate::race::reconstruct::Passage;
use crate::race::result::{CLOSING_SECTION_M, LAP_M};
use crate::race::{average_mps, format_time};
use crate::table::Error;

/// Where a runner was timed before the line. Fails unless a horse could have got from each place to the next.
pub fn passages(job: &Job, entry: &Entry, distance_m: f64, sections: usize) -> Result<Vec<Passage>, Error> {
    let finish = entry.time_s.map(|time_s| Passage { distance_m, time_s });
    if let Some(time_s) = entry.time_s.filter(|time_s| !average_mps(distance_m).contains(&(distance_m / time_s))) {
        let (time, speed_mps) = (format_time(time_s, 2), distance_m / time_s);
        let feat = format!("would average {speed_mps:.1} m/s to run {distance_m} m in {time}");
        return Err(entry.error(job, feat + ", which no racehorse does; check the time and --distance"));
    }

    let mut passages = entry.passages.clone();
    if !entry.sections_s.is_empty() {
        let fits =
            |section_m: &f64| (100.0..section_m + 100.0).contains(&(distance_m - (sections - 1) as f64 * section_m));
        let section_m = [400.0, LAP_M].into_iter().find(fits);
        let misfit = format!("has {sections} sections, which are neither 400 nor 200 m of a {distance_m} m race");
        let section_m = section_m.ok_or_else(|| entry.error(job, misfit + "; check --distance"))?;
        let sum_s = |range: std::ops::Range<usize>| entry.sections_s.get(range)?.iter().copied().sum::<Option<f64>>();
        if let Some((sum_s, time_s)) = sum_s(0..sections)
            .zip(entry.time_s)
            .filter(|(sum_s, time_s)| (sum_s - time_s).abs() > 0.06 * (sections + 1) as f64)
        {
            return Err(entry.error(
                job,
                format_args!(
                    "has sections that add up to {sum_s:.2} s and a time of {time_s:.2} s; give each section's own time"
                ),
            ));
        }
        // Beyond a section that is not known, count back from the line.
        passages.extend((1..sections).filter_map(|done| {
            let time_s = sum_s(0..done).or_else(|| Some(entry.time_s? - sum_s(done..sections)?))?;
            Some(Passage { distance_m: distance_m - (sections - done) as f64 * section_m, time_s })
        }));
    }
    passages.retain(|passage| passage.distance_m != distance_m);
    passages.sort_by(|a, b| a.distance_m.total_cmp(&b.distance_m));
    passages.dedup_by_key(|passage| passage.distance_m);

    let closing = entry.time_s.zip(entry.last_600_s).filter(|_| distance_m > CLOSING_SECTION_M + 50.0);
    let closing = closing
        .map(|(time_s, closing_s)| Passage { distance_m: distance_m - CLOSING_SECTION_M, time_s: time_s - closing_s });
    let mut all: Vec<Passage> = passages.iter().copied().chain(closing).collect();
    all.sort_by(|a, b| a.distance_m.total_cmp(&b.distance_m));
    all.dedup_by(|a, b| a.distance_m - b.distance_m <= 50.0);
    all.extend(finish);
    let beyond = passages
        .last()
        .filter(|passage| passage.distance_m > distance_m)
        .map(|passage| format!("be timed at {} m", passage.distance_m));
    match beyond.or_else(|| impossible_stretch(&all)) {
        Some(feat) => Err(entry.error(job, format_args!("cannot {feat}; check its times and --distance"))),
        None => Ok(passages),
    }
}

/// The first stretch between `passages` that is too fast or too slow to gallop, in words.
fn impossible_stretch(passages: &[Passage]) -> Option<String> {
    /// What a standing start costs, beyond the run-up.
    const GETTING_GOING_S: f64 = 1.4;
    let start = Passage { distance_m: 0.0, time_s: 0.0 };
    std::iter::once(&start).chain(passages).zip(passages).find_map(|(from, to)| {
        let (length_m, time_s) = (to.distance_m - from.distance_m, to.time_s - from.time_s);
        let running_s = if from.distance_m == 0.0 { time_s - GETTING_GOING_S } else { time_s };
        let feat = || format!("get from {} to {} m in {time_s:.1} s", from.distance_m, to.distance_m);
        (!(5.0..=20.4).contains(&(length_m / running_s))).then(feat)
    })
}

/// The leader's passages, from laps whose first is whatever remains.
pub fn leader(job: &Job, laps_s: &[f64], distance_m: f64, winning_s: f64) -> Result<Vec<Passage>, Error> {
    let (count, sum_s) = (laps_s.len(), laps_s.iter().sum::<f64>());
    let first_m = distance_m - (count - 1) as f64 * LAP_M;
    let passage =
        |done: usize| Passage { distance_m: first_m + done as f64 * LAP_M, time_s: laps_s[..=done].iter().sum() };
    let mut passages: Vec<Passage> = (0..count).map(passage).collect();
    let complaint = if !(50.0..LAP_M + 100.0).contains(&first_m) {
        Some(format!("{count} laps of 200 m do not make {distance_m} m"))
    } else if (sum_s - winning_s).abs() > 0.25 {
        Some(format!("the laps add up to {}, but the winner took {}", format_time(sum_s, 1), format_time(winning_s, 1)))
    } else {
        impossible_stretch(&passages).map(|feat| format!("the leader cannot {feat}"))
    };
    passages.pop();
    complaint.map_or(Ok(passages), |complaint| Err(job.error(complaint + "; check --laps and --distance")))
}
