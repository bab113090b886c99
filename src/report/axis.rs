//! Axes: their scale, and a range and ticks that fit the data.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};
use plotters::coord::types::RangedCoordf64;

/// How values are spread along an axis.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    /// Evenly, over just the values that there are.
    Tight,
    /// Evenly, from 0 and with room above.
    FromZero,
    /// By powers of ten. Values must be above 0.
    Log,
    /// Percentiles below 100, with 90, 99 and 99.9 evenly spaced, because the tail is what matters.
    Percentile,
}

/// One of a chart's axes.
#[derive(Debug, Clone, Copy)]
pub struct Axis {
    /// The quantity and its unit.
    pub label: &'static str,
    /// How it is spread.
    pub scale: Scale,
}

impl Scale {
    /// An axis with this scale.
    pub fn axis(self, label: &'static str) -> Axis {
        Axis { label, scale: self }
    }

    fn position(self, value: f64) -> f64 {
        match self {
            Self::Tight | Self::FromZero => value,
            Self::Log => value.log10(),
            Self::Percentile => -(1.0 - value / 100.0).log10(),
        }
    }
}

/// A scale fitted to data, in the form that plotters draws.
pub(super) struct FittedAxis {
    scale: Scale,
    span: Range<f64>,
    most_ticks: usize,
}

impl FittedAxis {
    pub fn new(scale: Scale, values: impl Iterator<Item = f64>, most_ticks: usize) -> Self {
        let span = values.map(|value| value..value).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
        let Range { start: low, end: high } = span.unwrap_or(1.0..1.0);
        let span = match scale {
            Scale::Tight | Scale::Percentile => low..high,
            Scale::FromZero => 0.0..1.06 * high,
            Scale::Log => low / (high / low).powf(0.03).max(1.1)..high * (high / low).powf(0.03).max(1.1),
        };
        Self { scale, span: span.start..span.end.max(span.start + 1e-6), most_ticks }
    }

    /// The value at which an area under a curve ends.
    pub fn floor(&self) -> f64 {
        self.span.start
    }

    fn log_ticks(&self) -> Vec<f64> {
        let decades = self.span.start.log10().floor() as i32..=self.span.end.log10().ceil() as i32;
        let ticks = |steps: &[f64]| -> Vec<_> {
            let all = decades.clone().flat_map(|decade| steps.iter().map(move |step| step * 10_f64.powi(decade)));
            all.filter(|tick| self.span.contains(tick)).collect()
        };
        let finest_first = [&[1.0, 1.2, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0][..], &[1.0, 2.0, 5.0]];
        finest_first
            .map(ticks)
            .into_iter()
            .find(|ticks| ticks.len() <= self.most_ticks)
            .unwrap_or_else(|| ticks(&[1.0]))
    }
}

impl Ranged for FittedAxis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, &value: &f64, pixels: (i32, i32)) -> i32 {
        let [low, high, at] = [self.span.start, self.span.end, value].map(|value| self.scale.position(value));
        RangedCoordf64::from(low..high).map(&at, pixels)
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        match self.scale {
            _ if hint.weight().allow_light_points() => Vec::new(),
            Scale::Tight | Scale::FromZero => RangedCoordf64::from(self.range()).key_points(self.most_ticks),
            Scale::Log => self.log_ticks(),
            Scale::Percentile => {
                let ticks = [0.0, 50.0, 90.0, 99.0, 99.9, 99.99, 99.999, 99.9999];
                ticks.into_iter().filter(|tick| self.span.contains(tick)).collect()
            }
        }
    }

    fn range(&self) -> Range<f64> {
        self.span.clone()
    }
}

impl ValueFormatter<f64> for FittedAxis {
    fn format(value: &f64) -> String {
        format!("{value:.6}").trim_end_matches('0').trim_end_matches('.').to_owned()
    }
}
