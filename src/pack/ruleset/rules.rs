//! `Rules`, the loaded form of a ruleset.

use std::sync::Arc;

use index_vec::IndexVec;

use super::editor::EditorRules;
use super::name_clashes::check_name_clashes;
use super::named_maps::NamedMap;
use super::par::ParRules;
use super::reader::read_rules;
use super::solver::SolverRules;
use crate::limits;
use crate::pack::display::{Placeholders, Presentation};
use crate::pack::gameplay::{
    Action, BoardRules, Carry, CellVariables, Clock, Command, FairStart, GameFeatures, HookTiming, Key, Kinds, Lasting,
    Preset, Ranking, SettingId, Settings, Variables, find_cell_variable, find_variable,
};
use crate::pack::load::{Layer, Layers, ModFingerprint, PackFiles, collect_layers, lineage, merge_layers};
use crate::pack::maps::MapRules;
use crate::source::{Diagnostic, LayerId, Named, Report, Reported, Span, TextFile, index_of_name};
use crate::world::{
    ActionId, Button, CellValues, CellVariableId, GridSize, Input, Samples, Slot, State, Value, VariableId,
};

/// A ruleset with all its layers merged and all its names resolved. docs/reference/rulesets.md describes its fields.
#[derive(Debug)]
pub struct Rules {
    pub name: String,
    /// The name under which saves and results are stored. It differs from `name` if another game has that name.
    pub stored_name: String,
    /// The ruleset's own `id`, which is not inherited from a parent.
    pub id: Option<String>,
    /// Whether this is the game inside an exported page or program.
    pub is_exported: bool,
    pub title: String,
    /// The name that the menu groups this game under, with its variants. It is not inherited from a parent.
    pub family: Option<String>,
    pub description: String,
    pub help: Vec<String>,
    pub clock: Clock,
    pub resolve: HookTiming,
    pub players: usize,
    pub board: BoardRules,
    pub map: MapRules,
    pub kinds: Kinds,
    pub variables: Variables,
    pub cell_variables: CellVariables,
    pub settings: Settings,
    pub presets: Vec<Preset>,
    pub maps: Vec<NamedMap>,
    pub carry: Carry,
    pub lasting: Lasting,
    pub actions: IndexVec<ActionId, Action>,
    /// The hook for a tick in which any player pressed a key.
    pub on_press: Option<Named>,
    pub command_keys: Vec<(Command, Vec<Key>)>,
    pub best: Option<Ranking>,
    /// Where the levels keep their par, in a game whose wins earn stars.
    pub par: Option<ParRules>,
    /// Whether losing reveals something to the player. If so, undoing a loss forfeits the best result.
    pub has_hidden_information: bool,
    /// Whether a player may restart one level of a longer game. If not, a restart always begins a new game.
    pub allows_level_restart: bool,
    pub fair_start: Option<FairStart>,
    pub solver: SolverRules,
    pub editor: EditorRules,
    pub presentation: Presentation,
    /// The layers that were merged, lowest first.
    pub layers: Layers,
    /// The mods as they were when the rules were loaded, even if their files have changed since.
    pub mods: Vec<ModFingerprint>,
    /// The warnings from merging the layers, which only `check` reports.
    pub merge_warnings: Report,
    /// A hash of the RON and script text of all layers.
    pub hash: u64,
    /// A hash of the scripts and fields that decide how the game plays. Art, sound and screens are left out.
    pub gameplay_hash: u64,
}

impl Rules {
    /// Loads the ruleset `name`. If `file` is given, it is used instead of `rulesets/NAME.ron`.
    pub fn load(
        files: &PackFiles,
        name: &str,
        file: Option<&Arc<TextFile>>,
        report: &mut Report,
    ) -> Result<Rules, Reported> {
        let rules = Rules::load_despite_errors(files, name, file, report)?;
        report.ok_if_no_errors().map(|()| rules)
    }

