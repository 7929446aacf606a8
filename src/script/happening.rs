//! An event as it was announced.

use std::rc::Rc;

use crate::pack::{EventId, Piece};
use crate::world::{Cell, Entity, EntityKey, Position};

#[derive(Clone, Debug)]
pub struct Happening {
    pub event: EventId,
    pub spot: Option<Spot>,
    /// In place of its effect's own.
    pub text: Option<Rc<[Piece]>>,
}

/// Where something happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub cell: Cell,
    pub position: Position,
    pub entity: Option<EntityKey>,
}

impl From<EventId> for Happening {
    fn from(event: EventId) -> Happening {
        Happening { event, spot: None, text: None }
    }
}

impl From<Cell> for Spot {
    fn from(cell: Cell) -> Spot {
        Spot { cell, position: cell.into(), entity: None }
    }
}

impl From<&Entity> for Spot {
    fn from(entity: &Entity) -> Spot {
        Spot { cell: entity.cell, position: entity.position, entity: Some(entity.key) }
    }
}
