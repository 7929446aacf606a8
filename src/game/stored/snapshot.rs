//! The state with names in place of indices. This is a stored format, and also carries a game across a reload.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::json::{ValueReader, value_to_stored_json};
use crate::game::scripts::CompiledGame;
use crate::limits;
use crate::pack::{Clock, Rules, Setup};
use crate::source::printable;
use crate::world::{
    Button, Cell, Ending, Entity, EntityKey, GridSize, HeldButton, KindId, LevelProgress, Offer, Outcome, Player,
    Position, Presence, Random, Slot, Speed, State, Timer, UNITS_PER_CELL, Value, VariableId, Way,
};

const TOO_LARGE: &str = "the game's state is past the limits on its size";

/// A `State` as a save stores it, which can be restored under rules that have changed since.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub tick: u64,
    outcome: Outcome,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    reason: String,
    size: (i32, i32),
    /// In hexadecimal, since many JSON readers round large numbers.
    random: String,
    next_id: u32,
    vars: BTreeMap<String, Json>,
    /// The carried variables that had other values when the board began, with those values.
    #[serde(default, skip_serializing_if = "is_default")]
    vars_at_start: BTreeMap<String, Json>,
    /// For each kind, runs of cells in reading order, as the first cell's index and a length.
    tiles: BTreeMap<String, Vec<(usize, usize)>>,
    entities: Vec<SavedEntity>,
    timers: Vec<SavedTimer>,
    #[serde(default, skip_serializing_if = "is_default")]
    extras: SavedExtras,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedEntity {
    id: u32,
    kind: String,
    /// The position, in 4096ths of a cell.
    #[serde(rename = "at")]
    position: (i32, i32),
    home: (i32, i32),
    #[serde(default, skip_serializing_if = "is_default")]
    heading: Option<Way>,
    #[serde(default, skip_serializing_if = "is_default")]
    speed: Option<u16>,
    #[serde(default, skip_serializing_if = "is_default")]
    carry: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pushed: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    benched: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    vars: BTreeMap<String, Json>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedTimer {
    #[serde(default, skip_serializing_if = "is_default")]
    owner: Option<u32>,
    hook: String,
    left: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    paused: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn count_items(json: &Json) -> usize {
    match (json, json.get("table")) {
        (Json::Array(items), _) => 1 + items.iter().map(count_items).sum::<usize>(),
        (_, Some(Json::Object(entries))) => 1 + entries.values().map(count_items).sum::<usize>(),
        _ => 1,
    }
}

/// A snapshot's state under rules that may have changed since it was taken.
pub struct RestoredState {
    pub state: State,
    /// What the rules no longer have, such as "the kind `crate`".
    pub dropped: BTreeSet<String>,
}

impl Snapshot {
    pub fn of(state: &State, rules: &Rules) -> Snapshot {
        let mut tiles: BTreeMap<String, Vec<(usize, usize)>> = BTreeMap::new();
        for plane in state.tiles.chunks(state.grid_size.cell_count()) {
            let mut first = 0;
            for run in plane.chunk_by(|a, b| a == b) {
                if run[0] != KindId::NOTHING {
                    tiles.entry(rules.kinds[run[0]].name.clone()).or_default().push((first, run.len()));
                }
                first += run.len();
            }
        }
        let to_json = |(name, value): (&str, &Value)| (name.to_owned(), value_to_stored_json(value, rules));
        let entity = |(slot, entity): (Slot, &Entity)| SavedEntity {
            id: entity.key.id,
            kind: rules.kinds[entity.key.kind].name.clone(),
            position: (entity.position.x, entity.position.y),
            home: (entity.home.x, entity.home.y),
            heading: entity.heading,
            speed: entity.speed.map(|speed| speed.0),
            carry: entity.carry,
            pushed: entity.pushed,
            benched: !entity.is_on_board(),
            vars: rules.entity_variables(state, slot).map(to_json).collect(),
        };
        let timer = |timer: &Timer| SavedTimer {
            owner: timer.owner.map(|owner| owner.id),
            hook: timer.hook.to_string(),
            left: timer.left,
            paused: timer.paused,
        };
        let at_start = rules.carry.variables.iter().zip(state.carried_at_start.as_deref().unwrap_or_default());
        let changed = at_start.filter(|&(&id, value)| state.values[id] != *value);
        Snapshot {
            vars_at_start: changed.map(|(&id, value)| to_json((&rules.variables[id].name.name, value))).collect(),
            tick: state.tick,
            outcome: state.outcome(),
            reason: state.ending.as_ref().map(|ending| ending.reason.to_string()).unwrap_or_default(),
            size: (state.grid_size.width, state.grid_size.height),
            random: format!("{:016x}", state.random.state()),
            next_id: state.next_id,
            vars: rules.game_variables(state).map(to_json).collect(),
            tiles,
            entities: state.living().map(entity).collect(),
            timers: state.timers.iter().map(timer).collect(),
            extras: SavedExtras::of(state, rules),
        }
    }

    /// A rough measure of size: the number of entities, items in variables and runs of tiles.
    pub fn item_count(&self) -> usize {
        let variables = self.entities.iter().flat_map(|entity| entity.vars.values()).chain(self.vars.values());
        let variables = variables.chain(self.vars_at_start.values());
        let tile_runs: usize = self.tiles.values().map(Vec::len).sum();
        self.entities.len() + variables.map(count_items).sum::<usize>() + tile_runs + self.extras.item_count()
    }

    /// Rebuilds the state, matching kinds, variables and timers by name. Fails on a state that no game could reach.
    pub fn restore(&self, compiled: &CompiledGame) -> Result<RestoredState, String> {
        let rules = &*compiled.setup.rules;
        let grid_size = self.grid_size(&compiled.setup)?;
        let values = self.entities.len() * rules.kinds.variables.len();
        if self.entities.len() > limits::MAX_ENTITIES
            || values > limits::MAX_ENTITY_VALUES
            || self.timers.len() > limits::MAX_TIMERS
            || self.tick > limits::MAX_TICKS
        {
            return Err(TOO_LARGE.to_owned());
        }
        let mut state = rules.initial_state(grid_size, 0);
        state.tick = self.tick;
        state.next_id = self.next_id;
        let random = u64::from_str_radix(&self.random, 16).map_err(|_| "its random state is damaged")?;
        state.random = Random::from_state(random);
        if self.outcome != Outcome::Running {
            state.ending = Some(Ending { outcome: self.outcome, reason: printable(&self.reason, 203).into() });
        }
        let mut restored = RestoredState { state, dropped: BTreeSet::new() };
        let mut reader = ValueReader::new(rules, grid_size);
        for (name, value) in &self.vars {
            if let Ok(variable) = rules.variable(name) {
                restored.state.values[variable] = reader.read(value)?;
            }
        }
        let mut reader_of_start = ValueReader::new(rules, grid_size);
        let at_start = |&id: &VariableId| match self.vars_at_start.get(&rules.variables[id].name.name) {
            Some(value) => reader_of_start.read(value),
            None => Ok(restored.state.values[id].clone()),
        };
        let carried: Arc<[Value]> = rules.carry.variables.iter().map(at_start).collect::<Result<_, _>>()?;
        restored.state.carried_at_start = if carried.is_empty() { None } else { Some(carried) };
        self.restore_tiles(rules, &mut restored)?;
        self.entities.iter().try_for_each(|entity| entity.restore(rules, &mut reader, &mut restored))?;
        if restored.state.weight() > limits::MAX_STATE_ITEMS {
            return Err(TOO_LARGE.to_owned());
        }
        self.extras.restore(rules, &mut restored.state)?;
        self.restore_timers(compiled, &mut restored);
        if let Some(offer) = restored.state.offer.take_if(|offer| !compiled.defines(&offer.hook, 2)) {
            restored.dropped.insert(format!("the offer and its hook `{}`", offer.hook));
        }
        Ok(restored)
    }

    /// The board's size. The first board must have the setup's size, but a later one may have any.
    fn grid_size(&self, setup: &Setup) -> Result<GridSize, String> {
        let (width, height) = self.size;
        if self.extras.level_progress.is_some() {
            let grid_size = GridSize::new(width.into(), height.into(), setup.rules.board.wraps)?;
            setup.rules.check_cell_value_limit(grid_size).map_err(|error| error.message)?;
            return Ok(grid_size);
        }
        let GridSize { width: new_width, height: new_height, .. } = setup.grid_size;
        if self.size != (new_width, new_height) {
            return Err(format!("the board was {width} by {height} and is now {new_width} by {new_height}"));
        }
        Ok(setup.grid_size)
    }

    fn restore_tiles(&self, rules: &Rules, restored: &mut RestoredState) -> Result<(), String> {
        let cell_count = restored.state.grid_size.cell_count();
        for (name, runs) in &self.tiles {
            let kind = rules.kinds.named(name).ok();
            let Some((kind, plane)) = kind.and_then(|kind| Some((kind, rules.kinds[kind].plane?))) else {
                restored.dropped.insert(format!("the tile `{name}`"));
                continue;
            };
            let mut end = 0;
            for &(first, length) in runs {
                let fits = first >= end && first.checked_add(length).is_some_and(|last| last <= cell_count);
                if !fits {
                    return Err("some of its tiles are off the board, or overlap".to_owned());
                }
                end = first + length;
                restored.state.tiles[plane.index() * cell_count..][first..end].fill(kind);
            }
        }
        Ok(())
    }

    fn restore_timers(&self, compiled: &CompiledGame, restored: &mut RestoredState) {
        let mut timers = Vec::new();
        for timer in &self.timers {
            let owner = match timer.owner.map(|id| restored.state.slot_with_id(id)) {
                Some(Some(slot)) => Some(restored.state.entities[slot].key),
                Some(None) => continue,
                None => None,
            };
            // The timer is kept and waits for its hook, which may only be missing while a script is being edited.
            if !compiled.defines(&timer.hook, 1 + usize::from(owner.is_some())) {
                restored.dropped.insert(format!("the timer's hook `{}`", timer.hook));
            }
            let left = timer.left.min(limits::MAX_TICKS);
            timers.push(Timer { owner, hook: timer.hook.as_str().into(), left, paused: timer.paused });
        }
        timers.sort_by(|a, b| a.sort_key().cmp(&b.sort_key()));
        timers.dedup_by(|a, b| a.sort_key() == b.sort_key());
        restored.state.timers = timers.into();
    }
}

impl SavedEntity {
    fn restore(&self, rules: &Rules, reader: &mut ValueReader, restored: &mut RestoredState) -> Result<(), String> {
        let is_entity_kind = |&id: &KindId| id != KindId::NOTHING && !rules.kinds[id].is_tile();
        let Some(id) = rules.kinds.named(&self.kind).ok().filter(is_entity_kind) else {
            restored.dropped.insert(format!("the kind `{}`", self.kind));
            return Ok(());
        };
        let state = &mut restored.state;
        let kind = &rules.kinds[id];
        let grid_size = state.grid_size;
        let position = Position { x: self.position.0, y: self.position.1 };
        let home = Cell::new(self.home.0, self.home.1);
        let is_inside =
            grid_size.contains(Cell::new(position.x.div_euclid(UNITS_PER_CELL), position.y.div_euclid(UNITS_PER_CELL)));
        let is_in_order = self.id < state.next_id && state.entities.last().is_none_or(|last| last.key.id < self.id);
        let can_move =
            position.allows(self.heading) && self.speed.is_none_or(|speed| i32::from(speed) <= UNITS_PER_CELL);
        if !(is_inside && grid_size.contains(home) && is_in_order && can_move) {
            return Err(format!("entity {} is damaged", self.id));
        }
        let cell = Cell::new(position.cell().x % grid_size.width, position.cell().y % grid_size.height);
        let heading = self.heading.map(|way| rules.board.check_way(way).unwrap_or(way.straightened()));
        let mut entity = Entity::new(EntityKey { kind: id, id: self.id }, cell, heading);
        entity.home = home;
        entity.speed = self.speed.map(Speed);
        entity.presence = if self.benched { Presence::Benched } else { Presence::OnBoard };
        // In a turn-based game, every entity stands exactly on a cell.
        if rules.clock == Clock::RealTime {
            entity.position = position;
            entity.carry = self.carry;
            entity.pushed = self.pushed;
        }
        state.entities.push(entity);
        for ((variable, name), initial) in rules.kinds.variables.iter_enumerated().zip(&kind.initial_values) {
            let saved = if kind.declares(variable) { self.vars.get(name) } else { None };
            state.entity_values.push(saved.map_or(Ok(initial.clone()), |value| reader.read(value))?);
        }
        Ok(())
    }
}

/// The parts of a snapshot that only some games have, such as cell variables, plots and an offer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct SavedExtras {
    /// For each cell variable, its runs in reading order. "0*40 7 1*3" is forty 0s, one 7 and three 1s.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    cell_vars: BTreeMap<String, String>,
    /// The number of ticks for which each repeating button has been down.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    held: BTreeMap<String, u64>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    plots: BTreeMap<String, Vec<i64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    music_event: Option<String>,
    #[serde(rename = "journey", skip_serializing_if = "Option::is_none")]
    level_progress: Option<LevelProgress>,
    #[serde(skip_serializing_if = "Option::is_none")]
    offer: Option<Offer>,
}

impl SavedExtras {
    fn of(state: &State, rules: &Rules) -> SavedExtras {
        let cell_variables = rules.cell_variables.iter().zip(&state.cell_values);
        let runs = cell_variables.map(|(variable, values)| (variable.name.name.clone(), format_runs(values.numbers())));
        let lines = rules.presentation.plot_lines().zip(&state.samples);
        SavedExtras {
            cell_vars: runs.collect(),
            held: state.held_buttons.iter().map(|held| (rules.button_name(held.button), held.ticks)).collect(),
            plots: lines.map(|((_, line), samples)| (line.key.clone(), samples.iter().collect())).collect(),
            music_event: state.music_event.as_deref().map(str::to_owned),
            level_progress: state.level_progress.as_deref().cloned(),
            offer: state.offer.as_deref().cloned(),
        }
    }

    /// A rough measure of size, in the units of `Snapshot::item_count`.
    fn item_count(&self) -> usize {
        self.cell_vars.values().map(|runs| runs.len() / 8).chain(self.plots.values().map(Vec::len)).sum()
    }

    /// Copies the extras into `state` by name, and skips those that the rules no longer have.
    fn restore(&self, rules: &Rules, state: &mut State) -> Result<(), String> {
        for (name, runs) in &self.cell_vars {
            let Ok(id) = rules.cell_variable(name) else { continue };
            let numbers = state.cell_values[id].numbers_mut();
            parse_runs(runs, numbers).ok_or_else(|| format!("the cell variable `{name}` is damaged"))?;
            if rules.cell_variables[id].is_bool {
                numbers.iter_mut().for_each(|number| *number = i32::from(*number != 0));
            }
        }
        for player in (0..rules.players as u8).map(Player) {
            for button in rules.actions.indices().map(|action| Button { player, action }) {
                let Some(&ticks) = self.held.get(&rules.button_name(button)) else { continue };
                state.held_buttons.push(HeldButton { button, ticks: ticks.min(limits::MAX_TICKS) });
            }
        }
        for ((plot, line), samples) in rules.presentation.plot_lines().zip(&mut state.samples) {
            for &number in self.plots.get(&line.key).into_iter().flatten() {
                samples.push(number, plot.width as usize);
            }
        }
        self.offer.iter().try_for_each(Offer::check)?;
        state.music_event = self.music_event.as_deref().map(Arc::from);
        state.level_progress = self.level_progress.clone().map(Arc::new);
        state.offer = self.offer.clone().map(Arc::new);
        Ok(())
    }
}

fn format_runs(numbers: &[i32]) -> String {
    let mut text = String::new();
    for run in numbers.chunk_by(|a, b| a == b) {
        text += &if run.len() == 1 { format!("{} ", run[0]) } else { format!("{}*{} ", run[0], run.len()) };
    }
    text.trim_end().to_owned()
}

/// Fills `unfilled` from runs. Returns `None` unless they fill it exactly.
fn parse_runs(text: &str, mut unfilled: &mut [i32]) -> Option<()> {
    for run in text.split_whitespace() {
        let (number, length) = run.split_once('*').unwrap_or((run, "1"));
        unfilled.split_off_mut(..length.parse().ok()?)?.fill(number.parse().ok()?);
    }
    if unfilled.is_empty() { Some(()) } else { None }
}
