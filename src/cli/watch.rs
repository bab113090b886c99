//! `furlong watch`, which is also plain `furlong`: the window.

use std::fmt::Write;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::race_args::RaceArgs;
use super::show::{DEFAULT_FPS, ShowArgs};
use super::span::{time_s, within_broadcast};
use super::{output, range};
use crate::app::{self, RaceSource, WindowOptions};
use crate::hud;
use crate::race::Race;

const EXAMPLES: &str = "\
Examples:
  furlong watch --horses 18 --distance 2400 --seed 7
  furlong watch --camera fixed --fps 20 --trace frames.csv
  furlong watch --split
  furlong watch --shot follow --frames hitch";

/// Open the window (the default)
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, after_long_help = format!("{EXAMPLES}\n\n{}", keys()))]
pub struct Args {
    #[command(flatten)]
    show: ShowArgs,

    /// Start this many seconds after the gate opens [default: at the line-up]
    #[arg(long, value_name = "S", value_parser = time_s, help_heading = "Window")]
    from: Option<f64>,

    /// Do not wait for the monitor
    #[arg(long, help_heading = "Window")]
    no_vsync: bool,

    /// Close the window after this many seconds
    #[arg(long, value_name = "S", value_parser = range::number(0.0..=1e7), help_heading = "Window")]
    quit_after: Option<f64>,
}

impl Args {
    /// The RACE argument.
    pub fn race_path(&self) -> Option<&Path> {
        self.show.race.path()
    }
}

fn keys() -> String {
    hud::key_help().fold(String::from("Keys:"), |mut text, (key, meaning)| {
        let _ = write!(text, "\n  {key:<8}{meaning}");
        text
    })
}

impl RaceSource for RaceArgs {
    fn race(&self) -> Result<Race, String> {
        self.load().map_err(|error| format!("{error:#}"))
    }

    fn another(&self) -> Arc<dyn RaceSource> {
        Arc::new(self.next())
    }

    fn dropped(&self, path: &Path) -> Arc<dyn RaceSource> {
        Arc::new(self.opening(path.to_owned()))
    }
}

pub fn run(args: Args) -> Result<()> {
    let mut setup = args.show.load(args.show.frames.fps.unwrap_or(DEFAULT_FPS))?;
    if let Some(from_s) = args.from {
        let broadcast = &mut setup.broadcast;
        broadcast.seek(within_broadcast("--from", from_s, broadcast)?);
    }
    let options = WindowOptions {
        frame_limit_fps: args.show.frames.fps,
        vsync: !args.no_vsync,
        quit_after: args.quit_after.map(Duration::from_secs_f64),
        races: Arc::new(args.show.race.clone()),
        on_fatal: output::fail,
    };
    Ok(app::watch(setup, options)?)
}
