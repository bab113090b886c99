//! Result tables: Japanese, Hong Kong's and our plain one. To add another, add a row to [`FORMATS`].

mod meeting;
mod ruling;
mod times;

use super::select::{Aliases, Named, Picker, TOO_MANY_RUNNERS, canonical, cell_value, rows_beside};
use super::values::{self, NAME_REMEDY, NUMBER_REMEDY, Outcome, parse_time};
use super::{Job, gps};
use crate::course::{Layout, Plan};
use crate::race::reconstruct::{Facts, Passage, reconstruct};
use crate::race::{Options, RUNNERS, Race};
use crate::table::{Error, Header, Row, Sheet, fold};
use meeting::Meeting;
use ruling::Entry;

/// The table of races that may lie beside a result table.
pub const RACES: &str = "races.csv";
const RACE_ID: Aliases = &["race_id", "レースID"];
const TIME_REMEDY: &str = "write a time as 1:34.5, 1.34.5 or 94.5";
const PLACE_REMEDY: &str = "write a place as a number, or DNF, DQ or SCR";
const MARGIN_REMEDY: &str = "write a margin as neck, 3/4 or 1 1/4; in a spreadsheet, keep that column as text";
const CORNERS_REMEDY: &str = "write up to 40 ranks as 9-13-11; in a spreadsheet, keep that column as text";
/// Room for a time at every 20 m of the longest race. Each runner's times are fitted together, so more would be slow.
const MOST_COLUMNS: usize = 500;
/// No horse runs faster than this.
const TOP_SPEED_MPS: f64 = 21.0;
/// The fastest sprints are run on straights, and could not be run round a turn.
const LONGEST_STRAIGHT_M: f64 = 1200.0;
/// Hong Kong's mark for a time that is not known.
const UNKNOWN_S: f64 = 999.0;

/// What one kind of table calls its columns, and what it takes for granted.
pub struct Format {
    number: Aliases,
    time: Aliases,
    name: Aliases,
    /// Stands in for a name where there is none.
    id: Aliases,
    jockey: Aliases,
    place: Aliases,
    stall: Aliases,
    margin: Aliases,
    last_600: Aliases,
    corners: Aliases,
    /// Followed by 1, 2, …: the time for each section.
    section: &'static str,
    /// Caps are coloured by bracket, which is in this column if it is anywhere.
    bracket: Option<Aliases>,
    course: Layout,
}

const PLAIN: Format = Format {
    number: &["number", "no", "horse_number"],
    time: &["time", "time_s"],
    name: &["name", "horse", "horse_name"],
    id: &[],
    jockey: &["jockey"],
    place: &["place", "position", "pos"],
    stall: &["stall", "draw"],
    margin: &["margin"],
    last_600: &["last_600", "last_600_s"],
    corners: &["corners"],
    section: "split",
    bracket: None,
    course: Layout::Oval,
};

const JAPAN: Format = Format {
    number: &["馬番"],
    time: &["タイム", "走破タイム"],
    name: &["馬名"],
    jockey: &["騎手", "騎手名"],
    place: &["着順"],
    stall: &["馬番"],
    margin: &["着差"],
    last_600: &["後3F", "上り", "上がり", "上り3F", "上がり3F", "推定上り"],
    corners: &["コーナー通過順", "コーナー通過順位", "通過", "通過順"],
    bracket: Some(&["枠", "枠番"]),
    ..PLAIN
};

const HONG_KONG: Format = Format {
    number: &["horse_no"],
    time: &["finish_time"],
    id: &["horse_id"],
    place: &["result"],
    section: "time",
    course: Layout::Tight,
    ..PLAIN
};

const FORMATS: [&Format; 3] = [&JAPAN, &HONG_KONG, &PLAIN];

/// The format and header of a result table, if `sheet` is one.
pub fn recognise(sheet: &Sheet) -> Option<(&'static Format, Header)> {
    let format =
        |row: &Header| FORMATS.into_iter().find(|format| row.find(format.number).and(row.find(format.time)).is_some());
    let header = sheet.header(|row| format(row).is_some() && !gps::has_position(row))?;
    Some((format(&header)?, header))
}

pub fn read(job: &mut Job, sheet: Sheet, (format, header): (&Format, Header)) -> Result<Race, Error> {
    if header.names().len() > MOST_COLUMNS {
        let message = format_args!("a result table has at most {MOST_COLUMNS} columns; take out those of least use");
        return Err(Error::on_line(job.path, header.line(), message));
    }
    let mut picker = Picker::new(job, header.find(RACE_ID).into_iter().collect());
    let mut table = sheet.rows_under(header.clone())?;
    let (mut entries, mut meeting) = (Vec::new(), Meeting::default());
    while let Some(row) = table.next_row()? {
        if picker.accepts(job, row)? {
            row.check_width()?;
            // Non-starters count too, so leave them room.
            if entries.len() == 2 * RUNNERS.end() {
                return Err(row.error(TOO_MANY_RUNNERS));
            }
            meeting.measure(Named { row, header: &header })?;
            entries.push(format.entry(Named { row, header: &header })?);
        }
    }
    let id = picker.finish(job)?.as_deref().map(canonical);

    // A table of one race has its id in its file name, if anywhere.
    let stem = format!("-{}-", canonical(&job.title()));
    let is_race = |race: &str| match &id {
        Some(id) => id == race,
        None => race.len() > 3 && stem.contains(&format!("-{race}-")),
    };
    let describe = |cells: Named| meeting.describe(cells, format.course.plan().direction);
    rows_beside(job, (RACES, "the conditions of the race"), &[RACE_ID], is_race, describe)?;

    let request = job.request;
    meeting.distance_m = request.distance_m.or(meeting.distance_m);
    meeting.laps_s = request.laps_s.clone().or(meeting.laps_s);
    let course = request.course.map(|layout| (layout, layout.plan())).or(meeting.course);
    let facts = ruling::facts(job, meeting, entries, format.bracket.is_some())?;
    let race = run(job, &facts, course.unwrap_or((format.course, format.course.plan())))?;
    let run_on = race.options.course;
    match course {
        None => job.note(format_args!(
            "no course is given, so it is run on the {} one; --course chooses another",
            run_on.name()
        )),
        Some((nearest, _)) if nearest != run_on => job.note(format_args!(
            "the times are too fast for the turns of the {} course, so it is run on the {} one",
            nearest.name(),
            run_on.name()
        )),
        Some(_) => {}
    }
    Ok(race)
}

