//! Draws one look (its frames, tint and label) at one point of the window.

use super::junctions::drawn_sides;
use crate::game::Game;
use crate::pack::{Autotile, Colour, Frame, GLYPH_HEIGHT, Images, Label, Look};
use crate::source::{Diagnostic, printable};
use crate::view::raster::{DrawList, Rect};
use crate::view::text::TextStyle;
use crate::world::{EntityKey, PIXELS_PER_CELL, Value, Way};

const MAX_LABEL_CHARACTERS: usize = 16;
/// On cells of fewer pixels than this, the labels of neighbouring cells would hide each other.
const MIN_LABELLED_CELL_SIZE: f64 = 7.0;

/// Drawing fails if a variable has the wrong type of value, such as a tint that is not a colour.
pub type DrawResult = Result<(), Diagnostic>;

/// Where and how a look is drawn in one frame.
#[derive(Clone, Copy)]
pub struct Pose {
    pub centre: (i32, i32),
    /// The side of a cell, in pixels.
    pub cell_size: f64,
    pub heading: Option<Way>,
    pub is_moving: bool,
    pub opacity: f64,
    pub owner: LookOwner,
}

impl Pose {
    pub fn at(centre: (i32, i32), cell_size: f64) -> Pose {
        Pose { centre, cell_size, heading: None, is_moving: false, opacity: 1.0, owner: LookOwner::Nobody }
    }

    /// Converts a length in an image, which has `tile_size` pixels to a cell, to a length on screen.
    fn scaled(&self, pixels: i32, tile_size: i32, look: &Look) -> i32 {
        (f64::from(pixels) * look.scale * self.cell_size / f64::from(tile_size)).ceil() as i32
    }

    /// The side of the look's square on screen.
    fn side(&self, look: &Look) -> i32 {
        self.scaled(PIXELS_PER_CELL, PIXELS_PER_CELL, look)
    }
}

/// The cell or entity whose variables a look shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LookOwner {
    /// The look shows no variables, like an icon in the HUD.
    Nobody,
    /// The cell with this index.
    Cell(usize),
    Entity(EntityKey),
}

/// Changes to how an entity is drawn, as while it spins away.
#[derive(Clone, Copy)]
pub struct Distortion {
    /// The number of clockwise quarter turns from the entity's heading.
    pub quarter_turns: usize,
    pub scale: f64,
    pub opacity: f64,
}

impl Distortion {
    pub const NONE: Distortion = Distortion { quarter_turns: 0, scale: 1.0, opacity: 1.0 };
}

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
        let tint = look.tint.colour(|name| self.variable(name, pose.owner))?;
        self.draw_base(list, look, pose, tint);
        self.draw_frame(list, &look.top, look, pose, Colour::WHITE);
        look.label.as_ref().map_or(Ok(()), |label| self.draw_label(list, label, look, pose))
    }

    /// Draws the tinted part of a look, which lies under its `top`: its piece, or else its frames, or else a square.
    pub fn draw_base(&self, list: &mut DrawList, look: &Look, pose: Pose, tint: Colour) {
        let piece = look.autotile.as_ref().map(|pieces| &pieces.frames[self.joined_sides(pieces, pose.owner)]);
        let piece = piece.or_else(|| self.junction(look, pose.owner));
        let frames = piece.filter(|frames| !frames.is_empty()).unwrap_or(&look.frames);
        if frames.is_empty() {
            let side = pose.side(look);
            list.fill(Rect::around(pose.centre, side, side), tint.faded(look.opacity * pose.opacity));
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
        let world = self.game.world();
        let cell = match owner {
            LookOwner::Nobody => None,
            LookOwner::Cell(index) => Some(world.state().grid_size.cell_at(index)),
            LookOwner::Entity(key) => world.slot_of(key).map(|slot| world.entity(slot).cell),
        };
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
        let scaled = |pixels: i32| pose.scaled(pixels, sprite.tile_size, look);
        let rect = Rect::around(pose.centre, scaled(sprite.image.width), scaled(sprite.image.height));
        list.sprite(&sprite.image, rect, tint.faded(look.opacity * pose.opacity));
    }

    /// Draws a label as large as fits the look's square. On tiny cells, a label with variables becomes a dot.
    fn draw_label(&self, list: &mut DrawList, label: &Label, look: &Look, pose: Pose) -> DrawResult {
        let colour = label.colour.colour(|name| self.variable(name, pose.owner))?.faded(look.opacity * pose.opacity);
        let side = pose.side(look);
        let differs_by_cell = matches!(pose.owner, LookOwner::Cell(_)) && label.has_variables();
        if differs_by_cell && pose.cell_size < MIN_LABELLED_CELL_SIZE {
            list.fill(Rect::around(pose.centre, (side + 1) / 2, (side + 1) / 2), colour);
            return Ok(());
        }
        let format_variable = |name: &str| match self.variable(name, pose.owner) {
            Value::Nothing => String::new(),
            value => self.game.rules().format_value(&value),
        };
        let text = printable(&label.format(format_variable), MAX_LABEL_CHARACTERS);
        let size = (side / GLYPH_HEIGHT.max(list.shaper.width(&text, TextStyle::pixel(1)))).max(1);
        let top = pose.centre.1 - GLYPH_HEIGHT * size / 2;
        list.text((pose.centre.0, top), TextStyle::pixel(size).coloured(colour).centred(), &text);
        Ok(())
    }

    /// Looks a variable up by name: on the owning entity, or else on its cell, or else on the game.
    pub fn variable(&self, name: &str, owner: LookOwner) -> Value {
        let (rules, state) = (self.game.rules(), self.game.state());
        let cell = match owner {
            LookOwner::Nobody => return Value::Nothing,
            LookOwner::Cell(index) => index,
            LookOwner::Entity(key) => {
                let Some(slot) = self.game.world().slot_of(key) else { return Value::Nothing };
                if let Some((_, value)) = rules.entity_variables(state, slot).find(|(other, _)| *other == name) {
                    return value.clone();
                }
                self.game.world().cell_index(state.entities[slot].cell)
            }
        };
        if let Some((_, value)) = rules.variables_of_cell(state, cell).find(|(other, _)| *other == name) {
            return value;
        }
        rules.game_variables(state).find(|(other, _)| *other == name).map_or(Value::Nothing, |(_, value)| value.clone())
    }
}
