//! What scripts ask the engine to do: intents, bots' presses, board changes, further steps, events and debug marks.

use std::rc::Rc;
use std::sync::Arc;

use smol_str::SmolStr;

use crate::pack::{Colour, EventId, Map, TextPiece};
use crate::world::{ActionId, BoardOrigin, Cell, Entity, EntityKey, GridSize, Pointer, Position, Value, Way};

/// A result is not cached if it holds, or depends on, a value whose `Value::weight` is greater than this.
pub const MAX_CACHED_WEIGHT: usize = 8;

/// What a decision wants its entity to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Intent {
    Stay,
    Move(Way),
    Act(Rc<Act>),
}

/// The result of `act(..)` in a decision: one of the pack's hooks to call, with its extra arguments.
#[derive(Debug, PartialEq, Eq)]
pub struct Act {
    pub hook: SmolStr,
    pub arguments: Vec<Value>,
}

impl Act {
    /// Roughly the memory that the act takes, with its arguments.
    pub fn bytes(&self) -> usize {
        size_of::<Act>() + self.arguments.iter().map(Value::bytes).sum::<usize>()
    }

    /// Whether the arguments are small enough to be cached.
    pub fn is_cacheable(&self) -> bool {
        self.arguments.iter().all(|argument| argument.weight() <= MAX_CACHED_WEIGHT)
    }
}

/// One of the things that a bot does in a tick.
#[derive(Clone, Copy, Debug)]
pub enum BotPress {
    Action(ActionId, Option<Pointer>),
    /// The index of an option that is on offer.
    Answer(u8),
}

/// A request to switch to another board when the tick ends.
#[derive(Debug)]
pub struct BoardChange {
    pub origin: BoardOrigin,
    /// The level's number, if the new board is one of the levels.
    pub level: Option<usize>,
    pub map: Option<Arc<Map>>,
    pub grid_size: GridSize,
    /// The entities that move to the new board.
    pub keep: Vec<EntityKey>,
}

impl BoardChange {
    pub fn to_level(level: usize, map: Arc<Map>) -> BoardChange {
        let grid_size = map.grid_size;
        BoardChange { origin: BoardOrigin::Level, level: Some(level), map: Some(map), grid_size, keep: Vec::new() }
    }
}

/// What to run in a further step of a turn, which a script asks for with `again`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StepKind {
    /// A hook of the game.
    Hook(SmolStr),
    /// The entities' moves and `end_tick`.
    Moves,
}

/// A shape that a script draws on the debug overlay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DebugMark {
    Cell(Cell, Colour),
    Line(Cell, Cell, Colour),
    /// A line that follows the entity as it moves.
    Tether(EntityKey, Cell, Colour),
}

/// An event that a script or the engine emitted during a tick.
#[derive(Clone, Debug)]
pub struct EmittedEvent {
    pub event: EventId,
    pub location: Option<EventLocation>,
    /// Where the effect starts, if it goes from there to `location`.
    pub origin: Option<Position>,
    /// The text to show in place of the effect's own, if any.
    pub text: Option<Rc<[TextPiece]>>,
}

/// Where an event happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EventLocation {
    pub cell: Cell,
    pub position: Position,
    pub entity: Option<EntityKey>,
}

impl From<EventId> for EmittedEvent {
    fn from(event: EventId) -> EmittedEvent {
        EmittedEvent { event, location: None, origin: None, text: None }
    }
}

impl From<Cell> for EventLocation {
    fn from(cell: Cell) -> EventLocation {
        EventLocation { cell, position: cell.into(), entity: None }
    }
}

impl From<&Entity> for EventLocation {
    fn from(entity: &Entity) -> EventLocation {
        EventLocation { cell: entity.cell, position: entity.position, entity: Some(entity.key) }
    }
}