/// The race on `layout` or, if no horse could run it there and the user has not insisted, on a faster course.
fn run(job: &Job, facts: &Facts, (layout, plan): (Layout, Plan)) -> Result<Race, Error> {
    let is_sprint = facts.options.distance_m <= LONGEST_STRAIGHT_M;
    let fastest = if is_sprint || layout == Layout::Straight { Layout::Straight } else { Layout::Oval };
    let faster = Some(fastest).filter(|&fastest| fastest != layout && job.request.course.is_none());
    let like_plan = |layout: Layout| {
        let mut other = layout.plan();
        (other.surface, other.direction) = (plan.surface, plan.direction);
        (layout, other)
    };
    let mut needed_mps = f64::INFINITY;
    for (course, plan) in std::iter::once((layout, plan)).chain(faster.map(like_plan)) {
        let race = reconstruct(Facts { options: Options { course, ..facts.options }, ..facts.clone() }, plan);
        let (_, top_mps) = race.timeline.fastest();
        if top_mps <= TOP_SPEED_MPS {
            return Ok(race);
        }
        needed_mps = top_mps;
    }
    let last_tried = faster.unwrap_or(layout);
    Err(job.error(format_args!(
        "on the {} course these times need {needed_mps:.1} m/s, and no horse passes {TOP_SPEED_MPS}; {}check the times \
         and --distance",
        last_tried.name(),
        if last_tried == Layout::Straight { "" } else { "try --course straight, or " },
    )))
}

impl Format {
    fn entry(&self, cells: Named) -> Result<Entry, Error> {
        let Named { row, header } = cells;
        let number = cells.value(self.number, values::number, NUMBER_REMEDY)?;
        let name = |column| cells.value(column, values::name, NAME_REMEDY);
        let time_in = |column| header.find(column).map_or(Ok(None), |column| known_time_s(row, column));
        let bracket = |text: &str| values::count(text).filter(|&bracket| bracket <= 8);
        // The word for a runner that has no time may stand in place of the time.
        let in_words = values::outcome(&cells.text(self.time));
        let in_words = in_words.filter(|outcome| matches!(outcome, Outcome::DidNotFinish | Outcome::DidNotStart));
        let margin = cells.text(self.margin);

        Ok(Entry {
            line: row.line(),
            number: number.ok_or_else(|| row.error("the runner has no number; give it one"))?,
            name: name(self.name)?.or(name(self.id)?.map(|id| format!("Horse {id}"))),
            jockey: name(self.jockey)?,
            outcome: in_words.or(cells.value(self.place, values::outcome, PLACE_REMEDY)?),
            stall: cells.value(self.stall, values::count, "a stall is a number from 1")?,
            bracket: cells.value(self.bracket.unwrap_or_default(), bracket, "a bracket is from 1 to 8")?,
            time_s: if in_words.is_some() { None } else { time_in(self.time)? },
            gap: cells.value(self.margin, values::gap, MARGIN_REMEDY)?,
            // Folding would turn 1¼ into 11⁄4.
            margin: if margin.contains(['¼', '½', '¾']) { margin } else { fold(&margin) },
            last_600_s: time_in(self.last_600)?,
            corners: cells.value(self.corners, values::ranks, CORNERS_REMEDY)?.unwrap_or_default(),
            passages: passages(cells)?,
            sections_s: self.sections_s(cells)?,
        })
    }

    /// The time for each section, up to the last that is filled in.
    fn sections_s(&self, Named { row, header }: Named) -> Result<Vec<Option<f64>>, Error> {
        let column = |section: usize| header.find(&[&format!("{}{section}", self.section)]);
        let mut columns: Vec<usize> = (1..).map_while(column).collect();
        while columns.pop_if(|column| matches!(row.number(*column), Ok(None))).is_some() {}
        columns.into_iter().map(|column| known_time_s(row, column)).collect()
    }
}

/// The times in columns such as `at_800`.
fn passages(Named { row, header }: Named) -> Result<Vec<Passage>, Error> {
    let passage = |(column, heading): (usize, &String)| {
        let distance_m = values::count(fold(heading).strip_prefix("at")?.trim_matches(['_', ' ', 'm']))? as f64;
        Some(known_time_s(row, column).transpose()?.map(|time_s| Passage { distance_m, time_s }))
    };
    header.names().iter().enumerate().filter_map(passage).collect()
}

fn known_time_s(row: Row, column: usize) -> Result<Option<f64>, Error> {
    Ok(cell_value(row, column, parse_time, TIME_REMEDY)?.filter(|&time_s| time_s != UNKNOWN_S))
}
