//! What decisions, bots and hooks ask the engine to do.

use std::rc::Rc;
use std::sync::Arc;

use smol_str::SmolStr;

use crate::pack::{Colour, Map};
use crate::script::cache::MAX_REMEMBERED_WEIGHT;
use crate::world::{ActionId, BoardOrigin, Cell, EntityKey, GridSize, Pointer, Value, Way};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Intent {
    Stay,
    Move(Way),
    Act(Rc<Act>),
}

/// A decision as it is kept for reuse.
#[derive(Clone)]
pub struct CachedDecision {
    pub intent: Intent,
    pub operations: u64,
    /// It has marks for the debug overlay, which only a real run can give.
    pub has_marks: bool,
}

/// A hook of the pack's own, with its extra arguments.
#[derive(Debug, PartialEq, Eq)]
pub struct Act {
    pub hook: SmolStr,
    pub arguments: Vec<Value>,
}

impl Act {
    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        size_of::<Act>() + self.arguments.iter().map(Value::bytes).sum::<usize>()
    }

    /// Whether it is small enough to be remembered.
    pub fn is_light(&self) -> bool {
        self.arguments.iter().all(|argument| argument.weight() <= MAX_REMEMBERED_WEIGHT)
    }
}

/// One of the things that a bot does in a tick.
#[derive(Clone, Copy, Debug)]
pub enum BotPress {
    Action(ActionId, Option<Pointer>),
    /// The place of an option that is on offer.
    Answer(u8),
}

/// The board that a game goes on to when the tick ends.
#[derive(Debug)]
pub struct BoardChange {
    pub origin: BoardOrigin,
    /// Set when the board is one of the levels.
    pub level: Option<usize>,
    pub map: Option<Arc<Map>>,
    pub grid_size: GridSize,
    pub keep: Vec<EntityKey>,
}

impl BoardChange {
    pub fn to_level(level: usize, map: Arc<Map>) -> BoardChange {
        BoardChange {
            origin: BoardOrigin::Level,
            level: Some(level),
            grid_size: map.grid_size,
            map: Some(map),
            keep: Vec::new(),
        }
    }
}

/// What a further step of a turn runs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StepKind {
    /// A hook of the game.
    Hook(SmolStr),
    /// The entities' moves and `end_tick`.
    Moves,
}

/// Something for the debug overlay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DebugMark {
    Cell(Cell, Colour),
    Line(Cell, Cell, Colour),
    /// A line that follows the entity as it moves.
    Tether(EntityKey, Cell, Colour),
}
