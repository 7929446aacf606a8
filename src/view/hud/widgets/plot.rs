//! Draws a HUD item that plots values over time.

use crate::pack::{Align, Colour, Plot};
use crate::view::raster::{DrawList, Rect};
use crate::view::text::TextStyle;
use crate::world::Samples;

/// What darkens the area of a plot.
const SHADE: Colour = Colour([0, 0, 0, 89]);
const CORNER_RADIUS: i32 = 4;

/// A plot's lines at one moment.
pub struct PlotView {
    lines: Vec<(Colour, Samples)>,
    /// The number of samples that fill the plot's width.
    capacity: i32,
    max: Option<i64>,
    pub size: (i32, i32),
}

impl PlotView {
    /// `samples` has one entry for each of the plot's lines.
    pub fn new(plot: &Plot, samples: impl Iterator<Item = Samples>) -> PlotView {
        let lines = plot.lines.iter().map(|line| line.colour).zip(samples).collect();
        PlotView { lines, capacity: plot.width, max: plot.max, size: (plot.width, plot.height) }
    }

    /// Draws the plot, with the value at its top in `label_style`. `behind` is the colour under the plot.
    pub fn draw(&self, list: &mut DrawList, area: Rect, label_style: TextStyle, behind: Colour, is_on_canvas: bool) {
        let numbers = || self.lines.iter().flat_map(|(_, samples)| samples.iter());
        let bottom = numbers().min().unwrap_or(0).min(0);
        let top = self.max.unwrap_or_else(|| round_up(numbers().max().unwrap_or(0)));
        let y_of = |number: i64| {
            let fraction = (number.min(top) as f64 - bottom as f64) / (top as f64 - bottom as f64);
            area.y + (f64::from(area.height - 1) * (1.0 - fraction)).round() as i32
        };
        let (colour, label) = (label_style.colour, top.to_string());
        if is_on_canvas {
            list.fill(area, SHADE);
            list.outline(area.grown(1), colour.faded(0.4));
            list.text((area.x + 2, area.y + 1), label_style.coloured(colour.faded(0.7)), &label);
        } else {
            list.fill_rounded(area.grown(2), CORNER_RADIUS, SHADE);
            let colour = colour.faded(0.6).readable_on(SHADE.over(behind));
            list.text((area.right() - 3, area.y), label_style.coloured(colour).aligned(Align::Right), &label);
        }
        for (colour, samples) in &self.lines {
            let mut previous = None;
            let columns = (0..).map(|index| area.x + index * area.width / self.capacity);
            for point in columns.zip(samples.iter().map(y_of)) {
                list.line(previous.unwrap_or(point), point, *colour);
                previous = Some(point);
            }
        }
    }
}

/// Rounds up to 1, 2, 3, 4, 5, 6 or 8 followed by zeros, such as 300, so that a plot's scale seldom changes.
fn round_up(number: i64) -> i64 {
    let mut round_numbers =
        (0..=i64::MAX.ilog10()).flat_map(|zeros| [1, 2, 3, 4, 5, 6, 8].map(|digit| digit * 10_i64.pow(zeros)));
    round_numbers.find(|&round| round >= number).unwrap_or(i64::MAX)
}
