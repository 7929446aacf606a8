//! Draws one look, with its parts, at one point of the window.

use std::sync::Arc;

use super::bar::draw_bar;
use super::junctions::drawn_sides;
use super::label::draw_label;
use super::look_variables::{LookOwner, LookVariables};
use super::pose::{Pose, angle_of, angle_of_way};
use crate::game::Game;
use crate::limits;
use crate::pack::{Autotile, Colour, Frame, Image, Images, Look, Rotation};
use crate::source::Diagnostic;
use crate::view::raster::{DrawList, Rect};
use crate::world::{PIXELS_PER_CELL, Position, Value, Way};

/// Drawing fails if a variable has the wrong type of value, such as a tint that is not a colour.
pub type DrawResult = Result<(), Diagnostic>;

#[derive(Clone, Copy)]
pub struct LookPainter<'a> {
    game: &'a Game,
    images: &'a Images,
    /// The time that picks each animation's frame, in sixtieths of a second.
    clock: u64,
}

impl<'a> LookPainter<'a> {
    pub fn new(game: &'a Game, images: &'a Images, clock: u64) -> LookPainter<'a> {
        LookPainter { game, images, clock }
    }

    pub fn with_clock(self, clock: u64) -> LookPainter<'a> {
        LookPainter { clock, ..self }
    }

    pub fn draw(&self, list: &mut DrawList, look: &Look, pose: Pose) -> DrawResult {
        let variables = self.variables(pose.owner);
        if !variables.shows(look) {
            return Ok(());
        }
        let pose = if look.offset == (0.0, 0.0) { pose } else { pose.moved(look.offset) };
        self.draw_parts(list, look, pose, true)?;
        let tint = look.tint.colour(|name| variables.get(name))?;
        let turned = look.rotation.as_ref().map_or(Ok(pose), |rotation| self.turn(pose, rotation, look))?;
        self.draw_base(list, look, turned, tint);
        self.draw_frame(list, &look.top, look, turned, Colour::WHITE);
        if let Some(bar) = &look.bar {
            draw_bar(list, bar, look, pose, variables);
        }
        if let Some(label) = &look.label {
            draw_label(list, label, look, pose, variables)?;
        }
        self.draw_parts(list, look, pose, false)
    }

    /// Draws the parts that lie behind a look, or those that lie in front of it.
    #[inline]
    fn draw_parts(&self, list: &mut DrawList, look: &Look, pose: Pose, is_behind: bool) -> DrawResult {
        for part in look.parts.iter().filter(|part| part.is_behind == is_behind) {
            if list.items.len() < limits::MAX_DETAILED_FRAME_ITEMS {
                let (cell_size, opacity) = (pose.cell_size * look.scale, pose.opacity * look.opacity);
                self.draw(list, &part.look, Pose { cell_size, opacity, degrees: 0.0, ..pose })?;
            }
        }
        Ok(())
    }

    /// Turns a pose as a look's `rotation` says. It stays as it is if the variable holds nothing or a removed entity.
    fn turn(&self, pose: Pose, rotation: &Rotation, look: &Look) -> Result<Pose, Diagnostic> {
        let variable = match rotation {
            Rotation::Fixed(degrees) => return Ok(Pose { degrees: pose.degrees + degrees, ..pose }),
            Rotation::Variable(variable) => variable,
        };
        let position_of = |owner: LookOwner| self.variables(owner).place().map(|(_, position)| position);
        let target: Option<Position> = match self.variables(pose.owner).get(&variable.name) {
            Value::Nothing => None,
            Value::Int(degrees) => return Ok(Pose { degrees: pose.degrees + (degrees % 360) as f64, ..pose }),
            Value::Way(way) => return Ok(pose.pointing(angle_of_way(way), look)),
            Value::Cell(cell) => Some(cell.into()),
            Value::Entity(key) => position_of(LookOwner::Entity(key)),
            _ => {
                let cause = "it holds no number, direction, cell or entity";
                return Err(variable
                    .span
                    .error(format!("cannot rotate this look by the variable `{}`: {cause}", variable.name)));
            }
        };
        let Some((from, to)) = position_of(pose.owner).zip(target) else { return Ok(pose) };
        let (from, to) = (from.in_cells(), to.in_cells());
        Ok(pose.pointing(angle_of((to.0 - from.0, to.1 - from.1)), look))
    }

    /// Draws the tinted part of a look, which lies under its `top`: its piece, or else its frames, or else a square.
    pub fn draw_base(&self, list: &mut DrawList, look: &Look, pose: Pose, tint: Colour) {
        let piece = look.autotile.as_ref().map(|pieces| &pieces.frames[self.joined_sides(pieces, pose.owner)]);
        let piece = piece.or_else(|| self.junction(look, pose.owner));
        let frames = piece.filter(|frames| !frames.is_empty()).unwrap_or(&look.frames);
        if frames.is_empty() {
            let (width, height) = look.size.unwrap_or((PIXELS_PER_CELL.into(), PIXELS_PER_CELL.into()));
            let size = (pose.length(width, look), pose.length(height, look));
            draw_turned(list, None, size, pose, tint.faded(look.opacity * pose.opacity));
        }
        self.draw_frame(list, frames, look, pose, tint);
    }

    /// The frames for a tile that is a piece of a line, if its neighbours give it other sides than its own.
    fn junction<'l>(&self, look: &'l Look, owner: LookOwner) -> Option<&'l Vec<Frame>> {
        let (Some(piece), LookOwner::Cell(index)) = (&look.line_piece, owner) else { return None };
        let sides = drawn_sides(self.game, self.game.state().grid_size.cell_at(index), piece.sides);
        if sides == piece.sides { None } else { Some(&piece.junctions[sides]) }
    }

    /// A bit mask of the sides on which the owner's cell has a neighbour that the look joins, as walls join walls.
    fn joined_sides(&self, pieces: &Autotile, owner: LookOwner) -> usize {
        let (world, cell) = (self.game.world(), self.variables(owner).place().map(|(cell, _)| cell));
        let joins =
            |side: &Way| cell.is_some_and(|cell| world.kinds_at(cell.offset(side.delta())).intersects(pieces.joins));
        Way::STRAIGHT.into_iter().filter(joins).map(Autotile::side_bit).sum()
    }

    /// Draws the frame of an animation that the clock has reached.
    pub fn draw_frame(&self, list: &mut DrawList, frames: &[Frame], look: &Look, pose: Pose, tint: Colour) {
        if frames.is_empty() {
            return;
        }
        let frame = if look.only_when_moving && !pose.is_moving { 0 } else { self.clock / look.ticks_per_frame };
        let way = pose.heading.unwrap_or(look.facing);
        let sprite = self.images.get(frames[(frame % frames.len() as u64) as usize][way as usize]);
        let scaled = |pixels: i32| pose.scaled(pixels.into(), sprite.tile_size, look);
        let size = (scaled(sprite.image.width), scaled(sprite.image.height));
        draw_turned(list, Some(&sprite.image), size, pose, tint.faded(look.opacity * pose.opacity));
    }

    pub fn variables(&self, owner: LookOwner) -> LookVariables<'a> {
        LookVariables { game: self.game, owner }
    }
}

/// Draws an image, or with `None` a plain rectangle, at the pose's centre and turned as the pose says.
#[inline]
fn draw_turned(list: &mut DrawList, image: Option<&Arc<Image>>, (width, height): (i32, i32), pose: Pose, tint: Colour) {
    match image {
        _ if tint.0[3] > 0 && pose.degrees % 360.0 != 0.0 => {
            list.rotated(image, pose.centre, (width.into(), height.into()), pose.degrees, tint);
        }
        Some(image) => list.sprite(image, Rect::around(pose.centre, width, height), tint),
        None => list.fill(Rect::around(pose.centre, width, height), tint),
    }
}
