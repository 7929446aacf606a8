//! The values that `--sweep` gives a setting.

use serde_json::Value;

use crate::pack::to_six_places;
use crate::source::Diagnostic;

const MAX_VALUES: usize = 1_000;

/// `1..10` or `0..1:0.25` with both ends, JSON values between commas, or words between commas.
pub fn sweep_values(text: &str) -> Result<Vec<Value>, Diagnostic> {
    let listed =
        || serde_json::from_str(&format!("[{text}]")).unwrap_or_else(|_| text.split(',').map(Value::from).collect());
    let values = range_values(text).transpose()?.unwrap_or_else(listed);
    if !(1..=MAX_VALUES).contains(&values.len()) {
        return Err(Diagnostic::error(format!("--sweep takes 1 to {MAX_VALUES} values")));
    }
    Ok(values)
}

/// `None` when the text is no range.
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
    let numbers = (0..=MAX_VALUES).map(|at| to_six_places(from + step * at as f64)).take_while(|&number| number <= to);
    let value = |number: f64| if number.fract() == 0.0 { Value::from(number as i64) } else { Value::from(number) };
    Some(Ok(numbers.map(value).collect()))
}
