//! Draws the bar of a look, such as a health bar.

use super::look_variables::LookVariables;
use super::pose::Pose;
use crate::pack::{Bar, Colour, Look};
use crate::view::raster::{DrawList, Rect};
use crate::world::Value;

/// The width of the background that shows round the filled part, in pixels of which a cell has 16.
const BORDER: f64 = 0.4;

/// Draws a bar that fills from the left, or from the bottom if it is higher than it is wide. A variable that holds
/// nothing has no bar.
pub fn draw_bar(list: &mut DrawList, bar: &Bar, look: &Look, pose: Pose, variables: LookVariables) {
    let value = variables.get(&bar.variable.name);
    if value == Value::Nothing {
        return;
    }
    let max = bar.max.number(|variable| variables.get(&variable.name)).max(1);
    let fraction = (value.amount() as f64 / max as f64).clamp(0.0, 1.0);
    let (width, height) = look.size.unwrap_or(Bar::DEFAULT_SIZE);
    let outer = Rect::around(pose.centre, pose.length(width, look), pose.length(height, look));
    let opacity = look.opacity * pose.opacity;
    list.fill(outer, bar.background.faded(opacity));

    let border = pose.length(BORDER, look).min((outer.width.min(outer.height) - 1) / 3);
    let mut inner = outer.inset(border, border);
    // Rounding up keeps a sliver of the bar until the value is 0.
    let filled_length = |length: i32| (f64::from(length) * fraction).ceil() as i32;
    let filled = if height > width {
        inner.cut_bottom(filled_length(inner.height))
    } else {
        inner.cut_left(filled_length(inner.width))
    };
    list.fill(filled, Colour::blend(&bar.colours, fraction).faded(opacity));
}
