//! The findings in tables and plain words. Every claim in the words is made from the figures.

use super::integrators::{CASE_S, CASES};
use super::{CameraRun, Judder, Lab, VISIBLE_PX, charts};
use crate::motion::{Integrator, Law};
use crate::report::{Block, Grid, Report, figure};

/// The run of each of [`Law::ALL`] on the same frames.
type Runs = [CameraRun; Law::ALL.len()];

/// The three runs that the verdicts speak of. Tables and charts have every law.
fn compared(runs: &Runs) -> [&CameraRun; 3] {
    [Law::Fixed, Law::Exponential, Law::Exact].map(|law| &runs[law.index()])
}

impl Lab {
    /// The figures, and what they mean.
    pub fn report(&self) -> Report {
        self.compose(|_| None)
    }

    /// The [`Self::report`] with its charts, which take further runs.
    pub fn illustrated_report(&self) -> Report {
        self.compose(|chart| Some(chart()))
    }

    /// `illustrate` decides whether each row of charts is made.
    fn compose(&self, illustrate: impl Fn(&dyn Fn() -> Block) -> Option<Block>) -> Report {
        let heading = |text: &str| Block::Heading(text.into());
        let (steady, uneven) = self.findings.camera.as_chunks().0.split_at(self.settings.rates_fps.len());
        let mut blocks = vec![Block::Text(self.introduction()), heading("Steady frames")];
        blocks.push(Block::Text(self.steady_verdict(steady)));
        blocks.extend(illustrate(&|| self.step_response_charts()));
        blocks.extend(illustrate(&|| self.lag_charts()));
        blocks.extend([camera_table(steady, "Frame rate"), Block::Note(CAMERA_DEFINITIONS.into())]);
        blocks.extend(illustrate(&|| self.error_charts()));

        blocks.push(heading("Uneven frames"));
        if let [runs] = uneven {
            blocks.extend([Block::Text(self.uneven_verdict(runs)), camera_table(uneven, "Frames")]);
            blocks.extend(illustrate(&|| Self::jump_chart(runs)));
        } else {
            blocks.push(Block::Text(UNEVEN_HINT.into()));
        }
        if !self.findings.judder.is_empty() {
            blocks.extend([heading("On the screen"), Block::Text(judder_verdict(&self.findings.judder))]);
            blocks.extend([judder_table(&self.findings.judder), Block::Note(JUDDER_DEFINITION.into())]);
        }

        blocks.extend([heading("From k to λ"), Block::Text(CONVERSION_ADVICE.into()), self.conversion_table()]);
        blocks.extend([heading("Integrators"), Block::Text(self.integrator_verdict())]);
        blocks.extend(illustrate(&charts::area_charts));
        blocks.extend([self.integrator_table(), Block::Note(integrator_definitions())]);
        Report { title: "Camera lab".into(), blocks }
    }

    fn introduction(&self) -> String {
        let (race, smoothing) = (&self.race, self.settings.smoothing);
        format!(
            "These camera laws chase the follow shot of {} ({:.0} m, at about {:.0} m/s): {}. Each is measured against \
             a camera that follows continuously at that λ.",
            race.title,
            race.distance_m,
            race.distance_m / (race.first_home_s() - race.timeline.clock_start_s()),
            Law::ALL.map(|law| format!("{law}, {}", smoothing.with_law(law).description())).join("; ")
        )
    }

    fn steady_verdict(&self, steady: &[Runs]) -> String {
        let [fixed, exponential, exact] = compared(&steady[0]);
        let [last_fixed, last_exponential, _] = compared(&steady[steady.len() - 1]);
        let fps = &fixed.frames;
        let lags = if steady.len() == 1 {
            "It takes two rates to show that a fixed k depends on the frame rate.".into()
        } else {
            format!(
                "A fixed k is a different camera at each frame rate: it trails by {:.2} m at {fps} fps and {:.2} m at {}. \
                 The exponential law's lag changes by {:.2} m between those rates.",
                fixed.lag_m,
                last_fixed.lag_m,
                last_fixed.frames,
                (last_exponential.lag_m - exponential.lag_m).abs()
            )
        };
        let coinciding_fps = self.settings.smoothing.coinciding_fps();
        let coincide = self.settings.rates_fps.iter().find(|&&fps| (fps / coinciding_fps - 1.0).abs() < 0.05);
        format!(
            "{lags} At {fps} fps the exponential law strays up to {} mm from the continuous camera, and the exact law {} mm.{}",
            figure(exponential.max_error_mm),
            figure(exact.max_error_mm),
            coincide.map_or(String::new(), |fps| format!(
                " This k and this λ happen to be nearly the same camera at {fps} fps."
            ))
        )
    }

