//! From the rows of any result table to the facts of the race: who started, in what order they crossed the line, and
//! whether horses could have run those times.

use super::Job;
use super::values::{Gap, Outcome};
use crate::course::{Layout, Plan};
use crate::race::colours::BRACKETS;
use crate::race::field::{self, leading_number};
use crate::race::reconstruct::{Facts, Passage, Run};
use crate::race::result::{CLOSING_SECTION_M, LAP_M};
use crate::race::{Options, RUNNERS, Runner, average_mps, format_time};
use crate::table::Error;

/// What is known of the race as a whole.
#[derive(Default)]
pub struct Meeting {
    pub title: Option<String>,
    pub distance_m: Option<f64>,
    pub course: Option<(Layout, Plan)>,
    pub laps_s: Option<Vec<f64>>,
    pub has_brackets: bool,
}

/// One row of a result table.
pub struct Entry {
    pub line: u64,
    pub number: String,
    pub name: Option<String>,
    pub jockey: Option<String>,
    pub outcome: Option<Outcome>,
    /// Counted from 1.
    pub stall: Option<usize>,
    pub bracket: Option<usize>,
    pub time_s: Option<f64>,
    pub margin: String,
    pub gap: Option<Gap>,
    pub last_600_s: Option<f64>,
    pub corners: Vec<usize>,
    pub passages: Vec<Passage>,
    /// The times for equal sections, counted back from the line; the first is whatever remains.
    pub sections_s: Vec<Option<f64>>,
}

impl Entry {
    fn error(&self, job: &Job, message: impl std::fmt::Display) -> Error {
        Error::on_line(job.path, self.line, format_args!("number {} {message}", self.number))
    }

    fn place(&self) -> Option<usize> {
        if let Some(Outcome::Placed(place) | Outcome::Demoted(place)) = self.outcome { Some(place) } else { None }
    }

    fn demoted_from(&self) -> Option<usize> {
        self.gap.as_ref()?.demoted_from
    }

    fn remark(&self) -> Option<&'static str> {
        match self.outcome? {
            Outcome::Disqualified => Some("disqualified"),
            Outcome::DidNotFinish => Some("did not finish"),
            Outcome::Demoted(_) => Some("demoted"),
            _ => self.demoted_from().map(|_| "demoted"),
        }
    }

    fn parts_m(&self) -> &[f64] {
        self.gap.as_ref().map_or(&[], |gap| &gap.parts_m)
    }
}

pub fn facts(job: &mut Job, meeting: Meeting, mut entries: Vec<Entry>) -> Result<Facts, Error> {
    let declared = entries.iter().filter_map(|entry| leading_number(&entry.number)).max().unwrap_or_default();
    check_unique(job, &entries)?;
    entries.retain(|entry| entry.outcome != Some(Outcome::DidNotStart));
    if entries.len() > *RUNNERS.end() {
        return Err(job.error(format_args!("it has {} starters, and the limit is 40", entries.len())));
    }
    let entries = across_the_line(job, entries)?;
    let winning_s = entries.first().and_then(|entry| entry.time_s);
    let winning_s = winning_s.ok_or_else(|| job.error("no runner has a time; a result needs at least one finisher"))?;
    let distance_m =
        meeting.distance_m.ok_or_else(|| job.error("it does not give the distance; add --distance, in metres"))?;

    let is_exact = |scale: f64| {
        entries
            .iter()
            .filter_map(|entry| entry.time_s)
            .all(|time_s| ((time_s * scale).round() - time_s * scale).abs() < 1e-6)
    };
    let decimals = [10.0, 100.0].into_iter().position(is_exact).map_or(3, |index| index + 1);
    let sections = entries.iter().map(|entry| entry.sections_s.len()).max().unwrap_or_default();
    let mut runs: Vec<Run> = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let passages = passages(job, entry, distance_m, sections)?;
        let margin_m = margin_m(&entries, index);
        let unplaced = match runs.last() {
            Some(ahead) if margin_m == Some(0.0) => ahead.place,
            _ => entry.time_s.map(|_| index + 1),
        };
        runs.push(Run {
            place: if entry.outcome.is_some() { entry.place() } else { unplaced },
            remark: entry.remark(),
            time_s: entry.time_s,
            margin: match entry.gap {
                Some(_) => entry.margin.clone(),
                None if margin_m == Some(0.0) => crate::race::Margin::DEAD_HEAT.to_string(),
                None => String::new(),
            },
            margin_m,
            last_600_s: entry.last_600_s.filter(|_| entry.time_s.is_some()),
            passages,
            corners: entry.corners.clone(),
        });
    }
    if distance_m / winning_s < 12.0 {
        job.note(format_args!(
            "{} is very slow for {distance_m} m; check the distance",
            format_time(winning_s, decimals)
        ));
    }

    let (course, plan) = meeting.course.unwrap_or((Layout::default(), Layout::default().plan()));
    let options = job.request.applied_to(Options::default());
    Ok(Facts {
        title: meeting.title.unwrap_or_else(|| job.title()),
        plan,
        options: Options { distance_m, course, horses: entries.len(), ..options },
        leader: meeting.laps_s.map_or(Ok(Vec::new()), |laps_s| leader(job, &laps_s, distance_m, winning_s))?,
        decimals,
        runs,
        runners: runners(entries, options.seed, meeting.has_brackets.then_some(declared)),
    })
}

