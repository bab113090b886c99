//! Tracking files: New York's two layouts and our plain ones. To add another, add a row to [`FORMATS`].
//!
//! A file may hold millions of rows of other races, so it is streamed, and of those rows only the race's id is looked at.

use glam::DVec2;

use super::Job;
use super::select::{Aliases, Named, Picker, canonical, cell_value, rows_beside};
use super::values::{self, NUMBER_REMEDY, parse_time};
use crate::course::Surface;
use crate::race::field::{self, leading_number};
use crate::race::tracking::{Fix, Tracking, replay};
use crate::race::{DISTANCE_M, Options, RUN_UP_M, RUNNERS, Race};
use crate::table::{Error, Header, Row, Sheet, fold};

/// The tables of races and of runners that may lie beside New York's tracking.
pub const RACES: &str = "race_table.csv";
pub const RUNNERS_BESIDE: &str = "runners.csv";

/// New York publishes 0.25 s between fixes, but official times agree on this.
const NEW_YORK_INTERVAL_S: f64 = 0.288;
const FURLONG_M: f64 = 201.168;
const FOOT_M: f64 = 0.3048;
const MOST_FIXES: usize = 1_500_000;
const NEW_YORK_RACE: &[Aliases] = &[&["track_id"], &["race_date"], &["race_number"]];

/// The columns of New York's joined table, which has no header.
#[rustfmt::skip]
const JOINED: [&str; 18] = [
    "track_id", "race_date", "race_number", "program_number", "trakus_index", "latitude", "longitude", "distance_id",
    "course_type", "track_condition", "run_up_distance", "race_type", "purse", "post_time", "weight_carried", "jockey",
    "odds", "position_at_finish",
];

/// Each track's name and surveyed finish line.
const TRACKS: [(&str, &str, [f64; 4]); 3] = [
    ("AQU", "Aqueduct", [40.671696, -73.831785, 40.671774, -73.832123]),
    ("BEL", "Belmont Park", [40.713843, -73.722358, 40.713069, -73.722697]),
    ("SAR", "Saratoga", [43.071812, -73.770382, 43.072497, -73.770870]),
];

/// What a pair of coordinates means.
#[derive(Clone, Copy, PartialEq)]
enum Axes {
    LatitudeLongitude,
    /// Metres east and north.
    Map,
    /// The world's x and z.
    World,
}

/// What one kind of file calls its columns.
pub struct Format {
    race: &'static [Aliases],
    number: Aliases,
    time: Aliases,
    /// The time is a count of these, and not seconds.
    interval_s: Option<f64>,
    position: [Aliases; 2],
    axes: Axes,
    /// A column that tells this format from a later one.
    sign: Option<Aliases>,
}

const PLAIN: Format = Format {
    race: &[&["race_id"]],
    number: &["number", "no", "horse_number"],
    time: &["time_s", "time", "t", "timestamp"],
    interval_s: None,
    position: [&["latitude", "lat"], &["longitude", "lon", "long", "lng"]],
    axes: Axes::LatitudeLongitude,
    sign: None,
};

const NEW_YORK: Format = Format {
    race: NEW_YORK_RACE,
    number: &["program_number"],
    time: &["trakus_index"],
    interval_s: Some(NEW_YORK_INTERVAL_S),
    ..PLAIN
};

const FORMATS: [&Format; 4] = [
    &NEW_YORK,
    &PLAIN,
    // What `furlong race --positions` writes.
    &Format { position: [&["x"], &["z"]], axes: Axes::World, sign: Some(&["lane_m"]), ..PLAIN },
    &Format { position: [&["x", "x_m"], &["y", "y_m"]], axes: Axes::Map, ..PLAIN },
];

/// The format of a tracking file, its first row, and whether that is a header, if `sheet` is one.
pub fn recognise(sheet: &Sheet) -> Option<(&'static Format, Header, bool)> {
    let format = |row: &Header| {
        let needed =
            |format: &Format| [format.number, format.time].into_iter().chain(format.position).chain(format.sign);
        FORMATS.into_iter().find(|format| needed(format).all(|column| row.find(column).is_some()))
    };
    if let Some(header) = sheet.header(|row| format(row).is_some()) {
        return Some((format(&header)?, header, true));
    }
    let is_joined = |row: &Header| {
        let cells = row.names();
        (17..=18).contains(&cells.len())
            && TRACKS.iter().any(|(id, ..)| fold(id) == fold(&cells[0]))
            && values::count(&cells[4]).is_some()
    };
    Some((&NEW_YORK, sheet.header(is_joined)?, false))
}

