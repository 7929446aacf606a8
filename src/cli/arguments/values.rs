//! Parses the values of options. Clap's own parsers are not used, because their messages name Rust types and ranges.

use std::num::{IntErrorKind, ParseIntError};
use std::path::PathBuf;
use std::time::Duration;

use serde_json::Value;

use crate::batch::GameEnd;
use crate::limits;
use crate::pack::to_six_places;
use crate::source::Diagnostic;
use crate::view::Surface;

const MAX_SECONDS: f64 = 1e6;
const MAX_SWEEP_VALUES: usize = 1_000;

pub fn whole_number(text: &str) -> Result<u64, String> {
    text.parse().map_err(|error: ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => "this number is too large".to_owned(),
        _ => "expected a whole number, 0 or more".to_owned(),
    })
}

/// Parses a screen's size in logical pixels, with its density after an `@` unless that is 1.
pub fn screen_size(text: &str) -> Result<Surface, String> {
    let (size, density) = text.split_once('@').unwrap_or((text, "1"));
    let numbers = size.split_once(['x', 'X', '×']).and_then(|(width, height)| {
        Some((width.parse::<u32>().ok()?, height.parse::<u32>().ok()?, density.parse::<f64>().ok()?))
    });
    let (width, height, density) = numbers.ok_or("expected a width and a height, such as 1920x1080 or 390x844@3")?;
    if !(1.0..=4.0).contains(&density) {
        return Err("expected a density from 1 to 4 after the `@`".to_owned());
    }
    let [device_width, device_height] = [width, height].map(|side| (f64::from(side) * density).round() as i32);
    let (min, max) = (limits::MIN_SCREEN_SIDE_PIXELS, limits::MAX_SCREEN_SIDE_PIXELS);
    if width.min(height) < min || device_width.max(device_height) > max {
        return Err(format!(
            "expected sides of at least {min} pixels, and at most {max} once multiplied by the density"
        ));
    }
    Ok(Surface::new(device_width, device_height, density))
}

pub fn number_in_range(min: u64, max: u64) -> impl Fn(&str) -> Result<u64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| (min..=max).contains(number));
        number.ok_or_else(|| format!("expected a whole number from {min} to {max}"))
    }
}

/// Returns a parser for numbers from `min` to the limit on ticks.
pub fn tick_number(min: u64) -> impl Fn(&str) -> Result<u64, String> + Clone {
    number_in_range(min, limits::MAX_TICKS)
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let number = text.parse().ok().filter(|number| (0.0..=MAX_SECONDS).contains(number));
    number.map(Duration::from_secs_f64).ok_or_else(|| format!("expected a number from 0 to {MAX_SECONDS}, such as 0.5"))
}

pub fn key_value(text: &str) -> Result<(String, String), String> {
    let (key, value) = text.split_once('=').filter(|(key, _)| !key.trim().is_empty()).ok_or("expected KEY=VALUE")?;
    Ok((key.trim().to_owned(), value.to_owned()))
}

/// One value of `--keep`, which selects the games to record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeepFilter {
    Seed(u64),
    Outcome(GameEnd),
}

pub fn svg_file(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    let is_another_format = path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("svg"));
    if is_another_format { Err("a chart is SVG, so its name ends in .svg".to_owned()) } else { Ok(path) }
}

pub fn keep_filter(text: &str) -> Result<KeepFilter, String> {
    let outcome = GameEnd::ALL.into_iter().find(|outcome| outcome.name() == text).map(KeepFilter::Outcome);
    let expected = || format!("expected a seed, or one of: {}", GameEnd::ALL.map(GameEnd::name).join(", "));
    outcome.or(text.parse().ok().map(KeepFilter::Seed)).ok_or_else(expected)
}

/// Parses the values of `--sweep`: an inclusive range such as `1..10` or `0..1:0.25`, or a list such as `1,5` or `a,b`.
pub fn sweep_values(text: &str) -> Result<Vec<Value>, Diagnostic> {
    let listed =
        || serde_json::from_str(&format!("[{text}]")).unwrap_or_else(|_| text.split(',').map(Value::from).collect());
    let values = range_values(text).transpose()?.unwrap_or_else(listed);
    if !(1..=MAX_SWEEP_VALUES).contains(&values.len()) {
        return Err(Diagnostic::error(format!("--sweep takes 1 to {MAX_SWEEP_VALUES} values")));
    }
    Ok(values)
}

/// Expands a range, or returns `None` if the text is not a range.
fn range_values(text: &str) -> Option<Result<Vec<Value>, Diagnostic>> {
    let number = |text: &str| text.parse::<f64>().ok().filter(|number| number.is_finite());
    let (range, step) = text.split_once(':').map_or((text, None), |(range, step)| (range, Some(step)));
    let (from, to) = range.split_once("..")?;
    let from = number(from)?;
    let to = number(to.trim_start_matches('='))?;
    let step = match step.map(number) {
        Some(Some(step)) if to_six_places(step) > 0.0 => step,
        None if from.fract() == 0.0 && to.fract() == 0.0 => 1.0,
        _ => return Some(Err(Diagnostic::error("--sweep: this range needs a step above 0, as in 0.1..0.5:0.1"))),
    };
    let numbers = (0..=MAX_SWEEP_VALUES).map(|index| to_six_places(from + step * index as f64));
    let value = |number: f64| if number.fract() == 0.0 { Value::from(number as i64) } else { Value::from(number) };
    Some(Ok(numbers.take_while(|&number| number <= to).map(value).collect()))
}
