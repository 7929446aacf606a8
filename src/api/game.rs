//! `Game`, through which the library's users play, read and draw a game.

use std::cell::OnceCell;
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use serde_json::Value as Json;

use super::action::{Action, Actions};
use super::error::Error;
use super::snapshot::{Outcome, Picture, State};
use crate::game;
use crate::game::{InputLog, InputOrigin, parse_inputs, value_to_json};
use crate::source::{Report, TextFile, unknown_name};
use crate::view::{Rasteriser, RenderAssets, board_text, draw_still};
use crate::world::{Cell, KindSet};

/// A game in progress, from [`Pack::start`](crate::Pack::start). It stays on the thread that loaded its pack.
///
/// A cell is a column and a row, from `(0, 0)` at the top left. Values have the form that `gridling run --json` prints.
pub struct Game {
    pub(crate) inner: game::Game,
    pub(super) printed: Vec<String>,
    /// The images and fonts, which are loaded for the first picture and shared with the pack's other games.
    pub(super) assets: Rc<OnceCell<RenderAssets>>,
}

impl Game {
    /// Creates a separate game in the same state as `other`.
    pub(crate) fn copy_of(other: &game::Game) -> Game {
        let inner = game::Game::resume(other.compiled(), other.state().clone());
        Game { inner, printed: Vec::new(), assets: Rc::default() }
    }

