//! Draws the cells of an entity's list as one unbroken body behind it.

use super::camera::corner_of;
use super::look_painter::{Pose, Wearer};
use crate::pack::{Clock, Colour, Trail};
use crate::source::Diagnostic;
use crate::view::draw::DrawList;
use crate::view::scene::Scene;
use crate::world::{Cell, Entity, GridSize, Value};

/// For all the trails of one picture. Past it they are cut short.
pub const MAX_STAMPS: usize = 100_000;
const STAMPS_PER_CELL: f64 = 8.0;
/// Over so many cells at its end, a trail narrows to `TIP_SCALE`.
const TAPER_CELLS: f64 = 2.0;
const TIP_SCALE: f64 = 0.45;

/// A place along a trail.
struct Stamp {
    /// In cells.
    corner: (f64, f64),
    scale: f64,
}

impl Scene<'_> {
    pub fn draw_trail(
        &self,
        list: &mut DrawList,
        entity: &Entity,
        trail: &Trail,
        stamps_left: &mut usize,
    ) -> Result<(), Diagnostic> {
        let wearer = Wearer::Entity(entity.key);
        let cells = cells_in(&self.variable(&trail.variable.name, wearer)).ok_or_else(|| {
            trail.variable.span.error(format!("a trail needs a list of cells, which `{}` is not", trail.variable.name))
        })?;
        let behind = cells.strip_prefix(&[entity.cell]).unwrap_or(&cells);
        // A mover is up to half a cell short of the cell that it occupies, and its tail must not twitch.
        let slack = if self.game.rules().clock == Clock::RealTime { 0.5 } else { 0.0 };
        let spacing = (1.0 / STAMPS_PER_CELL).max(1.0 / self.layout.cell).min(1.0);
        let course = Course { grid_size: self.game.state().grid_size, length: behind.len() as f64 - slack, spacing };
        let stamps = course.stamps(corner_of(entity, self.game, self.glide), behind, *stamps_left);
        *stamps_left -= stamps.len();

        let poses = stamps.iter().rev().flat_map(|stamp| {
            self.layout.centres(stamp.corner).map(|centre| Pose::at(centre, self.layout.cell * stamp.scale))
        });
        let poses: Vec<Pose> = poses.collect();
        let look = &trail.look;
        let tint = look.tint.colour(|name| self.variable(name, wearer))?;
        // All the frames lie under all the tops, so that they can be the body's outline.
        for &pose in &poses {
            self.draw_tinted_part(list, look, pose, tint);
        }
        for &pose in &poses {
            self.draw_frame(list, &look.top, look, pose, Colour::WHITE);
        }
        Ok(())
    }
}

fn cells_in(value: &Value) -> Option<Vec<Cell>> {
    let cell = |item: &Value| if let Value::Cell(cell) = item { Some(*cell) } else { None };
    match value {
        Value::Nothing => Some(Vec::new()),
        Value::List(list) => list.items.iter().map(cell).collect(),
        _ => None,
    }
}

/// Its lengths are in cells.
struct Course {
    grid_size: GridSize,
    length: f64,
    spacing: f64,
}

impl Course {
    /// From the head, through the cells in turn.
    fn stamps(&self, head: (f64, f64), cells: &[Cell], most: usize) -> Vec<Stamp> {
        let GridSize { width, height, wrap_x, wrap_y } = self.grid_size;
        let mut stamps = Vec::new();
        let mut from = head;
        let mut travelled = 0.0;
        for cell in cells {
            let to = (f64::from(cell.x), f64::from(cell.y));
            let dx = shortest_way(to.0 - from.0, width, wrap_x);
            let dy = shortest_way(to.1 - from.1, height, wrap_y);
            let leg = dx.hypot(dy);
            loop {
                let distance = stamps.len() as f64 * self.spacing;
                if distance > self.length || stamps.len() == most {
                    return stamps;
                }
                if distance > travelled + leg || leg == 0.0 {
                    break;
                }
                let share = (distance - travelled) / leg;
                let taper = ((self.length - distance) / TAPER_CELLS).min(1.0);
                let corner = (from.0 + dx * share, from.1 + dy * share);
                stamps.push(Stamp { corner, scale: TIP_SCALE + (1.0 - TIP_SCALE) * taper });
            }
            travelled += leg;
            from = to;
        }
        stamps
    }
}

fn shortest_way(difference: f64, size: i32, wraps: bool) -> f64 {
    let size = f64::from(size);
    if wraps { difference - size * (difference / size).round() } else { difference }
}