/// What is known of the race as a whole.
#[derive(Default)]
struct Conditions {
    distance_m: Option<f64>,
    run_up_m: Option<f64>,
    surface: Option<Surface>,
}

/// One runner's rows.
#[derive(Default)]
struct Entrant {
    number: String,
    name: Option<String>,
    jockey: Option<String>,
    official_place: Option<usize>,
    /// Their positions are as the file has them.
    fixes: Vec<Fix>,
}

pub fn read(
    job: &mut Job,
    sheet: Sheet,
    (format, first_row, is_header): (&Format, Header, bool),
    progress: &mut dyn FnMut(u64, u64),
) -> Result<Race, Error> {
    let mut table =
        if is_header { sheet.rows_under(first_row.clone())? } else { sheet.rows_from(first_row.clone())? };
    let header = if is_header { first_row } else { first_row.named(&JOINED) };
    let find = |column: Aliases| header.find(column).unwrap_or_default();
    let (number, time, position) = (find(format.number), find(format.time), format.position.map(find));
    let mut picker = Picker::new(job, format.race.iter().filter_map(|column| header.find(column)).collect());

    let (mut entrants, mut conditions) = (Vec::<Entrant>::new(), Conditions::default());
    let (mut rows, mut fixes, mut blanks) = (0_u64, 0, 0);
    while let Some(row) = table.next_row()? {
        if picker.accepts(row)? {
            row.check_width()?;
            let entrant = entrant(&mut entrants, row, number)?;
            if entrant.fixes.is_empty() {
                entrant.describe(Named { row, header: &header })?;
                conditions.describe(Named { row, header: &header })?;
            }
            match format.fix(row, time, position)? {
                Some(_) if fixes == MOST_FIXES => {
                    return Err(row.error("a race has at most 1.5 million fixes; thin them out"));
                }
                Some(fix) => entrant.fixes.push(fix),
                None => blanks += 1,
            }
            fixes += 1;
        }
        rows += 1;
        if rows % 65_536 == 0 {
            let (read, total) = table.progress();
            progress(read, total);
        }
    }
    job.notes.extend(table.doubt());
    if blanks > 0 {
        job.note(format_args!("rows with no position are left out: {blanks}"));
    }
    let id = picker.finish(job)?.unwrap_or_default();
    entrants.retain(|entrant| !entrant.fixes.is_empty());
    if entrants.is_empty() {
        return Err(job.error("it has no positions under its header"));
    }
    entrants.sort_by_key(|entrant| (leading_number(&entrant.number), entrant.number.clone()));
    if format.interval_s.is_some() {
        consult_tables(job, &id, &mut conditions, &mut entrants)?;
    }
    play(job, format, &id, conditions, entrants)
}

/// The entrant that a row belongs to, which is added if it is new.
fn entrant<'a>(entrants: &'a mut Vec<Entrant>, row: Row, column: usize) -> Result<&'a mut Entrant, Error> {
    let number = values::number(&row.text(column)).ok_or_else(|| row.cell_error(column, NUMBER_REMEDY))?;
    let index = entrants.iter().position(|entrant| entrant.number == number).unwrap_or(entrants.len());
    if index == *RUNNERS.end() {
        return Err(row.error("a race has at most 40 runners; if this is several races, add a race_id column"));
    } else if index == entrants.len() {
        entrants.push(Entrant { number, ..Entrant::default() });
    }
    Ok(&mut entrants[index])
}

impl Format {
    fn fix(&self, row: Row, time: usize, [first, second]: [usize; 2]) -> Result<Option<Fix>, Error> {
        // Of a timestamp, the time of day is enough.
        let clock = |text: &str| parse_time(text.trim_end_matches('Z').rsplit(['T', ' ']).next()?);
        let time_s = match row.number(time) {
            Ok(count) => count.map(|count| count * self.interval_s.unwrap_or(1.0)),
            Err(_) => cell_value(row, time, clock, "write a time in seconds, or as 14:05:31.2")?,
        };
        let time_s = time_s.ok_or_else(|| row.cell_error(time, "every position needs its time"))?;
        let Some((a, b)) = row.number(first)?.zip(row.number(second)?) else { return Ok(None) };
        match self.axes {
            Axes::LatitudeLongitude if a.abs() > 90.0 => {
                Err(row.cell_error(first, "a latitude is from -90 to 90; are latitude and longitude swapped?"))
            }
            Axes::LatitudeLongitude if b.abs() > 180.0 => {
                Err(row.cell_error(second, "a longitude is from -180 to 180"))
            }
            _ if a.abs().max(b.abs()) > 1e8 => Err(row.error("this is not a place on Earth; x and y are in metres")),
            _ => Ok(Some(Fix { time_s, position: DVec2::new(a, b), line: row.line() })),
        }
    }
}

