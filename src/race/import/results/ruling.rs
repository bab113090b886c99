//! From the rows of any result table to the facts of the race: who started, and in what order they crossed the line.

use super::meeting::Meeting;
use super::times::{leader, passages};
use crate::race::colours::BRACKETS;
use crate::race::field::{self, leading_number};
use crate::race::import::Job;
use crate::race::import::values::{Gap, Outcome};
use crate::race::reconstruct::{Facts, Passage, Run};
use crate::race::{Margin, Options, RUNNERS, Runner, format_time};
use crate::table::Error;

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
    pub fn error(&self, job: &Job, message: impl std::fmt::Display) -> Error {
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

/// Checks `entries` and puts them in order. Caps take their bracket's colour if the race `has_brackets`.
pub fn facts(job: &mut Job, meeting: Meeting, mut entries: Vec<Entry>, has_brackets: bool) -> Result<Facts, Error> {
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
                None if margin_m == Some(0.0) => Margin::DEAD_HEAT.to_string(),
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

    let options = job.request.applied_to(Options::default());
    Ok(Facts {
        title: meeting.title.unwrap_or_else(|| job.title()),
        options: Options { distance_m, horses: entries.len(), ..options },
        leader: meeting.laps_s.map_or(Ok(Vec::new()), |laps_s| leader(job, &laps_s, distance_m, winning_s))?,
        decimals,
        runs,
        runners: runners(entries, options.seed, has_brackets.then_some(declared)),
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

/// The gap to the runner that crossed the line before this one. A table's margins pass over those that lost their
/// places.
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
