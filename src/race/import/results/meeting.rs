//! What is known of a race as a whole, from the flags, the result table, or the table of races beside it.

use crate::course::{Direction, Layout, Plan, Surface};
use crate::race::DISTANCE_M;
use crate::race::import::select::Named;
use crate::race::import::values::{self, parse_laps};
use crate::table::{Error, fold};

/// Everything about a race but its runners.
#[derive(Default)]
pub struct Meeting {
    pub title: Option<String>,
    pub distance_m: Option<f64>,
    /// The built-in course to run on, and its plan with the real surface and direction.
    pub course: Option<(Layout, Plan)>,
    pub laps_s: Option<Vec<f64>>,
}

impl Meeting {
    /// Takes the distance from a row that has one.
    pub fn measure(&mut self, cells: Named) -> Result<(), Error> {
        let metres = |text: &str| {
            let digits = fold(text).trim_end_matches(['m', ' ']).to_owned();
            // No distance is under 200 m, so a mark before the last three of four digits separates thousands.
            let is_grouped = digits.len() == 5 && !digits.as_bytes()[1].is_ascii_digit();
            let digits = if is_grouped { digits.replace([',', '.', ' ', '\''], "") } else { digits.replace(',', ".") };
            digits.parse().ok().filter(|distance_m| DISTANCE_M.contains(distance_m))
        };
        let distance_m =
            cells.value(&["distance_m", "distance", "距離"], metres, "a distance is 200 to 8000 metres")?;
        self.distance_m = self.distance_m.or(distance_m);
        Ok(())
    }

    /// Adds what a row of the table of races says. Where it does not say, horses race in the `usual` direction.
    pub fn describe(&mut self, cells: Named, usual: Direction) -> Result<(), Error> {
        self.measure(cells)?;
        self.laps_s = cells.value(&["laps"], parse_laps, "write laps as 12.1-11.0-11.9")?;

        let [venue, course, surface] = [&["venue"], &["course"], &["surface"]].map(|column| fold(&cells.text(column)));
        let place = [("st", "Sha Tin"), ("hv", "Happy Valley")].into_iter().find(|(code, _)| *code == venue);
        let dated = |(_, place)| format!("{place} race {}, {}", cells.text(&["race_no"]), cells.text(&["date"]));
        self.title = values::name(&cells.text(&["name", "title"])).or_else(|| values::name(&place.map(dated)?));

        // Hong Kong's surface 1 is its all-weather track.
        let is_dirt = ["1", "ダ", "ダート", "dirt"].contains(&surface.as_str());
        let surface = if is_dirt { Surface::Dirt } else { Surface::Turf };
        let direction = match (course.contains('左'), course.contains('右')) {
            (true, _) => Direction::Anticlockwise,
            (_, true) => Direction::Clockwise,
            _ => usual,
        };
        // Sha Tin runs its shortest turf races down a straight. Its others, and Japan's outer tracks, have wide turns.
        let on_sha_tin_turf = venue == "st" && !is_dirt;
        let layout = if course.contains('直') || (on_sha_tin_turf && self.distance_m == Some(1000.0)) {
            Layout::Straight
        } else if on_sha_tin_turf || (course.contains('外') && !is_dirt) {
            Layout::Oval
        } else {
            Layout::nearest(surface, Some(direction))
        };
        let mut plan = layout.plan();
        (plan.surface, plan.direction) = (surface, direction);
        let named = Layout::ALL.into_iter().find(|layout| layout.name() == course);
        self.course = Some(named.map_or((layout, plan), |layout| (layout, layout.plan())));
        Ok(())
    }
}