impl Entrant {
    fn describe(&mut self, cells: Named) -> Result<(), Error> {
        let name = |column| cells.value(column, values::name, "a name has at most 60 letters");
        self.name = self.name.take().or(name(&["horse_name", "name", "horse"])?);
        self.jockey = self.jockey.take().or(name(&["jockey"])?);
        self.official_place = self.official_place.or(values::count(&cells.text(&["position_at_finish"])));
        Ok(())
    }
}

impl Conditions {
    fn describe(&mut self, cells: Named) -> Result<(), Error> {
        let in_furlongs = cells.number(&["distance_id"])?.map(|hundredths| hundredths / 100.0 * FURLONG_M);
        self.distance_m = self.distance_m.or(in_furlongs);
        self.run_up_m = self.run_up_m.or(cells.number(&["run_up_distance"])?.map(|feet| feet * FOOT_M));
        if self.distance_m.is_some_and(|distance_m| !DISTANCE_M.contains(&distance_m))
            || self.run_up_m.is_some_and(|run_up_m| !(0.0..=150.0).contains(&run_up_m))
        {
            return Err(cells
                .row
                .error("distance_id is furlongs × 100, from 100 to 3975, and the run-up is up to 490 feet"));
        }
        let surface = Some(fold(&cells.text(&["course_type", "surface"]))).filter(|surface| !surface.is_empty());
        self.surface = self
            .surface
            .or(surface.map(|surface| if surface.starts_with('d') { Surface::Dirt } else { Surface::Turf }));
        Ok(())
    }
}

/// Fills in what New York's other tables know.
fn consult_tables(job: &mut Job, id: &str, conditions: &mut Conditions, entrants: &mut [Entrant]) -> Result<(), Error> {
    let id = canonical(id);
    if conditions.distance_m.is_none() {
        let holding = (RACES, "the distance, the run-up and the surface");
        rows_beside(job, holding, NEW_YORK_RACE, |race| race == id, |cells| conditions.describe(cells))?;
    }
    let mut untracked = Vec::new();
    rows_beside(
        job,
        (RUNNERS_BESIDE, "the names"),
        NEW_YORK_RACE,
        |race| race == id,
        |cells| {
            let number = values::number(&cells.text(NEW_YORK.number));
            match entrants.iter_mut().find(|entrant| Some(&entrant.number) == number.as_ref()) {
                Some(entrant) => entrant.describe(cells)?,
                None => untracked.extend(number),
            }
            Ok(())
        },
    )?;
    if !untracked.is_empty() {
        job.note(format_args!("these ran but were not tracked, and are absent: {}", untracked.join(", ")));
    }
    Ok(())
}

