//! Draws a plot of the HUD from the samples in the state.

use crate::pack::{Align, Colour, Plot};
use crate::view::draw::{DrawList, Rect};
use crate::world::Samples;

/// `samples` has one entry for each of the plot's lines.
pub fn draw_plot(list: &mut DrawList, plot: &Plot, samples: &[Samples], area: Rect, colour: Colour) {
    let numbers = || samples.iter().flat_map(Samples::iter);
    let bottom = numbers().min().unwrap_or(0).min(0);
    let top = plot.max.unwrap_or_else(|| round_up(numbers().max().unwrap_or(0)));
    let y_of = |number: i64| {
        let share = (number.min(top) as f64 - bottom as f64) / (top as f64 - bottom as f64);
        area.y + (f64::from(area.height - 1) * (1.0 - share)).round() as i32
    };
    list.fill(area, Colour::BLACK.faded(0.35));
    list.outline(area.grown(1), colour.faded(0.4));
    list.text((area.x + 2, area.y + 1), Align::Left, 1, colour.faded(0.7), &top.to_string());
    for (line, samples) in plot.lines.iter().zip(samples) {
        let mut before = None;
        for point in (area.x..).zip(samples.iter().map(y_of)) {
            list.line(before.unwrap_or(point), point, line.colour);
            before = Some(point);
        }
    }
}

/// To one digit with zeros after it, so that the scale seldom changes.
fn round_up(number: i64) -> i64 {
    let mut round_numbers =
        (0..=i64::MAX.ilog10()).flat_map(|zeros| [1, 2, 3, 4, 5, 6, 8].map(|digit| digit * 10_i64.pow(zeros)));
    round_numbers.find(|&round| round >= number).unwrap_or(i64::MAX)
}
