//! Prints a game's state, and the explanation of an entity's latest decision, as text or JSON.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Map, Value as Json, json};

use super::console::{CommandResult, fail};
use crate::game::{DecisionTrace, Game, value_to_json};
use crate::pack::{Clock, Rules};
use crate::script::TraceStep;
use crate::source::{escape_controls, printable};
use crate::view::{board_text, cell_variable_rows};
use crate::world::{Entity, GridSize, Outcome, Slot, Value, Way};

/// The limit on the steps of a decision that `--explain` prints.
const MAX_STEPS: usize = 60;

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

fn print_variables<'a>(
    mut variables: impl Iterator<Item = (&'a str, &'a Value)>,
    rules: &Rules,
    out: &mut impl Write,
) -> io::Result<()> {
    variables.try_for_each(|(name, value)| writeln!(out, "  {name} = {}", printable(&rules.format_value(value), 200)))
}

fn json_variables<'a>(variables: impl Iterator<Item = (&'a str, &'a Value)>, rules: &Rules) -> Map<String, Json> {
    variables.map(|(name, value)| (name.to_owned(), value_to_json(value, rules))).collect()
}

fn json_cell_variables(game: &Game) -> Map<String, Json> {
    let rules = game.rules();
    let mut all = Map::new();
    for (variable, values) in rules.cell_variables.iter().zip(&game.state().cell_values) {
        let entry = |&number: &i32| value_to_json(&variable.decode(number), rules);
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
    /// The current board's number, level and size, once the game has left its first board.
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
            board: state.level_progress.as_ref().map(|progress| {
                let GridSize { width, height, .. } = state.grid_size;
                json!({ "number": progress.board_number, "level": progress.level, "width": width, "height": height })
            }),
            offer: game.offer().map(|offer| json!({ "title": offer.title, "options": offer.options })),
        }
    }
}

#[derive(Serialize)]
struct EntityJson<'a> {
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
    fn of(game: &'a Game, slot: Slot, entity: &Entity) -> EntityJson<'a> {
        let rules = game.rules();
        let pixels = if rules.clock == Clock::RealTime { Some(entity.position.pixels()) } else { None };
        let (px, py) = pixels.unzip();
        let id = entity.key.id;
        let kind = &rules.kinds[entity.key.kind].name;
        let vars = json_variables(rules.entity_variables(game.state(), slot), rules);
        EntityJson { id, kind, x: entity.cell.x, y: entity.cell.y, px, py, heading: entity.heading, vars }
    }
}

pub fn print_explanation(game: &Game, id: u32, as_json: bool, out: &mut impl Write) -> CommandResult {
    let rules = game.rules();
    let state = game.state();
    let decision = game.probe.latest_decision.as_ref();
    let real_choice = game.probe.latest_free_choice.as_ref();
    if id >= state.next_id {
        return fail(format!("there is no entity {id} by tick {}; --json lists the ids", state.tick));
    }
    let found = state.living().find(|(_, entity)| entity.key.id == id);
    if as_json {
        let [decision, real_choice] =
            [decision, real_choice].map(|trace| trace.map(|trace| decision_json(trace, game)));
        let entity = found.map(|(slot, entity)| EntityJson::of(game, slot, entity));
        return Ok(writeln!(out, "{}", json!({ "entity": entity, "decision": decision, "real_choice": real_choice }))?);
    }
    match found {
        Some((slot, entity)) => {
            writeln!(out, "\n{} at {}", rules.format_value(&Value::Entity(entity.key)), entity.cell)?;
            print_variables(rules.entity_variables(state, slot), rules, out)?;
        }
        None => writeln!(out, "\nentity #{id} has been removed")?,
    }
    let Some(decision) = decision else { return Ok(writeln!(out, "it has made no decision")?) };
    print_decision(decision, game, out)?;
    if decision.is_forced
        && let Some(earlier) = real_choice
    {
        writeln!(out, "\nit had no other way to go; its latest real choice was this")?;
        print_decision(earlier, game, out)?;
    }
    Ok(())
}

fn print_decision(decision: &DecisionTrace, game: &Game, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "decided in tick {} at {}: {}", decision.tick, decision.from, escape_controls(&decision.choice))?;
    writeln!(out, "by `{}` at {}", decision.function, decision.location)?;
    let trace = game.compiled().trace_steps(decision);
    if trace.iter().any(|step| step.function.is_some()) {
        if let omitted @ 1.. = TraceStep::omitted_count(&trace, MAX_STEPS) {
            writeln!(out, "  after {omitted} earlier steps")?;
        }
        let mut steps = TraceStep::outline(&trace, MAX_STEPS).into_iter();
        return steps.try_for_each(|(depth, step)| writeln!(out, "  {}", escape_controls(&step.line(depth))));
    }
    for seen in &decision.observations {
        writeln!(out, "  read {}: {}", escape_controls(&seen.question), escape_controls(&seen.answer))?;
    }
    Ok(())
}

fn decision_json(decision: &DecisionTrace, game: &Game) -> Json {
    let reads = decision.observations.iter().map(|seen| json!({ "read": seen.question, "answer": seen.answer }));
    let trace = game.compiled().trace_steps(decision);
    let step =
        |(depth, step): (usize, &TraceStep)| json!({ "depth": depth, "step": step.question, "answer": step.answer });
    let steps: Vec<Json> = TraceStep::outline(&trace, MAX_STEPS).into_iter().map(step).collect();
    json!({
        "tick": decision.tick, "function": decision.function, "place": decision.location,
        "reads": reads.collect::<Vec<_>>(), "choice": decision.choice, "steps": steps,
    })
}
