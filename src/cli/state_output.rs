//! Prints a game's state, as text or JSON.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Map, Value as Json, json};

use crate::game::{Game, value_to_json};
use crate::pack::{Clock, Rules};
use crate::source::printable;
use crate::view::{board_text, cell_variable_rows};
use crate::world::{Entity, GridSize, Outcome, Slot, Value, Way};

pub fn print_state(game: &Game, as_json: bool, out: &mut impl Write) -> io::Result<()> {
    let rules = game.rules();
    let state = game.state();
    if as_json {
        serde_json::to_writer(&mut *out, &StateJson::of(game))?;
        return writeln!(out);
    }
    board_text(game.world(), rules).iter().try_for_each(|row| writeln!(out, "{row}"))?;
    let reason = state.ending.as_ref().map(|ending| format!(" ({})", ending.reason)).unwrap_or_default();
    writeln!(out, "tick {}: {}{reason}", state.tick, state.outcome().name())?;
    if state.level_progress.is_some() {
        writeln!(out, "board {}, level {}", state.board_number(), game.level())?;
    }
    print_variables(rules.game_variables(state), rules, out)?;
    for (id, variable) in rules.cell_variables.iter_enumerated() {
        writeln!(out, "  {}:", variable.name.name)?;
        cell_variable_rows(state, id).iter().try_for_each(|row| writeln!(out, "    {row}"))?;
    }
    if let Some(offer) = game.offer() {
        writeln!(out, "on offer: {}", printable(&offer.title, 200))?;
        for (number, option) in (1..).zip(&offer.options) {
            writeln!(out, "  ?{number} {}", printable(option, 200))?;
        }
    }
    Ok(())
}

pub fn print_variables<'a>(
    variables: impl Iterator<Item = (&'a str, &'a Value)>,
    rules: &Rules,
    out: &mut impl Write,
) -> io::Result<()> {
    variables
        .into_iter()
        .try_for_each(|(name, value)| writeln!(out, "  {name} = {}", printable(&rules.show(value), 200)))
}

fn json_variables<'a>(variables: impl Iterator<Item = (&'a str, &'a Value)>, rules: &Rules) -> Map<String, Json> {
    variables.map(|(name, value)| (name.to_owned(), value_to_json(value, rules))).collect()
}

fn json_cell_variables(game: &Game) -> Map<String, Json> {
    let rules = game.rules();
    let mut all = Map::new();
    for (variable, values) in rules.cell_variables.iter().zip(&game.state().cell_values) {
        let entry = |&number: &i32| value_to_json(&variable.value_of(number), rules);
        let rows = values.numbers().chunks(game.state().grid_size.width as usize);
        all.insert(variable.name.name.clone(), rows.map(|row| Json::from_iter(row.iter().map(entry))).collect());
    }
    all
}

#[derive(Serialize)]
struct StateJson<'a> {
    tick: u64,
    outcome: Outcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    vars: Map<String, Json>,
    entities: Vec<EntityJson<'a>>,
    /// Each cell variable, as rows.
    #[serde(skip_serializing_if = "Map::is_empty")]
    cell_vars: Map<String, Json>,
    /// Once the game has left its first board.
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    offer: Option<Json>,
}

impl StateJson<'_> {
    fn of(game: &Game) -> StateJson<'_> {
        let state = game.state();
        let on_board = state.living().filter(|(_, entity)| entity.is_on_board());
        StateJson {
            tick: state.tick,
            outcome: state.outcome(),
            reason: state.ending.as_ref().map(|ending| ending.reason.as_str()),
            vars: json_variables(game.rules().game_variables(state), game.rules()),
            entities: on_board.map(|(slot, entity)| EntityJson::of(game, slot, entity)).collect(),
            cell_vars: json_cell_variables(game),
            board: state.level_progress.as_ref().map(|level_progress| {
                let GridSize { width, height, .. } = state.grid_size;
                json!({ "number": level_progress.board_number, "level": level_progress.level, "width": width, "height": height })
            }),
            offer: game.offer().map(|offer| json!({ "title": offer.title, "options": offer.options })),
        }
    }
}

#[derive(Serialize)]
pub struct EntityJson<'a> {
    id: u32,
    kind: &'a str,
    x: i32,
    y: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    px: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    py: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    heading: Option<Way>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    vars: Map<String, Json>,
}

impl<'a> EntityJson<'a> {
    pub fn of(game: &'a Game, slot: Slot, entity: &Entity) -> EntityJson<'a> {
        let rules = game.rules();
        let pixels = if rules.clock == Clock::RealTime { Some(entity.position.pixels()) } else { None };
        let (px, py) = pixels.unzip();
        let id = entity.key.id;
        let kind = &rules.kinds[entity.key.kind].name;
        let vars = json_variables(rules.entity_variables(game.state(), slot), rules);
        EntityJson { id, kind, x: entity.cell.x, y: entity.cell.y, px, py, heading: entity.heading, vars }
    }
}
