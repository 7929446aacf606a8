//! Draws the results of a sweep as an SVG chart.

use std::error::Error;
use std::ops::Range;

use plotters::coord::Shift;
use plotters::prelude::{
    ChartBuilder, Color, DrawingArea, ErrorBar, IntoDrawingArea, LineSeries, RGBColor, SVGBackend, TRANSPARENT, WHITE,
};
use serde_json::Value as Json;

use super::summary::{Estimate, Summary};
use crate::pack::to_six_places;
use crate::source::printable;

const WIDTH: u32 = 760;
const PANEL_HEIGHT: u32 = 250;
const TITLE_HEIGHT: u32 = 40;
const LINE_COLOUR: RGBColor = RGBColor(0x1f, 0x66, 0xb5);
const FONT: &str = "sans-serif";
const MAX_NAME_CHARACTERS: usize = 24;

type ChartResult<T = ()> = Result<T, Box<dyn Error>>;

/// One value of the swept setting, with the totals of its games.
pub struct SweepPoint {
    pub value: Json,
    pub summary: Summary,
}

/// The horizontal axis, with a position for each point of the sweep.
struct Axis<'a> {
    setting: &'a str,
    positions: Vec<f64>,
    /// The labels, if the values are not all numbers. Such values are placed one unit apart.
    names: Option<Vec<String>>,
}

/// Draws a panel for the win rate, one for the games' length, and one for the final value of each of `columns`.
pub fn draw_chart(title: &str, setting: &str, columns: &[&str], points: &[SweepPoint]) -> ChartResult<String> {
    let axis = Axis::of(setting, points);
    let win_rates = points.iter().map(|point| Some(point.summary.win_rate().in_percent()));
    let mut panels = vec![("games won (%)".to_owned(), win_rates.collect::<Vec<_>>())];
    let captions = columns.iter().map(|name| format!("mean {name} at the end"));
    for (index, caption) in std::iter::once("mean length (ticks)".to_owned()).chain(captions).enumerate() {
        panels.push((caption, points.iter().map(|point| point.summary.means().get(index)?.estimate()).collect()));
    }

    let mut svg = String::new();
    let size = (WIDTH, TITLE_HEIGHT + PANEL_HEIGHT * panels.len() as u32);
    let page = SVGBackend::with_string(&mut svg, size).into_drawing_area();
    page.fill(&WHITE)?;
    let below_title = page.titled(&printable(title, 90), (FONT, 20))?;
    for (area, (caption, estimates)) in below_title.split_evenly((panels.len(), 1)).iter().zip(&panels) {
        draw_panel(area, caption, &axis, estimates)?;
    }
    page.present()?;
    drop((page, below_title));
    Ok(svg)
}

fn draw_panel(
    area: &DrawingArea<SVGBackend, Shift>,
    caption: &str,
    axis: &Axis,
    estimates: &[Option<Estimate>],
) -> ChartResult {
    let mut points: Vec<(f64, Estimate)> =
        axis.positions.iter().zip(estimates).filter_map(|(&x, &estimate)| Some((x, estimate?))).collect();
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    let heights = points.iter().flat_map(|(_, estimate)| [estimate.low, estimate.high]).chain([0.0]);
    let mut chart = ChartBuilder::on(area)
        .caption(caption, (FONT, 17))
        .margin(12)
        .x_label_area_size(42)
        .y_label_area_size(64)
        .build_cartesian_2d(range_around(axis.positions.iter().copied()), range_around(heights))?;
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .label_style((FONT, 15))
        .x_desc(axis.setting)
        .x_labels(axis.names.as_ref().map_or(10, |names| (names.len() + 2).min(12)))
        .y_labels(6)
        .x_label_formatter(&|&x| axis.label(x))
        .y_label_formatter(&|&y| short_number(y))
        .draw()?;
    if axis.names.is_none() {
        chart.draw_series(LineSeries::new(points.iter().map(|(x, estimate)| (*x, estimate.value)), LINE_COLOUR))?;
    }
    let bar = |&(x, Estimate { low, value, high }): &(f64, Estimate)| {
        ErrorBar::new_vertical(x, low, value, high, LINE_COLOUR.filled(), 8)
    };
    chart.draw_series(points.iter().map(bar))?;
    Ok(())
}

impl<'a> Axis<'a> {
    fn of(setting: &'a str, points: &[SweepPoint]) -> Axis<'a> {
        if let Some(positions) = points.iter().map(|point| point.value.as_f64()).collect() {
            return Axis { setting, positions, names: None };
        }
        let name =
            |value: &Json| printable(&value.as_str().map_or(value.to_string(), str::to_owned), MAX_NAME_CHARACTERS);
        let names = points.iter().map(|point| name(&point.value)).collect();
        Axis { setting, positions: (0..points.len()).map(|index| index as f64).collect(), names: Some(names) }
    }

    fn label(&self, x: f64) -> String {
        let Some(names) = &self.names else { return short_number(x) };
        let index = self.positions.iter().position(|position| (position - x).abs() < 1e-6);
        index.map(|index| names[index].clone()).unwrap_or_default()
    }
}

/// Returns a range that covers `numbers` with a margin, so that no point lies on the frame.
fn range_around(numbers: impl Iterator<Item = f64> + Clone) -> Range<f64> {
    let min = numbers.clone().fold(f64::INFINITY, f64::min);
    let max = numbers.fold(f64::NEG_INFINITY, f64::max);
    let margin = if max > min { (max - min) * 0.06 } else { 1.0 };
    min - margin..max + margin
}

fn short_number(number: f64) -> String {
    // Adding zero turns -0 into 0.
    (to_six_places(number) + 0.0).to_string()
}
