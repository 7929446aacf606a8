//! Draws tiles, entities and debug marks.

use super::list::{DrawList, GLYPH_HEIGHT, Item, Rect, text_width};
use super::scene::{DrawingScripts, Scene};
use crate::pack::{Align, Clock, Colour, Label, Look};
use crate::script::Mark;
use crate::source::{Named, printable, unknown};
use crate::world::{Entity, EntityKey, PIXELS_PER_CELL, Presence, UNITS_PER_CELL, Value, Way};

const LABEL_CHARACTERS: usize = 16;

/// How one thing stands in one frame.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub centre: (i32, i32),
    /// Pixels to a cell.
    pub cell: f64,
    pub heading: Option<Way>,
    pub is_moving: bool,
    pub opacity: f64,
    /// The entity whose variables a label shows.
    pub entity: Option<EntityKey>,
}

impl Pose {
    pub fn at(centre: (i32, i32), cell: f64) -> Pose {
        Pose { centre, cell, heading: None, is_moving: false, opacity: 1.0, entity: None }
    }
}

impl Scene<'_> {
    pub(super) fn draw_board(&self, list: &mut DrawList, scripts: &mut DrawingScripts) {
        let rules = self.game.rules();
        let state = self.game.state();
        let layout = self.layout;
        let tile_pose = |number| Pose::at(layout.rect(state.shape.cell(number)).centre(), layout.cell);
        if let Some(backdrop) = &rules.presentation.window.backdrop {
            let before = list.items.len();
            self.draw_look(list, backdrop, tile_pose(0));
            let first_cell = list.items.split_off(before);
            list.items.push(Item::Repeat(first_cell, state.shape, layout.cell));
        }
        if state.shape.wrap_x || state.shape.wrap_y {
            list.items.push(Item::Clip(layout.board));
        }
        for layer in &rules.kinds.layers {
            for (number, &tile) in layer.plane.map_or(&[][..], |plane| state.plane(plane)).iter().enumerate() {
                if let Some(look) = &rules.kinds[tile].look {
                    self.draw_look(list, look, tile_pose(number));
                }
            }
            // The kinds that act first matter most, so they end up on top.
            let kinds: Vec<_> = layer.kinds.iter().collect();
            for entity in
                kinds.into_iter().rev().flat_map(|kind| self.game.world().entities_of(kind.into(), Presence::OnBoard))
            {
                if let Some(look) = self.look_of(entity, scripts) {
                    self.draw_entity(list, entity, look, 1.0);
                }
            }
        }
        list.items.push(Item::Clip(list.bounds()));
    }

    /// Draws the entities that `wanted` picks, faint and in their usual looks.
    pub fn draw_shadows(&self, list: &mut DrawList, wanted: impl Fn(&Entity) -> bool) {
        for entity in self.game.state().entities.iter().filter(|entity| entity.is_on_board() && wanted(entity)) {
            if let Some(look) = &self.game.rules().kinds[entity.key.kind].look {
                self.draw_entity(list, entity, look, 0.5);
            }
        }
    }

    fn look_of(&self, entity: &Entity, scripts: &mut DrawingScripts) -> Option<&Look> {
        let kind = &self.game.rules().kinds[entity.key.kind];
        let named = |name: &str| {
            let found = kind.looks.iter().find(|(known, _)| known == name).map(|(_, look)| look);
            found.ok_or_else(|| unknown("look", name, kind.looks.iter().map(|(known, _)| known.as_str())))
        };
        let pick = |hook: &Named| scripts.run(|onlooker| onlooker.ask(&hook.name, Some(entity.key), named));
        kind.pick_look.as_ref().and_then(pick).or(kind.look.as_ref())
    }

    /// An entity's corner in cells, part of the way through its glide.
    fn corner(&self, entity: &Entity) -> (f64, f64) {
        let is_turn = self.game.rules().clock == Clock::Turns;
        let (dx, dy) = if is_turn { self.game.state().shape.delta(entity.came_from, entity.cell) } else { (0, 0) };
        let along =
            |units: i32, step: i32| f64::from(units) / f64::from(UNITS_PER_CELL) - f64::from(step) * (1.0 - self.glide);
        (along(entity.position.x, dx), along(entity.position.y, dy))
    }

    fn draw_entity(&self, list: &mut DrawList, entity: &Entity, look: &Look, opacity: f64) {
        let shape = self.game.state().shape;
        let (x, y) = self.corner(entity);
        let is_moving = !entity.position.is_aligned() || self.glide < 1.0 && entity.came_from != entity.cell;
        // Whatever is crossing an edge shows on both sides of the board.
        let twin = |at: f64, size: f64| match at {
            ..0.0 => Some(at + size),
            _ if at > size - 1.0 => Some(at - size),
            _ => None,
        };
        let twins = [twin(x, shape.width.into()).map(|x| (x, y)), twin(y, shape.height.into()).map(|y| (x, y))];
        for corner in twins.into_iter().flatten().chain([(x, y)]) {
            let pose = Pose {
                heading: entity.heading,
                is_moving,
                opacity,
                entity: Some(entity.key),
                ..Pose::at(self.layout.centre(corner), self.layout.cell)
            };
            self.draw_look(list, look, pose);
        }
    }

    pub(super) fn draw_look(&self, list: &mut DrawList, look: &Look, pose: Pose) {
        let frame = if look.only_when_moving && !pose.is_moving { 0 } else { self.clock / look.ticks_per_frame };
        let way = pose.heading.unwrap_or(look.facing) as usize;
        let opacity = look.opacity * pose.opacity;
        let scaled =
            |pixels: i32| (f64::from(pixels) * look.scale * pose.cell / f64::from(PIXELS_PER_CELL)).ceil() as i32;
        if look.frames.is_empty() {
            list.fill(
                Rect::around(pose.centre, scaled(PIXELS_PER_CELL), scaled(PIXELS_PER_CELL)),
                look.tint.faded(opacity),
            );
        }
        for (frames, tint) in [(&look.frames, look.tint), (&look.top, Colour::WHITE)] {
            if let Some(sprite) = frames.get((frame % frames.len().max(1) as u64) as usize) {
                let image = self.images.get(sprite[way]);
                list.sprite(
                    image,
                    Rect::around(pose.centre, scaled(image.width), scaled(image.height)),
                    tint.faded(opacity),
                );
            }
        }
        if let Some(label) = &look.label {
            self.draw_label(list, label, Pose { opacity, ..pose }, scaled(PIXELS_PER_CELL));
        }
    }

    /// As large as fits a square of this side.
    fn draw_label(&self, list: &mut DrawList, label: &Label, pose: Pose, side: i32) {
        let rules = self.game.rules();
        let slot = pose.entity.and_then(|key| self.game.world().slot_of(key));
        let value_of = |name: &str| {
            let mut variables = slot.into_iter().flat_map(|slot| rules.entity_variables(self.game.state(), slot));
            let value = variables.find(|(known, value)| *known == name && **value != Value::Nothing);
            value.map(|(_, value)| rules.show(value)).unwrap_or_default()
        };
        let text = printable(&label.spell(value_of), LABEL_CHARACTERS);
        let size = (side / GLYPH_HEIGHT.max(text_width(&text, 1))).max(1);
        let top = pose.centre.1 - GLYPH_HEIGHT * size / 2;
        list.text((pose.centre.0, top), Align::Centre, size, label.colour.faded(pose.opacity), &text);
    }

    pub fn draw_marks<'m>(&self, list: &mut DrawList, marks: impl Iterator<Item = &'m Mark>) {
        let layout = self.layout;
        let line = |list: &mut DrawList, from, to, colour| {
            list.line(from, layout.rect(to).centre(), colour);
            list.outline(Rect::around(layout.rect(to).centre(), 5, 5), colour);
        };
        for mark in marks {
            match *mark {
                Mark::Cell(cell, colour) => {
                    list.fill(layout.rect(cell), colour.faded(0.3));
                    list.outline(layout.rect(cell), colour);
                }
                Mark::Line(from, to, colour) => line(list, layout.rect(from).centre(), to, colour),
                Mark::Tether(key, to, colour) => {
                    let entity = self
                        .game
                        .world()
                        .slot_of(key)
                        .map(|slot| self.game.world().entity(slot))
                        .filter(|entity| entity.is_on_board());
                    if let Some(entity) = entity {
                        line(list, layout.centre(self.corner(entity)), to, colour);
                    }
                }
            }
        }
    }
}