    /// Like `load`, but skips fields with errors, so that `check` can continue. The result must not be played.
    pub fn load_despite_errors(
        files: &PackFiles,
        name: &str,
        file: Option<&Arc<TextFile>>,
        report: &mut Report,
    ) -> Result<Rules, Reported> {
        let files = &files.for_game(name, file);
        let layers = collect_layers(files, name, file, report)?;
        let (merged, warnings) = merge_layers(&layers).ok_or(Reported)?;
        check_name_clashes(&layers, &merged, report);
        Ok(report.read_fields(&merged, |fields| read_rules(fields, name, files, layers, warnings)))
    }

    pub fn placeholders(&self) -> Placeholders<'_> {
        Placeholders {
            kinds: &self.kinds,
            variables: &self.variables,
            cell_variables: &self.cell_variables,
            settings: &self.settings,
            level_data: &self.map.data,
            joins_collection: self.carry.joins_collection,
            layers: &self.layers,
            author: None,
        }
    }

    pub fn action(&self, name: &str) -> Result<ActionId, String> {
        index_of_name("action", name, self.actions.iter().map(|action| action.name.as_str())).map(ActionId::new)
    }

    /// A button's name in input files: `left`, or `2:left` for the second player.
    pub fn button_name(&self, button: Button) -> String {
        match (button.player.0, &self.actions[button.action].name) {
            (0, action) => action.clone(),
            (player, action) => format!("{}:{action}", player + 1),
        }
    }

    pub fn variable(&self, name: &str) -> Result<VariableId, String> {
        find_variable(name, &self.variables)
    }

    pub fn cell_variable(&self, name: &str) -> Result<CellVariableId, String> {
        find_cell_variable(name, &self.cell_variables)
    }

    pub fn has_pointer(&self) -> bool {
        self.actions.iter().any(|action| action.gesture.is_some())
    }

    pub fn has_hints(&self) -> bool {
        self.clock == Clock::Turns && self.solver.has_hints
    }

    pub fn features(&self) -> GameFeatures {
        GameFeatures {
            has_pointer: self.has_pointer(),
            has_levels: self.map.levels.is_some() || self.maps.iter().any(|map| map.paths.len() > 1),
            has_hints: self.has_hints(),
            has_maps: !self.map.legend.is_empty(),
            has_log: self.presentation.hud.items().any(|item| item.log().is_some()),
            has_buttons: self.presentation.hud.items().any(|item| item.button().is_some()),
            has_music: self.presentation.events.iter().any(|event| event.tune().is_some()),
        }
    }

    /// The first held action that points at a cell.
    pub fn pointing_action(&self, input: &Input) -> Option<&Action> {
        input.held_buttons().map(|button| &self.actions[button.action]).find(|action| action.gesture.is_some())
    }

    pub fn setting(&self, name: &str) -> Result<SettingId, String> {
        index_of_name("setting", name, self.settings.iter().map(|setting| setting.name.as_str())).map(SettingId::new)
    }

    /// The names of the ruleset's parents, oldest first, and then its own.
    pub fn lineage(&self) -> impl DoubleEndedIterator<Item = &str> {
        lineage(&self.layers)
    }

    /// The layer whose RON holds `span`, or the top layer for a span in any other file.
    pub fn layer_of(&self, span: &Span) -> LayerId {
        let holds = |layer: &Layer| layer.ron.as_ref().is_some_and(|ron| Arc::ptr_eq(&ron.span.file, &span.file));
        self.layers.position(holds).unwrap_or(self.layers.last_idx())
    }

    /// The paths of all the ruleset's images, sounds, tunes, fonts and named maps.
    pub fn resources(&self) -> impl Iterator<Item = &Named> {
        self.presentation.media_paths().chain(self.maps.iter().flat_map(|map| &map.paths))
    }

    pub fn check_cell_value_limit(&self, grid_size: GridSize) -> Result<(), Diagnostic> {
        let cells = grid_size.cell_count();
        let Some(first_over_limit) = self.cell_variables.get(limits::MAX_CELL_VALUES / cells) else { return Ok(()) };
        let message =
            format!("on a board of {cells} cells this is past the limit of {} cell values", limits::MAX_CELL_VALUES);
        Err(first_over_limit.name.span.error(message))
    }

    /// The paths of the entry `name` in `maps`: one, or one for each level of a list.
    pub fn named_map(&self, name: &str) -> Result<&[Named], String> {
        let index = index_of_name("map", name, self.maps.iter().map(|map| map.name.as_str()))?;
        Ok(&self.maps[index].paths)
    }

    /// The names of the `maps` that a player is offered.
    pub fn starting_maps(&self) -> Vec<String> {
        self.maps.iter().filter(|map| map.is_start).map(|map| map.name.clone()).collect()
    }

    /// The state with an empty board of this size, and every variable at its initial value.
    pub fn initial_state(&self, grid_size: GridSize, seed: u64) -> State {
        let values = self.variables.iter().map(|variable| variable.initial.clone()).collect();
        let cell_values =
            self.cell_variables.iter().map(|variable| CellValues::filled(variable.initial, grid_size.cell_count()));
        State {
            cell_values: cell_values.collect(),
            samples: vec![Samples::default(); self.presentation.plot_lines().count()],
            ..State::new(grid_size, self.kinds.plane_count(), values, self.kinds.variables.len(), seed)
        }
    }

    pub fn game_variables<'a>(&'a self, state: &'a State) -> impl Iterator<Item = (&'a str, &'a Value)> {
        self.variables.iter().map(|variable| variable.name.name.as_str()).zip(&state.values)
    }

    /// The names and values of the variables that the entity's kind declares.
    pub fn entity_variables<'a>(&'a self, state: &'a State, slot: Slot) -> impl Iterator<Item = (&'a str, &'a Value)> {
        let kind = &self.kinds[state.entities[slot].key.kind];
        let declared = self.kinds.variables.iter_enumerated().filter(|&(variable, _)| kind.declares(variable));
        declared.map(move |(variable, name)| (name.as_str(), &state.values_of(slot)[variable]))
    }

    /// The names and values of the cell variables in the cell with this index.
    pub fn variables_of_cell<'a>(&'a self, state: &'a State, index: usize) -> impl Iterator<Item = (&'a str, Value)> {
        let variables = self.cell_variables.iter().zip(&state.cell_values);
        variables.map(move |(variable, values)| (variable.name.name.as_str(), variable.decode(values.numbers()[index])))
    }

    /// Formats a value for a message or the HUD.
    pub fn format_value(&self, value: &Value) -> String {
        match value {
            Value::Nothing => "nothing".to_owned(),
            Value::Bool(value) => value.to_string(),
            Value::Int(number) => number.to_string(),
            Value::Text(text) => text.to_string(),
            Value::Way(way) => way.name().to_owned(),
            Value::Cell(cell) => cell.to_string(),
            Value::Kind(kind) => self.kinds[*kind].name.clone(),
            Value::Entity(key) => format!("{} #{}", self.kinds[key.kind].name, key.id),
            Value::List(list) => format!("[{}]", join_truncated(list.items.iter().map(|item| self.format_value(item)))),
            Value::Table(table) => {
                let entries = table.items.iter().map(|(key, item)| format!("{key}: {}", self.format_value(item)));
                format!("{{{}}}", join_truncated(entries))
            }
            Value::Area(area) => format!("an area of {} cells", area.count_ones(..)),
        }
    }
}

/// Joins the items with commas, and ends with `...` once the text is long.
fn join_truncated(items: impl Iterator<Item = String>) -> String {
    const MAX_BYTES: usize = 400;
    let mut text = String::new();
    for (index, item) in items.enumerate() {
        if text.len() > MAX_BYTES {
            return text + ", ...";
        }
        if index > 0 {
            text += ", ";
        }
        text += &item;
    }
    text
}
