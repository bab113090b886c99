//! Charts as data, and their drawing in SVG.

use std::error::Error;
use std::io;

use plotters::prelude::*;

use super::Axis;
use super::axis::FittedAxis;

/// plotters rounds to whole units, so a chart is drawn this much larger than it is shown.
const OVERSIZE: u32 = 4;
/// What a row of charts has of the page, in CSS pixels, and what each chart's frame takes of that.
const ROW_WIDTH: u32 = 1136;
const FRAME_WIDTH: u32 = 46;

/// An sRGB colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Colour(pub u8, pub u8, pub u8);

impl Colour {
    /// For references and limits.
    pub const INK: Self = Self(27, 35, 54);

    /// The colours of series, from Okabe and Ito's set, which most people with colour blindness can tell apart.
    pub fn of_series(index: usize) -> Self {
        let set = [Self(0, 114, 178), Self(213, 94, 0), Self(0, 158, 115), Self(204, 121, 167), Self(230, 159, 0)];
        set[index % set.len()]
    }
}

/// How a series is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    /// A line through the points.
    Line,
    /// A dashed line.
    Dashes,
    /// The points alone.
    Dots,
    /// Both the points and a line.
    LineAndDots,
    /// A line, filled down to the axis.
    Area,
}

/// Points that are drawn alike.
#[derive(Debug, Clone)]
pub struct Series {
    pub(super) label: String,
    pub(super) colour: Colour,
    pub(super) mark: Mark,
    points: Vec<(f64, f64)>,
    line_px: f64,
}

impl Series {
    /// A series of the finite ones of `points`.
    pub fn new(label: impl ToString, colour: Colour, mark: Mark, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let points = points.into_iter().filter(|(x, y)| x.is_finite() && y.is_finite()).collect();
        Self { label: label.to_string(), colour, mark, points, line_px: 2.0 }
    }

    /// The same with a line of this width, so that it still shows under a finer one that coincides with it.
    pub fn with_line_px(self, line_px: f64) -> Self {
        Self { line_px, ..self }
    }
}

/// Series over two axes.
#[derive(Debug, Clone)]
pub struct Chart {
    /// What it shows.
    pub title: String,
    /// The axis across.
    pub x: Axis,
    /// The axis up.
    pub y: Axis,
    /// Drawn in this order.
    pub series: Vec<Series>,
}

impl Chart {
    /// The chart at a size for `across` in a row.
    pub(super) fn svg(&self, across: usize) -> io::Result<String> {
        let mut svg = String::new();
        self.draw(&mut svg, ROW_WIDTH / across as u32 - FRAME_WIDTH)
            .map_err(|error| io::Error::other(error.to_string()))?;
        Ok(svg)
    }

    fn draw(&self, svg: &mut String, width: u32) -> Result<(), Box<dyn Error>> {
        let height = (width * 3 / 4).min(310);
        let area = SVGBackend::with_string(svg, (width * OVERSIZE, height * OVERSIZE)).into_drawing_area();
        let points = || self.series.iter().flat_map(|series| &series.points);
        let x = FittedAxis::new(self.x.scale, points().map(|point| point.0), (width as usize / 50).min(14));
        let y = FittedAxis::new(self.y.scale, points().map(|point| point.1), 8);
        let floor = y.floor();
        let mut chart = ChartBuilder::on(&area)
            .margin_top(10 * OVERSIZE)
            .margin_right(22 * OVERSIZE)
            .x_label_area_size(42 * OVERSIZE)
            .y_label_area_size(62 * OVERSIZE)
            .build_cartesian_2d(x, y)?;
        let lettering = ("sans-serif", 15 * OVERSIZE).into_font().color(&RGBColor(84, 95, 120));
        chart
            .configure_mesh()
            .bold_line_style(RGBColor(231, 234, 241).stroke_width(OVERSIZE))
            .axis_style(RGBColor(170, 178, 196).stroke_width(OVERSIZE))
            .set_all_tick_mark_size(3 * OVERSIZE)
            .label_style(lettering.clone())
            .axis_desc_style(lettering)
            .x_desc(self.x.label)
            .y_desc(self.y.label)
            .draw()?;
        for &Series { colour: Colour(red, green, blue), mark, ref points, line_px, .. } in &self.series {
            let colour = RGBColor(red, green, blue);
            // A line that doubles back in every pixel needs to be fine.
            let line_px = if points.len() > width as usize { 1.0 } else { line_px };
            let stroke = colour.stroke_width((line_px * f64::from(OVERSIZE)) as u32);
            let line = || points.iter().copied();
            match mark {
                Mark::Line | Mark::LineAndDots => chart.draw_series(LineSeries::new(line(), stroke)).map(drop)?,
                Mark::Dashes => {
                    let dashes =
                        DashedLineSeries::new(line(), 5 * OVERSIZE, 4 * OVERSIZE, colour.stroke_width(OVERSIZE));
                    chart.draw_series(dashes)?;
                }
                Mark::Area => {
                    let area =
                        AreaSeries::new(line(), floor, colour.mix(0.25)).border_style(colour.stroke_width(OVERSIZE));
                    chart.draw_series(area)?;
                }
                Mark::Dots => {}
            }
            if matches!(mark, Mark::Dots | Mark::LineAndDots) {
                chart.draw_series(line().map(|point| Circle::new(point, 3 * OVERSIZE, colour.filled())))?;
            }
        }
        Ok(area.present()?)
    }
}
