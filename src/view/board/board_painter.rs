//! Draws tiles, entities and debug marks.

use std::cmp::Reverse;

use super::camera::corner_of;
use super::fog_of_war::{Knowing, Knowledge, check_sight};
use super::look_painter::{Distortion, Pose, Wearer};
use super::trail::MAX_STAMPS;
use crate::pack::{Colour, Look};
use crate::script::DebugMark;
use crate::source::{Diagnostic, Named, unknown};
use crate::view::draw::{DrawItem, DrawList, Rect};
use crate::view::scene::{DrawingScripts, Placed, Scene};
use crate::world::{Cell, Entity, GridSize, KindId, KindSet, Presence};

impl Scene<'_> {
    pub fn draw_board(&self, list: &mut DrawList, scripts: &mut DrawingScripts) {
        let rules = self.game.rules();
        let state = self.game.state();
        let knowledge = Knowledge::of(self.game, self.debug.is_some());
        scripts.keep_fault(check_sight(self.game));
        let mut stamps_left = MAX_STAMPS;
        self.clip_to_view(list);
        if let Some(backdrop) = &rules.presentation.window.backdrop {
            scripts.keep_fault(self.draw_backdrop(list, backdrop, &knowledge));
        }
        self.draw_grid(list);
        self.draw_joined_edges(list);
        if state.grid_size.wrap_x || state.grid_size.wrap_y {
            list.items.push(DrawItem::Clip(self.layout.board));
        }
        let flashes = self.flashes();
        let hidden = self.kinds_hidden_by_effects();
        let effects = self.placed_effects(&knowledge);
        let spins: Vec<_> = effects.iter().filter_map(Placed::spin).collect();
        let spin_of = |entity: &Entity| spins.iter().find(|(key, _)| *key == entity.key).map(|&(_, spin)| spin);
        for (id, layer) in rules.kinds.layers.iter_enumerated() {
            self.draw_cues(list, Some(id), &knowledge, scripts);
            if let Some(plane) = layer.plane {
                self.draw_tiles(list, state.plane(plane), &flashes, &knowledge, scripts);
            }
            let mut entities = self.entities_in_view(layer.kinds, &knowledge);
            if hidden != KindSet::EMPTY || !spins.is_empty() {
                entities.retain(|entity| !hidden.contains(entity.key.kind));
                // Under the others of its layer, so that a victim does not seem to be the winner.
                entities.sort_by_key(|entity| spin_of(entity).is_none());
            }
            for entity in entities {
                let Some(look) = self.look_of(entity, scripts) else { continue };
                let first_item = list.items.len();
                if let Some(trail) = &look.trail {
                    scripts.keep_fault(self.draw_trail(list, entity, trail, &mut stamps_left));
                }
                scripts.keep_fault(self.draw_entity(list, entity, look, spin_of(entity).unwrap_or(Distortion::NONE)));
                list.light_up(first_item, flashes[entity.key.kind.index()]);
            }
        }
        self.draw_cues(list, None, &knowledge, scripts);
        self.dim_what_is_not_seen(list, &knowledge);
        for placed in &effects {
            self.draw_animation(list, placed, scripts);
        }
        self.flash_board(list);
        list.items.push(DrawItem::Clip(list.bounds()));
    }

    fn draw_tiles(
        &self,
        list: &mut DrawList,
        tiles: &[KindId],
        flashes: &[Option<Colour>],
        knowledge: &Knowledge,
        scripts: &mut DrawingScripts,
    ) {
        for (number, cell) in self.known_cells(knowledge) {
            if let Some(look) = &self.game.rules().kinds[tiles[number]].look {
                let first_item = list.items.len();
                scripts.keep_fault(self.draw_look(list, look, self.pose_of_cell(number, cell)));
                list.light_up(first_item, flashes[tiles[number].index()]);
            }
        }
    }

    /// Keeps what follows out of the HUD, while the board is larger than its view.
    pub fn clip_to_view(&self, list: &mut DrawList) {
        if self.layout.scrolls() {
            list.items.push(DrawItem::Clip(self.layout.board));
        }
    }

    /// The number of each cell to draw, and where it lies, which is off the board across an edge that wraps.
    pub fn known_cells(&self, knowledge: &Knowledge) -> impl Iterator<Item = (usize, Cell)> {
        let grid_size = self.game.state().grid_size;
        let cells = self.layout.shown_cells(self.render_assets.overhang);
        let numbered = cells.filter_map(move |cell| Some((grid_size.number(cell)?, cell)));
        numbered.filter(|&(number, _)| knowledge.of_cell(number) != Knowing::Unknown)
    }

    /// The kinds that act first matter most, so they come last and end up on top.
    pub fn entities_in_view(&self, kinds: KindSet, knowledge: &Knowledge) -> Vec<&Entity> {
        let world = self.game.world();
        let all_kinds = &self.game.rules().kinds;
        // A trail can reach into the view from anywhere.
        let is_wanted_anywhere =
            |kind| !self.layout.scrolls() || all_kinds[kind].all_looks().any(|look| look.trail.is_some());
        let entity_kinds = || kinds.iter().filter(|&kind| !all_kinds[kind].is_tile());
        let anywhere: KindSet = entity_kinds().filter(|&kind| is_wanted_anywhere(kind)).collect();
        let nearby: KindSet = entity_kinds().filter(|&kind| !anywhere.contains(kind)).collect();
        let mut entities: Vec<&Entity> = world.entities_of(anywhere, Presence::OnBoard).collect();
        if nearby != KindSet::EMPTY {
            // One that is gliding out of view is already in the next cell.
            let cells = self.layout.shown_cells(self.render_assets.overhang + 1);
            entities.extend(cells.flat_map(|cell| world.entities_at(cell, nearby)));
        }
        entities.retain(|entity| knowledge.shows_entities_at(world.number_of(entity.cell)));
        entities.sort_by_key(|entity| (Reverse(entity.key.kind), entity.key.id));
        entities.dedup_by_key(|entity| entity.key);
        entities
    }

    fn draw_backdrop(&self, list: &mut DrawList, look: &Look, knowledge: &Knowledge) -> Result<(), Diagnostic> {
        if !look.variables().is_empty() || look.pieces.is_some() || knowledge.is_partial() {
            let mut cells = self.known_cells(knowledge);
            return cells.try_for_each(|(number, cell)| self.draw_look(list, look, self.pose_of_cell(number, cell)));
        }
        let (columns, rows) = self.layout.shown(self.render_assets.overhang);
        let before = list.items.len();
        self.draw_look(list, look, self.pose_of_cell(0, Cell::new(columns.start, rows.start)))?;
        let first_cell = list.items.split_off(before);
        let grid_size = GridSize { width: columns.len() as i32, height: rows.len() as i32, ..GridSize::default() };
        list.items.push(DrawItem::Repeat(first_cell, grid_size, self.layout.cell));
        Ok(())
    }

    fn dim_what_is_not_seen(&self, list: &mut DrawList, knowledge: &Knowledge) {
        let window = &self.game.rules().presentation.window;
        let Some(sight) = window.viewing.sight else { return };
        for (number, cell) in self.known_cells(knowledge) {
            if knowledge.of_cell(number) == Knowing::Remembered {
                let rect = self.layout.rect_around(self.pose_of_cell(number, cell).centre);
                list.fill(rect, window.background.faded(sight.dimming));
            }
        }
    }

    pub fn pose_of_cell(&self, number: usize, cell: Cell) -> Pose {
        let centre = self.layout.unwrapped_centre((cell.x.into(), cell.y.into()));
        Pose { wearer: Wearer::Cell(number), ..Pose::at(centre, self.layout.cell) }
    }

    /// Draws the entities that `wanted` picks, faint and in their usual looks.
    pub fn draw_shadows(&self, list: &mut DrawList, wanted: impl Fn(&Entity) -> bool) {
        for entity in self.game.state().entities.iter().filter(|entity| entity.is_on_board() && wanted(entity)) {
            if let Some(look) = &self.game.rules().kinds[entity.key.kind].look {
                // A look that fails is reported where its own game is drawn.
                _ = self.draw_entity(list, entity, look, Distortion { opacity: 0.5, ..Distortion::NONE });
            }
        }
    }

    fn look_of(&self, entity: &Entity, scripts: &mut DrawingScripts) -> Option<&Look> {
        let kind = &self.game.rules().kinds[entity.key.kind];
        let named = |name: &str| {
            let found = kind.looks.iter().find(|(known, _)| known == name).map(|(_, look)| look);
            found.ok_or_else(|| unknown("look", name, kind.looks.iter().map(|(known, _)| known.as_str())))
        };
        let pick = |hook: &Named| scripts.run(|read_only_scripts| read_only_scripts.ask(hook, Some(entity.key), named));
        kind.pick_look.as_ref().and_then(pick).or(kind.look.as_ref())
    }

    pub fn draw_entity(
        &self,
        list: &mut DrawList,
        entity: &Entity,
        look: &Look,
        distortion: Distortion,
    ) -> Result<(), Diagnostic> {
        let is_moving = !entity.position.is_aligned() || self.glide < 1.0 && entity.came_from != entity.cell;
        self.layout.centres(corner_of(entity, self.game, self.glide)).try_for_each(|centre| {
            let pose = Pose {
                heading: Some(entity.heading.unwrap_or(look.facing).turned(distortion.quarters)),
                is_moving,
                opacity: distortion.opacity,
                wearer: Wearer::Entity(entity.key),
                ..Pose::at(centre, self.layout.cell * distortion.size)
            };
            self.draw_look(list, look, pose)
        })
    }

    pub fn draw_marks<'m>(&self, list: &mut DrawList, marks: impl Iterator<Item = &'m DebugMark>) {
        let layout = self.layout;
        let line = |list: &mut DrawList, from, to, colour| {
            list.line(from, layout.rect(to).centre(), colour);
            list.outline(Rect::around(layout.rect(to).centre(), 5, 5), colour);
        };
        self.clip_to_view(list);
        for mark in marks {
            match *mark {
                DebugMark::Cell(cell, colour) => {
                    list.fill(layout.rect(cell), colour.faded(0.3));
                    list.outline(layout.rect(cell), colour);
                }
                DebugMark::Line(from, to, colour) => line(list, layout.rect(from).centre(), to, colour),
                DebugMark::Tether(key, to, colour) => {
                    let entity = self
                        .game
                        .world()
                        .slot_of(key)
                        .map(|slot| self.game.world().entity(slot))
                        .filter(|entity| entity.is_on_board());
                    if let Some(entity) = entity {
                        line(list, layout.centre(corner_of(entity, self.game, self.glide)), to, colour);
                    }
                }
            }
        }
        list.items.push(DrawItem::Clip(list.bounds()));
    }
}
