//! Result tables: Japanese, Hong Kong's and our plain one. To add another, add a row to [`FORMATS`].

use super::Job;
use super::ruling::{self, Entry, Meeting};
use super::select::{Aliases, Named, Picker, canonical, cell_value, rows_beside};
use super::values::{self, NUMBER_REMEDY, Outcome, parse_laps, parse_time};
use crate::course::{Direction, Layout, Plan, Surface};
use crate::race::reconstruct::{Passage, reconstruct};
use crate::race::{DISTANCE_M, RUNNERS, Race};
use crate::table::{Error, Header, Sheet, fold};

/// The table of races that may lie beside a result table.
pub const RACES: &str = "races.csv";
const RACE_ID: Aliases = &["race_id", "レースID"];
const DISTANCE: Aliases = &["distance_m", "distance", "距離"];
const TIME_REMEDY: &str = "write a time as 1:34.5, 1.34.5 or 94.5";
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
    let header = sheet.header(|row| format(row).is_some())?;
    Some((format(&header)?, header))
}

pub fn read(job: &mut Job, sheet: Sheet, (format, header): (&Format, Header)) -> Result<Race, Error> {
    let mut picker = Picker::new(job, header.find(RACE_ID).into_iter().collect());
    let mut table = sheet.rows_under(header.clone())?;
    let (mut entries, mut meeting) = (Vec::new(), Meeting::default());
    while let Some(row) = table.next_row()? {
        let cells = Named { row, header: &header };
        if header.names().len() > 2
            && (1..row.width()).all(|column| row.text(column).is_empty())
            && values::number(&row.text(0)).is_none()
        {
            job.note(format_args!("line {} is a remark, not a runner, and is left out", row.line()));
        } else if picker.accepts(row)? {
            row.check_width()?;
            // Non-starters count too, so leave them room.
            if entries.len() == 2 * RUNNERS.end() {
                return Err(row.error("a race has at most 40 runners; if this is several races, add a race_id column"));
            }
            meeting.distance_m = distance_m(cells)?.or(meeting.distance_m);
            entries.push(format.entry(cells)?);
        }
    }
    job.notes.extend(table.doubt());
    let id = picker.finish(job)?;

    // A table of one race has its id in its file name, if anywhere.
    let (stem, id) = (format!("-{}-", canonical(&job.title())), id.as_deref().map(canonical));
    let is_race =
        |race: &str| id.as_ref().map_or(race.len() > 3 && stem.contains(&format!("-{race}-")), |id| id == race);
    rows_beside(job, (RACES, "the distance and the course"), &[RACE_ID], is_race, |cells| {
        describe(&mut meeting, cells, format)
    })?;

    let request = job.request;
    meeting.distance_m = request.distance_m.or(meeting.distance_m);
    meeting.laps_s = request.laps_s.clone().or(meeting.laps_s);
    meeting.course = request.course.map(|layout| (layout, layout.plan())).or(meeting.course);
    if meeting.course.is_none() {
        job.note(format_args!(
            "the table names no course, so it is run on the {}; --course chooses another",
            format.course.name()
        ));
        meeting.course = Some((format.course, format.course.plan()));
    }
    meeting.has_brackets = format.bracket.is_some();
    Ok(reconstruct(ruling::facts(job, meeting, entries)?))
}

