//! A ruleset, with all its layers merged and all its names resolved.

use std::sync::Arc;

use index_vec::IndexVec;

use super::editor::EditorRules;
use super::named_maps::NamedMap;
use super::solver::SolverRules;
use crate::limits;
use crate::pack::display::{Placeholders, Presentation};
use crate::pack::gameplay::{
    Action, Carry, CellVariables, Clock, Command, FairStart, Features, Key, Kinds, Number, Preset, SettingId, Settings,
    Variables, cell_variable_among, variable_among,
};
use crate::pack::load::{Layer, Layers, ModFingerprint, lineage};
use crate::pack::maps::MapRules;
use crate::source::{Diagnostic, LayerId, Named, Report, Span, place_among};
use crate::world::{
    ActionId, Button, CellValues, CellVariableId, GridSize, Input, Samples, Slot, State, Value, VariableId, Way,
};

#[derive(Debug)]
pub struct Rules {
    pub name: String,
    /// What its saves and results are filed under, which differs from `name` where another game has that name.
    pub stored_name: String,
    /// The ruleset's own `id`. A parent's does not count.
    pub id: Option<String>,
    /// Whether it is the one game of a page or an exported program.
    pub is_exported: bool,
    pub title: String,
    pub description: String,
    pub help: Vec<String>,
    pub clock: Clock,
    pub resolve: Resolve,
    pub players: usize,
    pub board: Board,
    pub map: MapRules,
    pub kinds: Kinds,
    pub variables: Variables,
    pub cell_variables: CellVariables,
    pub settings: Settings,
    pub presets: Vec<Preset>,
    pub maps: Vec<NamedMap>,
    pub carry: Carry,
    pub actions: IndexVec<ActionId, Action>,
    /// The hook for a tick in which any player pressed a key.
    pub on_press: Option<Named>,
    pub command_keys: Vec<(Command, Vec<Key>)>,
    pub best: Option<Best>,
    /// Whether a player learns something by losing, so that undoing a loss costs the best result.
    pub has_hidden_information: bool,
    pub fair_start: Option<FairStart>,
    pub solver: SolverRules,
    pub editor: EditorRules,
    pub presentation: Presentation,
    /// Lowest first.
    pub layers: Layers,
    /// As they were when the rules were loaded, whatever has become of their folders since.
    pub mods: Vec<ModFingerprint>,
    /// Doubts from merging the layers, which only `check` passes on.
    pub merge_advice: Report,
    /// Of all the RON and Rhai text.
    pub hash: u64,
}

/// When `on_enter` and `on_contact` run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Resolve {
    #[default]
    AfterEachMove,
    AfterAllMoves,
}

#[derive(Debug)]
pub struct Board {
    /// For games without a map.
    pub size: Option<(Number, Number)>,
    pub wraps: (bool, bool),
    pub has_diagonals: bool,
}

impl Board {
    /// The directions that an entity can step in.
    pub fn ways(&self) -> &'static [Way] {
        if self.has_diagonals { &Way::ALL } else { &Way::STRAIGHT }
    }

    pub fn check_way(&self, way: Way) -> Result<Way, String> {
        if way.is_diagonal() && !self.has_diagonals {
            return Err(format!("to head {}, a turn-based game needs `board: (diagonals: true)`", way.name()));
        }
        Ok(way)
    }
}

/// The variable by which results are ranked.
#[derive(Clone, Copy, Debug)]
pub struct Best {
    pub variable: VariableId,
    pub highest: bool,
}