    /// Lists every action that is possible now, in a fixed order: each player's keys one at a time, with every cell or
    /// drag for actions that point. During an offer, it lists the answers instead. In real time, doing nothing comes
    /// first. A game that has ended has no actions. `nth` takes constant time.
    pub fn actions(&self) -> impl ExactSizeIterator<Item = Action> + '_ {
        Actions { game: &self.inner, next: 0 }
    }

    /// Parses one word of an input file, such as `left`, `up,fire`, `dig@3,4` or `?2`.
    pub fn action(&self, word: &str) -> Result<Action, Error> {
        let rules = self.inner.rules();
        let origin = InputOrigin::Person(Some(self.inner.state().grid_size));
        let inputs = parse_inputs(&TextFile::new("the action", word), rules, origin).map_err(Error::from_diagnostic)?;
        match inputs.ticks() {
            1 => Ok(Action::new(inputs.input_after_tick(0), rules)),
            ticks => Err(Error::from_message(format!("an action lasts one tick, but `{word}` lasts {ticks}"))),
        }
    }

    /// Returns the word for an action, as [`Game::action`] and `gridling run --input` accept it.
    pub fn name_of(&self, action: Action) -> Result<String, Error> {
        self.check_same_rules(action)?;
        let mut inputs = InputLog::default();
        inputs.push(action.input, 1);
        Ok(inputs.words(0, 1, self.inner.rules()).concat())
    }

    /// Plays one tick, which in a turn-based game is one turn. Changes nothing if a script fails or the game has ended.
    #[inline]
    pub fn step(&mut self, action: Action) -> Result<(), Error> {
        self.printed.clear();
        self.check_same_rules(action)?;
        let output = self.inner.tick(action.input);
        self.printed = output.printed;
        output.result.map_err(Error::from_diagnostic)
    }

    #[inline]
    fn check_same_rules(&self, action: Action) -> Result<(), Error> {
        if action.rules_hash != self.inner.rules().hash {
            return Err(Error::from_message("this action belongs to a game with other rules"));
        }
        Ok(())
    }

    /// The lines that the scripts printed in the latest step, or at the start.
    pub fn printed(&self) -> &[String] {
        &self.printed
    }

    /// Whether the game is running, won, lost or drawn, from the first player's point of view.
    pub fn outcome(&self) -> Outcome {
        Outcome::of(self.inner.state().outcome())
    }

    /// The number of ticks that have been played.
    pub fn tick(&self) -> u64 {
        self.inner.state().tick
    }

    /// Copies everything that changes during play, including the random number generator.
    pub fn state(&self) -> State {
        State { setup: self.inner.setup().clone(), inner: self.inner.state().clone() }
    }

    /// Puts the game into `state`, which may come from any game with the same rules, settings and map.
    pub fn restore(&mut self, state: &State) -> Result<(), Error> {
        let setup = self.inner.setup();
        if !Arc::ptr_eq(setup, &state.setup) && !setup.plays_like(&state.setup) {
            let message = "this state belongs to a game with other rules, other settings or another map";
            return Err(Error::from_message(message));
        }
        self.inner.restore(&state.inner);
        self.printed.clear();
        Ok(())
    }

    /// The number of columns and rows of the current board.
    pub fn size(&self) -> (i32, i32) {
        let grid_size = self.inner.state().grid_size;
        (grid_size.width, grid_size.height)
    }

    /// The kinds of the tiles and entities in a cell, in the ruleset's order. Off the board there are none.
    pub fn kinds_at(&self, cell: (i32, i32)) -> Vec<&str> {
        let kinds = self.cell_on_board(cell).map_or(KindSet::EMPTY, |cell| self.inner.world().kinds_at(cell));
        kinds.iter().map(|kind| self.inner.rules().kinds[kind].name.as_str()).collect()
    }

    /// The cells that hold a kind or tag, in reading order.
    pub fn cells_with(&self, kind: &str) -> Result<Vec<(i32, i32)>, Error> {
        let area = self.inner.world().area_of(self.inner.rules().kinds.group(kind).map_err(Error::from_message)?);
        let cells = area.ones().map(|index| self.inner.state().grid_size.cell_at(index));
        Ok(cells.map(|cell| (cell.x, cell.y)).collect())
    }

    /// Reads a variable of the game itself. For cells and entities, see [`Game::variable_at`].
    pub fn variable(&self, name: &str) -> Result<Json, Error> {
        let rules = self.inner.rules();
        Ok(value_to_json(&self.inner.state().values[rules.variable(name).map_err(Error::from_message)?], rules))
    }

    /// Reads a cell variable, or else a variable of the first entity in the cell that has it. Returns `None` if nothing
    /// in the cell has that variable.
    pub fn variable_at(&self, cell: (i32, i32), name: &str) -> Result<Option<Json>, Error> {
        let rules = self.inner.rules();
        let state = self.inner.state();
        let world = self.inner.world();
        let cell = self.cell_on_board(cell);
        if let Ok(id) = rules.cell_variable(name) {
            let number = cell.map(|cell| state.cell_values[id].numbers()[world.cell_index(cell)]);
            return Ok(number.map(|number| value_to_json(&rules.cell_variables[id].decode(number), rules)));
        }
        let Some(id) = rules.kinds.variables.position(|known| known == name) else {
            let of_cells = rules.cell_variables.iter().map(|variable| &variable.name.name);
            let known = rules.kinds.variables.iter().chain(of_cells).map(String::as_str);
            return Err(Error::from_message(unknown_name("variable of a cell or an entity", name, known)));
        };
        let entities = cell.into_iter().flat_map(|cell| world.entities_at(cell, KindSet::ALL));
        let holder = entities.map(|entity| entity.key).filter(|key| rules.kinds[key.kind].declares(id)).min();
        Ok(holder.and_then(|key| world.slot_of(key)).map(|slot| value_to_json(&state.values_of(slot)[id], rules)))
    }

    fn cell_on_board(&self, (x, y): (i32, i32)) -> Option<Cell> {
        Some(Cell::new(x, y)).filter(|&cell| self.inner.state().grid_size.contains(cell))
    }

    /// Draws the board and the HUD, with any offer or end screen but without short-lived effects. Needs no display.
    pub fn draw(&self) -> Result<Picture, Error> {
        let assets = self.assets()?;
        let surface = assets.picture_surface(&self.inner.rules().presentation.window);
        let list =
            draw_still(&self.inner, assets, surface, |scene| scene.picture()).result.map_err(Error::from_diagnostic)?;
        Ok(Picture(Rasteriser::default().paint(&list)))
    }

    fn assets(&self) -> Result<&RenderAssets, Error> {
        if let Some(loaded) = self.assets.get() {
            return Ok(loaded);
        }
        let mut report = Report::default();
        let loaded = RenderAssets::load(self.inner.setup(), &mut report).map_err(|_| Error::from_report(report))?;
        Ok(self.assets.get_or_init(|| loaded))
    }
}

/// Writes the board in the characters of its map, as `gridling run` prints it.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&board_text(self.inner.world(), self.inner.rules()).join("\n"))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ruleset = &self.inner.rules().name;
        f.debug_struct("Game").field("ruleset", ruleset).field("tick", &self.tick()).finish_non_exhaustive()
    }
}
