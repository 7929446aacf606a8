//! Which cells and entities of a board are on screen in one frame, given the camera and what the player can see.

use std::cmp::Reverse;

use super::board_layout::{BoardLayout, BoardPoint};
use super::board_room::BoardRoom;
use super::camera::gliding_position;
use crate::game::Game;
use crate::source::{Diagnostic, printable};
use crate::world::{Cell, Entity, KindSet, Presence, Value, VariableId};

/// A game's board as one frame shows it. The painters ask it what is in view.
#[derive(Clone, Copy)]
pub struct BoardView<'a> {
    pub game: &'a Game,
    pub layout: &'a BoardLayout,
    pub room: &'a BoardRoom,
    pub fog: FogOfWar<'a>,
    /// How far the latest turn's moves have got, from 0 to 1.
    pub glide: f64,
    /// By how many cells a look can stick out of its own cell, and so show although that cell is out of view.
    pub overhang: i32,
}

impl<'a> BoardView<'a> {
    /// Each cell to draw, with its index. Across an edge that wraps, its coordinates lie outside the board.
    pub fn cells(&self) -> impl Iterator<Item = (usize, Cell)> {
        let grid_size = self.game.state().grid_size;
        let cells = self.layout.shown_cells(self.overhang);
        let indexed = cells.filter_map(move |cell| Some((grid_size.index_of(cell)?, cell)));
        indexed.filter(|&(index, _)| self.fog.visibility(index) != CellVisibility::Hidden)
    }

    /// The entities of `kinds` to draw, in order. The kinds that act first matter most, so they come last, on top.
    pub fn entities(&self, kinds: KindSet) -> Vec<&'a Entity> {
        let world = self.game.world();
        let all_kinds = &self.game.rules().kinds;
        // A trail can reach into the view from anywhere.
        let has_trail = |kind| all_kinds[kind].all_looks().any(|look| look.trail.is_some());
        let entity_kinds = || kinds.iter().filter(|&kind| !all_kinds[kind].is_tile());
        let anywhere: KindSet = entity_kinds().filter(|&kind| !self.layout.scrolls() || has_trail(kind)).collect();
        let nearby: KindSet = entity_kinds().filter(|&kind| !anywhere.contains(kind)).collect();
        let mut entities: Vec<&Entity> = world.entities_of(anywhere, Presence::OnBoard).collect();
        if nearby != KindSet::EMPTY {
            // An entity that is gliding out of view is already in the next cell.
            let cells = self.layout.shown_cells(self.overhang + 1);
            entities.extend(cells.flat_map(|cell| world.entities_at(cell, nearby)));
        }
        entities.retain(|entity| self.fog.shows_entities_at(world.cell_index(entity.cell)));
        entities.sort_by_key(|entity| (Reverse(entity.key.kind), entity.key.id));
        entities.dedup_by_key(|entity| entity.key);
        entities
    }

    /// Where an entity is drawn in this frame.
    #[inline]
    pub fn position_of(&self, entity: &Entity) -> BoardPoint {
        gliding_position(entity, self.game, self.glide)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CellVisibility {
    Visible,
    /// The cell is drawn dimmed, and without its entities.
    Remembered,
    Hidden,
}

/// Tells the visible, remembered and hidden cells apart. Without a `sight` in the ruleset, every cell is visible.
#[derive(Clone, Copy)]
pub struct FogOfWar<'a> {
    visible: Option<&'a Value>,
    remembered: Option<&'a Value>,
    /// Whether the debug overlay is on. It hides nothing, and only dims the cells that are not visible.
    reveals_all: bool,
}

impl<'a> FogOfWar<'a> {
    pub fn of(game: &'a Game, reveals_all: bool) -> FogOfWar<'a> {
        let sight = game.rules().presentation.window.camera.sight;
        let value = |variable: VariableId| &game.state().values[variable];
        let remembered = sight.and_then(|sight| sight.remembered).map(value);
        FogOfWar { visible: sight.map(|sight| value(sight.visible)), remembered, reveals_all }
    }

    pub fn is_enabled(&self) -> bool {
        self.visible.is_some()
    }

    #[inline]
    pub fn visibility(&self, index: usize) -> CellVisibility {
        let contains_cell = |value: &Value| matches!(value, Value::Area(area) if area.contains(index));
        if self.visible.is_none_or(contains_cell) {
            CellVisibility::Visible
        } else if self.reveals_all || self.remembered.is_some_and(contains_cell) {
            CellVisibility::Remembered
        } else {
            CellVisibility::Hidden
        }
    }

    pub fn shows_entities_at(&self, index: usize) -> bool {
        self.reveals_all || self.visibility(index) == CellVisibility::Visible
    }
}

/// Checks that the variables of `sight` hold areas. Any other value would leave the board black, with no hint of why.
pub fn check_sight(game: &Game) -> Result<(), Diagnostic> {
    let rules = game.rules();
    let Some(sight) = rules.presentation.window.camera.sight else { return Ok(()) };
    for variable in sight.remembered.into_iter().chain([sight.visible]) {
        let value = &game.state().values[variable];
        if !matches!(value, Value::Area(_) | Value::Nothing) {
            let name = &rules.variables[variable].name;
            let shown = printable(&rules.format_value(value), 40);
            let message = format!("`window.sight` needs an area or () in `{}`, which holds {shown}", name.name);
            return Err(name.span.error(message).note("`game.area(cells)` makes an area of a list"));
        }
    }
    Ok(())
}