impl Rules {
    pub fn vocabulary(&self) -> Placeholders<'_> {
        Placeholders {
            kinds: &self.kinds,
            variables: &self.variables,
            cell_variables: &self.cell_variables,
            settings: &self.settings,
            joins_collection: self.carry.joins_collection,
            layers: &self.layers,
            author: None,
        }
    }

    pub fn action(&self, name: &str) -> Result<ActionId, String> {
        place_among("action", name, self.actions.iter().map(|action| action.name.as_str())).map(ActionId::new)
    }

    /// As input files spell it: `left`, or `2:left` for the second player.
    pub fn button_name(&self, button: Button) -> String {
        match (button.player.0, &self.actions[button.action].name) {
            (0, action) => action.clone(),
            (player, action) => format!("{}:{action}", player + 1),
        }
    }

    pub fn variable(&self, name: &str) -> Result<VariableId, String> {
        variable_among(name, &self.variables)
    }

    pub fn cell_variable(&self, name: &str) -> Result<CellVariableId, String> {
        cell_variable_among(name, &self.cell_variables)
    }

    pub fn has_pointer(&self) -> bool {
        self.actions.iter().any(|action| action.gesture.is_some())
    }

    pub fn has_hints(&self) -> bool {
        self.clock == Clock::Turns && self.solver.has_hints
    }

    pub fn features(&self) -> Features {
        Features {
            has_pointer: self.has_pointer(),
            has_levels: self.map.levels.is_some() || self.maps.iter().any(|map| map.paths.len() > 1),
            has_hints: self.has_hints(),
            has_maps: !self.map.legend.is_empty(),
            has_log: self.presentation.hud.iter().any(|item| item.log().is_some()),
            has_music: self.presentation.events.iter().any(|event| event.tune().is_some()),
        }
    }

    /// The first action that is down and comes with a cell.
    pub fn pointing_action(&self, input: &Input) -> Option<&Action> {
        input.held_buttons().map(|button| &self.actions[button.action]).find(|action| action.gesture.is_some())
    }

    pub fn setting(&self, name: &str) -> Result<SettingId, String> {
        place_among("setting", name, self.settings.iter().map(|setting| setting.name.as_str())).map(SettingId::new)
    }

    /// Its parents' names and its own, oldest first.
    pub fn lineage(&self) -> impl DoubleEndedIterator<Item = &str> {
        lineage(&self.layers)
    }

    /// The layer whose RON holds `span`, or the top layer for a span in any other file.
    pub fn layer_of(&self, span: &Span) -> LayerId {
        let holds = |layer: &Layer| layer.ron.as_ref().is_some_and(|ron| Arc::ptr_eq(&ron.span.file, &span.file));
        self.layers.position(holds).unwrap_or(self.layers.last_idx())
    }

    /// The paths of its images, sounds, fonts and named maps.
    pub fn resources(&self) -> impl Iterator<Item = &Named> {
        self.presentation.media().chain(self.maps.iter().flat_map(|map| &map.paths))
    }

    pub fn check_room_for_cell_variables(&self, grid_size: GridSize) -> Result<(), Diagnostic> {
        let cells = grid_size.area();
        let Some(one_too_many) = self.cell_variables.get(limits::CELL_VALUES / cells) else { return Ok(()) };
        let message =
            format!("on a board of {cells} cells this is past the limit of {} cell values", limits::CELL_VALUES);
        Err(one_too_many.name.span.error(message))
    }

    /// The paths of one of `maps`.
    pub fn named_map(&self, name: &str) -> Result<&[Named], String> {
        let place = place_among("map", name, self.maps.iter().map(|map| map.name.as_str()))?;
        Ok(&self.maps[place].paths)
    }

    /// The names of the `maps` that a player is offered.
    pub fn starting_maps(&self) -> Vec<String> {
        self.maps.iter().filter(|map| map.is_start).map(|map| map.name.clone()).collect()
    }

    /// An empty board of this shape, with every variable at its first value.
    pub fn first_state(&self, grid_size: GridSize, seed: u64) -> State {
        let values = self.variables.iter().map(|variable| variable.first.clone()).collect();
        let cell_values =
            self.cell_variables.iter().map(|variable| CellValues::filled(variable.first, grid_size.area()));
        State {
            cell_values: cell_values.collect(),
            samples: vec![Samples::default(); self.presentation.plot_lines().count()],
            ..State::new(grid_size, self.kinds.planes(), values, self.kinds.variables.len(), seed)
        }
    }

    pub fn game_variables<'a>(&'a self, state: &'a State) -> impl Iterator<Item = (&'a str, &'a Value)> {
        self.variables.iter().map(|variable| variable.name.name.as_str()).zip(&state.values)
    }

    /// The variables that the entity's kind declares.
    pub fn entity_variables<'a>(&'a self, state: &'a State, slot: Slot) -> impl Iterator<Item = (&'a str, &'a Value)> {
        let kind = &self.kinds[state.entities[slot].key.kind];
        let declared = self.kinds.variables.iter_enumerated().filter(|&(variable, _)| kind.declares(variable));
        declared.map(move |(variable, name)| (name.as_str(), &state.values_of(slot)[variable]))
    }

    /// By the number of the cell.
    pub fn variables_of_cell<'a>(&'a self, state: &'a State, number: usize) -> impl Iterator<Item = (&'a str, Value)> {
        let variables = self.cell_variables.iter().zip(&state.cell_values);
        variables
            .map(move |(variable, values)| (variable.name.name.as_str(), variable.value_of(values.numbers()[number])))
    }

    /// A value as messages and the HUD show it.
    pub fn show(&self, value: &Value) -> String {
        match value {
            Value::Nothing => "nothing".to_owned(),
            Value::Bool(value) => value.to_string(),
            Value::Int(number) => number.to_string(),
            Value::Text(text) => text.to_string(),
            Value::Way(way) => way.name().to_owned(),
            Value::Cell(cell) => cell.to_string(),
            Value::Kind(kind) => self.kinds[*kind].name.clone(),
            Value::Entity(key) => format!("{} #{}", self.kinds[key.kind].name, key.id),
            Value::List(list) => format!("[{}]", first_few(list.items.iter().map(|item| self.show(item)))),
            Value::Table(table) => {
                let entries = table.items.iter().map(|(key, item)| format!("{key}: {}", self.show(item)));
                format!("{{{}}}", first_few(entries))
            }
            Value::Area(area) => format!("an area of {} cells", area.count_ones(..)),
        }
    }
}

/// Between commas, as many as a person would read.
fn first_few(items: impl Iterator<Item = String>) -> String {
    const MAX_BYTES: usize = 400;
    let mut text = String::new();
    for (at, item) in items.enumerate() {
        if text.len() > MAX_BYTES {
            return text + ", ...";
        }
        if at > 0 {
            text += ", ";
        }
        text += &item;
    }
    text
}
