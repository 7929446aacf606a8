//! Draws tiles, entities and debug marks.

use super::list::{DrawList, Item, Rect};
use super::looks::{Pose, Wearer};
use super::scene::{DrawingScripts, Scene};
use super::trail::MOST_STAMPS;
use crate::pack::{Clock, Look};
use crate::script::Mark;
use crate::source::{Diagnostic, Named, unknown};
use crate::world::{Entity, Presence, UNITS_PER_CELL};

impl Scene<'_> {
    pub(super) fn draw_board(&self, list: &mut DrawList, scripts: &mut DrawingScripts) {
        let rules = self.game.rules();
        let state = self.game.state();
        let layout = self.layout;
        let mut stamps_left = MOST_STAMPS;
        if let Some(backdrop) = &rules.presentation.window.backdrop {
            scripts.keep_fault(self.draw_backdrop(list, backdrop));
        }
        if state.shape.wrap_x || state.shape.wrap_y {
            list.items.push(Item::Clip(layout.board));
        }
        for layer in &rules.kinds.layers {
            for (number, &tile) in layer.plane.map_or(&[][..], |plane| state.plane(plane)).iter().enumerate() {
                if let Some(look) = &rules.kinds[tile].look {
                    scripts.keep_fault(self.draw_look(list, look, self.pose_of_cell(number)));
                }
            }
            // The kinds that act first matter most, so they end up on top.
            let kinds: Vec<_> = layer.kinds.iter().collect();
            for entity in
                kinds.into_iter().rev().flat_map(|kind| self.game.world().entities_of(kind.into(), Presence::OnBoard))
            {
                let Some(look) = self.look_of(entity, scripts) else { continue };
                if let Some(trail) = &look.trail {
                    scripts.keep_fault(self.draw_trail(list, entity, trail, &mut stamps_left));
                }
                scripts.keep_fault(self.draw_entity(list, entity, look, 1.0));
            }
        }
        list.items.push(Item::Clip(list.bounds()));
    }

    fn draw_backdrop(&self, list: &mut DrawList, look: &Look) -> Result<(), Diagnostic> {
        let shape = self.game.state().shape;
        if !look.variables().is_empty() {
            return (0..shape.area()).try_for_each(|number| self.draw_look(list, look, self.pose_of_cell(number)));
        }
        let before = list.items.len();
        self.draw_look(list, look, self.pose_of_cell(0))?;
        let first_cell = list.items.split_off(before);
        list.items.push(Item::Repeat(first_cell, shape, self.layout.cell));
        Ok(())
    }

    fn pose_of_cell(&self, number: usize) -> Pose {
        let centre = self.layout.rect(self.game.state().shape.cell(number)).centre();
        Pose { wearer: Wearer::Cell(number), ..Pose::at(centre, self.layout.cell) }
    }

    /// Draws the entities that `wanted` picks, faint and in their usual looks.
    pub fn draw_shadows(&self, list: &mut DrawList, wanted: impl Fn(&Entity) -> bool) {
        for entity in self.game.state().entities.iter().filter(|entity| entity.is_on_board() && wanted(entity)) {
            if let Some(look) = &self.game.rules().kinds[entity.key.kind].look {
                // A look that fails is reported where its own game is drawn.
                _ = self.draw_entity(list, entity, look, 0.5);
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
    pub(super) fn corner(&self, entity: &Entity) -> (f64, f64) {
        let has_hopped = self.game.rules().clock == Clock::Turns || entity.position.is_aligned();
        let (dx, dy) = if has_hopped { self.game.state().shape.delta(entity.came_from, entity.cell) } else { (0, 0) };
        let along =
            |units: i32, step: i32| f64::from(units) / f64::from(UNITS_PER_CELL) - f64::from(step) * (1.0 - self.glide);
        (along(entity.position.x, dx), along(entity.position.y, dy))
    }

    fn draw_entity(&self, list: &mut DrawList, entity: &Entity, look: &Look, opacity: f64) -> Result<(), Diagnostic> {
        let is_moving = !entity.position.is_aligned() || self.glide < 1.0 && entity.came_from != entity.cell;
        self.with_twins(self.corner(entity)).try_for_each(|corner| {
            let pose = Pose {
                heading: entity.heading,
                is_moving,
                opacity,
                wearer: Wearer::Entity(entity.key),
                ..Pose::at(self.layout.centre(corner), self.layout.cell)
            };
            self.draw_look(list, look, pose)
        })
    }

    /// Whatever is crossing an edge shows on both sides of the board.
    pub(super) fn with_twins(&self, (x, y): (f64, f64)) -> impl Iterator<Item = (f64, f64)> + use<> {
        let shape = self.game.state().shape;
        let twin = |at: f64, size: f64| match at {
            ..0.0 => Some(at + size),
            _ if at > size - 1.0 => Some(at - size),
            _ => None,
        };
        let twins = [twin(x, shape.width.into()).map(|x| (x, y)), twin(y, shape.height.into()).map(|y| (x, y))];
        twins.into_iter().flatten().chain([(x, y)])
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