    fn uneven_verdict(&self, runs: &Runs) -> String {
        let [fixed, exponential, exact] = compared(runs);
        let advice = match [fixed, exponential, exact].map(|run| run.max_jump_px >= VISIBLE_PX) {
            [false, false, false] => "These frames are even enough for any of the laws.",
            [_, false, _] => "The exponential law is enough to keep the picture steady.",
            [_, true, false] => {
                "The exponential law is not enough for these frames; the exact law keeps the picture steady."
            }
            [_, true, true] => "Even the exact law jumps visibly, as the goal curves within these frames.",
        };
        let short = self.settings.frames.as_ref().filter(|source| source.loop_s() < self.race.first_home_s());
        let looping = short.filter(|source| source.capture().is_some()).map_or(String::new(), |source| {
            format!(" The capture lasts {} s, so it is looped through the race.", figure(source.loop_s()))
        });
        format!(
            "On {}, the horses jump on screen by up to {} px from one frame to the next under the fixed law, {} px under \
             the exponential and {} px under the exact. {advice}{looping}",
            fixed.frames,
            figure(fixed.max_jump_px),
            figure(exponential.max_jump_px),
            figure(exact.max_jump_px)
        )
    }

    fn conversion_table(&self) -> Block {
        let rows = self.findings.conversions.iter().map(|of| {
            let given = if of.given == "k" {
                format!("k = {}", self.settings.smoothing.k)
            } else {
                format!("λ = {}", of.lambda)
            };
            let figures = [of.k, of.lambda, of.half_life_s, of.time_constant_s, of.time_to_90_s].map(figure);
            [given, of.fps.to_string()].into_iter().chain(figures).collect()
        });
        let head = ["Given", "Frame rate", "k", "λ (1/s)", "Half-life (s)", "Time constant (s)", "To 90% (s)"];
        Block::Table(Grid::new(1, head, rows))
    }

    fn integrator_verdict(&self) -> String {
        // The shifts come rate by rate, from the lowest, in the order of `Integrator::ALL`.
        let [rectangle, trapezoid] = [0, 1].map(|index| self.findings.finish[index]);
        let swaps = self.findings.finish.iter().filter(|shift| shift.places_swapped > 0);
        let swaps: Vec<_> = swaps.map(|shift| format!("{} at {} fps", shift.integrator, shift.fps)).collect();
        let order = if swaps.is_empty() {
            "No integrator changes the finishing order.".into()
        } else {
            format!("The finishing order changes under {}.", swaps.join(", "))
        };
        format!(
            "Distance is the area under the speed curve. The rectangle rule uses each step's final speed, so it gains \
             ground whenever a horse speeds up: at {} fps it moves this race's finishing times by up to {} ms, where \
             the trapezoid rule moves them by {} ms. {order}",
            rectangle.fps,
            figure(rectangle.max_shift_ms.abs()),
            figure(trapezoid.max_shift_ms.abs())
        )
    }

    fn integrator_table(&self) -> Block {
        let rates_fps = &self.settings.rates_fps;
        let row = |what: String, integrator: Integrator, values: Vec<f64>| {
            [what, integrator.to_string()].into_iter().chain(values.into_iter().map(figure)).collect()
        };
        let cases = self.findings.motion.chunks(rates_fps.len()).map(|errors| {
            let errors_mm = errors.iter().map(|error| 1000.0 * error.error_m).collect();
            row(format!("{} (mm)", errors[0].case), errors[0].integrator, errors_mm)
        });
        let finishes = Integrator::ALL.map(|integrator| {
            let shifts = self.findings.finish.iter().filter(|shift| shift.integrator == integrator);
            row("finishing time (ms)".into(), integrator, shifts.map(|shift| shift.max_shift_ms).collect())
        });
        let head = ["Error at".into(), "Integrator".into()]
            .into_iter()
            .chain(rates_fps.iter().map(|fps| format!("{fps} fps")));
        Block::Table(Grid::new(2, head, cases.chain(finishes)))
    }
}