fn check_unique(job: &Job, entries: &[Entry]) -> Result<(), Error> {
    let starts = |entry: &Entry| entry.stall.filter(|_| entry.outcome != Some(Outcome::DidNotStart));
    for (index, entry) in entries.iter().enumerate() {
        if let Some(first) = entries[..index].iter().find(|other| other.number == entry.number) {
            return Err(entry.error(
                job,
                format_args!(
                    "is also on line {}; give each runner its own number, and each race its own race_id",
                    first.line
                ),
            ));
        }
        if let Some(first) =
            entries[..index].iter().find(|other| starts(entry).is_some() && starts(other) == starts(entry))
        {
            return Err(entry.error(
                job,
                format_args!("has the same stall as the runner on line {}; give each its own", first.line),
            ));
        }
    }
    Ok(())
}

/// The starters in the order that they crossed the line, then those that did not.
fn across_the_line(job: &mut Job, mut entries: Vec<Entry>) -> Result<Vec<Entry>, Error> {
    let has_places = entries.iter().any(|entry| entry.place().is_some());
    for entry in &mut entries {
        match (entry.outcome, entry.time_s) {
            (Some(Outcome::DidNotFinish), _) => entry.time_s = None,
            (None, Some(_)) if has_places => {
                return Err(entry.error(job, "has no place, though others do; give it one"));
            }
            (Some(Outcome::Disqualified), _) | (_, Some(_)) => {}
            _ => return Err(entry.error(job, "has no time; give it one, or write DNF or SCR")),
        }
    }
    let (finishers, mut stopped): (Vec<Entry>, Vec<Entry>) =
        entries.into_iter().partition(|entry| entry.time_s.is_some());
    let (mut moved, mut order): (Vec<Entry>, Vec<Entry>) =
        finishers.into_iter().partition(|entry| entry.remark().is_some());
    let time_s = |entry: &Entry| entry.time_s.unwrap_or_default();
    order.sort_by(|a, b| a.place().cmp(&b.place()).then(time_s(a).total_cmp(&time_s(b))));

    // The stewards moved these, so their places do not say where they crossed.
    moved.sort_by(|a, b| time_s(a).total_cmp(&time_s(b)).then(a.demoted_from().cmp(&b.demoted_from())));
    for entry in moved {
        let faster = order.iter().take_while(|other| time_s(other) < time_s(&entry)).count();
        let as_fast = order.iter().take_while(|other| time_s(other) <= time_s(&entry)).count();
        let by_margin = (faster..order.len().min(as_fast + 1)).find(|&index| order[index].parts_m().len() > 1);
        let by_time = if entry.place().is_some() { faster } else { as_fast };
        let index = entry.demoted_from().map(|place| place - 1).or(by_margin).unwrap_or(by_time);
        order.insert(index.min(order.len()), entry);
    }

    for pair in order.windows(2).filter(|pair| time_s(&pair[1]) < time_s(&pair[0])) {
        let message = format!("is placed behind number {} but has a faster time", pair[0].number);
        if time_s(&pair[0]) - time_s(&pair[1]) > 0.5 {
            return Err(pair[1].error(job, message + "; correct the places or the times"));
        }
        job.note(format_args!("line {}: number {} {message}; the places are followed", pair[1].line, pair[1].number));
    }
    stopped.sort_by_key(|entry| std::cmp::Reverse(entry.corners.len()));
    order.extend(stopped);
    Ok(order)
}

