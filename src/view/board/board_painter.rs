//! Draws a board: its backdrop and grid, and then the cues, tiles and entities of each layer.

use super::board_view::{BoardView, CellVisibility, check_sight};
use super::drawing_scripts::DrawingScripts;
use super::guide_lines::{draw_grid, draw_joined_edge, has_room_for_guides};
use super::look::{Distortion, DrawResult, LookOwner, LookPainter, Pose};
use super::trail::{MAX_STAMPS, trail_cells, trail_stamps};
use crate::game::{CueMarks, ReadOnlyScripts};
use crate::limits;
use crate::pack::{BoardLayerId, Colour, Look, Trail};
use crate::script::DebugMark;
use crate::source::{Named, unknown_name};
use crate::view::raster::{DrawList, Projection, Rect};
use crate::world::{Area, Cell, Entity, EntityKey, GridSize, KindId, KindSet, Way};

/// How the running effects change the tiles and entities in one frame.
pub struct BoardEffects {
    /// The colour in which each kind flashes, by the kind's index.
    pub flashes: [Option<Colour>; limits::MAX_KINDS + 1],
    pub hidden_kinds: KindSet,
    /// The entities that are spinning away.
    pub spins: Vec<(EntityKey, Distortion)>,
}

pub struct BoardPainter<'a> {
    view: BoardView<'a>,
    looks: LookPainter<'a>,
}

