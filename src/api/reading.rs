//! Reads a game's board and variables.

use std::fmt;

use serde_json::Value as Json;

use super::error::Error;
use super::game::Game;
use crate::game::value_to_json;
use crate::source::unknown;
use crate::view::board_text;
use crate::world::{Cell, KindSet};

/// Cells are a column and a row, from `(0, 0)` at the top left. Values are as `gridling run --json` gives them.
impl Game {
    /// The columns and rows of the present board.
    pub fn size(&self) -> (i32, i32) {
        let grid_size = self.inner.state().grid_size;
        (grid_size.width, grid_size.height)
    }

    /// The kinds of the tiles and entities in a cell, in the ruleset's order. Off the board there are none.
    pub fn kinds_at(&self, cell: (i32, i32)) -> Vec<&str> {
        let kinds = self.on_board(cell).map_or(KindSet::EMPTY, |cell| self.inner.world().kinds_at(cell));
        kinds.iter().map(|kind| self.inner.rules().kinds[kind].name.as_str()).collect()
    }

    /// The cells that hold a kind or tag, in reading order.
    pub fn cells_with(&self, kind: &str) -> Result<Vec<(i32, i32)>, Error> {
        let area = self.inner.world().area_of(self.inner.rules().kinds.group(kind).map_err(Error::saying)?);
        Ok(area.ones().map(|number| self.inner.state().grid_size.cell(number)).map(|cell| (cell.x, cell.y)).collect())
    }

    /// One of the game's own variables.
    pub fn variable(&self, name: &str) -> Result<Json, Error> {
        let rules = self.inner.rules();
        Ok(value_to_json(&self.inner.state().values[rules.variable(name).map_err(Error::saying)?], rules))
    }

    /// A cell variable, or else a variable of the first entity in the cell that has it. `None` if nothing there has.
    pub fn variable_at(&self, cell: (i32, i32), name: &str) -> Result<Option<Json>, Error> {
        let rules = self.inner.rules();
        let state = self.inner.state();
        let world = self.inner.world();
        let cell = self.on_board(cell);
        if let Ok(id) = rules.cell_variable(name) {
            let number = cell.map(|cell| state.cell_values[id].numbers()[world.number_of(cell)]);
            return Ok(number.map(|number| value_to_json(&rules.cell_variables[id].value_of(number), rules)));
        }
        let Some(id) = rules.kinds.variables.position(|known| known == name) else {
            let of_cells = rules.cell_variables.iter().map(|variable| &variable.name.name);
            let known = rules.kinds.variables.iter().chain(of_cells).map(String::as_str);
            return Err(Error::saying(unknown("variable of a cell or an entity", name, known)));
        };
        let entities = cell.into_iter().flat_map(|cell| world.entities_at(cell, KindSet::ALL));
        let holder = entities.map(|entity| entity.key).filter(|key| rules.kinds[key.kind].declares(id)).min();
        Ok(holder.and_then(|key| world.slot_of(key)).map(|slot| value_to_json(&state.values_of(slot)[id], rules)))
    }

    fn on_board(&self, (x, y): (i32, i32)) -> Option<Cell> {
        Some(Cell::new(x, y)).filter(|&cell| self.inner.state().grid_size.contains(cell))
    }
}

/// The board in the characters of its map, as `gridling run` prints it.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&board_text(self.inner.world(), self.inner.rules()).join("\n"))
    }
}