fn camera_table(runs: &[Runs], frames: &str) -> Block {
    let by_law = (0..Law::ALL.len()).flat_map(|law| runs.iter().map(move |runs| &runs[law]));
    let rows = by_law.map(|run| {
        let figures = [run.max_error_mm, run.max_error_px, run.max_jump_mm, run.max_jump_px].map(figure);
        [run.law.to_string(), run.frames.clone(), format!("{:.3}", run.lag_m)].into_iter().chain(figures).collect()
    });
    Block::Table(Grid::new(1, ["Law", frames, "Lag (m)", "Error (mm)", "Error (px)", "Jump (mm)", "Jump (px)"], rows))
}

fn screen(judder: &Judder) -> String {
    judder.refresh_hz.map_or("as captured".into(), |refresh_hz| format!("at {refresh_hz} Hz"))
}

fn judder_verdict(rows: &[Judder]) -> String {
    let worst = rows.iter().filter(|row| row.max_px >= VISIBLE_PX).max_by(|a, b| a.median_px.total_cmp(&b.median_px));
    let Some(worst) = worst else {
        return "Frames reach the screen at the intervals that they were stepped by, so showing them adds no judder."
            .into();
    };
    let unit = if worst.frames.parse::<f64>().is_ok() { " fps" } else { "" };
    format!(
        "Frames reach the screen at other intervals than they were stepped by. With {}{unit} shown {}, the ground lurches \
         by {} mm ({} px) in the median frame and by up to {} mm ({} px). No camera law can help with this: pace the \
         frames to a whole number of refreshes, or use a variable refresh rate.",
        worst.frames,
        screen(worst),
        figure(worst.median_mm),
        figure(worst.median_px),
        figure(worst.max_mm),
        figure(worst.max_px)
    )
}

fn judder_table(rows: &[Judder]) -> Block {
    let rows = rows.iter().map(|row| {
        let figures = [100.0 * row.dropped_share, row.median_ms, row.median_mm, row.median_px, row.max_mm, row.max_px];
        [row.frames.clone(), screen(row)].into_iter().chain(figures.map(figure)).collect()
    });
    let head = ["Frames", "Shown", "Dropped (%)", "Median (ms)", "(mm)", "(px)", "Largest (mm)", "(px)"];
    Block::Table(Grid::new(2, head, rows))
}

fn integrator_definitions() -> String {
    let cases = CASES.map(|case| format!("{} is {}", case.name, case.description));
    format!(
        "Each error is the distance after {CASE_S} s less the closed form's: {}. The finishing times integrate each \
         runner's own speed curve again; the largest change is shown, and negative is early.",
        cases.join("; ")
    )
}

const CAMERA_DEFINITIONS: &str = "Lag is the median distance from the camera to its goal. Error is the largest distance \
    from the continuous camera. Jump is the largest move from one frame to the next beyond the continuous camera's own, \
    which is what the eye sees as judder. Pixels are how far the horses move in a 1080p picture.";
const UNEVEN_HINT: &str = "Judder comes from uneven frames. Add --frames jitter, --frames hitch, or --frames with a \
    capture of your own game, to see what each law does with them; add --refresh 60 to see what a monitor does.";
const JUDDER_DEFINITION: &str = "The figures are the time stepped between two shown frames less the time between their \
    showings, and how far that moves the ground at this camera's speed. The modelled monitor shows the newest finished \
    frame at each refresh.";
const CONVERSION_ADVICE: &str = "To keep the feel of a k that you tuned, find the row with the frame rate that you \
    tuned it at, and use its λ. Set the two with --k and --rates.";
