//! Thinning a long series without hiding a spike.

use std::ops::Range;

/// About one for each pixel across the page.
const COLUMNS: usize = 1000;

/// Keeps the lowest and the highest point in each of a thousand columns, so its line looks as the whole series would.
#[derive(Debug, Clone)]
pub struct Envelope {
    span: Range<f64>,
    columns: Vec<Option<[(f64, f64); 2]>>,
}

impl Envelope {
    /// An empty envelope over `span` of x.
    pub fn new(span: Range<f64>) -> Self {
        Self { span, columns: vec![None; COLUMNS] }
    }

    /// Takes in a point.
    pub fn add(&mut self, x: f64, y: f64) {
        let column = (x - self.span.start) / (self.span.end - self.span.start) * COLUMNS as f64;
        let [lowest, highest] = self.columns[(column as usize).min(COLUMNS - 1)].get_or_insert([(x, y); 2]);
        if y < lowest.1 {
            *lowest = (x, y);
        } else if y > highest.1 {
            *highest = (x, y);
        }
    }

    /// The highest point in each of `count` equal stretches.
    pub fn peaks(&self, count: usize) -> Vec<(f64, f64)> {
        let peak = |columns: &[Option<[(f64, f64); 2]>]| {
            columns.iter().flatten().map(|&[_, highest]| highest).max_by(|a, b| a.1.total_cmp(&b.1))
        };
        self.columns.chunks(COLUMNS.div_ceil(count)).filter_map(peak).collect()
    }

    /// The points that were kept, from left to right.
    pub fn points(&self) -> Vec<(f64, f64)> {
        let in_order = |&[a, b]: &[(f64, f64); 2]| if a.0 <= b.0 { [a, b] } else { [b, a] };
        let mut points: Vec<_> = self.columns.iter().flatten().flat_map(in_order).collect();
        points.dedup();
        points
    }
}