impl<'a> BoardPainter<'a> {
    pub fn new(view: BoardView<'a>, looks: LookPainter<'a>) -> BoardPainter<'a> {
        BoardPainter { view, looks }
    }

    /// Draws the board. If it scrolls or wraps, `list` stays clipped to it, for the effects that are drawn next.
    pub fn draw(&self, list: &mut DrawList, effects: &BoardEffects, scripts: &mut DrawingScripts) {
        let BoardView { game, layout, .. } = self.view;
        let (rules, state) = (game.rules(), game.state());
        let window = &rules.presentation.window;
        scripts.record(check_sight(game));
        self.clip_if_scrolling(list);
        if let Some(backdrop) = &window.backdrop {
            scripts.record(self.draw_backdrop(list, backdrop));
        }
        if let Some(grid) = window.grid.filter(|grid| !grid.is_on_top) {
            draw_grid(list, layout, state.grid_size, grid);
        }
        if let Some(colour) = window.joined_edges {
            for side in Way::STRAIGHT.into_iter().filter(|&side| layout.ends_at_joined_edge(side)) {
                draw_joined_edge(list, layout, side, colour);
            }
        }
        if state.grid_size.wrap_x || state.grid_size.wrap_y {
            list.narrow_clip(layout.board);
        }
        let spin_of = |entity: &Entity| effects.spins.iter().find(|(key, _)| *key == entity.key).map(|&(_, spin)| spin);
        let mut stamps_left = MAX_STAMPS;
        for (id, layer) in rules.kinds.layers.iter_enumerated() {
            self.draw_cues(list, Some(id), scripts);
            if let Some(plane) = layer.plane {
                self.draw_tiles(list, state.plane(plane), effects, scripts);
            }
            let mut entities = self.view.entities(layer.kinds);
            if effects.hidden_kinds != KindSet::EMPTY || !effects.spins.is_empty() {
                entities.retain(|entity| !effects.hidden_kinds.contains(entity.key.kind));
                // A spinning entity goes under the others of its layer, so that a victim does not seem to have won.
                entities.sort_by_key(|entity| spin_of(entity).is_none());
            }
            for entity in entities {
                let Some(look) = self.pick_look(entity, scripts) else { continue };
                let first_item = list.items.len();
                if let Some(trail) = &look.trail {
                    scripts.record(self.draw_trail(list, entity, trail, &mut stamps_left));
                }
                scripts.record(self.draw_entity(list, entity, look, spin_of(entity).unwrap_or(Distortion::NONE)));
                list.flash_items(first_item, effects.flashes[entity.key.kind.index()]);
            }
        }
        if let Some(grid) = window.grid.filter(|grid| grid.is_on_top) {
            draw_grid(list, layout, state.grid_size, grid);
        }
        self.draw_cues(list, None, scripts);
        self.dim_remembered_cells(list);
    }

    fn draw_tiles(&self, list: &mut DrawList, tiles: &[KindId], effects: &BoardEffects, scripts: &mut DrawingScripts) {
        for (index, cell) in self.view.cells() {
            if let Some(look) = &self.view.game.rules().kinds[tiles[index]].look {
                let first_item = list.items.len();
                scripts.record(self.draw_cell(list, look, index, cell));
                list.flash_items(first_item, effects.flashes[tiles[index].index()]);
            }
        }
    }

    /// Draws the cues that lie under a layer, or with `None` the cues that lie over all layers.
    fn draw_cues(&self, list: &mut DrawList, under: Option<BoardLayerId>, scripts: &mut DrawingScripts) {
        let BoardView { game, layout, fog, .. } = &self.view;
        let marks = if has_room_for_guides(layout) { scripts.run(ReadOnlyScripts::cues) } else { &[] };
        for (cue, marks) in game.rules().presentation.cues.iter().zip(marks).filter(|(cue, _)| cue.under == under) {
            match marks {
                CueMarks::Cells(area) => {
                    for (index, cell) in self.cells_in(area).into_iter().filter(|&(i, _)| fog.shows_entities_at(i)) {
                        scripts.record(self.draw_cell(list, &cue.look, index, cell));
                    }
                }
                CueMarks::Moves(moves) => {
                    for &(cell, way) in moves.iter() {
                        scripts.record(self.draw_move(list, &cue.look, cell, way));
                    }
                }
            }
        }
    }

    /// The index and the place in the view of each cell of `area`. A view that scrolls leaves out those outside it.
    fn cells_in(&self, area: &Area) -> Vec<(usize, Cell)> {
        if self.view.layout.scrolls() {
            return self.view.cells().filter(|&(index, _)| area.contains(index)).collect();
        }
        area.ones().map(|index| (index, self.view.game.state().grid_size.cell_at(index))).collect()
    }

    /// Draws `look` on the cell that an entity would step into, with the direction of that step as its heading.
    fn draw_move(&self, list: &mut DrawList, look: &Look, cell: Cell, way: Way) -> DrawResult {
        let (index, layout) = (self.view.game.world().cell_index(cell), self.view.layout);
        if !self.view.fog.shows_entities_at(index) {
            return Ok(());
        }
        let pose = Pose::at(layout.rect(cell).centre(), layout.cell_size);
        self.looks.draw(list, look, Pose { heading: Some(way), owner: LookOwner::Cell(index), ..pose })
    }

    fn draw_trail(&self, list: &mut DrawList, entity: &Entity, trail: &Trail, stamps_left: &mut usize) -> DrawResult {
        let (layout, variables) = (self.view.layout, self.looks.variables(LookOwner::Entity(entity.key)));
        if !variables.shows(&trail.look) {
            return Ok(());
        }
        let Named { name, span } = &trail.variable;
        let not_cells = || span.error(format!("a trail needs a list of cells, which `{name}` is not"));
        let cells = trail_cells(&variables.get(name)).ok_or_else(not_cells)?;
        let stamps = trail_stamps(&self.view, entity, &cells, *stamps_left);
        *stamps_left -= stamps.len();
        let mut poses = Vec::new();
        for (position, scale) in stamps.into_iter().rev() {
            let pose_at = |centre| Pose::at(centre, layout.cell_size * scale).moved(trail.look.offset);
            poses.extend(layout.centres(position).map(pose_at));
        }
        let tint = trail.look.tint.colour(|name| variables.get(name))?;
        // All the bases are drawn before any top, so that they can form the body's outline.
        for &pose in &poses {
            self.looks.draw_base(list, &trail.look, pose, tint);
        }
        for &pose in &poses {
            self.looks.draw_frame(list, &trail.look.top, &trail.look, pose, Colour::WHITE);
        }
        Ok(())
    }

    /// Keeps what is drawn next out of the HUD, if the board is larger than its view.
    fn clip_if_scrolling(&self, list: &mut DrawList) {
        if self.view.layout.scrolls() {
            list.narrow_clip(self.view.layout.board);
        }
    }

    fn draw_backdrop(&self, list: &mut DrawList, look: &Look) -> DrawResult {
        let depends_on_neighbours = look.with_parts().any(|look| look.autotile.is_some() || look.line_piece.is_some());
        let differs_by_cell = !look.variables().is_empty() || depends_on_neighbours || self.view.fog.is_enabled();
        if differs_by_cell {
            return self.view.cells().try_for_each(|(index, cell)| self.draw_cell(list, look, index, cell));
        }
        let (columns, rows) = self.view.layout.shown_ranges(self.view.overhang);
        let first_item = list.items.len();
        self.draw_cell(list, look, 0, Cell::new(columns.start, rows.start))?;
        let grid_size = GridSize { width: columns.len() as i32, height: rows.len() as i32, ..GridSize::default() };
        list.repeat_items(first_item, grid_size, self.view.layout.cell_size);
        Ok(())
    }

    fn dim_remembered_cells(&self, list: &mut DrawList) {
        let window = &self.view.game.rules().presentation.window;
        let Some(sight) = window.camera.sight else { return };
        for (index, cell) in self.view.cells() {
            if self.view.fog.visibility(index) == CellVisibility::Remembered {
                list.fill(self.view.layout.unwrapped_rect(cell), window.background.faded(sight.dimming));
            }
        }
    }

    /// The look that the kind's `pick_look` script names, or else the kind's usual look.
    fn pick_look(&self, entity: &Entity, scripts: &mut DrawingScripts) -> Option<&Look> {
        let kind = &self.view.game.rules().kinds[entity.key.kind];
        let find_look = |wanted: &str| {
            let found = kind.looks.iter().find(|(name, _)| name == wanted).map(|(_, look)| look);
            found.ok_or_else(|| unknown_name("look", wanted, kind.looks.iter().map(|(name, _)| name.as_str())))
        };
        let pick = |hook: &Named| scripts.run(|scripts| scripts.call_for_text(hook, Some(entity.key), find_look));
        kind.pick_look.as_ref().and_then(pick).or(kind.look.as_ref())
    }

    /// Draws `look` on a cell, with the variables of the cell at `index`.
    #[inline]
    pub fn draw_cell(&self, list: &mut DrawList, look: &Look, index: usize, cell: Cell) -> DrawResult {
        let centre = self.view.layout.unwrapped_centre((cell.x.into(), cell.y.into()));
        let pose = Pose { owner: LookOwner::Cell(index), ..Pose::at(centre, self.view.layout.cell_size) };
        self.looks.draw(list, look, pose)
    }

    /// Draws an entity in `look`. One that is crossing an edge that wraps is drawn on both sides.
    pub fn draw_entity(&self, list: &mut DrawList, entity: &Entity, look: &Look, distortion: Distortion) -> DrawResult {
        let is_moving = !entity.position.is_aligned() || self.view.glide < 1.0 && entity.came_from != entity.cell;
        self.view.layout.centres(self.view.position_of(entity)).try_for_each(|centre| {
            let pose = Pose {
                heading: Some(entity.heading.unwrap_or(look.facing).turned(distortion.quarter_turns)),
                is_moving,
                opacity: distortion.opacity,
                owner: LookOwner::Entity(entity.key),
                ..Pose::at(centre, self.view.layout.cell_size * distortion.scale)
            };
            self.looks.draw(list, look, pose)
        })
    }

    pub fn draw_marks<'m>(&self, list: &mut DrawList, marks: impl Iterator<Item = &'m DebugMark>) {
        let (layout, world) = (self.view.layout, self.view.game.world());
        let draw_line = |list: &mut DrawList, from, to, colour| {
            let (to, line) = (layout.rect(to).centre(), layout.line_width);
            let outer = list.projection();
            let coarse = |(x, y): (i32, i32)| (x.div_euclid(line), y.div_euclid(line));
            list.projected(Projection { scale: outer.scale * f64::from(line), ..outer }, |list| {
                list.line(coarse(from), coarse(to), colour);
                list.outline(Rect::around(coarse(to), 5, 5), colour);
            });
        };
        self.clip_if_scrolling(list);
        for mark in marks {
            match *mark {
                DebugMark::Cell(cell, colour) => {
                    list.fill(layout.rect(cell), colour.faded(0.3));
                    list.outline_rounded(layout.rect(cell), 0, layout.line_width, colour);
                }
                DebugMark::Line(from, to, colour) => draw_line(list, layout.rect(from).centre(), to, colour),
                DebugMark::Tether(key, to, colour) => {
                    let entity = world.slot_of(key).map(|slot| world.entity(slot));
                    if let Some(entity) = entity.filter(|entity| entity.is_on_board()) {
                        draw_line(list, layout.centre(self.view.position_of(entity)), to, colour);
                    }
                }
            }
        }
    }
}
