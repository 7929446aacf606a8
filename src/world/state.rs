//! All game state, as one flat value.

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::{Cell, KindId, Position, Random, Shape, Speed, Way};

#[derive(Debug)]
pub struct State {
    pub tick: u64,
    pub ending: Option<Ending>,
    pub shape: Shape,
    /// One plane of `shape.area()` tiles for each layer that holds tiles.
    pub tiles: Vec<KindId>,
    /// In order of id. Removed entities linger until the world compacts them.
    pub entities: Vec<Entity>,
    /// `values_per_entity` variables for each of `entities`.
    pub entity_values: Vec<Value>,
    pub values_per_entity: usize,
    pub values: Vec<Value>,
    /// Sorted by owner and hook, which is also the order in which they fire.
    pub timers: Vec<Timer>,
    pub random: Random,
    pub next_id: u32,
}

impl State {
    /// An empty board at tick 0.
    pub fn new(shape: Shape, tile_planes: usize, values: Vec<Value>, values_per_entity: usize, seed: u64) -> State {
        State {
            tick: 0,
            ending: None,
            shape,
            tiles: vec![KindId::NOTHING; tile_planes * shape.area()],
            entities: Vec::new(),
            entity_values: Vec::new(),
            values_per_entity,
            values,
            timers: Vec::new(),
            random: Random::new(seed),
            next_id: 0,
        }
    }

    pub fn outcome(&self) -> Outcome {
        self.ending.as_ref().map_or(Outcome::Running, |ending| ending.outcome)
    }

    pub fn plane(&self, plane: usize) -> &[KindId] {
        &self.tiles[plane * self.shape.area()..][..self.shape.area()]
    }

    pub fn values_of(&self, slot: usize) -> &[Value] {
        &self.entity_values[slot * self.values_per_entity..][..self.values_per_entity]
    }

    /// The entities that have not been removed, with their slots.
    pub fn living(&self) -> impl Iterator<Item = (usize, &Entity)> {
        self.entities.iter().enumerate().filter(|(_, entity)| entity.is_alive())
    }

    /// Roughly the memory that a copy takes.
    pub fn bytes(&self) -> usize {
        let text = |value: &Value| if let Value::Text(text) = value { text.len() } else { 0 };
        let values = self.values.iter().chain(&self.entity_values).map(|value| size_of::<Value>() + text(value));
        size_of::<State>()
            + self.tiles.len()
            + size_of_val(&*self.entities)
            + size_of_val(&*self.timers)
            + values.sum::<usize>()
    }
}

impl Clone for State {
    fn clone(&self) -> State {
        let mut copy = State::new(self.shape, 0, Vec::new(), 0, 0);
        copy.clone_from(self);
        copy
    }

    /// Reuses the buffers, since every tick starts with a copy to fall back on.
    fn clone_from(&mut self, other: &State) {
        let State {
            tick,
            ending,
            shape,
            tiles,
            entities,
            entity_values,
            values_per_entity,
            values,
            timers,
            random,
            next_id,
        } = other;
        (self.tick, self.shape, self.values_per_entity, self.next_id) = (*tick, *shape, *values_per_entity, *next_id);
        self.ending.clone_from(ending);
        self.random.clone_from(random);
        self.tiles.clone_from(tiles);
        self.entities.clone_from(entities);
        self.entity_values.clone_from(entity_values);
        self.values.clone_from(values);
        self.timers.clone_from(timers);
    }
}

/// As the first player sees it.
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

/// Names one entity for good: ids are never reused and an entity never changes kind. Sorts in acting order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntityKey {
    pub kind: KindId,
    pub id: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entity {
    pub key: EntityKey,
    pub presence: Presence,
    pub position: Position,
    /// The cell under its centre.
    pub cell: Cell,
    /// Where it was when the latest tick began, or where it was placed since.
    pub came_from: Cell,
    /// Where it was created.
    pub home: Cell,
    pub heading: Option<Way>,
    /// Set by a script, in place of its kind's speed.
    pub speed: Option<Speed>,
    /// Motion left over from stopping at a cell, to be made up in the next tick.
    pub carry: u16,
    /// A hook told it to leave its cell, so it does that in place of a decision.
    pub pushed: bool,
}

impl Entity {
    pub fn new(key: EntityKey, cell: Cell, heading: Option<Way>) -> Entity {
        Entity {
            key,
            presence: Presence::OnBoard,
            position: cell.into(),
            cell,
            came_from: cell,
            home: cell,
            heading,
            speed: None,
            carry: 0,
            pushed: false,
        }
    }

    pub fn is_on_board(&self) -> bool {
        self.presence == Presence::OnBoard
    }

    pub fn is_alive(&self) -> bool {
        matches!(self.presence, Presence::OnBoard | Presence::Benched)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    OnBoard,
    /// Out of play until it is placed again, keeping its id and its place in the order.
    Benched,
    /// Removed during this tick, and still readable until the tick ends.
    Leaving,
    Gone,
}

/// What a variable can hold.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Value {
    #[default]
    Nothing,
    Bool(bool),
    Int(i64),
    Text(SmolStr),
    Way(Way),
    Cell(Cell),
    Kind(KindId),
    Entity(EntityKey),
}

/// Calls `hook` at the start of the first tick after `left` ticks have run.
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

    /// By id and not by kind, so that reordering kinds keeps the timers sorted.
    pub fn sort_key(&self) -> (Option<u32>, &str) {
        (self.owner.map(|owner| owner.id), &self.hook)
    }
}
