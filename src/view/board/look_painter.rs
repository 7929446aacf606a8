//! Draws one look in one place.

use crate::pack::{Align, Autotile, Colour, Frame, GLYPH_HEIGHT, Label, Look};
use crate::source::{Diagnostic, printable};
use crate::view::draw::{DrawList, Rect, text_width};
use crate::view::scene::Scene;
use crate::world::{EntityKey, PIXELS_PER_CELL, Value, Way};

const LABEL_CHARACTERS: usize = 16;
/// Under this many pixels to a cell, the labels of a board would hide each other.
const SMALLEST_LABELLED_CELL: i32 = 7;

/// How one thing stands in one frame.
#[derive(Clone, Copy)]
pub struct Pose {
    pub centre: (i32, i32),
    /// Pixels to a cell.
    pub cell: f64,
    pub heading: Option<Way>,
    pub is_moving: bool,
    pub opacity: f64,
    pub wearer: Wearer,
}

/// How an entity differs from its usual self.
#[derive(Clone, Copy)]
pub struct Distortion {
    /// Clockwise from its heading.
    pub quarters: usize,
    /// From 0 to 1.
    pub size: f64,
    pub opacity: f64,
}

impl Distortion {
    pub const NONE: Distortion = Distortion { quarters: 0, size: 1.0, opacity: 1.0 };
}

/// Whose variables a look shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wearer {
    /// For an icon in the HUD.
    Nobody,
    /// By its number.
    Cell(usize),
    Entity(EntityKey),
}

impl Pose {
    pub fn at(centre: (i32, i32), cell: f64) -> Pose {
        Pose { centre, cell, heading: None, is_moving: false, opacity: 1.0, wearer: Wearer::Nobody }
    }

    /// A length on screen, of pixels of which `tile_size` make a cell.
    fn scaled(&self, pixels: i32, tile_size: i32, look: &Look) -> i32 {
        (f64::from(pixels) * look.scale * self.cell / f64::from(tile_size)).ceil() as i32
    }

    /// Of the look's square.
    fn side(&self, look: &Look) -> i32 {
        self.scaled(PIXELS_PER_CELL, PIXELS_PER_CELL, look)
    }
}

impl Scene<'_> {
    /// It fails when a variable gives no colour.
    pub fn draw_look(&self, list: &mut DrawList, look: &Look, pose: Pose) -> Result<(), Diagnostic> {
        let tint = look.tint.colour(|name| self.variable(name, pose.wearer))?;
        self.draw_tinted_part(list, look, pose, tint);
        self.draw_frame(list, &look.top, look, pose, Colour::WHITE);
        look.label.as_ref().map_or(Ok(()), |label| self.draw_label(list, label, look, pose))
    }

    pub fn draw_tinted_part(&self, list: &mut DrawList, look: &Look, pose: Pose, tint: Colour) {
        let piece = look.pieces.as_ref().map(|pieces| &pieces.frames[self.joined_sides(pieces, pose.wearer)]);
        let frames = piece.filter(|frames| !frames.is_empty()).unwrap_or(&look.frames);
        if frames.is_empty() {
            let side = pose.side(look);
            list.fill(Rect::around(pose.centre, side, side), tint.faded(look.opacity * pose.opacity));
        }
        self.draw_frame(list, frames, look, pose, tint);
    }

    fn joined_sides(&self, pieces: &Autotile, wearer: Wearer) -> usize {
        let world = self.game.world();
        let cell = match wearer {
            Wearer::Nobody => None,
            Wearer::Cell(number) => Some(world.state().grid_size.cell(number)),
            Wearer::Entity(key) => world.slot_of(key).map(|slot| world.entity(slot).cell),
        };
        let joins = |side: &Way| cell.is_some_and(|cell| world.kinds_at(cell.offset(side.delta())).meets(pieces.joins));
        Way::STRAIGHT.into_iter().filter(joins).map(Autotile::bit_of).sum()
    }

    /// The one of `frames` that is due.
    pub fn draw_frame(&self, list: &mut DrawList, frames: &[Frame], look: &Look, pose: Pose, tint: Colour) {
        if frames.is_empty() {
            return;
        }
        let frame = if look.only_when_moving && !pose.is_moving { 0 } else { self.clock / look.ticks_per_frame };
        let way = pose.heading.unwrap_or(look.facing);
        let sprite = self.render_assets.images.get(frames[(frame % frames.len() as u64) as usize][way as usize]);
        let scaled = |pixels: i32| pose.scaled(pixels, sprite.tile_size, look);
        let rect = Rect::around(pose.centre, scaled(sprite.image.width), scaled(sprite.image.height));
        list.sprite(&sprite.image, rect, tint.faded(look.opacity * pose.opacity));
    }

    /// As large as fits the look's square.
    fn draw_label(&self, list: &mut DrawList, label: &Label, look: &Look, pose: Pose) -> Result<(), Diagnostic> {
        let colour = label.colour.colour(|name| self.variable(name, pose.wearer))?.faded(look.opacity * pose.opacity);
        let side = pose.side(look);
        let is_one_for_each_cell = matches!(pose.wearer, Wearer::Cell(_)) && label.has_variables();
        if is_one_for_each_cell && self.layout.cell < SMALLEST_LABELLED_CELL.into() {
            list.fill(Rect::around(pose.centre, (side + 1) / 2, (side + 1) / 2), colour);
            return Ok(());
        }
        let spell = |name: &str| match self.variable(name, pose.wearer) {
            Value::Nothing => String::new(),
            value => self.game.rules().show(&value),
        };
        let text = printable(&label.spell(spell), LABEL_CHARACTERS);
        let size = (side / GLYPH_HEIGHT.max(text_width(&text, 1))).max(1);
        let top = pose.centre.1 - GLYPH_HEIGHT * size / 2;
        list.text((pose.centre.0, top), Align::Centre, size, colour, &text);
        Ok(())
    }

    /// The entity's variable of this name, or else its cell's, or else the game's.
    pub fn variable(&self, name: &str, wearer: Wearer) -> Value {
        let rules = self.game.rules();
        let state = self.game.state();
        let cell = match wearer {
            Wearer::Nobody => return Value::Nothing,
            Wearer::Cell(number) => number,
            Wearer::Entity(key) => {
                let Some(slot) = self.game.world().slot_of(key) else { return Value::Nothing };
                if let Some((_, own)) = rules.entity_variables(state, slot).find(|(known, _)| *known == name) {
                    return own.clone();
                }
                self.game.world().number_of(state.entities[slot].cell)
            }
        };
        if let Some((_, value)) = rules.variables_of_cell(state, cell).find(|(known, _)| *known == name) {
            return value;
        }
        rules.game_variables(state).find(|(known, _)| *known == name).map_or(Value::Nothing, |(_, value)| value.clone())
    }
}