fn play(
    job: &mut Job,
    format: &Format,
    id: &str,
    conditions: Conditions,
    mut entrants: Vec<Entrant>,
) -> Result<Race, Error> {
    let request = job.request;
    let track = id.split_once('-').and_then(|(code, rest)| Some((TRACKS.iter().find(|track| track.0 == code)?, rest)));
    let title = track.and_then(|((_, name, _), rest)| {
        rest.rsplit_once('-').map(|(date, race)| format!("{name} race {race}, {date}"))
    });
    let surveyed = track.map(|((.., line), _)| *line);
    let distance_m = request.distance_m.or(conditions.distance_m);
    match (request.finish_line, surveyed, distance_m) {
        (Some(_), ..) => {}
        (_, Some(_), _) => job.note("the finish is the track's surveyed line"),
        (.., Some(_)) => job
            .note("the finish line is an estimate from the distance and the run-up; --finish-line gives the real one"),
        _ => {
            return Err(
                job.error("it gives neither the distance nor the finish; add --distance, in metres, or --finish-line")
            );
        }
    }

    let first = entrants[0].fixes[0].line;
    let centre = median(entrants.iter().flat_map(|entrant| &entrant.fixes));
    let is_far = |line: [f64; 4]| centre.distance(DVec2::new(line[0], line[1])) > 0.1;
    if format.axes == Axes::LatitudeLongitude && (!(-60.0..72.0).contains(&centre.x) || surveyed.is_some_and(is_far)) {
        let message = format!(
            "this track is not at latitude {:.2}, longitude {:.2}; are those two columns swapped?",
            centre.x, centre.y
        );
        return Err(Error::on_line(job.path, first, message));
    }
    let to_metres = |point: DVec2| (point - centre) * metres_per_unit(format.axes, centre.x);
    let project = |point: DVec2| match format.axes {
        Axes::LatitudeLongitude => DVec2::new(to_metres(point).y, -to_metres(point).x),
        Axes::Map => DVec2::new(to_metres(point).x, -to_metres(point).y),
        Axes::World => to_metres(point),
    };
    entrants.iter_mut().flat_map(|entrant| &mut entrant.fixes).for_each(|fix| fix.position = project(fix.position));

    let seed = request.applied_to(Options::default()).seed;
    let mut runners = field::generate(seed, entrants.iter().map(|entrant| entrant.number.clone()).collect());
    for (runner, entrant) in runners.iter_mut().zip(&mut entrants) {
        runner.name = entrant.name.take().unwrap_or_else(|| field::nameless(&runner.number));
        runner.jockey = entrant.jockey.take();
    }
    let tracking = Tracking {
        title: title.unwrap_or_else(|| job.title()),
        surface: conditions.surface.or(request.course.map(|layout| layout.plan().surface)).unwrap_or(Surface::Turf),
        seed,
        runners,
        fixes: entrants.iter_mut().map(|entrant| std::mem::take(&mut entrant.fixes)).collect(),
        distance_m,
        finish_line: request
            .finish_line
            .or(surveyed)
            .map(|[a, b, c, d]| [DVec2::new(a, b), DVec2::new(c, d)].map(project)),
        run_up_m: conditions.run_up_m.unwrap_or(RUN_UP_M),
        winning_time_s: request.winning_time_s,
    };
    let (mut race, stretch) = replay(tracking).map_err(|fault| match fault.line() {
        Some(line) => Error::on_line(job.path, line, fault),
        None => job.error(fault),
    })?;

    race.options.sim_rate_hz = request.applied_to(race.options).sim_rate_hz;

    match (format.interval_s, request.winning_time_s) {
        (Some(interval_s), None) => job.note(format_args!(
            "the file has no clock, so fixes are taken to be {interval_s} s apart; --winning-time sets it"
        )),
        (Some(interval_s), Some(_)) => {
            job.note(format_args!("the winning time puts fixes {:.4} s apart", interval_s * stretch))
        }
        (None, Some(_)) => job.note(format_args!("the winning time stretches the file's clock by {stretch:.4}")),
        (None, None) => {}
    }
    if !race.results.iter().filter_map(|finish| entrants[finish.runner].official_place).is_sorted() {
        job.note("the tracked order across the line is not the official result");
    }
    Ok(race)
}

/// The middle of some fixes, whatever few of them are wild.
fn median<'a>(fixes: impl Iterator<Item = &'a Fix> + Clone) -> DVec2 {
    DVec2::from_array([0, 1].map(|axis| {
        let mut values: Vec<f64> = fixes.clone().map(|fix| fix.position[axis]).collect();
        let middle = values.len() / 2;
        *values.select_nth_unstable_by(middle, f64::total_cmp).1
    }))
}

/// The size of a unit of each coordinate. A racecourse is small enough to be flat, at the WGS 84 ellipsoid's local scale.
fn metres_per_unit(axes: Axes, latitude: f64) -> DVec2 {
    const EQUATORIAL_RADIUS_M: f64 = 6_378_137.0;
    const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_99;
    if axes != Axes::LatitudeLongitude {
        return DVec2::ONE;
    }
    let (sin, cos) = libm::sincos(latitude.to_radians());
    let flattening = 1.0 - ECCENTRICITY_SQUARED * sin * sin;
    DVec2::new((1.0 - ECCENTRICITY_SQUARED) / flattening, cos) * (EQUATORIAL_RADIUS_M / flattening.sqrt()).to_radians()
}
