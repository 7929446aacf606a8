//! The state hash in replays. It is part of their format, so it must never change.
//!
//! The hash uses names, not indices, and skips variables that are zero, false or empty. Adding a kind or a variable to
//! a ruleset therefore leaves unchanged the hashes of games that do not use it.

use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::json::value_to_stored_json;
use crate::pack::Rules;
use crate::world::{BoardOrigin, GridSize, KindId, State, Value};

pub fn state_hash(state: &State, rules: &Rules) -> u64 {
    let hash_text = |text: &str| xxh3_64(text.as_bytes());
    let kinds: Vec<u64> = std::iter::once(0).chain(rules.kinds.iter().map(|(_, kind)| hash_text(&kind.name))).collect();
    let mut hasher = Xxh3::new();
    let mut feed = |numbers: &[u64]| numbers.iter().for_each(|number| hasher.update(&number.to_le_bytes()));

    let ending = state.ending.as_ref().map_or(0, |ending| hash_text(ending.outcome.name()));
    let GridSize { width, height, .. } = state.grid_size;
    feed(&[state.tick, ending, state.random.state(), state.next_id.into(), width as u64, height as u64]);
    feed(&[variables(rules.variables.iter().map(|variable| &variable.name.name), &state.values.raw, rules)]);
    // A sum does not depend on the order of the layers.
    let tiles = state.tiles.chunks(state.grid_size.cell_count()).flat_map(|plane| plane.iter().enumerate());
    let tiles = tiles.filter(|(_, tile)| **tile != KindId::NOTHING);
    feed(&[sum(tiles.map(|(cell, tile)| xxh3_64(&(kinds[tile.index()] ^ cell as u64).to_le_bytes())))]);
    for (slot, entity) in state.living() {
        let heading = entity.heading.map_or(0, |way| hash_text(way.name()));
        feed(&[entity.key.id.into(), kinds[entity.key.kind.index()], entity.is_on_board().into(), heading]);
        feed(&[entity.position.x, entity.position.y, entity.home.x, entity.home.y].map(|number| number as u64));
        feed(&[entity.speed.map_or(u64::MAX, |speed| speed.0.into()), entity.carry.into(), entity.pushed.into()]);
        feed(&[variables(rules.kinds.variables.iter(), &state.values_of(slot).raw, rules)]);
    }
    for timer in &state.timers {
        let owner = timer.owner.map_or(u64::MAX, |owner| owner.id.into());
        feed(&[owner, hash_text(&timer.hook), timer.left, timer.paused.into()]);
    }
    let cell_hash = cell_variables(state, rules);
    if cell_hash != 0 {
        feed(&[cell_hash]);
    }
    for held in &state.held_buttons {
        feed(&[hash_text(&rules.button_name(held.button)), held.ticks]);
    }
    if let Some(progress) = &state.level_progress {
        let origin = match &progress.origin {
            BoardOrigin::Level => 0,
            BoardOrigin::Blank => 1,
            BoardOrigin::Named(name) => hash_text(name),
        };
        feed(&[progress.board_number.into(), progress.level.into(), origin]);
    }
    if let Some(offer) = &state.offer {
        feed(&[hash_text(&offer.hook), offer.options.len() as u64]);
    }
    hasher.digest()
}

fn sum(hashes: impl Iterator<Item = u64>) -> u64 {
    hashes.fold(0, u64::wrapping_add)
}

fn cell_variables(state: &State, rules: &Rules) -> u64 {
    let variables = rules.cell_variables.iter().zip(&state.cell_values);
    sum(variables.flat_map(|(variable, values)| {
        let name = xxh3_64(variable.name.name.as_bytes());
        let set = (0_u64..).zip(values.numbers()).filter(|&(_, &number)| number != 0);
        set.map(move |(cell, &number)| xxh3_64(&(name ^ cell << 32 ^ u64::from(number as u32)).to_le_bytes()))
    }))
}

fn variables<'a>(names: impl Iterator<Item = &'a String>, values: &[Value], rules: &Rules) -> u64 {
    let is_blank = |value: &Value| match value {
        Value::Nothing | Value::Int(0) | Value::Bool(false) => true,
        Value::Text(text) => text.is_empty(),
        Value::List(list) => list.items.is_empty(),
        Value::Table(table) => table.items.is_empty(),
        _ => false,
    };
    let set = names.zip(values).filter(|(_, value)| !is_blank(value));
    sum(set.map(|(name, value)| xxh3_64(format!("{name}={}", value_to_stored_json(value, rules)).as_bytes())))
}
