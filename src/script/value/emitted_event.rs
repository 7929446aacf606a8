//! An event as it was announced.

use std::rc::Rc;

use crate::pack::{EventId, TextPiece};
use crate::world::{Cell, Entity, EntityKey, Position};

#[derive(Clone, Debug)]
pub struct EmittedEvent {
    pub event: EventId,
    pub spot: Option<EventLocation>,
    /// In place of its effect's own.
    pub text: Option<Rc<[TextPiece]>>,
}

/// Where something happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EventLocation {
    pub cell: Cell,
    pub position: Position,
    pub entity: Option<EntityKey>,
}

impl From<EventId> for EmittedEvent {
    fn from(event: EventId) -> EmittedEvent {
        EmittedEvent { event, spot: None, text: None }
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
