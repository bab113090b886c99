//! `RACE` and the flags that choose a race, shared by every command that needs one.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::range::{number, whole};
use crate::race::{self, Options, Race};

/// Which race to run.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Race")]
pub struct RaceArgs {
    /// A race card, a list of names, a result table or GPS tracking [default: a made-up race]
    #[arg(value_name = "RACE", help_heading = None)]
    file: Option<PathBuf>,
    /// Picks the runners and their luck
    #[arg(long, value_name = "N", value_parser = whole(0..=u64::MAX))]
    seed: Option<u64>,
    /// The size of a made-up field, 1 to 40 [default: 12]
    #[arg(long, value_name = "N", value_parser = whole(race::RUNNERS))]
    horses: Option<usize>,
    /// In metres, 200 to 8000 [default: 1600]
    #[arg(long, value_name = "M", value_parser = number(race::DISTANCE_M))]
    distance: Option<f64>,
    /// [default: oval]
    #[arg(long, value_name = "NAME", value_parser = ["oval", "tight", "dirt", "straight"])]
    course: Option<String>,
}

impl RaceArgs {
    /// The file that was named, if any.
    pub fn path(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// Simulates or imports the race.
    pub fn load(&self) -> Result<Race> {
        let usual = Options::default();
        let named = |layout: &crate::course::Layout| Some(layout.name()) == self.course.as_deref();
        Ok(Race::simulated(Options {
            seed: self.seed.unwrap_or(usual.seed),
            horses: self.horses.unwrap_or(usual.horses),
            distance_m: self.distance.unwrap_or(usual.distance_m),
            course: crate::course::Layout::ALL.into_iter().find(named).unwrap_or_default(),
            ..usual
        }))
    }

    /// The race after this one.
    pub fn next(&self) -> Self {
        Self { seed: Some(self.seed.unwrap_or(Options::default().seed).wrapping_add(1)), ..self.clone() }
    }

    /// The race in a file that was dropped on the window.
    pub fn opening(&self, path: PathBuf) -> Self {
        Self { file: Some(path), ..Self::default() }
    }
}
