//! Builds the world for a board: a game's first, or one that it changes to.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use smol_str::SmolStr;

use crate::limits;
use crate::pack::{Map, Rules, Setup};
use crate::script::BoardChange;
use crate::source::{Diagnostic, printable};
use crate::world::{Area, Cell, Entity, EntityKey, KindId, LevelProgress, Presence, Slot, State, Value, World};

/// Puts a map's contents on a board. Each entity that `state` already has replaces one of its kind in the map.
pub fn lay_out(state: State, map: Option<&Map>, rules: &Rules) -> Result<World, Diagnostic> {
    let mut kept: BTreeMap<KindId, VecDeque<Slot>> = BTreeMap::new();
    for (slot, entity) in state.living() {
        kept.entry(entity.key.kind).or_default().push_back(slot);
    }
    let mut world = World::new(state);
    let Some(map) = map else { return Ok(world) };
    for (cell, contents) in map.contents(&rules.map) {
        for &kind in contents {
            if let Some(slot) = kept.get_mut(&kind).and_then(VecDeque::pop_front) {
                world.place(slot, cell);
                world.entity_mut(slot).home = cell;
            } else {
                rules.kinds.spawn(&mut world, kind, cell).map_err(|cause| map.span_of(cell).error(cause))?;
            }
        }
    }
    Ok(world)
}

/// The values of the variables in `carry`, in its order. A game that carries none gives `None`.
pub fn carried_values(state: &State, rules: &Rules) -> Option<Arc<[Value]>> {
    let variables = &rules.carry.variables;
    if variables.is_empty() { None } else { Some(variables.iter().map(|&id| state.values[id].clone()).collect()) }
}

pub fn title_of(map: &Map) -> SmolStr {
    printable(&map.title, 200).into()
}

/// The world after a board change, before any script has run there.
pub fn next_board(before: &State, change: &BoardChange, setup: &Setup) -> Result<World, Diagnostic> {
    let level_progress = LevelProgress {
        board_number: before.board_number().saturating_add(1),
        level: change.level.unwrap_or_else(|| setup.level_of(before)) as u32,
        origin: change.origin.clone(),
        title: change.map.as_deref().map(title_of).unwrap_or_default(),
    };
    let mut state = State {
        tick: before.tick,
        random: before.random.clone(),
        next_id: before.next_id,
        held_buttons: before.held_buttons.clone(),
        samples: before.samples.clone(),
        music_event: before.music_event.clone(),
        offer: before.offer.clone(),
        level_progress: Some(Arc::new(level_progress)),
        ..setup.rules.initial_state(change.grid_size, 0)
    };
    let empty = Arc::new(Area::with_capacity(change.grid_size.cell_count()));
    let carried = |value: &Value| {
        if change.grid_size == before.grid_size { value.clone() } else { value.resized(change.grid_size, &empty) }
    };
    let lasting = setup.rules.lasting.variables.iter().map(|variable| &variable.id);
    for &variable in setup.rules.carry.variables.iter().chain(lasting) {
        state.values[variable] = carried(&before.values[variable]);
    }
    state.carried_at_start = carried_values(&state, &setup.rules);
    let mut keep = change.keep.clone();
    keep.sort_unstable();
    let is_kept = |key: EntityKey| keep.binary_search(&key).is_ok();
    for (slot, entity) in before.living().filter(|(_, entity)| is_kept(entity.key)) {
        let benched = Entity::new(entity.key, Cell::default(), entity.heading);
        state.entities.push(Entity { presence: Presence::Benched, speed: entity.speed, ..benched });
        state.entity_values.extend(before.values_of(slot).iter().map(carried));
    }
    state.timers = before.timers.iter().filter(|timer| timer.owner.is_some_and(is_kept)).cloned().collect();
    if state.weight() > limits::MAX_STATE_ITEMS {
        let limit = limits::MAX_STATE_ITEMS;
        return Err(Diagnostic::error(format!("on the next board, the variables are past the limit of {limit} items")));
    }
    lay_out(state, change.map.as_deref(), &setup.rules)
}
