//! All game state, as one flat value.

use std::collections::VecDeque;
use std::sync::Arc;

use index_vec::{IndexSlice, IndexVec};
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::entity::{Entity, EntityKey};
use super::ids::{CellVariableId, EntityVariableId, PlaneId, Slot, VariableId};
use super::input::Button;
use super::kinds::KindId;
use super::random::Random;
use super::value::{CellValues, Samples, Value, total_weight};
use crate::limits;
use crate::world::grid::GridSize;

/// Everything about a game that changes as it is played. A new field must also be handled in `game/stored/hash.rs`,
/// `game/stored/snapshot.rs`, `game/tick/boards.rs`, `search/state_key.rs` and `search/packed_state.rs`.
#[derive(Debug)]
pub struct State {
    pub tick: u64,
    pub ending: Option<Ending>,
    pub grid_size: GridSize,
    /// One plane of `grid_size.cell_count()` tiles for each layer that holds tiles.
    pub tiles: Vec<KindId>,
    /// The entities in order of id. Removed ones stay here until `World` compacts the list.
    pub entities: IndexVec<Slot, Entity>,
    /// `values_per_entity` variables for each of `entities`.
    pub entity_values: Vec<Value>,
    pub values_per_entity: usize,
    pub values: IndexVec<VariableId, Value>,
    pub cell_values: IndexVec<CellVariableId, CellValues>,
    /// Sorted by owner and hook, which is also the firing order. Most are added at the back and leave at the front.
    pub timers: VecDeque<Timer>,
    pub random: Random,
    pub next_id: u32,
    pub held_buttons: Vec<HeldButton>,
    /// The samples of each line of the HUD's plots. They are in the state so that they follow rewinding and saving, but
    /// no script can read them and the hash leaves them out.
    pub samples: Vec<Samples>,
    /// The latest event that switched the music. It follows rewinding and saving, but scripts and the hash ignore it.
    pub music_event: Option<Arc<str>>,
    /// Which level and board the game has reached, or `None` while it is on its first board.
    pub level_progress: Option<Arc<LevelProgress>>,
    /// The values of the variables in `carry` when this board began, for `restart_level`. The hash leaves them out.
    pub carried_at_start: Option<Arc<[Value]>>,
    pub offer: Option<Arc<Offer>>,
}

impl State {
    /// An empty board at tick 0.
    pub fn new(
        grid_size: GridSize,
        tile_planes: usize,
        values: IndexVec<VariableId, Value>,
        values_per_entity: usize,
        seed: u64,
    ) -> State {
        State {
            tick: 0,
            ending: None,
            grid_size,
            tiles: vec![KindId::NOTHING; tile_planes * grid_size.cell_count()],
            entities: IndexVec::new(),
            entity_values: Vec::new(),
            values_per_entity,
            values,
            cell_values: IndexVec::new(),
            timers: VecDeque::new(),
            random: Random::new(seed),
            next_id: 0,
            held_buttons: Vec::new(),
            samples: Vec::new(),
            music_event: None,
            level_progress: None,
            carried_at_start: None,
            offer: None,
        }
    }

    pub fn outcome(&self) -> Outcome {
        self.ending.as_ref().map_or(Outcome::Running, |ending| ending.outcome)
    }

    /// The number of the current board, counting the first as 1.
    pub fn board_number(&self) -> u32 {
        self.level_progress.as_ref().map_or(1, |progress| progress.board_number)
    }

    /// The level number and the origin of the current board, or `None` on the first board.
    pub fn level_and_origin(&self) -> Option<(u32, &BoardOrigin)> {
        self.level_progress.as_ref().map(|progress| (progress.level, &progress.origin))
    }

    pub fn plane(&self, plane: PlaneId) -> &[KindId] {
        &self.tiles[plane.index() * self.grid_size.cell_count()..][..self.grid_size.cell_count()]
    }

    pub fn values_of(&self, slot: Slot) -> &IndexSlice<EntityVariableId, [Value]> {
        IndexSlice::new(&self.entity_values[slot.index() * self.values_per_entity..][..self.values_per_entity])
    }

    pub fn slot_with_id(&self, id: u32) -> Option<Slot> {
        self.entities.binary_search_by_key(&id, |entity| entity.key.id).ok()
    }

    /// The entities that have not been removed, with their slots.
    pub fn living(&self) -> impl Iterator<Item = (Slot, &Entity)> {
        self.entities.iter_enumerated().filter(|(_, entity)| entity.is_alive())
    }

    /// An estimate of the memory that a copy of the state takes.
    pub fn bytes(&self) -> usize {
        let values = self.values.iter().chain(&self.entity_values).map(Value::bytes);
        let samples = self.samples.iter().map(|samples| samples.iter().len());
        size_of::<State>()
            + self.tiles.len()
            + size_of_val(self.entities.as_raw_slice())
            + self.timers.len() * size_of::<Timer>()
            + values.sum::<usize>()
            + self.cell_values.len() * self.grid_size.cell_count() * size_of::<i32>()
            + samples.sum::<usize>() * size_of::<i64>()
            + self.offer.iter().flat_map(|offer| &offer.options).map(|option| option.len()).sum::<usize>()
    }

