//! Draws the results of a sweep as an SVG chart.

use std::error::Error;
use std::ops::Range;

use plotters::coord::Shift;
use plotters::prelude::{
    ChartBuilder, Color, DrawingArea, ErrorBar, IntoDrawingArea, LineSeries, RGBColor, SVGBackend, TRANSPARENT, WHITE,
};
use serde_json::Value as Json;

use super::statistics::Estimate;
use super::summary::Summary;
use crate::pack::to_six_places;
use crate::source::printable;

const WIDTH: u32 = 760;
const PANEL_HEIGHT: u32 = 250;
const TITLE_HEIGHT: u32 = 40;
const INK: RGBColor = RGBColor(0x1f, 0x66, 0xb5);
const FONT: &str = "sans-serif";
const MAX_NAME_CHARACTERS: usize = 24;

/// One value of the swept setting, and how its games went.
pub struct SweepPoint {
    pub value: Json,
    pub summary: Summary,
}

/// Where the points of a sweep lie from left to right.
struct Axis<'a> {
    setting: &'a str,
    places: Vec<f64>,
    /// For values that are no numbers, which stand one apart.
    names: Option<Vec<String>>,
}

/// A panel each for the win rate, the length and the last value of each of `columns`.
pub fn draw_chart(
    title: &str,
    setting: &str,
    columns: &[&str],
    points: &[SweepPoint],
) -> Result<String, Box<dyn Error>> {
    let axis = Axis::of(setting, points);
    let in_percent =
        |Estimate { low, value, high }| Estimate { low: 100.0 * low, value: 100.0 * value, high: 100.0 * high };
    let win_rates = points.iter().map(|point| Some(in_percent(point.summary.win_rate())));
    let mut panels = vec![("games won (%)".to_owned(), win_rates.collect::<Vec<_>>())];
    let captions = columns.iter().map(|name| format!("mean {name} at the end"));
    for (at, caption) in std::iter::once("mean length (ticks)".to_owned()).chain(captions).enumerate() {
        panels.push((caption, points.iter().map(|point| point.summary.means().get(at)?.estimate()).collect()));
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
) -> Result<(), Box<dyn Error>> {
    let mut points: Vec<(f64, Estimate)> =
        axis.places.iter().zip(estimates).filter_map(|(&x, &estimate)| Some((x, estimate?))).collect();
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    let heights = points.iter().flat_map(|(_, estimate)| [estimate.low, estimate.high]).chain([0.0]);
    let mut chart = ChartBuilder::on(area)
        .caption(caption, (FONT, 17))
        .margin(12)
        .x_label_area_size(42)
        .y_label_area_size(64)
        .build_cartesian_2d(range_around(axis.places.iter().copied()), range_around(heights))?;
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
        chart.draw_series(LineSeries::new(points.iter().map(|(x, estimate)| (*x, estimate.value)), INK))?;
    }
    let bar = |&(x, Estimate { low, value, high }): &(f64, Estimate)| {
        ErrorBar::new_vertical(x, low, value, high, INK.filled(), 8)
    };
    chart.draw_series(points.iter().map(bar))?;
    Ok(())
}

impl<'a> Axis<'a> {
    fn of(setting: &'a str, points: &[SweepPoint]) -> Axis<'a> {
        if let Some(places) = points.iter().map(|point| point.value.as_f64()).collect() {
            return Axis { setting, places, names: None };
        }
        let name =
            |value: &Json| printable(&value.as_str().map_or(value.to_string(), str::to_owned), MAX_NAME_CHARACTERS);
        let names = points.iter().map(|point| name(&point.value)).collect();
        Axis { setting, places: (0..points.len()).map(|at| at as f64).collect(), names: Some(names) }
    }

    fn label(&self, x: f64) -> String {
        let Some(names) = &self.names else { return short_number(x) };
        let at = self.places.iter().position(|place| (place - x).abs() < 1e-6);
        at.map(|at| names[at].clone()).unwrap_or_default()
    }
}

/// With a margin, so that no point lies on the frame.
fn range_around(numbers: impl Iterator<Item = f64> + Clone) -> Range<f64> {
    let least = numbers.clone().fold(f64::INFINITY, f64::min);
    let most = numbers.fold(f64::NEG_INFINITY, f64::max);
    let margin = if most > least { (most - least) * 0.06 } else { 1.0 };
    least - margin..most + margin
}

fn short_number(number: f64) -> String {
    // Adding zero drops the sign of a negative one.
    (to_six_places(number) + 0.0).to_string()
}
