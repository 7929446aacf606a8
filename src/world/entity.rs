//! Something that stands or moves on the board.

use super::geometry::{Cell, Way};
use super::kinds::KindId;
use super::position::{Position, Speed};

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

    /// Whether it moves on without a decision.
    pub fn is_under_way(&self) -> bool {
        self.pushed || !self.position.is_aligned()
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