    /// The total `Value::weight` of the variables of the game and of its living entities.
    pub fn weight(&self) -> usize {
        let of_entities = self.living().map(|(slot, _)| total_weight(&self.values_of(slot).raw));
        total_weight(&self.values.raw) + if self.values_per_entity == 0 { 0 } else { of_entities.sum() }
    }

    /// Whether the state's tiles equal `tiles`. This is faster than `==`, which compares them one at a time.
    #[inline]
    pub fn has_tiles(&self, tiles: &[KindId]) -> bool {
        self.tiles.len() == tiles.len() && self.tiles.iter().zip(tiles).fold(0, |bits, (a, b)| bits | a.0 ^ b.0) == 0
    }
}

impl Clone for State {
    fn clone(&self) -> State {
        let mut copy = State::new(self.grid_size, 0, IndexVec::new(), 0, 0);
        copy.clone_from(self);
        copy
    }

    /// Copies `other` into the existing buffers. Every tick starts with such a copy, to roll back to on an error.
    fn clone_from(&mut self, other: &State) {
        let State {
            tick,
            ending,
            grid_size,
            tiles,
            entities,
            entity_values,
            values_per_entity,
            values,
            cell_values,
            timers,
            random,
            next_id,
            held_buttons,
            samples,
            music_event,
            level_progress,
            carried_at_start,
            offer,
        } = other;
        self.tick = *tick;
        self.grid_size = *grid_size;
        self.values_per_entity = *values_per_entity;
        self.next_id = *next_id;
        self.ending.clone_from(ending);
        self.random.clone_from(random);
        self.tiles.clone_from(tiles);
        self.entities.clone_from(entities);
        self.entity_values.clone_from(entity_values);
        self.values.clone_from(values);
        copy_unless_both_empty(&mut self.cell_values.raw, &cell_values.raw);
        self.timers.clone_from(timers);
        copy_unless_both_empty(&mut self.held_buttons, held_buttons);
        copy_unless_both_empty(&mut self.samples, samples);
        self.music_event.clone_from(music_event);
        self.level_progress.clone_from(level_progress);
        self.carried_at_start.clone_from(carried_at_start);
        self.offer.clone_from(offer);
    }
}

/// Skips copying an empty list onto an empty list, which is a measurable part of the cost of a quick tick.
#[inline]
fn copy_unless_both_empty<T: Clone>(to: &mut Vec<T>, from: &[T]) {
    if !to.is_empty() || !from.is_empty() {
        from.clone_into(to);
    }
}

/// Whether the game is still running or how it has ended, from the first player's point of view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Running,
    Won,
    Lost,
    Drawn,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        ["running", "won", "lost", "drawn"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ending {
    pub outcome: Outcome,
    pub reason: SmolStr,
}

/// Which level and board a game has reached, once it has left its first board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelProgress {
    /// The number of the current board, counting the first as 1.
    pub board_number: u32,
    /// The number of the level that was loaded last, counting from 1.
    pub level: u32,
    pub origin: BoardOrigin,
    /// The title of the current map. The state hash leaves it out.
    pub title: SmolStr,
}

/// Where the current board's map came from.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BoardOrigin {
    Level,
    /// One of the ruleset's `maps`.
    Named(SmolStr),
    Blank,
}

/// A button of an action that repeats, and the ticks since it went down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeldButton {
    pub button: Button,
    pub ticks: u64,
}

/// A countdown that calls `hook` at the start of the first tick after `left` ticks have run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timer {
    pub owner: Option<EntityKey>,
    pub hook: SmolStr,
    pub left: u64,
    pub paused: bool,
}

impl Timer {
    pub fn is_due(&self) -> bool {
        self.left == 0 && !self.paused
    }

    /// The key that orders `State::timers`. It ignores the owner's kind, so reordering kinds keeps the timers sorted.
    pub fn sort_key(&self) -> (Option<u32>, &str) {
        (self.owner.map(|owner| owner.id), &self.hook)
    }
}

/// A list of options that a hook shows to the player. The game waits until one is picked.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Offer {
    pub title: SmolStr,
    pub options: Vec<SmolStr>,
    /// The script function that is called with the index of the picked option.
    pub hook: SmolStr,
    /// The index of the option that is picked when the player cancels, if cancelling is allowed.
    pub way_out: Option<usize>,
}

impl Offer {
    pub fn check(&self) -> Result<(), String> {
        let count = self.options.len();
        if !(1..=limits::MAX_OFFER_OPTIONS).contains(&count) {
            return Err(format!("an offer has from 1 to {} options, not {count}", limits::MAX_OFFER_OPTIONS));
        }
        if self.options.iter().chain([&self.title]).any(|text| text.len() > limits::MAX_TEXT_VALUE_BYTES) {
            return Err(format!("past the limit of {} bytes for a text of an offer", limits::MAX_TEXT_VALUE_BYTES));
        }
        self.way_out.map_or(Ok(()), |index| self.check_index(index as i64).map(drop))
    }

    pub fn check_index(&self, index: i64) -> Result<u8, String> {
        let valid = u8::try_from(index).ok().filter(|&index| usize::from(index) < self.options.len());
        valid.ok_or_else(|| format!("the index of an option is from 0 to {}, not {index}", self.options.len() - 1))
    }
}
