//! Lays out a look's `trail`: an unbroken body behind an entity, made of overlapping copies of a look ("stamps").

use super::board_layout::BoardPoint;
use super::board_view::BoardView;
use crate::pack::Clock;
use crate::world::{Cell, Entity, GridSize, Value};

/// The limit on stamps for all the trails of one picture. Past it, trails are cut short.
pub(super) const MAX_STAMPS: usize = 100_000;
const STAMPS_PER_CELL: f64 = 8.0;
/// Over this many cells at its end, a trail narrows to `TIP_SCALE`.
const TAPER_CELLS: f64 = 2.0;
const TIP_SCALE: f64 = 0.45;

/// The cells in a trail's variable, or `None` if it holds anything but a list of cells or `()`.
pub(super) fn trail_cells(value: &Value) -> Option<Vec<Cell>> {
    let cell = |item: &Value| if let Value::Cell(cell) = item { Some(*cell) } else { None };
    match value {
        Value::Nothing => Some(Vec::new()),
        Value::List(list) => list.items.iter().map(cell).collect(),
        _ => None,
    }
}

/// The position and scale of each stamp on the line that runs from `head` through the cells, up to `max` of them.
pub(super) fn trail_stamps(view: &BoardView, head: &Entity, cells: &[Cell], max: usize) -> Vec<(BoardPoint, f64)> {
    let GridSize { width, height, wrap_x, wrap_y } = view.game.state().grid_size;
    let cells = cells.strip_prefix(&[head.cell]).unwrap_or(cells);
    // In real time an entity is up to half a cell short of the cell that it occupies, and its tail must not twitch.
    let slack = if view.game.rules().clock == Clock::RealTime { 0.5 } else { 0.0 };
    let length = cells.len() as f64 - slack;
    let spacing = (1.0 / STAMPS_PER_CELL).max(1.0 / view.layout.cell_size).min(1.0);
    let mut stamps = Vec::new();
    let mut from = view.position_of(head);
    let mut travelled = 0.0;
    for cell in cells {
        let to = (f64::from(cell.x), f64::from(cell.y));
        let dx = wrapped_difference(to.0 - from.0, width, wrap_x);
        let dy = wrapped_difference(to.1 - from.1, height, wrap_y);
        let segment_length = dx.hypot(dy);
        loop {
            let distance = stamps.len() as f64 * spacing;
            if distance > length || stamps.len() == max {
                return stamps;
            }
            if distance > travelled + segment_length || segment_length == 0.0 {
                break;
            }
            let fraction = (distance - travelled) / segment_length;
            let taper = ((length - distance) / TAPER_CELLS).min(1.0);
            stamps.push(((from.0 + dx * fraction, from.1 + dy * fraction), TIP_SCALE + (1.0 - TIP_SCALE) * taper));
        }
        travelled += segment_length;
        from = to;
    }
    stamps
}

fn wrapped_difference(difference: f64, size: i32, wraps: bool) -> f64 {
    let size = f64::from(size);
    if wraps { difference - size * (difference / size).round() } else { difference }
}