impl Format {
    fn entry(&self, cells: Named) -> Result<Entry, Error> {
        let Named { row, header } = cells;
        let number = cells.value(self.number, values::number, NUMBER_REMEDY)?;
        let number = number.ok_or_else(|| row.error("the runner has no number; give it one"))?;
        let name = |column| cells.value(column, values::name, "a name has at most 60 letters");
        let known_time = |column| {
            Ok::<_, Error>(cell_value(row, column, parse_time, TIME_REMEDY)?.filter(|&time_s| time_s != UNKNOWN_S))
        };
        let time_in = |column: &[&str]| header.find(column).map_or(Ok(None), known_time);

        // The word for a runner that has no time may stand in place of the time.
        let in_words = values::outcome(&cells.text(self.time));
        let in_words = in_words.filter(|outcome| matches!(outcome, Outcome::DidNotFinish | Outcome::DidNotStart));
        let place = cells.value(self.place, values::outcome, "write a place as a number, or DNF, DQ or SCR")?;
        let margin = cells.text(self.margin);
        let gap = values::gap(&margin);
        let passage = |(column, heading): (usize, &String)| {
            let distance_m = values::count(fold(heading).strip_prefix("at")?.trim_matches(['_', ' ', 'm']))? as f64;
            known_time(column).map(|time_s| time_s.map(|time_s| Passage { distance_m, time_s })).transpose()
        };
        let sections = (1..).map_while(|section| header.find(&[&format!("{}{section}", self.section)]));
        let sections: Vec<usize> = sections.collect();
        let used =
            sections.iter().rposition(|&column| !matches!(row.number(column), Ok(None))).map_or(0, |last| last + 1);

        Ok(Entry {
            line: row.line(),
            name: name(self.name)?.or(name(self.id)?.map(|id| format!("Horse {id}"))),
            jockey: name(self.jockey)?,
            outcome: in_words.or(place),
            stall: cells.value(self.stall, values::count, "a stall is a number from 1")?,
            bracket: cells.value(self.bracket.unwrap_or_default(), |text| values::count(text).filter(|&bracket| bracket <= 8), "a bracket is from 1 to 8")?,
            time_s: if in_words.is_some() { None } else { time_in(self.time)? },
            gap: match gap {
                None => cells.value(self.margin, values::gap, "write a margin as nose, head, neck, 3/4 or 1 1/4; if a spreadsheet made it a date, import that column as text")?,
                gap => gap,
            },
            margin: if margin.contains(['¼', '½', '¾']) { margin } else { fold(&margin) },
            last_600_s: time_in(self.last_600)?,
            corners: cells.value(self.corners, values::ranks, "write ranks as 9-13-11; if a spreadsheet made them a date, import that column as text")?.unwrap_or_default(),
            passages: header.names().iter().enumerate().filter_map(passage).collect::<Result<_, _>>()?,
            sections_s: sections[..used].iter().map(|&column| known_time(column)).collect::<Result<_, _>>()?,
            number,
        })
    }
}

fn distance_m(cells: Named) -> Result<Option<f64>, Error> {
    let metres = |text: &str| {
        let digits = fold(text).trim_end_matches(['m', ' ']).to_owned();
        // No distance is under 200 m, so a mark before the last three digits separates thousands.
        let grouped = digits.len() == 5 && !digits.as_bytes()[1].is_ascii_digit();
        let digits = if grouped { digits.replace([',', '.', ' ', '\''], "") } else { digits };
        parse_time(&digits).filter(|distance_m| DISTANCE_M.contains(distance_m))
    };
    cells.value(DISTANCE, metres, "a distance is from 200 to 8000 metres")
}

/// Adds what a row of the table of races says.
fn describe(meeting: &mut Meeting, cells: Named, format: &Format) -> Result<(), Error> {
    meeting.distance_m = meeting.distance_m.or(distance_m(cells)?);
    meeting.laps_s = cells.value(&["laps"], parse_laps, "write laps as 12.1-11.0-11.9")?;

    let (venue, course) = (fold(&cells.text(&["venue"])), fold(&cells.text(&["course"])));
    let is_dirt = ["1", "ダ", "ダート", "dirt"].contains(&fold(&cells.text(&["surface"])).as_str());
    let surface = if is_dirt { Surface::Dirt } else { Surface::Turf };
    let place = match venue.as_str() {
        "st" => Some("Sha Tin"),
        "hv" => Some("Happy Valley"),
        _ => None,
    };
    let dated = place.map(|place| format!("{place} race {}, {}", cells.text(&["race_no"]), cells.text(&["date"])));
    meeting.title = values::name(&cells.text(&["name", "title"])).or(dated.as_deref().and_then(values::name));

    // Sha Tin runs its shortest turf races down a straight, and the rest on a big track.
    let is_straight = course.contains("直") || (venue == "st" && !is_dirt && meeting.distance_m == Some(1000.0));
    let direction = match (course.contains('左'), course.contains('右') || place.is_some()) {
        (true, _) => Direction::Anticlockwise,
        (_, true) => Direction::Clockwise,
        _ => format.course.plan().direction,
    };
    let is_big = !is_dirt && (venue == "st" || course.contains('外'));
    let named = Layout::ALL.into_iter().find(|layout| layout.name() == course);
    let layout = if is_big && !is_straight {
        Layout::Oval
    } else {
        Layout::nearest(surface, (!is_straight).then_some(direction))
    };
    let mut plan: Plan = layout.plan();
    (plan.surface, plan.direction) = (surface, direction);
    meeting.course = Some(named.map_or((layout, plan), |layout| (layout, layout.plan())));
    Ok(())
}