/// The gap to the runner that crossed the line before this one. A table's margins pass over those that lost their places.
fn margin_m(order: &[Entry], index: usize) -> Option<f64> {
    let (ahead, entry) = (order[..index].last()?, &order[index]);
    entry.time_s?;
    match (entry.parts_m(), order.get(index + 1).map(Entry::parts_m)) {
        (_, Some(&[before_m, _, ..])) if entry.remark().is_some() => Some(before_m),
        (&[_, .., after_m], _) if ahead.remark().is_some() => Some(after_m),
        _ if entry.remark().or(ahead.remark()).is_some() => None,
        _ if entry.place().is_some() && entry.place() == ahead.place() => Some(0.0),
        ([], _) => None,
        (parts_m, _) => Some(parts_m.iter().sum()),
    }
}

/// Where a runner was timed before the line. Fails unless a horse could have got from each place to the next.
fn passages(job: &Job, entry: &Entry, distance_m: f64, sections: usize) -> Result<Vec<Passage>, Error> {
    let finish = entry.time_s.map(|time_s| Passage { distance_m, time_s });
    if let Some(time_s) = entry.time_s.filter(|time_s| !average_mps(distance_m).contains(&(distance_m / time_s))) {
        let (time, speed_mps) = (format_time(time_s, 2), distance_m / time_s);
        return Err(entry.error(job, format_args!("would average {speed_mps:.1} m/s to run {distance_m} m in {time}, which no racehorse does; check the time and --distance")));
    }

    let mut passages = entry.passages.clone();
    if !entry.sections_s.is_empty() {
        let fits =
            |section_m: &f64| (100.0..section_m + 100.0).contains(&(distance_m - (sections - 1) as f64 * section_m));
        let section_m = [400.0, LAP_M].into_iter().find(fits);
        let section_m = section_m.ok_or_else(|| entry.error(job, format_args!("has {sections} sections, which are neither 400 nor 200 m of a {distance_m} m race; check --distance")))?;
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
fn leader(job: &Job, laps_s: &[f64], distance_m: f64, winning_s: f64) -> Result<Vec<Passage>, Error> {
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

/// The runners of `entries`, in the same order. Caps go by bracket if it is known how many were `declared`.
fn runners(entries: Vec<Entry>, seed: u64, declared: Option<usize>) -> Vec<Runner> {
    let mut draw: Vec<usize> = (0..entries.len()).collect();
    draw.sort_by_key(|&index| (entries[index].stall, leading_number(&entries[index].number), &entries[index].number));
    let keeps_stalls = entries.iter().all(|entry| entry.stall.is_some_and(|stall| RUNNERS.contains(&stall)));
    let field = field::generate(seed, draw.iter().map(|&index| entries[index].number.clone()).collect());
    let mut field: Vec<(usize, Runner)> = draw.into_iter().zip(field).collect();
    field.sort_by_key(|(index, _)| *index);

    let runner = |((_, mut runner), entry): ((usize, Runner), Entry)| {
        let by_number = declared.zip(leading_number(&entry.number)).map(|(declared, number)| bracket(number, declared));
        if let Some(bracket) = entry.bracket.or(by_number) {
            (runner.cloth, runner.silks.cap) = (BRACKETS[bracket - 1], BRACKETS[bracket - 1]);
        }
        let stall = entry.stall.filter(|_| keeps_stalls).map_or(runner.stall, |stall| stall - 1);
        Runner {
            name: entry.name.unwrap_or_else(|| field::nameless(&entry.number)),
            jockey: entry.jockey,
            stall,
            ..runner
        }
    };
    field.into_iter().zip(entries).map(runner).collect()
}

/// A Japanese field is shared among eight brackets, the outermost of which take the extra runners.
fn bracket(number: usize, declared: usize) -> usize {
    let (each, extra) = (declared.max(8) / 8, declared.max(8) % 8);
    let last_in = |bracket: usize| bracket * each + (bracket + extra).saturating_sub(8);
    (1..8).find(|&bracket| number <= last_in(bracket)).unwrap_or(8)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_outer_brackets_take_the_extra_runners() {
        let brackets =
            |declared| (1..=declared).map(|number| super::bracket(number, declared).to_string()).collect::<String>();
        assert_eq!([5, 10, 17, 18].map(brackets), ["12345", "1234567788", "11223344556677888", "112233445566777888"]);
    }
}
